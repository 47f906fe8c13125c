"""Write N distinct random grids."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from cpmodel.cli import options
from cpmodel.cli.exits import Exit
from cpmodel.cli.progress import progress_bar
from cpmodel.game.board import Board, with_clue
from cpmodel.game.errors import InputError
from cpmodel.game.seeds import seeded
from cpmodel.tasks.generate.generating import fixed_cells, generate_pages
from cpmodel.tasks.generate.saving import write_pages
from cpmodel.writing.output import Output, open_output

EXAMPLE = """\
  cpmodel generate 1000000 --first 7 -o sudoku.txt
  cpmodel generate 5 --fix r5c5=9 --seed 1 --format line"""


def _clue(text: str) -> tuple[int, ...]:
    if match := re.fullmatch(r"r(\d{1,9})c(\d{1,9})=(\d{1,9})", text.lower().replace(" ", "")):
        return tuple(map(int, match.groups()))
    raise ArgumentTypeError(f"{text!r} is not a cell and a digit, such as r5c5=9")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("count", type=options.positive, metavar="N", help="how many grids")
    options.add_output(parser, ["grid", "line"])
    options.add_first(parser)
    parser.add_argument(
        "--fix", type=_clue, action="append", default=[], metavar="r5c5=9", help="fix a cell; may be repeated"
    )
    options.add_seed(parser)
    options.add_rules(parser)
    parser.add_argument(
        "--bases",
        type=options.positive,
        metavar="K",
        help="how many grids CP-SAT finds; their symmetries give the rest (default: 16 at size 9)",
    )


def _with_clues(board: Board, clues: list[tuple[int, ...]]) -> Board:
    size = board.size
    for row, column, digit in clues:
        if not all(1 <= number <= size for number in (row, column, digit)):
            raise InputError(f"--fix r{row}c{column}={digit}: rows, columns and digits run from 1 to {size}")
        if (earlier := board[row - 1][column - 1]) not in (0, digit):
            raise InputError(f"--fix gives r{row}c{column} both {earlier} and {digit}")
        board = with_clue(board, (row - 1) * size + column - 1, digit)
    return board


def write_with_progress(
    output: Output, count: int, board: Board, form: str, seed: int | None = None, bases: int | None = None
) -> None:
    with progress_bar("base grids", lambda: bases) as bar:
        pages = generate_pages(count, board, bases, seeded(seed), bar.advance)
    with progress_bar("grids", lambda: count, wanted=not output.is_terminal) as bar:
        write_pages(output, pages, board.geometry, form, bar.advance)


def run(args: Namespace) -> Exit:
    fix = _with_clues(Board.empty(args.size, rules=args.rules), args.fix)
    board = fixed_cells(args.size, args.first, fix)
    with open_output(args.output) as output:
        write_with_progress(output, args.count, board, args.format, args.seed, args.bases)
    return Exit.ANSWERED
