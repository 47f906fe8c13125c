"""`Board`: clues and blanks, under a rule set. A grid is a board with no blank.

`Board(...)` checks what a caller gives it. Our own code makes millions of boards from cells that it knows
to be sound, so it uses `board_of` and the functions after it, which don't check the cells.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from cpmodel.game.arrays import square_of_numbers
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.geometry import SYMBOLS, Geometry
from cpmodel.game.primitives import House
from cpmodel.game.ruleset import Rules, RuleSet, chosen_ruleset, rule_lines, ruleset_of

if TYPE_CHECKING:
    import numpy
    from numpy.typing import DTypeLike, NDArray

Choice = tuple[int, int]  # a cell and a digit

_HIGHEST_DIGIT = len(SYMBOLS)
# With this table, `bytes.translate` turns a board's cells into the `line` format.
TO_SYMBOLS = bytes.maketrans(bytes(range(_HIGHEST_DIGIT + 1)), b"." + SYMBOLS.encode())


class Clash(NamedTuple):
    """Two equal clues in one house.

    Attributes:
        house: The house that holds both.
        digit: Their digit.
        first: The name of the first one's cell, such as "r1c1".
        second: The name of the second one's cell.
    """

    house: House
    digit: int
    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.house} holds {self.digit} twice, at {self.first} and {self.second}"


class Board:
    """An immutable, hashable board. `board[row][column]` counts from 0, and a blank is 0.

    `str` gives the `grid` format, NumPy takes it as an array, and it draws itself in Jupyter.

    Args:
        rows: Rows of numbers, a NumPy array, a pandas DataFrame or a flat sequence of cells.
        rules: Lines such as "diagonal" or "cage 15 r1c1 r1c2". docs/rules.md lists them.

    Raises:
        InputError: If they are not a square of a known size, with whole numbers from 0 to that size, or a
            rule is not valid.
    """

    __slots__ = ("_cells", "_ruleset")

    def __init__(self, rows: Iterable[Iterable[int]] | Iterable[int], *, rules: Rules = ()) -> None:
        # Bytes may be a board's `cells`. If any is above every digit, they must be characters.
        is_encoded_text = isinstance(rows, bytes) and max(rows, default=0) > _HIGHEST_DIGIT
        if isinstance(rows, str) or is_encoded_text:
            raise InputError(
                "Board() takes rows of numbers; use Board.parse() for text, after decode() for bytes"
            )
        geometry, values = square_of_numbers(rows)
        self._ruleset = ruleset_of(geometry.size, rule_lines(rules))
        self._cells = bytes(values)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        size: int | None = None,
        symbols: str | None = None,
        rules: Rules = (),
        ignore: Iterable[str] | str = (),
    ) -> Board:
        """Read a board from a text that holds just one.

        Args:
            text: The board, in any form that `read_boards` takes.
            size: The cells in a row, where the text could be read in two ways.
            symbols: The text's digits in order, such as "0123456789ABCDEF".
            rules: Lines such as "diagonal", which are added to those that the text states.
            ignore: The names of fields to pass over, though they may show a rule.

        Raises:
            InputError: If the text holds no board, a damaged one or several.
        """
        # The reader is a higher layer, which imports this module, so it can't be imported at the top.
        from cpmodel.tasks.arguments import parse_board

        return parse_board(text, size=size, symbols=symbols, rules=rules, ignore=ignore)

    @classmethod
    def empty(cls, size: int | None = None, *, rules: Rules = ()) -> Board:
        """Return the board with no clue.

        Args:
            size: The cells in a row: 9, unless `boxes` or `regions` among the rules has another size.
            rules: Lines such as "diagonal".

        Raises:
            InputError: If the size or a rule is not valid.
        """
        return empty_board(chosen_ruleset(size, rules))

    @property
    def rules(self) -> tuple[str, ...]:
        """The board's rules, each in its standard spelling. A classic board has none."""
        return self._ruleset.lines

    @property
    def credits(self) -> dict[str, str]:
        """The "title" and the "author", if they were read with it. They are no part of its equality."""
        return {}

    @property
    def ruleset(self) -> RuleSet:
        """The rules as the solvers read them. It is internal, and may change."""
        return self._ruleset

    @property
    def geometry(self) -> Geometry:
        """The cells, rows and columns. It is internal, and may change."""
        return self._ruleset.geometry

    @property
    def size(self) -> int:
        """The number of cells in a row."""
        return self._ruleset.geometry.size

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
        """The number of cells that are not blank."""
        return len(self._cells) - self._cells.count(0)

    def with_clue(self, row: int, column: int, digit: int) -> Board:
        """Return a copy with one cell changed, for asking "what if?".

        Args:
            row: Counted from 0, as in `board[row][column]`.
            column: Counted from 0.
            digit: The new clue, or 0 to clear the cell.

        Raises:
            InputError: If the cell is off the board, or the digit is too high for it.
        """
        row = whole_number("the row", row, least=0, most=self.size - 1)
        column = whole_number("the column", column, least=0, most=self.size - 1)
        digit = whole_number("the digit", digit, least=0, most=self.size)
        changed = with_clue(self, row * self.size + column, digit)
        return with_credits(changed, self.credits)

    def clash(self) -> Clash | None:
        """Return the first two clues that share a house and a digit, or None. `str` puts it into words."""
        cell_name = self.geometry.cell_name
        for house in self._ruleset.primitives.houses:
            cell_of_digit: dict[int, int] = {}
            for cell in house.cells:
                digit = self._cells[cell]
                if digit:
                    if digit in cell_of_digit:
                        return Clash(house, digit, cell_name(cell_of_digit[digit]), cell_name(cell))
                    cell_of_digit[digit] = cell
        return None

    def completes(self, board: Board) -> bool:
        """Return whether this is a grid that keeps every clue and every rule of `board`."""
        return (
            self.size == board.size
            and all(clue in (0, digit) for clue, digit in zip(board._cells, self._cells, strict=True))
            and board._ruleset.is_valid(self._cells)
        )

    def to_dict(self) -> dict[str, object]:
        """Return the board as it stands in a JSON record."""
        record: dict[str, object] = {"board": self.line}
        if self.rules:
            record["rules"] = list(self.rules)
        record.update(self.credits)
        return record

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, row: int) -> tuple[int, ...]:
        row_starts = range(0, len(self._cells), self.size)
        start = row_starts[row]  # As with a list, a row may count from the end, or raise IndexError.
        return tuple(self._cells[start : start + self.size])

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return (self[row] for row in range(self.size))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[numpy.int_]:
        import numpy

        if copy is False:
            raise ValueError("a Board has no array to share; leave out copy=False")
        return numpy.array(list(self), dtype=dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._cells == other._cells and self._ruleset.meaning == other._ruleset.meaning

    def __hash__(self) -> int:
        return hash((self._cells, self._ruleset.meaning))

    def __str__(self) -> str:
        """Return the board in the `grid` format, without the last newline."""
        return "\n".join(" ".join(map(str, row)) for row in self)

    def __repr__(self) -> str:
        rules = f", rules={list(self.rules)}" if self.rules else ""
        return f"Board.parse({self.line!r}{rules})"

    def _repr_svg_(self) -> str:
        """Draw the board for Jupyter."""
        # Drawing is a higher layer, which imports this module, so it can't be imported at the top.
        from cpmodel.tasks.render.picture import render

        return render(self)

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self._ruleset, self._cells)


