"""Boards, their cells and their scores.

A board is a flat sequence of digits, row by row, with 0 for a blank. A cell is an index into it, so on a
9x9 board r1c1 is cell 0 and r2c1 is cell 9. A grid is a board with no blank.
"""

import re
from collections.abc import Sequence
from math import isqrt

SIZES = range(4, 26)
# The rows and the columns of a box, for each size that has usual boxes.
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"  # A blank comes first, so a digit is its symbol's index.
MAX_WEIGHT = 1_000_000
MAX_DENOMINATOR = 1_000_000  # A value has up to six decimal places.

_OUTER_RING_WEIGHT = 6


def size_of(cells: Sequence[object]) -> int:
    """Return the number of cells in a row, given a value for each cell of a board."""
    size = isqrt(len(cells))
    if size not in SIZES or size * size != len(cells):
        raise ValueError(f"no board has {len(cells)} cells")
    return size


def rows_of(size: int) -> list[list[int]]:
    """Return the cells of each row, from the top."""
    return [[row * size + column for column in range(size)] for row in range(size)]


def columns_of(size: int) -> list[list[int]]:
    """Return the cells of each column, from the left."""
    return [[row * size + column for row in range(size)] for column in range(size)]


def parse_cell(name: str, size: int) -> int:
    """Return the cell that a name such as "r2c1" stands for, on a board of this size."""
    if match := re.fullmatch("r([0-9]{1,9})c([0-9]{1,9})", name):
        row, column = map(int, match.groups())
        if 1 <= row <= size and 1 <= column <= size:
            return (row - 1) * size + (column - 1)
    raise ValueError(f"{name[:20]} is no cell of the board")


def target_weights(size: int) -> list[int]:
    """Return each cell's weight in Target Sudoku: 6 in the outer ring, and 1 more for each ring inward."""
    last = size - 1
    return [
        _OUTER_RING_WEIGHT + min(row, column, last - row, last - column)
        for row in range(size)
        for column in range(size)
    ]


def score(weights: Sequence[int], grid: Sequence[int]) -> int:
    """Return the sum of weight × digit over all cells."""
    return sum(weight * digit for weight, digit in zip(weights, grid, strict=True))
