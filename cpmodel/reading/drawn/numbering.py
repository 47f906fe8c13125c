"""Recognise a number on a line of its own, which is no row of a board.

Before the first board, such a number may be the count of boards, as in a contest's input, or their size, or
the first of the numbers 1, 2, 3 that stand before each board. Which it was shows only at the end of the file.
"""

import re
from itertools import islice
from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import BLANKS
from cpmodel.reading.drawn.classifier import Line
from cpmodel.reading.drawn.lookahead import Lookahead
from cpmodel.reading.options import ReadOptions

# A number such as "7", "7.", "7:" or "7)", or one that a spreadsheet has padded to "7,,,,,,,,".
_LONE_NUMBER = re.compile(r" *(?P<digits>[0-9]{1,9})(?:[.:)]? *|(?P<padding>[,;\t]+))")
_LARGEST_STEP = 9  # The boards' numbers may skip a few, where some boards were taken out.
_LONGEST_LIKELY_NUMBER = 5  # digits


class _FirstNumber(NamedTuple):
    value: int
    line: int


class Numbering:
    """The lone numbers of one file."""

    def __init__(self, lookahead: Lookahead, options: ReadOptions) -> None:
        self._lookahead = lookahead
        self._options = options
        self._first: _FirstNumber | None = None
        self._latest = 0
        self._has_number_between_boards = False

    def accept(self, line: Line, boards_before: int, size: int | None) -> bool:
        """Take note of the next line if it is such a number, and return whether it is.

        Args:
            line: The next line, which could also start a board.
            boards_before: The number of boards that came before it.
            size: The size of the file's boards, or None if it is not known yet.
        """
        match = _LONE_NUMBER.fullmatch(line.text)
        if not match:
            return False
        if match["padding"] and not self._rows_below_spell_blanks(line):
            return False  # It is a row with one clue, and empty cells for its blanks.
        number = int(match["digits"])
        if not self._is_expected(number, boards_before, size):
            return False
        if self._may_be_row(match["digits"], boards_before):
            return False

        self._latest = number
        if boards_before:
            self._has_number_between_boards = True
        else:
            self._first = _FirstNumber(number, line.number)
        return True

    def check_count(self, board_count: int, size: int | None, file: str | None) -> None:
        """Raise an InputError at the end of a file, if it started with a count and that count is wrong."""
        if self._first is None or self._has_number_between_boards:
            return
        number = self._first.value
        was_size_of_only_board = board_count == 1 and number == size
        if number != board_count and not was_size_of_only_board:
            cause = f"{number} is read as the number of boards, but the file has {board_count}"
            raise InputError(cause, file, self._first.line)

    def _is_expected(self, number: int, boards_before: int, size: int | None) -> bool:
        """Tell whether this is the file's first number, or carries on from the numbers before it."""
        if not boards_before:
            return self._first is None
        if self._first is None:
            return False
        counts_on = self._latest < number <= self._latest + _LARGEST_STEP
        repeats_size = number == self._latest == size
        return counts_on or repeats_size

    def _may_be_row(self, digits: str, boards_before: int) -> bool:
        """Tell whether the digits may be cells that are run together, as "1030" above "0010" is."""
        below = self._lookahead.second_in_section()
        if below is None:
            return boards_before > 0 or len(digits) in self._options.sizes
        # Many digits are rather a row with a cell too many or too few than a number.
        tolerance = 1 if len(digits) > _LONGEST_LIKELY_NUMBER else 0
        return below.is_compact and abs(len(below.fields) - len(digits)) <= tolerance

    def _rows_below_spell_blanks(self, line: Line) -> bool:
        """Tell whether the rest of a board below this line has blanks such as 0, and not only empty cells."""
        rows = islice(self._lookahead.section(), 1, len(line.fields))
        return any(cell != "" and cell in BLANKS for row in rows for cell in row.fields)
