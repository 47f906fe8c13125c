"""`validate`: many boards, each put to a second opinion."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain

from cpmodel.game.board import Board
from cpmodel.game.deadline import check_time_limit
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.ruleset import Rules, chosen_ruleset, rule_lines
from cpmodel.game.seeds import seeded_random
from cpmodel.parallel.cancel import result_of
from cpmodel.parallel.ordered import flattened, in_batches, map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.reading.boards import Names, Reader, checked_names
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board, is_board_text, require_several
from cpmodel.tasks.puzzle.spec import Span, asked_clue_counts
from cpmodel.tasks.solve.cases import Case, CaseWriter, refuse_negative_values
from cpmodel.tasks.validate.against_baseline import require_baseline, try_baseline
from cpmodel.tasks.validate.against_program import Judge
from cpmodel.tasks.validate.folders import read_cases
from cpmodel.tasks.validate.program import Program
from cpmodel.tasks.validate.report import Outcome, Report, Trial, contest_answer
from cpmodel.tasks.validate.sampling import random_boards
from cpmodel.tasks.validate.watching import Limits

DEFAULT_TIME_LIMIT = 2.0
_BOARDS_READ_AHEAD = 64
_SEED_LIMIT = 10**9  # A seed of nine digits is still easy to type.

Path = str | os.PathLike[str]
SecondOpinion = Callable[[Case], Trial]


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
    objective: str | None = None,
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
    no_clashes: bool = False,
    on_shrink: Callable[[Trial], object] | None = None,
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
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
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
            That stops after five times the time limit, or after 10 seconds if that is longer.
        fail_fast: Whether to stop at the first fault.
        no_clashes: Whether the random boards leave out those whose clues clash.
        on_shrink: Called with a fault just before it is shrunk, when it is saved already. `on_trial` gets it
            afterwards.

    Returns:
        The count of each outcome, and every trial that didn't pass.

    Raises:
        InputError: If a board is damaged and there is no `on_error`, the program can't be started, or an
            argument is not valid.
        WriteError: If a case or a temporary file can't be written.
    """
    check_time_limit(time_limit)
    rules = rule_lines(rules)
    if program is None:
        _refuse_program_options(file_io=file_io, memory_limit=memory_limit, shrink=shrink)
    if random is None and (clues is not None or seed is not None):
        raise InputError("`clues=` and `seed=` need `random=`")
    if random is None and no_clashes:
        raise InputError("`no_clashes=` needs `random=`")
    scoring = scoring_of(weights, minimize, objective)

    second_opinion: SecondOpinion
    if program is None:
        require_baseline()
        second_opinion = partial(try_baseline, scoring, time_limit)
        if jobs is None and executor is None:
            jobs = 1  # On threads, its searches would take turns while the clock of each ran on.
    else:
        megabytes = None if memory_limit is None else whole_number("`memory_limit=`", memory_limit, least=1)
        judge = Judge(Program(program, file_io), Limits(time_limit, megabytes), scoring, rules)
        second_opinion = judge.try_case

    drawn_boards: Iterable[Board] = ()
    if random is not None:
        seed = fresh_seed() if seed is None else seed
        drawn_boards = _drawn_boards(random, size, rules, clues, seed, no_clashes)
    writer = None if save is None else CaseWriter(save, rules=rules, skips_repeats=True)
    sources = [boards] if isinstance(boards, str | os.PathLike | Board) else require_several(boards)
    ignore = checked_names(ignore)
    file_reader = Reader(size, symbols, column, rules, ignore)
    case_reader = Reader(size, symbols, None, rules, ignore)  # A judge case is no table, so it has no column.
    cases = _read_sources(chain(sources, drawn_boards), file_reader, case_reader)

    report = Report(seed=seed)
    workers = Workers(jobs, executor)
    # Shrinking shares the trials' pool, so that no more programs run at once than `jobs` allows.
    with (
        workers.open() as pool,
        closing(_run_trials(cases, second_opinion, Workers(workers.jobs, pool), on_error)) as trials,
    ):
        for case, trial in trials:
            if writer is not None and not trial.passed:
                writer.add(trial.result, case.text)
            if fail_fast and not trial.passed and trial.outcome is not Outcome.UNCHECKED:
                trials.close()  # This makes the trial the last, and drops those that wait in the pool.
            if shrink and _can_be_shrunk(trial):
                if on_shrink is not None:
                    on_shrink(trial)
                trial = result_of(pool.submit(judge.with_shrunk_board, trial))
            report.add(trial)
            if on_trial is not None:
                on_trial(trial)
    if not report.counts and on_error is None:
        raise InputError("there is no board to validate")
    return report


