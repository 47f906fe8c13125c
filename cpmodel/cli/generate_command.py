"""Write N distinct random grids."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import NamedTuple

from cpmodel.cli import options
from cpmodel.cli.exits import Exit
from cpmodel.cli.progress import progress_bar
from cpmodel.game.board import Board, with_clue
from cpmodel.game.errors import InputError
from cpmodel.game.seeds import seeded_random
from cpmodel.tasks.generate.generating import board_of_fixed_cells, generate_pages
from cpmodel.tasks.generate.saving import write_pages
from cpmodel.writing.output import Output, open_output

EXAMPLE = """\
  cpmodel generate 1000000 --first 7 -o sudoku.txt
  cpmodel generate 5 --fix r5c5=9 --seed 1 --format line"""


class _FixedCell(NamedTuple):
    """The value of one --fix, with its row and column counted from 1."""

    row: int
    column: int
    digit: int


def _parse_fixed_cell(text: str) -> _FixedCell:
    match = re.fullmatch(r"r(\d{1,9})c(\d{1,9})=(\d{1,9})", text.lower().replace(" ", ""))
    if match is None:
        raise ArgumentTypeError(f"{text!r} is not a cell and a digit, such as r5c5=9")
    row, column, digit = map(int, match.groups())
    return _FixedCell(row, column, digit)


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the options of `cpmodel generate`."""
    parser.add_argument("count", type=options.positive, metavar="N", help="how many grids")
    options.add_output(parser, ["grid", "line"])
    options.add_first(parser)
    parser.add_argument(
        "--fix",
        type=_parse_fixed_cell,
        action="append",
        default=[],
        metavar="r5c5=9",
        help="fix a cell; may be repeated",
    )
    options.add_seed(parser)
    options.add_rules(parser)
    parser.add_argument(
        "--bases",
        type=options.positive,
        metavar="K",
        help="how many grids CP-SAT finds; their symmetries give the rest (default: 16 at size 9)",
    )


def run(args: Namespace) -> Exit:
    fix = _with_fixed_cells(Board.empty(args.size, rules=args.rules), args.fix)
    board = board_of_fixed_cells(args.size, args.first, fix)
    with open_output(args.output) as output:
        write_with_progress(output, args.count, board, args.format, args.seed, args.bases)
    return Exit.ANSWERED


def _with_fixed_cells(board: Board, fixed_cells: list[_FixedCell]) -> Board:
    size = board.size
    for row, column, digit in fixed_cells:
        if not all(1 <= number <= size for number in (row, column, digit)):
            raise InputError(f"--fix r{row}c{column}={digit}: rows, columns and digits run from 1 to {size}")
        cell = board.geometry.rows[row - 1][column - 1]
        if board.cells[cell] not in (0, digit):
            raise InputError(f"--fix gives r{row}c{column} both {board.cells[cell]} and {digit}")
        board = with_clue(board, cell, digit)
    return board


def write_with_progress(
    output: Output,
    count: int,
    board: Board,
    output_format: str,
    seed: int | None = None,
    base_count: int | None = None,
) -> None:
    """Write `count` completions of the board, with a progress bar for the bases and one for the grids."""
    with progress_bar("base grids", lambda: base_count) as bar:
        pages = generate_pages(count, board, base_count, seeded_random(seed), bar.advance)
    with progress_bar("grids", lambda: count, wanted=not output.is_terminal) as bar:
        write_pages(output, pages, board.geometry, output_format, bar.advance)
