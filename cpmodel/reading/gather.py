"""Gather lines into boards. A damaged board is consumed whole, so that later boards keep their places."""

from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.layout import CLASSIC_SIZES as SIZES
from cpmodel.reading.alphabets import BLANKS, SIZE_OF_AREA, Alphabet, quoted
from cpmodel.reading.lookahead import Lookahead
from cpmodel.reading.rows import Classifier, Kind, Line, table_fields
from cpmodel.reading.tidy import TidyLines
from cpmodel.reading.values import ParseError, values_of


class Found(NamedTuple):
    size: int
    values: list[int]
    line: int


class Gatherer:
    def __init__(self, lines: TidyLines, alphabet: Alphabet, size: int | None, name: str | None) -> None:
        self._classifier = Classifier(alphabet, size)
        self._alphabet = alphabet
        self._name = name
        self.lines = Lookahead(lines, self._classifier)
        self.boards = 0
        self._announced: Line | None = None
        self._header: Line | None = None  # the last title before the first board
        self._previous: list[Line] = []  # the last sound board, if it was one line
        self._spacers: tuple[bool | None, int] = (False, 0)

    def next_board(self) -> Found | InputError | None:
        """The next board, or what is wrong with it, or None at the end."""
        try:
            first = self._skip_to_board()
            if first is None:
                return None
            size, is_one_line = self._layout(first)
            self._refuse_a_row_too_many(first, size)
            rows = [self._one_line()] if is_one_line else self._rows(size)
            values = values_of(rows, size, self._alphabet)
        except ParseError as error:
            return InputError(error.cause, self._name, error.line)
        finally:
            self.boards += 1
        self._classifier.size = size
        self._previous = rows if is_one_line else []
        return Found(size, values, first.number)

    def finish(self) -> None:
        """At the end of the file, raise what is wrong with it as a whole."""
        found = self.boards - 1  # the last call found the end
        if self._announced and int(self._announced.text) != found:
            cause = f"{int(self._announced.text)} is read as the number of boards, but {found} follow"
            raise InputError(cause, self._name, self._announced.number)
        if not found:
            cause = f"there is no {self._alphabet.noun} in it"
            if self._header:
                cause += (
                    f"; line {self._header.number}, {quoted(self._header.text.strip())}, is read as a title"
                )
            raise InputError(cause, self._name)

    def _skip_to_board(self) -> Line | None:
        while line := self.lines.peek():
            if line.kind is Kind.TITLE:
                self._pass_title()
            elif line.kind is Kind.BOARD:
                return line
            elif not self.lines.is_row(line, self._previous, self._classifier.size) or self._is_spacer(line):
                self.lines.pop()
            elif self._is_count(line):
                self._announced = self.lines.pop()._replace(text="".join(line.fields))
            else:
                return line
        return None

    def _pass_title(self) -> None:
        title = self.lines.pop()
        if not self.boards:
            self._header = title
        elif self._fits_table(title) and not (self._header and self._header.text == title.text):
            raise ParseError("this row of the table has no board", title.number)

    def _fits_table(self, line: Line) -> bool:
        """Has this line the columns of the table that the last board came from?"""
        return any(
            row.kind is Kind.BOARD
            and any(mark in row.text and mark in line.text for mark in ",;\t")
            and len(table_fields(row.text)) == len(table_fields(line.text))
            for row in self._previous
        )

    def _is_count(self, line: Line) -> bool:
        """A lone number before the first board, unless it is as wide as the rows that follow."""
        digits = "".join(line.fields)
        lone = line.is_compact or (not any(line.fields[1:]) and self._is_padded(line))
        if self.boards or self._announced or not lone or not (digits.isascii() and digits.isdigit()):
            return False
        if len(digits) > 9 or digits.startswith("0") or " " in line.text.strip():
            return False
        following = next(islice(self.lines.section(), 1, None), None)
        if following is None or not following.is_compact:
            return following is not None or len(digits) not in SIZES
        return abs(len(following.fields) - len(digits)) > (len(digits) > 5)

    def _is_padded(self, line: Line) -> bool:
        """A spreadsheet pads a count to "2,,,,,,,,". That is no row if the board writes its blanks out."""
        rows = islice(self.lines.section(), 1, len(line.fields))
        return bool(set().union(*(row.fields for row in rows)) & BLANKS - {""})

    def _is_spacer(self, line: Line) -> bool:
        if any(line.fields):
            return False
        if line.number > self._spacers[1]:
            width = len(line.fields)
            self._spacers = self.lines.spacers(
                self._classifier.size or (width if width in SIZES else width - 1)
            )
        if self._spacers[0] is None:
            while (row := self.lines.peek()) and row.number <= self._spacers[1]:
                self.lines.pop()
            cause = (
                "this empty row may be a row of blanks or a gap between boards; write 0 in the blank cells"
            )
            raise ParseError(cause, line.number)
        return self._spacers[0]

    def _own_layout(self, line: Line) -> tuple[int, bool] | None:
        """The size that a line suggests, and whether it is a whole board."""
        width = len(line.fields)
        if not line.fields or not line.fields[-1]:  # maybe a trailing comma
            spells_blanks = BLANKS.intersection(line.fields[:-1]) - {""} and "" not in line.fields[:-1]
            width -= width - 1 in (*SIZES, *SIZE_OF_AREA) and (width not in SIZES or bool(spells_blanks))
        if width == 16:
            is_small = set(line.fields) <= self._alphabet.known(4).keys()
            unbroken = line.kind is Kind.BOARD or len(line.text.replace("|", " ").split()) == 1
            return (4, True) if line.is_compact and unbroken and is_small else (16, False)
        if width in SIZE_OF_AREA:
            return SIZE_OF_AREA[width], True
        return (width, False) if width in SIZES else None

    def _layout(self, first: Line) -> tuple[int, bool]:
        width, size = len(first.fields), self._classifier.size
        if size:
            is_truncated_line = bool(self._previous) and width != size
            return size, first.kind is Kind.BOARD or 2 * width > size + size * size or is_truncated_line
        own = self._own_layout(first)
        if own and own[1]:
            return own
        if first.kind is Kind.BOARD or width > max(SIZES) + 2:
            self.lines.pop()
            areas = ", ".join(map(str, SIZE_OF_AREA))
            raise ParseError(
                first.fault or f"it has {width} cells; a board on one line has {areas}", first.number
            )
        # The first row may be the damaged one, so its neighbours vote too.
        rows = (
            row for row in islice(self.lines.section(), 2 * max(SIZES)) if row.kind is not Kind.BLANKS_ONLY
        )
        votes = Counter(filter(None, map(self._own_layout, islice(rows, 3))))
        if layout := (votes.most_common(1)[0][0] if votes else own):
            return layout
        for _ in range(max(1, min(width, self._paragraph_length()))):
            self.lines.pop()
        sizes = ", ".join(map(str, SIZES))
        raise ParseError(
            f"it has {width} cells; a row has {sizes}, and a title may start with #", first.number
        )

    def _refuse_a_row_too_many(self, first: Line, size: int) -> None:
        """Two kinds of sheet start with what looks like a sound board, and only their length tells."""
        if self.boards or not any(mark in first.text for mark in ",;\t"):
            return
        if list(first.fields) in ([str(start + column) for column in range(size)] for start in (0, 1)):
            advice = "if this line only numbers the columns, remove it"
        elif len(first.fields) == size + 1 in SIZES and not self._classifier.size:
            advice = f"if the empty last field is a cell, give `size={size + 1}`"
        else:
            return
        if (rows := self._paragraph_length(size)) > size and rows % size == 1:
            for _ in range(size + 1):
                self.lines.pop()
            raise ParseError(f"there is a row too many for a board of size {size}; {advice}", first.number)

    def _one_line(self) -> Line:
        line = self.lines.pop()
        if (
            line.fields
            and self._previous
            and line.column != self._previous[0].column
            and self._fits_table(line)
        ):
            raise ParseError(f"column {self._previous[0].column + 1} of this row holds no board", line.number)
        return line

    def _paragraph_length(self, width: int = 0) -> int:
        """How many rows follow with no gap among them. Lines of blanks count if they are `width` wide."""

        def is_row(line: Line) -> bool:
            return line.kind is Kind.CELLS or (line.kind is Kind.BLANKS_ONLY and len(line.fields) == width)

        return sum(1 for _ in takewhile(is_row, self.lines.ahead()))

    def _rows(self, size: int) -> list[Line]:
        rows = [self.lines.pop()]
        gaps: list[int] = []  # how many rows stood before each
        while len(rows) < size and (line := self.lines.peek()):
            if line.kind is Kind.BOARD or (line.kind is Kind.CELLS and len(line.fields) == size * size):
                break
            if line.kind is Kind.TITLE:
                self._refuse_title(rows, size)
            if not self.lines.is_row(line, rows, size):
                self.lines.pop()
                if len(rows) not in gaps:
                    gaps.append(len(rows))
            elif gaps[-1:] == [len(rows)] and self._starts_another_board(rows, gaps, size):
                break
            else:
                rows.append(self.lines.pop())
        if len(rows) < size:
            values_of(rows, size, self._alphabet, whole=False)  # a damaged row is the likelier cause
            raise ParseError(self._cut_off(rows, size), rows[0].number)
        return rows

    def _starts_another_board(self, rows: list[Line], gaps: list[int], size: int) -> bool:
        """After a gap: would this board end in the middle of the rows that follow?"""
        if len(gaps) > 1 and gaps == list(range(gaps[0], size, gaps[0])):
            return False  # evenly spaced, so don't keep someone who types it waiting
        has_blank_rows = any(BLANKS.intersection(row.fields) & {"", "-"} for row in rows)
        total = len(rows) + self._paragraph_length(size if has_blank_rows else 0)
        return total > size and total % size != 0

    def _refuse_title(self, rows: list[Line], size: int) -> None:
        title = self.lines.pop()
        rest = self._paragraph_length(size)
        if rest >= size or not rest:
            raise ParseError(self._cut_off(rows, size) + f", before line {title.number}", rows[0].number)
        for _ in range(rest):
            self.lines.pop()
        raise ParseError(
            f"{quoted(title.text.strip())} stands inside a board, and is no row of it", title.number
        )

    def _cut_off(self, rows: list[Line], size: int) -> str:
        cause = f"the {self._alphabet.noun} that starts here is cut off after {len(rows)} of {size} rows"
        if size == 16 and not self._classifier.size:
            return cause + " (if each line is a 4x4 board, give `size=4`)"
        if len(rows) == size - 1 in SIZES and not any(row.fields[-1] for row in rows):
            return cause + f" (if the rows end in a spare comma, give `size={size - 1}`)"
        return cause
