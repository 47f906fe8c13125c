"""`Classifier`, which splits one tidy line into cells and says what kind of line it is."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.layout import USUAL_BOXES
from cpmodel.reading.alphabets import BLANKS, is_number
from cpmodel.reading.cells import MISSING, ROUNDED_NUMBER, looks_like_board, looks_like_map
from cpmodel.reading.names import after_rule_name
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.other_formats import long_code, other_format
from cpmodel.reading.picking import likely_names
from cpmodel.reading.records import Record, unnamed


class Kind(Enum):
    GAP = auto()  # an empty line, or a frame's border
    TITLE = auto()
    CELLS = auto()  # a row or a whole board, maybe a damaged one
    BLANKS_ONLY = auto()  # "---------" or ",,,,,,,,": a row if the board writes blanks so, else a gap
    BOARD = auto()  # stands for one whole board, whatever is wrong with it
    PARSED = auto()  # a value from within brackets, or a setter's puzzle, which `record` holds


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind
    fields: Sequence[str] = ()  # a str where the cells were run together
    fault: str = ""
    record: Record | None = None

    @property
    def is_compact(self) -> bool:
        return isinstance(self.fields, str)


_MAX_LENGTH = 50_000  # of a line with one board, however it is spaced
_FRAME = re.compile(r"[-=+~|!:._*\s]*")
_BARS = re.compile(r"[|!]|(?<![eE])\+")
_BETWEEN_WORDS = re.compile(r"[\s,;:|=?&/#]+")
# (groups on a line, cells in a group), for a row in boxes, and for a board in rows or in boxes.
_GROUPINGS = {
    grouping
    for size, (_, width) in USUAL_BOXES.items()
    for grouping in [(size // width, width), (size, size), (size * size // width, width)]
    if grouping != (8, 2)  # that is a row of zero-padded numbers
}


class Classifier:
    """`size` is None until an option or the first board fixes it."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.size = options.size

    def classify(self, number: int, text: str) -> Line:
        if len(text) > _MAX_LENGTH:
            return Line(
                number, "", Kind.BOARD, fault=f"at {len(text):,} characters, it is too long for a board"
            )
        if (bare := text.strip()).lower() in MISSING or ROUNDED_NUMBER.fullmatch(bare):
            return Line(number, text, Kind.BOARD, bare)
        if _FRAME.fullmatch(text):
            cells = "".join(text.replace("|", "").replace("!", "").split())
            if any(mark in cells for mark in "+=~:") and not 2 < cells.count(".") == len(cells) - 1:
                return Line(number, text, Kind.GAP)
            if cells and ("-" in cells or "." not in cells):
                return Line(number, text, Kind.BLANKS_ONLY, cells)
        fields = self._split(text)
        if not any(fields):
            return Line(number, text, Kind.BLANKS_ONLY if fields else Kind.GAP, fields)
        if len(fields) == 1 and not self._unknown(fields[0]):
            return Line(number, text, Kind.CELLS, fields[0])
        is_framed = 1 < len(fields) < 7 and text.count("|") >= len(fields) - 1
        if self._are_groups(fields, is_framed) and self._is_mostly_cells("".join(fields)):
            fault = "" if len(set(map(len, fields))) == 1 else "its groups of cells differ in length"
            return Line(number, text, Kind.CELLS, "".join(fields), fault)
        if max(map(len, fields)) >= 12 and (board := self._as_labelled_board(number, text)):
            return board
        if not bare.replace(" ", "").isdigit() and (fault := other_format(text)):
            return Line(number, text, Kind.BOARD, fault=fault)
        is_row = self._is_mostly_cells(fields[0]) if len(fields) == 1 else not self._are_words(fields)
        is_named = len(fields) > 1 and len(fields[0]) > 2 and not fields[0].isdigit()
        if is_row and not (is_named and after_rule_name(fields[0]) == ""):  # as in "sandwich 10 0 35 4"
            return Line(number, text, Kind.CELLS, fields[0] if len(fields) == 1 else fields)
        if fault := long_code(text):
            return Line(number, text, Kind.BOARD, fault=fault)
        return Line(number, text, Kind.TITLE, fields)

    def _split(self, text: str) -> list[str]:
        """By the commonest delimiter if there are enough of it to make a row, or else by white space."""
        if "|" in text:
            boxed = [field.strip() for field in text.strip().split("|") if field]
            if len(boxed) in self.options.sizes and "" in boxed and not any(" " in field for field in boxed):
                return boxed
        delimiter = max(",;\t", key=text.count)
        if text.count(delimiter) >= 3:  # a bar that is all of a field is damage, and no frame
            fields = [_BARS.sub(" ", field).strip() or field.strip() for field in text.split(delimiter)]
            if delimiter != "\t" or not any(" " in one and one.replace(" ", "").isdigit() for one in fields):
                return fields
        return _BARS.sub(" ", text).replace(",", " ").replace(";", " ").split()

    def _known(self, width: int) -> dict[str, int]:
        """Letters are digits only on large boards, so until the size is fixed, guess it from the width."""
        if self.size:
            size = self.size
        elif width in self.options.sizes:
            size = width
        elif width > LONGEST_ROW and width in self.options.size_of_area:
            size = self.options.size_of_area[width]
        else:
            size = 9 if width < 11 or LONGEST_ROW < width < 100 else 25
        return self.options.alphabet.known(size)

    def _unknown(self, cells: str) -> set[str]:
        """The characters that are no cell. A digit that is out of range still looks like one."""
        return set(cells).difference(self._known(len(cells)), "123456789")

    def _are_groups(self, fields: list[str], is_framed: bool) -> bool:
        lengths = sorted(map(len, fields))
        usual = lengths[len(fields) // 2]
        is_row = is_framed and usual > 1 and len(fields) * usual in self.options.sizes
        is_grouping = (len(fields), usual) in _GROUPINGS or is_row
        return (
            self.options.alphabet.has_groups and is_grouping and lengths[0] > 0 and lengths[-1] <= 2 * usual
        )

    def _is_mostly_cells(self, cells: str) -> bool:
        """Is this a row or a board with a typing error, an odd blank or other symbols, and not a word?"""
        if len(cells) > LONGEST_ROW:
            return looks_like_board(cells, self.options)
        unknown = self._unknown(cells)
        count = sum(map(cells.count, unknown))
        if len(cells) < 6 and self.size != 4:
            return not count
        repeats = sum(a == b or a in BLANKS for a, b in zip(cells, " " + cells, strict=False))
        # Words seldom repeat a letter as boards do their blank. Small letters are likelier to be a word.
        is_upper_row = cells.isupper() and 3 * repeats >= len(cells)
        is_lower_row = cells.islower() and 2 * repeats >= len(cells)
        has_symbols = cells.isascii() and (is_upper_row or is_lower_row)
        is_as_wide = len(cells) in self.options.sizes
        return count <= 1 or (is_as_wide and (has_symbols or (len(unknown) == 1 and count < len(cells))))

    def _as_labelled_board(self, number: int, text: str) -> Line | None:
        """In a link, or beside a name or its solution. A long word is a board, even if it is damaged."""
        words = _BETWEEN_WORDS.split(text.strip())
        boards = [word for word in words if looks_like_board(word, self.options) or looks_like_map(word)]
        if len(words) < 2 or not boards:
            return None
        longest = max(boards, key=len)
        if len(longest) not in self.options.size_of_area and (fault := other_format(text)):
            return Line(number, text, Kind.BOARD, fault=fault)
        fields = {unnamed(words.index(word)): word for word in boards if 2 * len(word) > len(longest)}
        label = text
        for word in boards:
            label = label.replace(word, "")
        label = label.strip(" \t,;|")
        likely = likely_names([fields], self.options) if len(fields) > 1 else []
        record = Record(number, fields, long_code(label), label, likely=likely or list(fields))
        return Line(number, label, Kind.BOARD, longest, record=record)

    def _are_words(self, fields: list[str]) -> bool:
        known = self._known(len(fields))
        words = [
            field
            for field in fields
            if field.strip("0123456789.") and field not in known and not is_number(field)
        ]
        cells = len(fields) - fields.count("") - len(words)
        are_typos = all(len(word) == 1 and word.isascii() for word in words)
        if not words or (are_typos and len(fields) in self.options.sizes and len(set(words)) < len(fields)):
            return False
        return 2 * cells <= len(fields) or (cells <= 3 and any(len(word) > 2 for word in words))
