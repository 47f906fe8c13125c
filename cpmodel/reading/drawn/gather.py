"""`Gatherer`: lines into boards. A damaged one is consumed whole, so that later ones keep their places."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from cpmodel.game.errors import InputError
from cpmodel.game.layout import why_no_usual_boxes
from cpmodel.reading.alphabets import BLANKS, quoted
from cpmodel.reading.drawn.lines import Lines
from cpmodel.reading.drawn.lookahead import Lookahead
from cpmodel.reading.drawn.rows import Classifier, Kind, Line
from cpmodel.reading.drawn.values import ParseError, check_rows, values_of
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
        self._are_spacers: bool | None = False  # what `Lookahead.spacers` last said of empty rows
        self._spacers_end = 0  # the last line for which that holds

    def __iter__(self) -> Iterator[Record]:
        """Boards and titles. At the end, what is wrong with the file as a whole is raised."""
        while line := self.lines.peek():
            try:
                if line.kind is Kind.TITLE:
                    yield self._title_record()
                    continue
                if line.kind not in (Kind.BOARD, Kind.PARSED) and self._stands_between_boards(line):
                    self.lines.pop()
                    continue
                record = self._held_record(line.record) if line.record else self._board(line)
            except ParseError as error:
                record = Record(error.line, fault=str(error))
            self.boards += 1
            yield record
        self._finish()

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
        self._classifier.size = size
        self._previous = rows if is_one_line else []
        return Record(first.number, {"board": tuple(values)})

    def _finish(self) -> None:
        if self._first_number and not self._is_numbered:
            number, line = self._first_number
            if self.boards != number and (self.boards, self._classifier.size) != (1, number):
                cause = f"{number} is read as the number of boards, but the file has {self.boards}"
                raise InputError(cause, self._text.name, line)
        if not self.boards:
            cause = f"there is no {self._options.alphabet.noun} in it"
            if self._title:
                cause += (
                    f"; line {self._title.number}, {quoted(self._title.text.strip())}, is read as a title"
                )
            raise InputError(cause, self._text.name)

    def _stands_between_boards(self, line: Line) -> bool:
        if not self.lines.is_row(line, self._previous, self._classifier.size):
            return True
        self._refuse_two_sizes(line)
        return self._is_spacer(line) or self._is_number(line)

    def _title_record(self) -> Record:
        title = self._title = self.lines.pop()
        text = title.text.strip()
        width = len(title.fields[0] if len(title.fields) == 1 else title.fields)
        is_as_wide = (
            width in self._options.sizes and 0 <= len((self.lines.peek() or title).fields) - width <= 1
        )
        if is_as_wide and self.lines.paragraph_length(width) % width == width - 1:
            self.lines.skip(width - 1)
            raise ParseError(f"{quoted(text)} stands where a board's first row should", title.number)
        return Record(title.number, title=text)

    def _refuse_two_sizes(self, line: Line) -> None:
        """They may be those of the board or of its boxes."""
        if match := _TWO_SIZES.fullmatch(line.text):
            first, second = int(match[1]), int(match[2])
            width = len((self.lines.second() or line).fields)
            if first * second == width or first == second == width:
                cause = "looks like a header of two sizes, which is not read; remove it"
                raise ParseError(f"{quoted(self.lines.pop().text.strip())} {cause}", line.number)

    def _is_number(self, line: Line) -> bool:
        """Is it a lone number that gives the count, the size or the next board's number, and no row?"""
        if not (match := _LONE_NUMBER.fullmatch(line.text)) or (match[2] and not self._is_padded(line)):
            return False
        digits = match[1]
        number = int(digits)
        is_next = 0 < number - self._last_number < 10 or number == self._last_number == self._classifier.size
        is_in_turn = bool(self._first_number) and is_next if self.boards else not self._first_number
        if not is_in_turn:
            return False
        if below := self.lines.second():
            slack = 1 if len(digits) > 5 else 0
            is_row = below.is_compact and abs(len(below.fields) - len(digits)) <= slack
        else:
            is_row = self.boards > 0 or len(digits) in self._options.sizes
        if not is_row:
            self._last_number = number
            self._is_numbered = self.boards > 0
            self._first_number = self._first_number or (number, line.number)
        return not is_row

    def _is_padded(self, line: Line) -> bool:
        """A spreadsheet pads a count to "2,,,,,,,,". That is no row if the board writes its blanks out."""
        rows = islice(self.lines.section(), 1, len(line.fields))
        return any(cell and cell in BLANKS for row in rows for cell in row.fields)

    def _is_spacer(self, line: Line) -> bool:
        if any(line.fields):
            return False
        if line.number > self._spacers_end:
            width = len(line.fields) if len(line.fields) in self._options.sizes else len(line.fields) - 1
            self._are_spacers, self._spacers_end = self.lines.spacers(self._classifier.size or width)
        if self._are_spacers is None:
            self.lines.skip(sum(row.number <= self._spacers_end for row in self.lines.held))
            cause = "this empty row may be a row of blanks or a gap between boards"
            raise ParseError(f"{cause}; write 0 in the blank cells", line.number)
        return self._are_spacers

    def _own_layout(self, line: Line) -> tuple[int, bool] | None:
        """The size that a line suggests, and whether it is a whole board."""
        width = len(line.fields)
        sizes, areas = self._options.sizes, self._options.size_of_area
        if not line.fields or not line.fields[-1]:  # maybe a trailing comma
            spells_blanks = BLANKS.intersection(line.fields[:-1]) - {""} and "" not in line.fields[:-1]
            is_spare = width not in sizes or bool(spells_blanks) or not self._options.alphabet.has_groups
            if is_spare and width - 1 in (*sizes, *areas):
                width -= 1
        if width in areas and width in sizes:
            is_small = set(line.fields) <= self._options.alphabet.known(areas[width]).keys()
            unbroken = line.kind is Kind.BOARD or len(line.text.replace("|", " ").split()) == 1
            return (areas[width], True) if line.is_compact and unbroken and is_small else (width, False)
        if width in areas:
            return areas[width], True
        return (width, False) if width in sizes else None

    def _layout(self, first: Line) -> tuple[int, bool]:
        """The size of the board that starts here, or 0 if it is unknown, and whether it is one line."""
        width = len(first.fields)
        size = self._classifier.size
        if size:
            is_truncated_line = bool(self._previous) and width != size
            return size, first.kind is Kind.BOARD or 2 * width > size + size * size or is_truncated_line
        own = self._own_layout(first)
        if own and own[1] and (own[0] == 9 or (self._text.may_wait and self._text.unread < 2 * width)):
            return own  # don't keep someone who types it waiting
        if not own and (first.kind is Kind.BOARD or width > LONGEST_ROW):
            return 0, True
        # The first line may be the damaged one, so its neighbours vote too.
        votes = Counter(filter(None, map(self._own_layout, islice(self.lines.rows_with_digits(), 3))))
        if layout := (votes.most_common(1)[0][0] if votes else own):
            return layout
        square = list(islice((row for row in self.lines.section() if row.kind is Kind.CELLS), width))
        if width > 4 and [len(row.fields) for row in square] == [width] * width:
            self.lines.skip(self.lines.held.index(square[-1]) + 1)
            raise ParseError(why_no_usual_boxes(width), first.number)
        self.lines.skip(max(1, min(width, self.lines.paragraph_length())))
        cause = f"it has {width} cells; a row has {', '.join(map(str, self._options.sizes))}"
        raise ParseError(f"{cause}, and a title may start with #", first.number)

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
        if (rows := self.lines.paragraph_length(size)) > size and rows % size == 1:
            self._numbers_columns = True
            self.lines.skip(size + 1)
            raise ParseError(f"there is a row too many for a board of size {size}; {advice}", first.number)

    def _rows(self, size: int) -> list[Line]:
        rows = [self.lines.pop()]
        gaps: list[int] = []  # how many rows stood before each
        while len(rows) < size and (line := self.lines.peek()):
            is_whole_board = line.kind is Kind.CELLS and len(line.fields) == size * size
            if is_whole_board or line.kind in (Kind.BOARD, Kind.PARSED):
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
            check_rows(rows, size, self._options)  # a damaged row is the likelier cause
            raise ParseError(self._cut_off(rows, size), rows[0].number)
        return rows

    def _starts_another_board(self, rows: list[Line], gaps: list[int], size: int) -> bool:
        """After a gap: would this board end in the middle of the rows that follow?"""
        if len(gaps) > 1 and gaps == list(range(gaps[0], size, gaps[0])):
            return False  # evenly spaced, so don't keep someone who types it waiting
        has_blank_rows = any(BLANKS.intersection(row.fields) & {"", "-"} for row in rows)
        total = len(rows) + self.lines.paragraph_length(size if has_blank_rows else 0)
        return total > size and total % size != 0

    def _refuse_title(self, rows: list[Line], size: int) -> None:
        title = self.lines.pop()
        rest = self.lines.paragraph_length(size)
        if rest >= size or not rest:
            raise ParseError(self._cut_off(rows, size) + f", before line {title.number}", rows[0].number)
        self.lines.skip(rest)
        cause = "stands inside a board, and is no row of it"
        raise ParseError(f"{quoted(title.text.strip())} {cause}", title.number)

    def _cut_off(self, rows: list[Line], size: int) -> str:
        noun = self._options.alphabet.noun
        cause = f"the {noun} that starts here is cut off after {len(rows)} of {size} rows"
        if size == 16 and not self._classifier.size:
            return cause + " (if each line is a 4x4 board, give `size=4`)"
        if len(rows) == size - 1 in self._options.sizes and not any(row.fields[-1] for row in rows):
            return cause + f" (if the rows end in a spare comma, give `size={size - 1}`)"
        return cause