def fresh_seed() -> int:
    """Draw a seed for a run that was given none, so that it can be repeated all the same."""
    return seeded_random(None).randrange(_SEED_LIMIT)


def _can_be_shrunk(trial: Trial) -> bool:
    """Say whether the trial is a fault of the program that has to do with the board."""
    return not trial.passed and not trial.is_io_fault and trial.outcome is not Outcome.WRONG_STORED_ANSWER


def _refuse_program_options(**options: object) -> None:
    for name, value in options.items():
        if value:
            raise InputError(f"`{name}=` needs a program")


def _drawn_boards(
    count: int, size: int | None, rules: Rules, clues: Span | None, seed: int, no_clashes: bool
) -> Iterator[Board]:
    """Check the arguments for random boards at once, and return the boards lazily."""
    ruleset = chosen_ruleset(size, rules)
    count = whole_number("random", count, least=1)
    clue_counts = asked_clue_counts(clues, ruleset.geometry)
    return random_boards(count, ruleset, clue_counts, seeded_random(seed), no_clashes)


def _read_sources(
    sources: Iterable[Board | Path], file_reader: Reader, case_reader: Reader
) -> Iterator[Case | InputError]:
    """Yield a case for each board in the sources, or its error if it is damaged."""
    for source in sources:
        if not isinstance(source, str | os.PathLike) or is_board_text(source):
            yield Case(as_board(source, file_reader.rules))
        elif os.path.isdir(source):
            yield from read_cases(source, case_reader)
        else:
            for entry in file_reader.entries(source):
                yield entry if isinstance(entry, InputError) else Case(entry)


def _run_trials(
    cases: Iterable[Case | InputError],
    second_opinion: SecondOpinion,
    workers: Workers,
    on_error: Callable[[InputError], object] | None,
) -> Generator[tuple[Case, Trial], None, None]:
    """Try the cases on the workers, and yield each with its trial, in order.

    The trials get their names and folders here. The error of a damaged board goes to `on_error`, or is raised
    if that is None, and the board keeps its number.
    """
    task = partial(unless_damaged, partial(_try_case, second_opinion))
    with closing(flattened(map_batches(task, in_batches(cases, _BOARDS_READ_AHEAD), workers))) as entries:
        for number, entry in enumerate(entries, 1):
            if isinstance(entry, InputError):
                if on_error is None:
                    raise entry
                on_error(entry)
                continue
            case, trial = entry
            if case.name is None:
                yield case, replace(trial, name=f"board {number}")
            else:
                yield case, replace(trial, name=case.name, folder=os.path.dirname(case.name) or ".")


def _try_case(second_opinion: SecondOpinion, case: Case) -> tuple[Case, Trial]:
    """Get the second opinion on a case, and check its stored answer if it has one."""
    trial = second_opinion(case)
    if case.stored_answer is not None:
        refuse_negative_values(trial.result.objective)
    stored_answer_differs = case.stored_answer is not None and case.stored_answer != contest_answer(
        trial.result.score
    )
    # If the baseline disagrees with CP-SAT too, the stored answer may well be the right one.
    if stored_answer_differs and trial.outcome is not Outcome.DISAGREED:
        trial = replace(trial, outcome=Outcome.WRONG_STORED_ANSWER, actual=str(case.stored_answer), hint=None)
    return case, trial
