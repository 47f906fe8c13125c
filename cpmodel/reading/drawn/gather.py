"""`Gatherer`: lines into boards. A damaged one is consumed whole, so that later ones keep their places."""

import re
from collections import Counter
from itertools import islice, takewhile

from cpmodel.game.errors import InputError
from cpmodel.game.layout import why_no_usual_boxes
from cpmodel.reading.alphabets import BLANKS, quoted
from cpmodel.reading.cells import REGIONS_HINT, looks_like_regions
from cpmodel.reading.drawn.lines import Lines
from cpmodel.reading.drawn.lookahead import Lookahead
from cpmodel.reading.drawn.rows import Classifier, Kind, Line
from cpmodel.reading.drawn.values import ParseError, flat, values_of
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.text import Text

_TWO_SIZES = re.compile(r" *([0-9]{1,2})(?: +| *[x×,;\t] *)([0-9]{1,2}) *")
_LONE_NUMBER = re.compile(r" *([0-9]{1,9})(?:[.:)]? *|([,;\t]+))")


class Gatherer:
    def __init__(self, text: Text, options: ReadOptions) -> None:
        self._text = text
        self._options = options
        self._classifier = Classifier(options)
        self.source = Lines(text, self._classifier)
        self.lines = Lookahead(self.source, options)
        self.boards = 0
        self._first_number: tuple[int, int] | None = None  # a lone one before the first board, and its line
        self._last_number = 0
        self._is_numbered = self._numbers_columns = False
        self._title: Line | None = None
        self._previous: list[Line] = []  # the last sound board, if it was one line
        self._spacers: tuple[bool | None, int] = (False, 0)

    def next_record(self) -> Record | None:
        """A board or a title."""
        try:
            if (first := self._skip_to_record()) is None:
                return None
            if first.kind is Kind.TITLE:
                return self._title_record()
            record = self._held_record(first.record) if first.record else self._board(first)
        except ParseError as error:
            record = Record(error.line, fault=error.cause)
        self.boards += 1
        return record

    def _held_record(self, record: Record) -> Record:
        """A board beside a label has the file's size, and may fix it. One in brackets has its own."""
        line = self.lines.pop()
        size = self._options.size_of_area.get(len(line.fields))
        if size and self._options.alphabet.known(size).keys() >= set(line.fields):
            self._classifier.size = self._classifier.size or size
        return record._replace(size=self._classifier.size) if line.kind is Kind.BOARD else record

    def _board(self, first: Line) -> Record:
        size, is_one_line = self._layout(first)
        self._refuse_a_row_too_many(first, size)
        rows = [self.lines.pop()] if is_one_line else self._rows(size)
        values = values_of(rows, size, self._options)
        if looks_like_regions(flat([row.fields for row in rows])):
            raise ParseError(REGIONS_HINT, first.number)
        self._classifier.size = size
        self._previous = rows if is_one_line else []
        return Record(first.number, {"board": tuple(values)})

    def finish(self) -> None:
        """At the end of the file, raise what is wrong with it as a whole."""
        if self._first_number and not self._is_numbered:
            number, line = self._first_number
            if self.boards != number and (self.boards, self._classifier.size) != (1, number):
                cause = f"{number} is read as the number of boards, but {self.boards} follow"
                raise InputError(cause, self._text.name, line)
        if not self.boards:
            cause = f"there is no {self._options.alphabet.noun} in it"
            if self._title:
                cause += (
                    f"; line {self._title.number}, {quoted(self._title.text.strip())}, is read as a title"
                )
            raise InputError(cause, self._text.name)

    def _skip_to_record(self) -> Line | None:
        while line := self.lines.peek():
            if line.kind in (Kind.TITLE, Kind.BOARD, Kind.PARSED):
                return line
            self._refuse_two_sizes(line)
            if (
                not self.lines.is_row(line, self._previous, self._classifier.size)
                or self._is_spacer(line)
                or self._is_number(line)
            ):
                self.lines.pop()
            else:
                return line
        return None

    def _title_record(self) -> Record:
        title = self._title = self.lines.pop()
        width = len(title.fields[0] if len(title.fields) == 1 else title.fields)
        is_as_wide = width in self._options.sizes and len((self.lines.peek() or title).fields) in (
            width,
            width + 1,
        )
        if is_as_wide and self._paragraph_length(width) % width == width - 1:
            self._skip_rows(width - 1)
            raise ParseError(
                f"{quoted(title.text.strip())} stands where a board's first row should", title.number
            )
        return Record(title.number, title=title.text.strip())

    def _refuse_two_sizes(self, line: Line) -> None:
        """They may be those of the board or of its boxes."""
        if not (match := _TWO_SIZES.fullmatch(line.text)):
            return
        below = next(islice(self.lines.section(), 1, None), line)
        first, second = int(match[1]), int(match[2])
        if first * second == len(below.fields) or first == second == len(below.fields):
            self.lines.pop()
            cause = "looks like a header of two sizes, which is not read; remove it"
            raise ParseError(f"{quoted(line.text.strip())} {cause}", line.number)

    def _is_number(self, line: Line) -> bool:
        """Is it a lone number that gives the count, the size or the next board's number, and no row?"""
        if not (match := _LONE_NUMBER.fullmatch(line.text)) or (match[2] and not self._is_padded(line)):
            return False
        digits, first = match[1], self._first_number
        is_next = (
            0 < int(digits) - self._last_number < 10
            or int(digits) == self._last_number == self._classifier.size
        )
        if self.boards and not (first and is_next):
            return False
        following = next(islice(self.lines.section(), 1, None), None)
        is_row = (
            following
            and following.is_compact
            and abs(len(following.fields) - len(digits)) <= (len(digits) > 5)
        )
        if (
            is_row
            or (first and not self.boards)
            or (not following and (self.boards or len(digits) in self._options.sizes))
        ):
            return False
        self._last_number = int(digits)
        self._first_number, self._is_numbered = first or (int(digits), line.number), bool(first)
        return True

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
                self._classifier.size or (width if width in self._options.sizes else width - 1)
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
        width, sizes, areas = len(line.fields), self._options.sizes, self._options.size_of_area
        if not line.fields or not line.fields[-1]:  # maybe a trailing comma
            spells_blanks = BLANKS.intersection(line.fields[:-1]) - {""} and "" not in line.fields[:-1]
            is_spare = width not in sizes or bool(spells_blanks) or not self._options.alphabet.has_groups
            width -= width - 1 in (*sizes, *areas) and is_spare
        if width in areas and width in sizes:
            is_small = set(line.fields) <= self._options.alphabet.known(areas[width]).keys()
            unbroken = line.kind is Kind.BOARD or len(line.text.replace("|", " ").split()) == 1
            return (areas[width], True) if line.is_compact and unbroken and is_small else (width, False)
        if width in areas:
            return areas[width], True
        return (width, False) if width in sizes else None

    def _layout(self, first: Line) -> tuple[int, bool]:
        width, size = len(first.fields), self._classifier.size
        if size:
            is_truncated_line = bool(self._previous) and width != size
            return size, first.kind is Kind.BOARD or 2 * width > size + size * size or is_truncated_line
        own = self._own_layout(first)
        if own and own[1] and (own[0] == 9 or (self._text.may_wait and self._text.unread < 2 * width)):
            return own  # don't keep someone who types it waiting
        if not own and (first.kind is Kind.BOARD or width > LONGEST_ROW):
            return 0, True
        # The first line may be the damaged one, so its neighbours vote too.
        rows = (
            row for row in islice(self.lines.section(), 2 * LONGEST_ROW) if row.kind is not Kind.BLANKS_ONLY
        )
        votes = Counter(filter(None, map(self._own_layout, islice(rows, 3))))
        if layout := (votes.most_common(1)[0][0] if votes else own):
            return layout
        square = list(islice((row for row in self.lines.section() if row.kind is Kind.CELLS), width))
        if width > 4 and [len(row.fields) for row in square] == [width] * width:
            self._skip_rows(self.lines.held.index(square[-1]) + 1)
            raise ParseError(why_no_usual_boxes(width), first.number)
        self._skip_rows(max(1, min(width, self._paragraph_length())))
        sizes = ", ".join(map(str, self._options.sizes))
        raise ParseError(
            f"it has {width} cells; a row has {sizes}, and a title may start with #", first.number
        )

    def _refuse_a_row_too_many(self, first: Line, size: int) -> None:
        """Two kinds of sheet start with what looks like a sound board, and only their length tells."""
        if (self.boards and not self._numbers_columns) or not size:
            return
        if list(first.fields) in ([str(start + column) for column in range(size)] for start in (0, 1)):
            advice = "if this line only numbers the columns, remove it"
        elif len(first.fields) == size + 1 in self._options.sizes and not self._classifier.size:
            advice = f"if the empty last field is a cell, give `size={size + 1}`"
        else:
            return
        if (rows := self._paragraph_length(size)) > size and rows % size == 1:
            self._numbers_columns = True
            self._skip_rows(size + 1)
            raise ParseError(f"there is a row too many for a board of size {size}; {advice}", first.number)

    def _skip_rows(self, count: int) -> None:
        for _ in range(count):
            self.lines.pop()

    def _paragraph_length(self, width: int = 0) -> int:
        """How many rows follow with no gap among them. Lines of blanks count if they are `width` wide."""

        def is_row(line: Line) -> bool:
            return line.kind is Kind.CELLS or (line.kind is Kind.BLANKS_ONLY and len(line.fields) == width)

        return sum(1 for _ in takewhile(is_row, self.lines.ahead()))

    def _rows(self, size: int) -> list[Line]:
        rows = [self.lines.pop()]
        gaps: list[int] = []  # how many rows stood before each
        while len(rows) < size and (line := self.lines.peek()):
            if line.kind in (Kind.BOARD, Kind.PARSED) or (
                line.kind is Kind.CELLS and len(line.fields) == size * size
            ):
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
            values_of(rows, size, self._options, whole=False)  # a damaged row is the likelier cause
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
        self._skip_rows(rest)
        raise ParseError(
            f"{quoted(title.text.strip())} stands inside a board, and is no row of it", title.number
        )

    def _cut_off(self, rows: list[Line], size: int) -> str:
        cause = (
            f"the {self._options.alphabet.noun} that starts here is cut off after {len(rows)} of {size} rows"
        )
        if size == 16 and not self._classifier.size:
            return cause + " (if each line is a 4x4 board, give `size=4`)"
        if len(rows) == size - 1 in self._options.sizes and not any(row.fields[-1] for row in rows):
            return cause + f" (if the rows end in a spare comma, give `size={size - 1}`)"
        return cause
