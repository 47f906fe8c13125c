"""The course's flags: `-c N`, `-s FILE`, and `-n N` with `-m`, `-r` and `-u`.

They are short forms of `generate`, `solve` and `puzzle` on classic 9×9 boards, and all write sudoku.txt.
"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from cpmodel.cli import generate_command, options, solve_command
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.game.errors import InputError
from cpmodel.game.scoring import Scoring
from cpmodel.tasks.generate.generating import board_of_fixed_cells
from cpmodel.writing.output import open_output

OUTPUT_FILE = "sudoku.txt"
LINE_END = os.linesep
USAGE = ["-c N [--first D] [--crlf]", "-s FILE [--crlf]", "-n N [-m 1|2|3] [-r LOW~HIGH] [-u] [--crlf]"]

# The course sets all of these.
_SIZE = 9
_CELLS = _SIZE * _SIZE
_MAX_PUZZLES = 10_000
_FEWEST_BLANKS = 20
_MOST_BLANKS = 55
_GRADE_OF_LEVEL = {1: "easy", 2: "medium", 3: "hard"}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the course's flags."""
    group = parser.add_argument_group(f"the course's flags, which write {OUTPUT_FILE}")
    tasks = group.add_mutually_exclusive_group()
    tasks.add_argument("-c", dest="grid_count", type=options.positive, metavar="N", help="N distinct grids")
    tasks.add_argument("-s", dest="file", metavar="FILE", help="any completion of each board in FILE")
    tasks.add_argument(
        "-n", dest="puzzle_count", type=_parse_puzzle_count, metavar="N", help="N puzzles, with 0 for a blank"
    )
    options.add_first(group, default="1")
    group.add_argument(
        "-m", dest="level", type=int, choices=_GRADE_OF_LEVEL, help="for -n: easy, medium or hard"
    )
    group.add_argument(
        "-r", dest="blanks", type=_parse_blanks, metavar="LOW~HIGH", help="for -n: blanks, within 20~55"
    )
    group.add_argument("-u", dest="unique", action="store_true", help="for -n: one completion each")
    group.add_argument("--crlf", action="store_true", help="Windows line ends, on any system")


def _parse_puzzle_count(text: str) -> int:
    count = options.positive(text)
    if count > _MAX_PUZZLES:
        raise ArgumentTypeError(f"the course allows 1 to {_MAX_PUZZLES:,} boards, not {text}")
    return count


def _parse_blanks(text: str) -> tuple[int, int]:
    """Return the two ends of a range such as 20~55. A full-width tilde or a hyphen will do too."""
    if match := re.fullmatch(r"(\d{1,9})[~～-](\d{1,9})", text):
        fewest, most = map(int, match.groups())
        if _FEWEST_BLANKS <= fewest <= most <= _MOST_BLANKS:
            return fewest, most
    raise ArgumentTypeError(f"{text!r} is not a rising range within {_FEWEST_BLANKS}~{_MOST_BLANKS}")


def run(args: Namespace) -> Exit:
    """Check that the flags go together, and do what they ask."""
    if args.puzzle_count is None and (args.level or args.blanks or args.unique):
        raise InputError("-m, -r and -u go with -n N")
    if args.level and (args.blanks or args.unique):
        raise InputError("-m goes without -r and -u")
    if args.first is not None and args.grid_count is None:
        raise InputError("--first goes with -c")

    line_end = "\r\n" if args.crlf else LINE_END
    if args.grid_count is not None:
        return _write_grids(args.grid_count, args.first, line_end)
    if args.file is not None:
        return _write_completions(args.file, line_end)
    if args.puzzle_count is not None:
        return _write_puzzles(args.puzzle_count, args.level, args.blanks, line_end)
    raise InputError("--crlf goes with -c, -s or -n")


def _write_grids(count: int, first_digit: int | None, line_end: str) -> Exit:
    board = board_of_fixed_cells(size=_SIZE, first=first_digit or 1, fix=None)
    with open_output(OUTPUT_FILE) as output:
        output.line_end = line_end
        generate_command.write_with_progress(output, count, board, "grid")
    if first_digit is None:
        note(f"the grids start with 1; give --first D for your own digit, {options.FIRST_DIGIT}")
    return Exit.ANSWERED


def _write_completions(file: str, line_end: str) -> Exit:
    """Write any completion of each board in the file. Under flat weights, every completion is a best one."""
    args = _parse_command(solve_command.add_arguments, ["--format", "grid", "-o", OUTPUT_FILE, "--", file])
    with Batch(args) as batch:
        batch.output.line_end = line_end
        solve_command.print_results(args, batch, Scoring("flat"))
    return batch.status


def _write_puzzles(count: int, level: int | None, blanks: tuple[int, int] | None, line_end: str) -> Exit:
    """Write puzzles with one completion each. Those meet the course's demands with or without -u."""
    from cpmodel.cli import puzzle_command  # The other flags start sooner without it.

    words = [str(count)]
    if level is not None:
        words += ["--difficulty", _GRADE_OF_LEVEL[level]]
    if blanks is not None:
        fewest_blanks, most_blanks = blanks
        words += ["--clues", f"{_CELLS - most_blanks}-{_CELLS - fewest_blanks}"]
    args = _parse_command(puzzle_command.add_arguments, words)
    spec = puzzle_command.spec_of(args)
    with open_output(OUTPUT_FILE) as output:
        output.line_end = line_end
        puzzle_command.write_boards(output, spec, args)
    return Exit.ANSWERED


def _parse_command(add_command_arguments: Callable[[ArgumentParser], None], words: list[str]) -> Namespace:
    """Parse the words as an ordinary command does, so that all its other options get their defaults."""
    parser = ArgumentParser()
    add_command_arguments(parser)
    return parser.parse_args(words)
