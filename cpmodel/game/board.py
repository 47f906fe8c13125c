"""A board, with clues and blanks. A grid is a board with no blank."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.shape import SIZE_OF_AREA, Shape, Unit, shape_of

if TYPE_CHECKING:
    import numpy
    from numpy.typing import DTypeLike, NDArray

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
TO_SYMBOLS = bytes.maketrans(bytes(range(len(SYMBOLS) + 1)), b"." + SYMBOLS.encode())


class Clash(NamedTuple):
    """Two equal clues in one unit."""

    unit: Unit
    digit: int
    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.unit} holds {self.digit} twice, at {self.first} and {self.second}"


def square_of_numbers(rows: Any, what: str, most: int | None = None) -> tuple[Shape, list[int]]:
    """Check nested lists or an array of numbers from 0 to `most` (by default, the size), and flatten it."""
    try:
        rows = list(rows)
        if len(rows) in SIZE_OF_AREA and not isinstance(rows[0], Iterable):  # flat, as `Board.cells` is
            size = SIZE_OF_AREA[len(rows)]
            rows = [rows[start : start + size] for start in range(0, len(rows), size)]
        table = [list(row) for row in rows]
    except TypeError:
        raise InputError(f"{what} must be rows of numbers, such as a list of lists") from None
    shape = shape_of(len(table))
    allowed = range((most or shape.size) + 1)
    for number, row in enumerate(table, 1):
        if len(row) != shape.size:
            raise InputError(f"row {number} of {what} has {len(row)} cells, not {shape.size}")
    values = [value for row in table for value in row]
    for cell, value in enumerate(values):
        if (
            isinstance(value, str)
            or not hasattr(value, "__float__")
            or value % 1
            or int(value) not in allowed
        ):
            name = shape.cell_name(cell)
            raise InputError(f"{name} of {what} is {value!r}, not a whole number from 0 to {allowed[-1]}")
    return shape, [int(value) for value in values]


class Board:
    """An immutable, hashable board, made from rows, a NumPy array or a flat sequence, with 0 for a blank.

    `board[row][column]` counts from 0.
    """

    __slots__ = ("_cells", "_shape")

    def __init__(self, rows: Iterable[Iterable[int]] | Iterable[int]) -> None:
        if isinstance(rows, str):
            raise InputError("Board() takes rows of numbers; use Board.parse() for text")
        self._shape, values = square_of_numbers(rows, "the board")
        self._cells = bytes(values)

    @classmethod
    def parse(cls, text: str, *, size: int | None = None, symbols: str | None = None) -> Board:
        """The one board in this text, in any form that `read_boards` takes."""
        from cpmodel.reading.boards import parse_board

        return parse_board(text, size=size, symbols=symbols)

    @classmethod
    def empty(cls, size: int = 9) -> Board:
        shape = shape_of(size)
        return board_of(shape, bytes(shape.area))

    @property
    def shape(self) -> Shape:
        return self._shape

    @property
    def size(self) -> int:
        return self._shape.size

    @property
    def cells(self) -> bytes:
        """Every cell's digit, row by row, with 0 for a blank."""
        return self._cells

    @property
    def line(self) -> str:
        """The board in the `line` format."""
        return self._cells.translate(TO_SYMBOLS).decode()

    @property
    def clue_count(self) -> int:
        return len(self._cells) - self._cells.count(0)

    def clash(self) -> Clash | None:
        """The first two clues that share a unit and a digit, if any do."""
        for unit in self._shape.units:
            seen: dict[int, int] = {}
            for cell in unit.cells:
                digit = self._cells[cell]
                if digit and seen.setdefault(digit, cell) != cell:
                    return Clash(unit, digit, self._shape.cell_name(seen[digit]), self._shape.cell_name(cell))
        return None

    def completes(self, board: Board) -> bool:
        """Is this a valid grid that keeps every clue of `board`?"""
        return (
            self._shape is board._shape
            and all(clue in (0, digit) for clue, digit in zip(board._cells, self._cells, strict=True))
            and 0 not in self._cells
            and self.clash() is None
        )

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, row: int) -> tuple[int, ...]:
        start = range(0, len(self._cells), self.size)[row]
        return tuple(self._cells[start : start + self.size])

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return (self[row] for row in range(self.size))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[numpy.int_]:
        import numpy

        return numpy.array(list(self), dtype=dtype)

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __str__(self) -> str:
        """The board in the `grid` format, without the last newline."""
        return "\n".join(" ".join(map(str, row)) for row in self)

    def __repr__(self) -> str:
        return f"Board.parse({self.line!r})"

    def _repr_svg_(self) -> str:
        from cpmodel.writing.svg import render

        return render(self)

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self._shape, self._cells)


def board_of(shape: Shape, cells: bytes) -> Board:
    """A Board from cells that are known to fit the shape."""
    board = Board.__new__(Board)
    board._shape = shape
    board._cells = cells
    return board


def boards_of(shape: Shape, cells: bytes) -> list[Board]:
    """The boards whose cells stand one after another in `cells`."""
    area = shape.area
    return [board_of(shape, cells[start : start + area]) for start in range(0, len(cells), area)]


def require_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise InputError(
            f"expected a Board, not {type(board).__name__}; use Board(rows) or Board.parse(text)"
        )
    return board


def with_clue(board: Board, cell: int, digit: int) -> Board:
    """The board with one cell changed. The digit 0 blanks it."""
    return board_of(board.shape, board.cells[:cell] + bytes([digit]) + board.cells[cell + 1 :])
