"""Decide whether a line of nothing but blanks is a row of a board.

"---------" is a row where blanks are dashes, and a border elsewhere. A sheet's ",,,,,,,," is harder, since a
sheet whose blanks are empty cells may also have an empty row between its boards.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain, islice

from cpmodel.reading.alphabets import BLANKS
from cpmodel.reading.drawn.classifier import Kind, Line
from cpmodel.reading.drawn.lookahead import HORIZON, Lookahead
from cpmodel.reading.drawn.values import BoardError
from cpmodel.reading.options import LONGEST_ROW, ReadOptions

_MOST_LINES_IN_TITLE = 5


class _Meaning(Enum):
    """What the empty rows of a sheet are."""

    GAPS = auto()  # They stand between boards.
    BLANKS = auto()  # They are rows of boards.
    UNCLEAR = auto()  # Both readings fit, or neither.


class BlankLines:
    """The judge of one file's lines of blanks. The line in question must be the next in the lookahead."""

    def __init__(self, lookahead: Lookahead, options: ReadOptions) -> None:
        self._lookahead = lookahead
        self._options = options
        # A sheet's empty rows are judged many at a time. This is the verdict, and the last line it holds for.
        self._meaning = _Meaning.BLANKS
        self._judged_through = 0
        self._latest_board: Sequence[Line] = ()
        self._line_under_title = 0  # This is the number of the line that closes the latest framed title.

    def remember(self, rows: Sequence[Line]) -> None:
        """Take note of the `rows` of a sound board, which show how this file writes its blanks."""
        self._latest_board = rows

    def frames_title(self, line: Line) -> bool:
        """Tell whether the next `line` is one of two like lines of dashes, with a title between them."""
        if line.kind is not Kind.BLANKS_ONLY or not any(line.fields):
            return False
        if line.number == self._line_under_title:
            return True
        for distance in range(1, _MOST_LINES_IN_TITLE + 2):
            below = self._lookahead.peek(distance)
            if below is None or below.kind is not Kind.TITLE:
                if below is None or distance == 1 or below.text.strip() != line.text.strip():
                    return False
                self._line_under_title = below.number
                return True
        return False

    def is_row(self, line: Line, earlier_rows: Sequence[Line], size: int | None) -> bool:
        """Tell whether any line is a row. A line of blanks is one if it looks like the rows around it.

        Args:
            line: The next line.
            earlier_rows: The rows before it that show how this file writes its blanks.
            size: The size of the file's boards, or None if it is not known yet.
        """
        if line.kind is not Kind.BLANKS_ONLY:
            return line.kind is Kind.CELLS
        width = len(line.fields)
        if size and not _is_near(width, size) and not _is_near(width, size * size):
            return False

        blank = "-" if "-" in line.fields else line.fields[0]
        rows_in_board = size or width
        sure_rows_above = (row for row in earlier_rows if row.kind is not Kind.BLANKS_ONLY)
        full_rows = 0
        for row in islice(chain(sure_rows_above, self._lookahead.sure_rows()), rows_in_board):
            is_first_neighbour = full_rows == 0
            if (
                is_first_neighbour
                and (not size or width > LONGEST_ROW)
                and not _is_near(width, len(row.fields))
            ):
                return False
            has_spare_comma = len(row.fields) - 1 == size
            blanks_in_row = BLANKS.intersection(row.fields[:-1] if has_spare_comma else row.fields)
            if blanks_in_row:
                return blank in blanks_in_row
            full_rows += 1

        # No neighbour shows how blanks are written.
        if full_rows:
            # It is a border if they make a whole grid without it, or if it is wider than a row, as it is
            # between grids that are on one line each.
            return full_rows < rows_in_board and width <= (size or LONGEST_ROW) + 1
        if blank:  # The line stands alone, as above a title, so only other boards can tell.
            for row in chain(self._latest_board, self._lookahead.rows_beyond_titles()):
                if blanks_in_row := BLANKS.intersection(row.fields):
                    return blank in blanks_in_row
        return bool(size) or width in self._options.sizes or width in self._options.size_of_area

    def parts_boards(self, line: Line, size: int | None) -> bool:
        """Tell whether a line that could start a board is only an empty row between the boards of a sheet.

        Raises:
            BoardError: If that is unclear. All the rows in doubt are then skipped.
        """
        if any(line.fields):
            return False
        if line.number > self._judged_through:
            width = len(line.fields)
            if width not in self._options.sizes:
                width -= 1  # The row may end in a spare comma.
            self._judge_section(size or width)
        if self._meaning is _Meaning.UNCLEAR:
            self._lookahead.skip_through(self._judged_through)
            cause = "this empty row may be a row of blanks or a gap between boards"
            raise BoardError(f"{cause}; write 0 in the blank cells", line.number)
        return self._meaning is _Meaning.GAPS

    def _judge_section(self, size: int) -> None:
        """Try both readings of the empty rows on all the rows in sight, and keep the one that fits."""
        rows = [row for row in self._lookahead.section() if row.kind is Kind.CELLS or not any(row.fields)]
        outline = "".join("R" if any(row.fields) else "E" for row in rows)
        left_over = _rows_left_over_by_gaps(outline, size)
        fits_as_gaps = left_over == 0
        fits_as_blanks = len(rows) % size == 0
        is_end_out_of_sight = rows[-1].number - rows[0].number >= HORIZON - size

        self._judged_through = rows[-1].number
        if is_end_out_of_sight:  # The rows can't be counted, and the horizon may cut through a board.
            self._meaning = _Meaning.GAPS if left_over < size else _Meaning.BLANKS
        elif fits_as_blanks and "R" not in outline:  # These are boards with no clue.
            self._meaning = _Meaning.BLANKS
        elif fits_as_gaps == fits_as_blanks:
            self._meaning = _Meaning.UNCLEAR
        else:
            self._meaning = _Meaning.GAPS if fits_as_gaps else _Meaning.BLANKS


def _rows_left_over_by_gaps(outline: str, size: int) -> int:
    """Count the rows at the end that don't fit, if the rows are read as boards with empty rows between them.

    The outline has an E for each empty row, and an R for any other. A board must start and end with an R, so
    for size 4, "ERERRERRRRE" fits whole, and "ERRRE" leaves four rows over.
    """
    board = f"R.{{{size - 2}}}R"
    boards_between_gaps = f"(?:E+{board})*E*"
    fitting = re.match(boards_between_gaps, outline)
    return len(outline) - (fitting.end() if fitting else 0)


def _is_near(width: int, expected: int) -> bool:
    """Tell whether a width is the expected one, but for a spare comma or one cell's damage."""
    return abs(width - expected) <= 1
