"""`Geometry`: the cells, rows and columns of a square board. It knows nothing of the rules."""

from collections.abc import Iterable
from functools import cache

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"  # the digits, each as one character
ALL_SIZES = range(4, len(SYMBOLS) + 1)
SIZE_OF_AREA = {size * size: size for size in ALL_SIZES}


class Geometry:
    """Cells are numbered row by row from 0."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.area = size * size
        self.digits = range(1, size + 1)
        self.cells = range(self.area)
        self.rows = tuple(tuple(self.cells[start : start + size]) for start in self.cells[::size])
        self.columns = tuple(tuple(self.cells[start::size]) for start in range(size))

    def position(self, cell: int) -> tuple[int, int]:
        """The cell's row and column, counted from 0."""
        return divmod(cell, self.size)

    def ring(self, cell: int) -> int:
        """The cell's distance from the nearest edge."""
        row, column = self.position(cell)
        return min(row, column, self.size - 1 - row, self.size - 1 - column)

    def pairs_apart(self, moves: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """Each cell with the one that is so many rows down and columns to the right, for each move."""
        return [
            (cell, cell + down * self.size + right)
            for down, right in moves
            for cell in self.cells[: self.area - down * self.size]
            if 0 <= cell % self.size + right < self.size
        ]

    def sides(self) -> list[tuple[int, int]]:
        """Each two cells that share a side."""
        return self.pairs_apart([(0, 1), (1, 0)])

    def run(self, first: int, last: int) -> list[int] | None:
        """The cells from one to another along a row, a column or a diagonal, or else None."""
        down, right = (b - a for a, b in zip(self.position(first), self.position(last), strict=True))
        if down and right and abs(down) != abs(right):
            return None
        steps = max(abs(down), abs(right))
        return [first + (last - first) * step // max(steps, 1) for step in range(steps + 1)]

    def cell_name(self, cell: int) -> str:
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
    return Geometry(size)
