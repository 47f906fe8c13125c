"""Split one tidy line into cells, and say what kind of line it is."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.layout import CLASSIC_SIZES as SIZES
from cpmodel.game.layout import USUAL_BOXES
from cpmodel.reading.alphabets import BLANKS, SIZE_OF_AREA, Alphabet, is_number


class Kind(Enum):
    GAP = auto()  # an empty line, or a frame's border
    TITLE = auto()
    CELLS = auto()  # a row or a whole board, maybe a damaged one
    BLANKS_ONLY = (
        auto()
    )  # "---------" or ",,,,,,,,": a row of blanks if the board writes blanks so, else a gap
    BOARD = auto()  # stands for one whole board, whatever is wrong with it


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind
    fields: Sequence[str] = ()  # a str where the cells were run together
    fault: str = ""
    column: int = 0  # of the board, in a table's row

    @property
    def is_compact(self) -> bool:
        return isinstance(self.fields, str)


_NO_ANSWER = ("-1", "unknown", "error")
_SEVERAL_BOARDS = "it holds more than one board; put each on a line of its own"
_FRAME = re.compile(r"[-=+~|!:._*\s]*")
_BARS = re.compile(r"[|!]|(?<![eE])\+")
_TABLE_SEPARATOR = re.compile(r" *+[,;:|\t] *+| ++")
# (groups on a line, cells in a group), for a row in boxes, and for a board in rows or in boxes.
_GROUPINGS = {
    grouping
    for size, (_, width) in USUAL_BOXES.items()
    for grouping in [(size // width, width), (size, size), (size * size // width, width)]
    if grouping != (8, 2)  # that is a row of zero-padded numbers
}
_GROUP_COUNTS = {count for count, _ in _GROUPINGS}
_LONGER_THAN_A_ROW = max(SIZES) + 2


def table_fields(text: str) -> list[str]:
    return _TABLE_SEPARATOR.split(text.strip(" "))


def _split(text: str) -> list[str]:
    """By the commonest delimiter if there are enough of it to make a row, or else by white space."""
    if "|" in text:
        boxed = [field.strip() for field in text.strip().split("|") if field]
        if len(boxed) in SIZES and "" in boxed and not any(" " in field for field in boxed):
            return boxed
    text = _BARS.sub(" ", text)
    delimiter = max(",;\t", key=text.count)
    if text.count(delimiter) >= min(SIZES) - 1:
        fields = [field.strip() for field in text.split(delimiter)]
        if delimiter != "\t" or not any(
            " " in field and field.replace(" ", "").isdigit() for field in fields
        ):
            return fields
    return text.replace(",", " ").replace(";", " ").split()


class Classifier:
    """`size` is None until an option or the first board fixes it."""

    def __init__(self, alphabet: Alphabet, size: int | None) -> None:
        self.alphabet = alphabet
        self.size = size

    def classify(self, number: int, text: str) -> Line:
        bare = text.strip()
        if bare in _NO_ANSWER:
            return Line(number, text, Kind.BOARD, fault=f"{bare!r} stands where a board should")
        if _FRAME.fullmatch(text) and (frame := self._as_frame(number, text)):
            return frame
        fields = _split(text)
        if not any(fields):
            return Line(number, text, Kind.BLANKS_ONLY if fields else Kind.GAP, fields)
        if len(fields) == 1 and not self._unknown_characters(fields[0]):
            return Line(number, text, Kind.CELLS, fields[0])
        if self._are_groups(fields) and self._is_mostly_cells("".join(fields)):
            fault = "" if len(set(map(len, fields))) == 1 else "its groups of cells differ in length"
            return Line(number, text, Kind.CELLS, "".join(fields), fault)
        if max(map(len, fields)) >= 12 and (board := self._as_table_row(number, text)):
            return board
        if len(fields) == 1:
            return Line(
                number, text, Kind.CELLS if self._is_mostly_cells(fields[0]) else Kind.TITLE, fields[0]
            )
        return Line(number, text, Kind.TITLE if self._is_title(fields) else Kind.CELLS, fields)

    def _as_frame(self, number: int, text: str) -> Line | None:
        cells = "".join(text.replace("|", "").replace("!", "").split())
        if any(mark in cells for mark in "+=~:"):
            return Line(number, text, Kind.GAP)
        if cells and ("-" in cells or "." not in cells):
            return Line(number, text, Kind.BLANKS_ONLY, cells)
        return None

    def _known(self, width: int) -> dict[str, int]:
        """Letters are digits only on large boards, so until the size is fixed, guess it from the width."""
        guess = SIZE_OF_AREA.get(width) if width > _LONGER_THAN_A_ROW else width if width in SIZES else None
        return self.alphabet.known(self.size or guess or (9 if width < 11 or 27 < width < 100 else 25))

    def _unknown_characters(self, cells: str) -> set[str]:
        """The characters that are no cell. A digit that is out of range still looks like one."""
        return set(cells).difference(self._known(len(cells)), "123456789")

    def _are_groups(self, fields: list[str]) -> bool:
        if not self.alphabet.has_groups or len(fields) not in _GROUP_COUNTS:
            return False
        lengths = sorted(map(len, fields))
        usual = lengths[len(fields) // 2]
        return (len(fields), usual) in _GROUPINGS and lengths[0] > 0 and lengths[-1] <= 2 * usual

    def _is_mostly_cells(self, cells: str) -> bool:
        """Is this a row or a board with a slip of the finger or an odd blank, and not a word?"""
        unknown = self._unknown_characters(cells)
        count = sum(map(cells.count, unknown))
        if len(cells) >= _LONGER_THAN_A_ROW:
            is_ornament = len(cells.strip("-=~_*")) < 12 and len(cells) not in SIZE_OF_AREA
            return not is_ornament and count < len(cells) and (len(unknown) <= 2 or count <= len(cells) / 10)
        if len(cells) < 6 and self.size != 4:
            return not count
        return count <= 1 or (len(unknown) == 1 and count < len(cells) and len(cells) in SIZES)

    def _is_board_field(self, field: str) -> bool:
        if len(field) >= _LONGER_THAN_A_ROW or (self.size == 4 and len(field) >= 12):
            return self._is_mostly_cells(field)
        return self.size is None and len(field) == 16 and set(field) <= self.alphabet.known(4).keys()

    def _as_table_row(self, number: int, text: str) -> Line | None:
        """The first long field is the board even if it is damaged, or we might take a solution for it."""
        boards = {
            column: field for column, field in enumerate(table_fields(text)) if self._is_board_field(field)
        }
        longest = max(map(len, boards.values()), default=0)
        for column, field in boards.items():
            if 2 * len(field) > longest:
                is_crowded = any(self._is_another_board(field, other) for other in boards.values())
                return Line(number, text, Kind.BOARD, field, _SEVERAL_BOARDS * is_crowded, column)
        return None

    def _is_another_board(self, board: str, other: str) -> bool:
        """Does `other` contradict the board? A puzzle's solution is passed over even if it is wrong."""
        if other is board or len(other) != len(board):
            return False
        is_solution = BLANKS.isdisjoint(other) and not BLANKS.isdisjoint(board)
        if is_solution or self._unknown_characters(other):
            return False
        pairs = zip(*(map(self._known(len(board)).get, cells) for cells in (board, other)), strict=True)
        return any(own and its and own != its for own, its in pairs)

    def _is_title(self, fields: list[str]) -> bool:
        known = self._known(len(fields))
        words = [field for field in fields if field and field not in known and not is_number(field)]
        cells = len(fields) - fields.count("") - len(words)
        if not words:
            return False
        if cells and len(fields) in SIZES and all(len(word) == 1 and word.isascii() for word in words):
            return False  # a row's width, and a slip of the finger
        return 2 * cells <= len(fields) or (cells <= 3 and any(len(word) > 2 for word in words))
