"""Gather classified lines into boards.

A damaged board is consumed whole before its error is raised. That way it gives exactly one error, and the
boards after it keep their places.
"""

import re
from collections.abc import Iterator
from typing import NoReturn

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.drawn.blank_lines import BlankLines
from cpmodel.reading.drawn.classifier import Classifier, Kind, Line
from cpmodel.reading.drawn.lines import Lines
from cpmodel.reading.drawn.lookahead import Lookahead
from cpmodel.reading.drawn.numbering import Numbering
from cpmodel.reading.drawn.shapes import UNKNOWN_SIZE, shape_of_first_board, shape_of_later_board
from cpmodel.reading.drawn.values import BoardError, check_rows, values_of
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.text import TextBuffer

# A header such as "9 9" or "3x3".
_TWO_SIZES = re.compile(r" *([0-9]{1,2})(?: +| *[x×,;\t] *)([0-9]{1,2}) *")
_WHOLE_BOARD_KINDS = (Kind.BOARD, Kind.PARSED)


class Gatherer:
    """The records of a file that is read line by line: one for each board, sound or not, and each title.

    A drawn board's record has one field, "board", which is a tuple of its numbers. A file with no board is
    refused, unless it `may_be_empty`.

    Attributes:
        board_count: The number of boards so far. Whoever takes boards from the file directly adds to it.
    """

    def __init__(self, text: TextBuffer, options: ReadOptions, *, may_be_empty: bool = False) -> None:
        self.board_count = 0
        self._may_be_empty = may_be_empty
        self._text = text
        self._options = options
        self._classifier = Classifier(options)  # It keeps the size of the file's boards.
        self._lines = Lines(text, self._classifier, options)
        self._lookahead = Lookahead(self._lines)
        self._blank_lines = BlankLines(self._lookahead, options)
        self._numbering = Numbering(self._lookahead, options)
        self._latest_title: Line | None = None
        self._latest_one_line_board: Line | None = None  # It is None if the latest sound board was in rows.
        self._has_had_row_too_many = False

    def __iter__(self) -> Iterator[Record]:
        """Yield the records. At the end, raise an InputError if the file as a whole is wrong."""
        while line := self._lookahead.peek():
            try:
                if line.kind is Kind.TITLE:
                    yield self._take_title()
                    continue
                if line.kind not in _WHOLE_BOARD_KINDS and self._stands_between_boards(line):
                    self._lookahead.pop()
                    continue
                record = self._take_finished_record(line.record) if line.record else self._take_board(line)
            except BoardError as error:
                record = Record(error.line, fault=str(error))
            self.board_count += 1
            yield record
        self._numbering.check_count(self.board_count, self._classifier.size, self._text.name)
        if not self.board_count and not self._may_be_empty:
            self._refuse_file_without_boards()

    @property
    def has_read_ahead(self) -> bool:
        """Whether more of the file has been read than the records so far account for."""
        return bool(self._lookahead.held) or self._lines.is_within_structure

    def take_recent_text(self) -> str:
        """Return the lines that were read since the last call, as they came. Only the latest are kept."""
        text = "".join(self._lines.recent)
        self._lines.recent.clear()
        return text

    def _refuse_file_without_boards(self) -> NoReturn:
        cause = "there is no board in it"
        if title := self._latest_title:
            cause += f"; line {title.number}, {quoted(title.text.strip())}, is read as a title"
        raise InputError(cause, self._text.name)

    # What stands between boards.

    def _take_title(self) -> Record:
        """Take the next line as a title, unless it is a board's first row that is damaged beyond reading."""
        title = self._lookahead.pop()
        self._latest_title = title
        text = title.text.strip()
        is_one_word = len(title.fields) == 1
        width = len(title.fields[0]) if is_one_word else len(title.fields)
        if self._coming_rows_lack_one(width):
            self._lookahead.skip(width - 1)
            raise BoardError(f"{quoted(text)} stands where a board's first row should", title.number)
        return Record(title.number, title=text)

    def _coming_rows_lack_one(self, size: int) -> bool:
        """Tell whether the coming rows have this size, and are one too few to make whole boards."""
        if size not in self._options.sizes:
            return False
        below = self._lookahead.peek()
        if below is None or len(below.fields) not in (size, size + 1):  # It may end in a spare comma.
            return False
        return self._lookahead.paragraph_length(size) % size == size - 1

    def _stands_between_boards(self, line: Line) -> bool:
        """Tell whether the next line is a gap, a border or a lone number, and so starts no board."""
        size = self._classifier.size
        earlier_rows = [self._latest_one_line_board] if self._latest_one_line_board else []
        if self._blank_lines.frames_title(line) or not self._blank_lines.is_row(line, earlier_rows, size):
            return True
        self._check_for_two_sizes(line)
        if self._blank_lines.parts_boards(line, size):
            return True
        return self._numbering.accept(line, self.board_count, size)

    def _check_for_two_sizes(self, line: Line) -> None:
        """Refuse a header that gives the height and the width of the board below it, or of its boxes."""
        match = _TWO_SIZES.fullmatch(line.text)
        if not match:
            return
        height, width = map(int, match.groups())
        first_row = self._lookahead.second_in_section() or line
        size = len(first_row.fields)
        is_row_in_groups = len(line.fields) == size  # An example is "04 01", on a 4×4 board.
        if not is_row_in_groups and (height * width == size or height == width == size):
            self._lookahead.pop()
            cause = "looks like a header of two sizes, which is not read; remove it"
            raise BoardError(f"{quoted(line.text.strip())} {cause}", line.number)

    # The boards.

    def _take_finished_record(self, record: Record) -> Record:
        """Take the next line, which holds this record."""
        line = self._lookahead.pop()
        if line.kind is Kind.PARSED:
            return record  # A board in brackets has a size of its own.
        # A board beside a label has the file's size, and fixes that if it is the first and is sound.
        if not self._classifier.size:
            size = self._options.size_of_area.get(len(line.fields))
            if size and set(line.fields) <= self._options.alphabet.spellings(size).keys():
                self._classifier.size = size
        return record._replace(size=self._classifier.size)

    def _take_board(self, first: Line) -> Record:
        """Take the drawn board that starts with the next line, `first`, or raise its BoardError."""
        if self._classifier.size:
            follows_one_line_board = self._latest_one_line_board is not None
            shape = shape_of_later_board(first, self._classifier.size, follows_one_line_board)
        else:
            shape = shape_of_first_board(first, self._lookahead, self._text, self._options)
        self._check_for_row_too_many(first, shape.size)
        rows = [self._lookahead.pop()] if shape.is_one_line else self._take_rows(shape.size)
        values = values_of(rows, shape.size, self._options)
        self._classifier.size = shape.size
        self._blank_lines.remember(rows)
        self._latest_one_line_board = first if shape.is_one_line else None
        return Record(first.number, {"board": tuple(values)})

    def _check_for_row_too_many(self, first: Line, size: int) -> None:
        """Refuse two kinds of sheet that start like a sound board, and are given away only by their length.

        One has the columns' numbers above its rows. The other is 9×9 with an empty last column, and so looks
        like 8×8 with spare commas. Counting rows means reading ahead, so it is done only for the first board,
        and for later ones once such a sheet has been met.
        """
        if size == UNKNOWN_SIZE or (self.board_count and not self._has_had_row_too_many):
            return
        width = len(first.fields)
        if _numbers_the_columns(first, size):
            advice = "if this line only numbers the columns, remove it"
        elif width == size + 1 and width in self._options.sizes and not self._classifier.size:
            advice = f"if the empty last field is a cell, give `size={width}`"
        else:
            return
        row_count = self._lookahead.paragraph_length(size)
        if row_count > size and row_count % size == 1:
            self._has_had_row_too_many = True
            self._lookahead.skip(size + 1)
            raise BoardError(f"there is a row too many for a board of size {size}; {advice}", first.number)

    def _take_rows(self, size: int) -> list[Line]:
        """Take the rows of one board, and the gaps and borders among them, or raise a BoardError."""
        rows = [self._lookahead.pop()]
        gaps: list[int] = []  # For each gap, this has the number of rows above it.
        while len(rows) < size and (line := self._lookahead.peek()):
            is_one_line_board = line.kind is Kind.CELLS and len(line.fields) == size * size
            if is_one_line_board or line.kind in _WHOLE_BOARD_KINDS:
                break
            if line.kind is Kind.TITLE:
                self._refuse_title_after(rows, size)
            follows_gap = len(rows) in gaps
            if not self._blank_lines.is_row(line, rows, size):
                self._lookahead.pop()
                if not follows_gap:
                    gaps.append(len(rows))
            elif follows_gap and self._gap_ends_board(rows, gaps, size):
                break
            else:
                rows.append(self._lookahead.pop())
        if len(rows) < size:
            check_rows(rows, size, self._options)  # A damaged row is the likelier cause, so it goes first.
            raise BoardError(self._cut_off_fault(rows, size), rows[0].number)
        return rows

    def _gap_ends_board(self, rows: list[Line], gaps: list[int], size: int) -> bool:
        """Tell whether the latest gap ends a board that is cut off, rather than a band of its boxes.

        It does if these rows and the next paragraph are too many for one board, and make no whole number of
        boards.
        """
        band_height = gaps[0]
        if len(gaps) > 1 and gaps == list(range(band_height, size, band_height)):
            return False  # The last of even bands needs no reading ahead, which would keep a typist waiting.
        may_have_blank_rows = any(cell in ("", "-") for row in rows for cell in row.fields)
        row_count = len(rows) + self._lookahead.paragraph_length(size if may_have_blank_rows else 0)
        return row_count > size and row_count % size != 0

    def _refuse_title_after(self, rows: list[Line], size: int) -> NoReturn:
        """Raise the error of a board whose next line is a title. The rows below it may be the board's too."""
        title = self._lookahead.pop()
        rows_below = self._lookahead.paragraph_length(size)
        if 0 < rows_below < size:
            self._lookahead.skip(rows_below)
            cause = "stands inside a board, and is no row of it"
            raise BoardError(f"{quoted(title.text.strip())} {cause}", title.number)
        raise BoardError(f"{self._cut_off_fault(rows, size)}, before line {title.number}", rows[0].number)

    def _cut_off_fault(self, rows: list[Line], size: int) -> str:
        """Return the refusal of too few rows, with advice if they would be sound at another size."""
        cause = f"the board that starts here is cut off after {len(rows)} of {size} rows"
        if size == 16 and not self._classifier.size:
            return f"{cause} (if each line is a 4x4 board, give `size=4`)"
        fits_smaller_size = len(rows) == size - 1 and len(rows) in self._options.sizes
        if fits_smaller_size and not any(row.fields[-1] for row in rows):
            return f"{cause} (if the rows end in a spare comma, give `size={size - 1}`)"
        return cause


def _numbers_the_columns(line: Line, size: int) -> bool:
    from_zero = [str(column) for column in range(size)]
    from_one = [str(column + 1) for column in range(size)]
    return list(line.fields) in (from_zero, from_one)
