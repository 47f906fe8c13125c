"""`Geometry`: the cells, rows and columns of a square board. It knows nothing of the rules.

In code a cell is a number, counted row by row from 0. For people it has a name, counted from 1:

     0  1  2  3        r1c1 r1c2 r1c3 r1c4
     4  5  6  7        r2c1 r2c2 r2c3 r2c4
     8  9 10 11        r3c1 r3c2 r3c3 r3c4
    12 13 14 15        r4c1 r4c2 r4c3 r4c4
"""

from collections.abc import Iterable
from functools import cache

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"  # The digit d is written as SYMBOLS[d - 1].
ALL_SIZES = range(4, len(SYMBOLS) + 1)
SIZE_OF_AREA = {size * size: size for size in ALL_SIZES}


class Geometry:
    """The cells of a board of one size. Get one from `geometry_of`.

    Attributes:
        size: The number of cells in a row, which is also the highest digit.
        area: The number of cells.
        digits: The digits, from 1 to `size`.
        cells: The cells, from 0 to `area` - 1.
        rows: The cells of each row, from left to right.
        columns: The cells of each column, from top to bottom.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.area = size * size
        self.digits = range(1, size + 1)
        self.cells = range(self.area)
        self.rows = tuple(tuple(self.cells[start : start + size]) for start in range(0, self.area, size))
        self.columns = tuple(tuple(self.cells[start::size]) for start in range(size))

    def position(self, cell: int) -> tuple[int, int]:
        """Return the cell's row and column, counted from 0."""
        return divmod(cell, self.size)

    def ring(self, cell: int) -> int:
        """Return the cell's distance from the nearest edge, which is 0 on the rim."""
        row, column = self.position(cell)
        return min(row, column, self.size - 1 - row, self.size - 1 - column)

    def pairs_apart(self, moves: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """Return every pair of cells in which one of the moves leads from the first cell to the second.

        A move is (rows down, columns to the right). It may go to the left, but not up.
        """
        size = self.size
        pairs = []
        for down, right in moves:
            offset = down * size + right
            start_columns = [column for column in range(size) if 0 <= column + right < size]
            for row in self.rows[: size - down]:
                for column in start_columns:
                    pairs.append((row[column], row[column] + offset))
        return pairs

    def adjacent_pairs(self) -> list[tuple[int, int]]:
        """Return every pair of cells that share a side, with the left or upper cell first."""
        return self.pairs_apart([(0, 1), (1, 0)])

    def run(self, first: int, last: int) -> list[int] | None:
        """Return the cells from `first` to `last`, or None if they share no row, column or diagonal."""
        if first == last:
            return [first]
        first_row, first_column = self.position(first)
        last_row, last_column = self.position(last)
        rows_apart = abs(last_row - first_row)
        columns_apart = abs(last_column - first_column)
        is_straight = rows_apart == 0 or columns_apart == 0 or rows_apart == columns_apart
        if not is_straight:
            return None
        stride = (last - first) // max(rows_apart, columns_apart)
        return list(range(first, last + stride, stride))

    def cell_name(self, cell: int) -> str:
        """Return the name that people use for the cell, such as "r1c2"."""
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Geometry) and self.size == other.size

    def __hash__(self) -> int:
        return self.size

    def __str__(self) -> str:
        return f"{self.size}x{self.size}"

    def __reduce__(self) -> tuple[object, ...]:
        return geometry_of, (self.size,)


@cache
def geometry_of(size: int) -> Geometry:
    """Return the geometry of a size, which all boards of that size share."""
    return Geometry(size)
