"""`validate`: many boards, each put to a second opinion."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain

from cpmodel.game.board import Board
from cpmodel.game.deadline import check_time_limit
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.ruleset import Rules, chosen_ruleset, rule_lines
from cpmodel.game.seeds import seeded
from cpmodel.parallel.ordered import flattened, in_batches, map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.reading.boards import Names, Reader, checked_names
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board, is_board_text, require_several
from cpmodel.tasks.puzzle.spec import Span, asked_clue_counts
from cpmodel.tasks.solve.cases import Case, CaseWriter
from cpmodel.tasks.validate.against_baseline import require_baseline, try_baseline
from cpmodel.tasks.validate.against_program import Judge
from cpmodel.tasks.validate.folders import read_cases
from cpmodel.tasks.validate.program import Program
from cpmodel.tasks.validate.report import Outcome, Report, Trial
from cpmodel.tasks.validate.sampling import random_boards
from cpmodel.tasks.validate.watching import Limits

DEFAULT_TIME_LIMIT = 2.0
_BOARDS_READ_AHEAD = 64

Path = str | os.PathLike[str]


def validate(
    boards: Path | Iterable[Board | Path] = (),
    *,
    random: int | None = None,
    clues: Span | None = None,
    seed: int | None = None,
    program: Sequence[Path] | None = None,
    file_io: bool = False,
    save: Path | None = None,
    weights: Weights = "target",
    minimize: bool = False,
    size: int | None = None,
    symbols: str | None = None,
    column: str | None = None,
    ignore: Names = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_trial: Callable[[Trial], object] | None = None,
    on_error: Callable[[InputError], object] | None = None,
    rules: Rules = (),
    memory_limit: int | None = None,
    shrink: bool = False,
    fail_fast: bool = False,
) -> Report:
    """Put boards to CP-SAT and to a second opinion: the baseline, or a program of yours.

    Args:
        boards: Boards, their texts, files of them, and folders of judge cases at any depth, whose answers are
            checked too.
        random: How many more boards to draw as the contest does.
        clues: For those boards: a number, or a pair with the least and the most. By default 24 to 30.
        seed: For those boards: a number, 0 or more, that repeats the run.
        program: The command to judge, as a list of words. It gets a board on standard input.
        file_io: Whether the program reads sudoku.in and writes sudoku.out instead.
        save: A folder, where each board that doesn't pass becomes a judge case, unless it is one already.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
        minimize: Whether the lowest score is the best.
        size: The cells in a row. By default, as the file shows.
        symbols: The file's digits in order, such as "0123456789ABCDEF".
        column: The column that holds the boards, in the files that are tables.
        ignore: The names of fields to pass over, though they may show a rule.
        time_limit: Seconds for the second opinion on each board.
        jobs: How many boards are worked on at once. By default, one for each core.
        executor: Any `concurrent.futures.Executor`, in place of our own threads.
        on_trial: Called with each trial, in order.
        on_error: Called with the error of each damaged board, which is then left out.
        rules: Lines such as "diagonal", which are added to every board. The program must know them.
        memory_limit: Megabytes for the program on each board. By default there is no limit.
        shrink: Whether to add clues to each board that the program fails, for as long as it still fails.
        fail_fast: Whether to stop at the first fault.

    Returns:
        The count of each outcome, and every trial that didn't pass.

    Raises:
        InputError: If a board is damaged and there is no `on_error`, the program can't be started, or an
            argument is not valid.
        WriteError: If a case or a temporary file can't be written.
    """
    check_time_limit(time_limit)
    rules = rule_lines(rules)
    for name, value in {"file_io": file_io, "memory_limit": memory_limit, "shrink": shrink}.items():
        if value and program is None:
            raise InputError(f"`{name}=` needs a program")
    if random is None and (clues is not None or seed is not None):
        raise InputError("`clues=` and `seed=` need `random=`")
    if jobs is None and program is None and executor is None:
        jobs = 1  # on threads the baseline's searches would take turns, and each one's clock would run on
    scoring = scoring_of(weights, minimize)
    second_opinion: Callable[[Case], Trial] = partial(try_baseline, scoring, time_limit)
    if program is None:
        require_baseline()
    else:
        megabytes = None if memory_limit is None else whole_number("`memory_limit=`", memory_limit, least=1)
        second_opinion = Judge(
            Program(program, file_io), Limits(time_limit, megabytes), scoring, rules, shrink
        )
    task = partial(unless_damaged, partial(_try_case, second_opinion))
    report = Report()
    drawn: Iterable[Board] = ()
    if random is not None:
        report.seed = seeded(None).randrange(10**9) if seed is None else seed
        ruleset = chosen_ruleset(size, rules)
        count = whole_number("random", random, least=1)
        drawn = random_boards(count, ruleset, asked_clue_counts(clues, ruleset.geometry), seeded(report.seed))
    writer = None if save is None else CaseWriter(save, rules=rules, skips_repeats=True)
    sources = [boards] if isinstance(boards, str | os.PathLike | Board) else require_several(boards)
    ignore = checked_names(ignore)
    reader = Reader(size, symbols, column, rules, ignore)
    case_reader = Reader(size, symbols, None, rules, ignore)
    batches = in_batches(_cases(chain(sources, drawn), reader, case_reader), _BOARDS_READ_AHEAD)
    with closing(flattened(map_batches(task, batches, Workers(jobs, executor)))) as tried:
        for number, entry in enumerate(tried, 1):
            if isinstance(entry, InputError):
                if on_error is None:
                    raise entry
                on_error(entry)
                continue
            case, trial = entry
            trial = replace(trial, name=case.name or f"board {number}")
            report.add(trial)
            if writer and not trial.passed:
                writer.add(trial.result, case.text)
            if on_trial:
                on_trial(trial)
            if fail_fast and not trial.passed and trial.outcome is not Outcome.UNCHECKED:
                break
    if not report.counts and on_error is None:
        raise InputError("there is no board to validate")
    return report


def _try_case(second_opinion: Callable[[Case], Trial], case: Case) -> tuple[Case, Trial]:
    trial = replace(second_opinion(case), folder=case.name and (os.path.dirname(case.name) or "."))
    expected = -1 if trial.result.score is None else trial.result.score
    if case.stored not in (None, expected) and trial.outcome is not Outcome.DISAGREED:
        trial = replace(
            trial, outcome=Outcome.WRONG_STORED_ANSWER, actual=str(case.stored), hint=None, shrunk=None
        )
    return case, trial


def _cases(
    sources: Iterable[Board | Path], reader: Reader, case_reader: Reader
) -> Iterator[Case | InputError]:
    for source in sources:
        if not isinstance(source, str | os.PathLike) or is_board_text(source):
            yield Case(as_board(source, reader.rules))
        elif os.path.isdir(source):
            yield from read_cases(source, case_reader)
        else:
            yield from (
                entry if isinstance(entry, InputError) else Case(entry) for entry in reader.entries(source)
            )