class _CreditedBoard(Board):
    """A board with a title or an author.

    It is a class of its own because most boards have neither, and are quicker to make with no slot for them.
    """

    __slots__ = ("_credits",)
    _credits: dict[str, str]

    @property
    def credits(self) -> dict[str, str]:
        return dict(self._credits)

    def __reduce__(self) -> tuple[object, ...]:
        return with_credits, (board_of(self._ruleset, self._cells), self._credits)


def with_credits(board: Board, credits: Mapping[str, str]) -> Board:
    """Return the board with these credits added. Each replaces any that it had under the same key."""
    if not credits:
        return board
    credited = _CreditedBoard.__new__(_CreditedBoard)
    credited._ruleset = board._ruleset
    credited._cells = board._cells
    credited._credits = {**board.credits, **credits}
    return credited


def board_of(ruleset: RuleSet, cells: bytes) -> Board:
    """Return a board with these cells, without checking that they fit the rule set's size."""
    board = Board.__new__(Board)
    board._ruleset = ruleset
    board._cells = cells
    return board


def boards_of(ruleset: RuleSet, cells: bytes) -> list[Board]:
    """Return the boards whose cells stand one after another in `cells`."""
    area = ruleset.geometry.area
    return [board_of(ruleset, cells[start : start + area]) for start in range(0, len(cells), area)]


def empty_board(ruleset: RuleSet) -> Board:
    """Return the board that has these rules and no clue."""
    return board_of(ruleset, bytes(ruleset.geometry.area))


def with_rules(board: Board, lines: tuple[str, ...]) -> Board:
    """Return the board with these rules after its own, or raise InputError if one is not valid."""
    if not lines:
        return board
    ruleset = ruleset_of(board.size, board.rules + lines)
    return with_credits(board_of(ruleset, board.cells), board.credits)


def with_clue(board: Board, cell: int, digit: int) -> Board:
    """Return the board with one cell changed, and without its credits. The digit 0 blanks the cell."""
    return board_of(board.ruleset, board.cells[:cell] + bytes([digit]) + board.cells[cell + 1 :])
