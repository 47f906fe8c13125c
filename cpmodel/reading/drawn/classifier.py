"""Split one tidy line into cells, and say what kind of line it is.

When in doubt a line counts as cells and not as a title. A title is passed over, so that mistake would lose a
board in silence, while the other only gives an error.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.layout import USUAL_BOXES
from cpmodel.reading.alphabets import BLANKS, is_number
from cpmodel.reading.cells import (
    FEWEST_CELLS,
    FEWEST_CELLS_WITH_LETTERS,
    LARGEST_SIZE,
    MISSING,
    ROUNDED_NUMBER,
    count_of,
    looks_like_board,
    looks_like_map,
)
from cpmodel.reading.names import is_rule_name
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.other_formats import MARKED_ENTRIES_FAULT, long_code_fault, other_format_fault
from cpmodel.reading.picking import likely_names
from cpmodel.reading.records import Record, unnamed

_LONGEST_LINE = 50_000  # No line with one board is longer, however it is spaced.
_FEWEST_DELIMITERS = 3  # A row of the smallest board has so many.
_MOST_BOXES_IN_A_ROW = 6
_LONGEST_CELL = 2  # characters

# A line with no digit or letter: a border such as "+---+---+", or a row of blanks such as ". . . | . . .".
_ONLY_FRAME_AND_BLANKS = re.compile(r"[-=+~|!:._*?\s]*")
# An upright line of a frame. The + of a number such as 5e+00 is none.
_BAR = re.compile(r"[|!]|(?<![eE])\+")
# What parts a board from its label, or from the rest of a link. A ? does so only before a link's first key.
_WORD_SEPARATORS = re.compile(r"(?:[\s,;:|=&/#]|(?<=[a-z/])\?)+")
# Cells, of which some have a plus sign before their digit.
_CELLS_WITH_PLUS_SIGNS = re.compile(r"(?:\+[1-9]|[0-9.,;|\s])++")


class Kind(Enum):
    """What a line is, as far as it shows by itself."""

    GAP = auto()  # An empty line, or a frame's border.
    TITLE = auto()  # Words, which can't be a board or a row.
    CELLS = auto()  # A row or a whole board, which may be damaged.
    BLANKS_ONLY = auto()  # "---------" or ",,,,,,,,": a row if the board writes its blanks so, or else a gap.
    BOARD = auto()  # One whole board, whatever is wrong with it: "error", or a board beside a label.
    PARSED = auto()  # A value of JSON or code, or a setter's puzzle.


class Line(NamedTuple):
    """A classified line.

    Attributes:
        number: Its number in the file, counted from 1.
        text: Its text, tidied.
        kind: What it is.
        fields: Its cells, or a title's words. They are one string where the cells were run together.
        fault: What is already known to be wrong with it, or "".
        record: The finished record of a parsed value, or of a board beside a label.
    """

    number: int
    text: str
    kind: Kind
    fields: Sequence[str] = ()
    fault: str = ""
    record: Record | None = None

    @property
    def is_compact(self) -> bool:
        """Whether the cells were run together, as in "905401000" or "905 401 000"."""
        return isinstance(self.fields, str)


def _usual_groupings() -> set[tuple[int, int]]:
    """Return the ways to write cells in groups, each as the number of groups and the cells in a group."""
    groupings = set()
    for size, (_box_height, box_width) in USUAL_BOXES.items():
        row_by_boxes = (size // box_width, box_width)
        board_by_rows = (size, size)
        board_by_boxes = (size * size // box_width, box_width)
        groupings |= {row_by_boxes, board_by_rows, board_by_boxes}
    # Eight pairs, as in "01 00 07 00 00 03 00 08", are a row of padded numbers and no 4×4 board.
    return groupings - {(8, 2)}


_USUAL_GROUPINGS = _usual_groupings()


class Classifier:
    """The classifier of one file's lines.

    Attributes:
        size: The size of the file's boards, which decides whether letters are digits. It is None until the
            user's option or the first board fixes it.
    """

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self.size = options.size

    def classify(self, number: int, text: str) -> Line:
        """Classify the line with this number, whose text has no newline and no comment."""
        if len(text) > _LONGEST_LINE:
            fault = f"at {len(text):,} characters, it is too long for a board"
            return Line(number, "", Kind.BOARD, fault=fault)
        stripped = text.strip()
        if stripped.lower() in MISSING or ROUNDED_NUMBER.fullmatch(stripped):
            return Line(number, text, Kind.BOARD, stripped)
        if _ONLY_FRAME_AND_BLANKS.fullmatch(text) and (line := _as_border(number, text)):
            return line
        if "+" in text and (line := self._as_cells_with_entries(number, text)):
            return line

        fields = self._split(text)
        if not fields:
            return Line(number, text, Kind.GAP, fields)
        if not any(fields):
            return Line(number, text, Kind.BLANKS_ONLY, fields)
        if len(fields) == 1 and not self._unknown_characters(fields[0]):
            return Line(number, text, Kind.CELLS, fields[0])
        if self._are_groups(fields, text) and self._is_mostly_cells("".join(fields)):
            are_alike = len(set(map(len, fields))) == 1
            fault = "" if are_alike else "its groups of cells differ in length"
            return Line(number, text, Kind.CELLS, "".join(fields), fault)
        if max(map(len, fields)) >= FEWEST_CELLS and (line := self._as_labelled_board(number, text)):
            return line
        return self._as_row_or_title(number, text, fields)

    def _as_cells_with_entries(self, number: int, text: str) -> Line | None:
        """Classify a row or a board that marks entries as +5. Between equal groups, a + is a frame's."""
        if not _CELLS_WITH_PLUS_SIGNS.fullmatch(text):
            return None
        groups = ["".join(re.findall("[0-9.]", group)) for group in text.split("+")]
        cells = "".join(groups)
        is_frame = len(set(map(len, groups))) == 1 and len(groups[0]) > 1
        if is_frame or not (len(cells) in self._options.sizes or len(cells) in self._options.size_of_area):
            return None
        return Line(number, text, Kind.CELLS, cells, MARKED_ENTRIES_FAULT)

    def _as_row_or_title(self, number: int, text: str, fields: list[str]) -> Line:
        """Classify a line that is separate cells, damaged cells, another format or a title."""
        is_all_digits = text.strip().replace(" ", "").isdigit()  # Most rows are, and need no search.
        if not is_all_digits and (fault := other_format_fault(text)):
            return Line(number, text, Kind.BOARD, fault=fault)
        if len(fields) == 1:
            if self._is_mostly_cells(fields[0]):
                return Line(number, text, Kind.CELLS, fields[0])
        elif not self._are_words(fields) and not _is_rule_name(fields[0]):
            return Line(number, text, Kind.CELLS, fields)
        if fault := long_code_fault(text):
            return Line(number, text, Kind.BOARD, fault=fault)
        return Line(number, text, Kind.TITLE, fields)

    def _split(self, text: str) -> list[str]:
        """Split by the commonest delimiter if there are enough of it for a row, or else by white space."""
        if "|" in text:
            # There may be a bar between all cells, and a space for a blank, as in "|1| |3| |".
            cells = [field.strip() for field in text.strip().split("|") if field]
            if len(cells) in self._options.sizes and "" in cells and not any(" " in cell for cell in cells):
                return cells
        delimiter = max(",;\t", key=text.count)
        if text.count(delimiter) >= _FEWEST_DELIMITERS:
            # A bar that is all of a field is damage and no frame, so it stays.
            fields = [_BAR.sub(" ", field).strip() or field.strip() for field in text.split(delimiter)]
            has_tabs_between_boxes = delimiter == "\t" and any(map(_is_several_numbers, fields))
            if not has_tabs_between_boxes:
                return fields
        return _BAR.sub(" ", text).replace(",", " ").replace(";", " ").split()

    def _spellings(self, width: int) -> dict[str, int]:
        """Return the spellings of a cell, for a line with `width` cells.

        Letters are digits only on large boards, so until the size is fixed it is guessed from the width.
        """
        options = self._options
        if self.size:
            size = self.size
        elif width in options.sizes:
            size = width
        elif width <= LONGEST_ROW:  # It is a damaged row. One of a 9×9 board may have a cell too many.
            size = 9 if width <= 10 else LARGEST_SIZE
        elif width in options.size_of_area:
            size = options.size_of_area[width]
        else:
            size = 9 if width < FEWEST_CELLS_WITH_LETTERS else LARGEST_SIZE
        return options.alphabet.spellings(size)

    def _unknown_characters(self, cells: str) -> set[str]:
        """Return the characters that are no cell. A digit that is out of range still looks like one."""
        return set(cells).difference(self._spellings(len(cells)), "123456789")

    def _are_groups(self, fields: list[str], text: str) -> bool:
        """Tell whether the fields are groups of cells, as in "905 401 000". One may be too long or short."""
        lengths = sorted(map(len, fields))
        usual_length = lengths[len(fields) // 2]
        if lengths[0] == 0 or lengths[-1] > 2 * usual_length:
            return False
        if (len(fields), usual_length) in _USUAL_GROUPINGS:
            return True
        # Between bars, groups may have any length that makes a row, as in "..|..|41" with its tall boxes.
        is_framed = 1 < len(fields) <= _MOST_BOXES_IN_A_ROW and text.count("|") >= len(fields) - 1
        return is_framed and usual_length > 1 and len(fields) * usual_length in self._options.sizes

    def _is_mostly_cells(self, cells: str) -> bool:
        """Tell a word from a row or a board with a typing error, an unusual blank or other symbols."""
        if len(cells) > LONGEST_ROW:
            return looks_like_board(cells, self._options)
        unknown = self._unknown_characters(cells)
        strays = count_of(unknown, cells)
        if len(cells) < 6 and self.size != 4:  # It is as short as a title such as "#12" or "No.7".
            return strays == 0
        if strays <= 1:
            return True
        if len(cells) not in self._options.sizes:
            return False
        has_unusual_blank = len(unknown) == 1 and strays < len(cells)  # An example is "%%9%%%%4%".
        return has_unusual_blank or _looks_like_row_of_letters(cells)

    def _are_words(self, fields: list[str]) -> bool:
        """Tell a title such as "Week 3" from a row of separate cells, some of which may be damaged."""
        spellings = self._spellings(len(fields))
        words = [
            field
            for field in fields
            if field.strip("0123456789.") and field not in spellings and not is_number(field)
        ]
        if not words:
            return False
        # Stray characters in a line as wide as a row are typing errors or other symbols. If every field is a
        # different one, the line is rather the columns' letters, "A B C D E F G H I".
        are_single_characters = all(len(word) == 1 and word.isascii() for word in words)
        if are_single_characters and len(fields) in self._options.sizes and len(set(words)) < len(fields):
            return False
        cell_count = len(fields) - fields.count("") - len(words)
        if cell_count <= len(fields) / 2:
            return True
        # A word with up to three numbers is a title, such as "Puzzle 3 8 2024".
        return cell_count <= 3 and any(len(word) > _LONGEST_CELL for word in words)

    def _as_labelled_board(self, number: int, text: str) -> Line | None:
        """Classify a board that stands in a link, or beside a name or its solution. Return None for others.

        A long word of cells counts as a board even if it is damaged.
        """
        words = _WORD_SEPARATORS.split(text.strip())
        boards = [word for word in words if looks_like_board(word, self._options) or looks_like_map(word)]
        if len(words) < 2 or not boards:
            return None
        longest = max(boards, key=len)
        if len(longest) not in self._options.size_of_area and (fault := other_format_fault(text)):
            return Line(number, text, Kind.BOARD, fault=fault)

        label = text
        for board in boards:
            label = label.replace(board, "")
        label = label.strip(" \t,;|")
        # A long id may look like a small board, but is far shorter than the true one.
        fields = {unnamed(words.index(board)): board for board in boards if len(board) > len(longest) / 2}
        likely = likely_names([fields], self._options) if len(fields) > 1 else []
        record = Record(
            number, fields, fault=long_code_fault(label), title=label, likely=likely or list(fields)
        )
        return Line(number, label, Kind.BOARD, longest, record=record)


def _as_border(number: int, text: str) -> Line | None:
    """Classify a line with no digit or letter, if it is a border or may be one. Dots are always cells."""
    marks = "".join(text.replace("|", "").replace("!", "").split())
    dots = marks.count(".")
    is_dots_with_typo = dots >= 3 and dots == len(marks) - 1  # An example is "....+....".
    if any(mark in marks for mark in "+=~:") and not is_dots_with_typo:
        return Line(number, text, Kind.GAP)
    if marks and ("-" in marks or dots == 0):
        return Line(number, text, Kind.BLANKS_ONLY, marks)
    return None


def _is_several_numbers(field: str) -> bool:
    return " " in field and field.replace(" ", "").isdigit()


def _is_rule_name(field: str) -> bool:
    """Tell whether a first field makes its line a rule and no row, as in "sandwich 10 0 35 4"."""
    return len(field) > _LONGEST_CELL and not field.isdigit() and is_rule_name(field)


def _looks_like_row_of_letters(cells: str) -> bool:
    """Tell a row in letters that we were not told of, such as "H----J-L-B---D--", from a word.

    A row has many blanks, or repeats the letter that is its blank, as words seldom do.
    """
    if not cells.isascii():
        return False
    previous_cells = " " + cells
    blanks = sum(
        cell in BLANKS or cell == previous for cell, previous in zip(cells, previous_cells, strict=False)
    )
    if cells.isupper():
        return blanks >= len(cells) / 3
    return cells.islower() and blanks >= len(cells) / 2  # Small letters are likelier to be a word.
