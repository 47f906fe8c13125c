"""The rules of the game."""

from collections.abc import Sequence
from functools import cache
from math import isqrt

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"  # a blank, then the digits
MAX_WEIGHT = 1_000_000


def size_of(cells: Sequence[int]) -> int:
    size = isqrt(len(cells))
    if size not in BOXES or size * size != len(cells):
        raise ValueError(f"no board has {len(cells)} cells")
    return size


def places(size: int, cell: int) -> tuple[int, int, int]:
    """A cell's row, column and box, each counted from 0."""
    height, width = BOXES[size]
    row, column = divmod(cell, size)
    return row, column, row // height * (size // width) + column // width


@cache
def houses(size: int) -> list[list[int]]:
    """The cells of each row, then of each column, then of each box."""
    cells = range(size * size)
    return [
        [c for c in cells if places(size, c)[kind] == number] for kind in range(3) for number in range(size)
    ]


def target_weights(size: int) -> list[int]:
    return [
        6 + min(row, column, size - 1 - row, size - 1 - column)
        for row in range(size)
        for column in range(size)
    ]


def completes(board: Sequence[int], grid: Sequence[int]) -> bool:
    size = size_of(board)
    return (
        len(grid) == len(board)
        and all(clue in (0, digit) for clue, digit in zip(board, grid, strict=True))
        and all(sorted(grid[cell] for cell in house) == list(range(1, size + 1)) for house in houses(size))
    )


def score(weights: Sequence[int], grid: Sequence[int]) -> int:
    return sum(weight * digit for weight, digit in zip(weights, grid, strict=True))
