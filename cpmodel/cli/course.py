"""The course's flags: `-c N`, `-s FILE`, and `-n N` with `-m`, `-r` and `-u`."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from cpmodel.cli import generate_command, options, solve_command
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Scoring
from cpmodel.game.ruleset import chosen_ruleset
from cpmodel.tasks.generate.generating import fixed_cells
from cpmodel.tasks.solve.best import solve_batches
from cpmodel.writing.output import open_output

OUTPUT = "sudoku.txt"
LINE_END = os.linesep
USAGE = ["-c N [--first D] [--crlf]", "-s FILE [--crlf]", "-n N [-m 1|2|3] [-r LOW~HIGH] [-u] [--crlf]"]

_MAX_BOARDS = 10_000
_LEAST_BLANKS, _MOST_BLANKS = 20, 55
_LEVELS = {1: "easy", 2: "medium", 3: "hard"}


def _board_count(text: str) -> int:
    if options.positive(text) > _MAX_BOARDS:
        raise ArgumentTypeError(f"the course allows 1 to {_MAX_BOARDS:,} boards, not {text}")
    return int(text)


def _blanks(text: str) -> tuple[int, int]:
    ends = re.fullmatch(r"(\d{1,9})[~～-](\d{1,9})", text)
    if not (ends and _LEAST_BLANKS <= int(ends[1]) <= int(ends[2]) <= _MOST_BLANKS):
        raise ArgumentTypeError(f"{text!r} is not a rising range within {_LEAST_BLANKS}~{_MOST_BLANKS}")
    return int(ends[1]), int(ends[2])


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(f"the course's flags, which write {OUTPUT}")
    either = group.add_mutually_exclusive_group()
    either.add_argument("-c", dest="count", type=options.positive, metavar="N", help="N distinct grids")
    either.add_argument("-s", dest="file", metavar="FILE", help="any completion of each board in FILE")
    either.add_argument(
        "-n", dest="boards", type=_board_count, metavar="N", help="N puzzles, with 0 for a blank"
    )
    options.add_first(group, default="1")
    group.add_argument("-m", dest="level", type=int, choices=_LEVELS, help="for -n: easy, medium or hard")
    group.add_argument(
        "-r", dest="blanks", type=_blanks, metavar="LOW~HIGH", help="for -n: blanks, within 20~55"
    )
    group.add_argument("-u", dest="unique", action="store_true", help="for -n: one completion each")
    group.add_argument("--crlf", action="store_true", help="Windows line ends, on any system")


def _create(count: int, first: int | None, line_end: str) -> Exit:
    board = fixed_cells(9, first or 1, None)
    with open_output(OUTPUT) as output:
        output.line_end = line_end
        generate_command.write_with_progress(output, count, board, "grid")
    if first is None:
        note(f"the grids start with 1; give --first D for your own digit, {options.FIRST_DIGIT}")
    return Exit.ANSWERED


def _complete(file: str, line_end: str) -> Exit:
    parser = ArgumentParser()
    solve_command.add_arguments(parser)
    with Batch(parser.parse_args(["--format", "grid", "-o", OUTPUT, "--", file])) as batch:
        batch.output.line_end = line_end
        results = solve_batches(batch.feed, Scoring("flat"), None, batch.workers)
        batch.print(results, solve_command.recorder(batch, "grid"), solve_command.KEYS)
    return batch.status


def _make_puzzles(count: int, level: int | None, blanks: tuple[int, int] | None, line_end: str) -> Exit:
    """They have one completion with or without -u, as that meets both."""
    from cpmodel.cli.puzzle_command import write_boards
    from cpmodel.tasks.puzzle.spec import checked_spec

    clues = (81 - blanks[1], 81 - blanks[0]) if blanks else None
    objective = Scoring().on(chosen_ruleset(9, ()))
    spec = checked_spec(
        "unique", clues, "none", objective, None, difficulty=_LEVELS[level] if level else None
    )
    with open_output(OUTPUT) as output:
        output.line_end = line_end
        write_boards(output, count, spec, "grid", Namespace(seed=None, jobs=None, scheduler=None))
    return Exit.ANSWERED


def run(args: Namespace) -> Exit:
    if args.boards is None and (args.level or args.blanks or args.unique):
        raise InputError("-m, -r and -u go with -n N")
    if args.level and (args.blanks or args.unique):
        raise InputError("-m goes without -r and -u")
    if args.first is not None and args.count is None:
        raise InputError("--first goes with -c")
    line_end = "\r\n" if args.crlf else LINE_END
    if args.count is not None:
        return _create(args.count, args.first, line_end)
    if args.file is not None:
        return _complete(args.file, line_end)
    if args.boards is None:
        raise InputError("--crlf goes with -c, -s or -n")
    return _make_puzzles(args.boards, args.level, args.blanks, line_end)
