"""Classified lines, with a view of those to come. Some lines can only be told by their neighbours."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile

from cpmodel.reading.alphabets import BLANKS
from cpmodel.reading.drawn.lines import Lines
from cpmodel.reading.drawn.rows import Kind, Line
from cpmodel.reading.options import LONGEST_ROW, ReadOptions

HORIZON = 2000  # lines


class Lookahead:
    def __init__(self, lines: Lines, options: ReadOptions) -> None:
        self._lines = iter(lines)
        self._options = options
        self.held: deque[Line] = deque()

    def peek(self, distance: int = 0) -> Line | None:
        while len(self.held) <= distance:
            if (line := next(self._lines, None)) is None:
                return None
            self.held.append(line)
        return self.held[distance]

    def pop(self) -> Line:
        return self.held.popleft()

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.pop()

    def ahead(self) -> Iterator[Line]:
        """The coming lines up to the horizon, read only as they are asked for."""
        for distance in range(HORIZON):
            if (line := self.peek(distance)) is None:
                return
            yield line

    def section(self) -> Iterator[Line]:
        """The coming lines with fields, as far as the next title."""
        lines = takewhile(lambda line: line.kind not in (Kind.TITLE, Kind.PARSED), self.ahead())
        return (line for line in lines if line.kind is not Kind.GAP)

    def second(self) -> Line | None:
        """The line with fields that follows the coming one."""
        return next(islice(self.section(), 1, None), None)

    def rows_with_digits(self) -> Iterator[Line]:
        """Those among the next two boards' worth of lines."""
        return (row for row in islice(self.section(), 2 * LONGEST_ROW) if row.kind is not Kind.BLANKS_ONLY)

    def paragraph_length(self, width: int = 0) -> int:
        """How many rows follow with no gap among them. Lines of blanks count if they are `width` wide."""

        def is_row(line: Line) -> bool:
            return line.kind is Kind.CELLS or (line.kind is Kind.BLANKS_ONLY and len(line.fields) == width)

        return sum(1 for _ in takewhile(is_row, self.ahead()))

    def is_row(self, line: Line, earlier: Sequence[Line], size: int | None) -> bool:
        """A line of blanks is one if it is as wide as its neighbours, and they write their blanks so."""
        if line.kind is not Kind.BLANKS_ONLY:
            return line.kind is Kind.CELLS
        blank = "-" if "-" in line.fields else line.fields[0]
        width = len(line.fields)
        if size and abs(width - size) > 1 and abs(width - size * size) > 1:
            return False
        neighbours = chain(
            (row for row in earlier if row.kind is not Kind.BLANKS_ONLY), self.rows_with_digits()
        )
        seen = 0
        for seen, row in enumerate(islice(neighbours, size or width), 1):
            if seen == 1 and not size and abs(width - len(row.fields)) > 1:
                return False
            if blanks := BLANKS.intersection(row.fields[:-1] if len(row.fields) - 1 == size else row.fields):
                return blank in blanks
        if seen:  # full rows, which may be all of a grid without it
            return seen < (size or width) and width <= (size or LONGEST_ROW) + 1
        return bool(size) or width in self._options.sizes or width in self._options.size_of_area

    def spacers(self, size: int) -> tuple[bool | None, int]:
        """At an empty row of a sheet: do such rows part the boards (True), or belong to them (False)?

        None means that both readings fit, or neither. The answer holds up to the line whose number follows.
        """
        rows = [row for row in self.section() if row.kind is Kind.CELLS or not any(row.fields)]
        pattern = "".join("R" if any(row.fields) else "E" for row in rows)
        parted = re.match(rf"(?:E+R.{{{size - 2}}}R)*E*", pattern)
        unexplained = len(pattern) - (parted.end() if parted else 0)
        last_line = rows[-1].number
        if last_line - rows[0].number >= HORIZON - size:  # the end is out of sight
            return unexplained < size, last_line
        may_belong = len(pattern) % size == 0
        may_part = unexplained == 0
        if may_belong and "R" not in pattern:
            return False, last_line
        if may_belong == may_part:
            return None, last_line
        return may_part, last_line
