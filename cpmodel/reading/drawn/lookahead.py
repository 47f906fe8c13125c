"""Classified lines, with a view of those to come. Some lines can only be told by their neighbours."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile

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

    def ahead(self) -> Iterator[Line]:
        """The coming lines up to the horizon, read only as they are asked for."""
        for distance in islice(count(), HORIZON):
            if (line := self.peek(distance)) is None:
                return
            yield line

    def section(self) -> Iterator[Line]:
        """The coming lines with fields, as far as the next title."""
        lines = takewhile(lambda line: line.kind not in (Kind.TITLE, Kind.PARSED), self.ahead())
        return (line for line in lines if line.kind is not Kind.GAP)

    def is_row(self, line: Line, earlier: Sequence[Line], size: int | None) -> bool:
        """Does this line hold cells? `earlier` are rows from before it that show how blanks are written."""
        if line.kind is not Kind.BLANKS_ONLY:
            return line.kind is Kind.CELLS
        blank, width = "-" if "-" in line.fields else line.fields[0], len(line.fields)
        plain = [row for row in earlier if row.kind is not Kind.BLANKS_ONLY]
        coming = (row for row in islice(self.section(), 2 * LONGEST_ROW) if row.kind is not Kind.BLANKS_ONLY)
        if size is None:
            first = next(iter(plain), None) or next(coming, None)
            if first is None:
                return width in self._options.sizes or width in self._options.size_of_area
            plain.append(first)
            size = self._options.size_of_area.get(len(first.fields)) if width > LONGEST_ROW else None
            size = size or (
                width if blank == "" and abs(width - len(first.fields)) <= 1 else len(first.fields)
            )
        if abs(width - size) > 1 and abs(width - size * size) > 1:
            return False
        seen = 0
        for rows in (plain, coming):
            for row in rows:
                seen += 1
                if blanks := BLANKS.intersection(row.fields[: size if len(row.fields) == size + 1 else None]):
                    return blank in blanks
                if seen >= size:
                    return False  # a whole grid without it
        return width <= size + 1 or not seen

    def spacers(self, size: int) -> tuple[bool | None, int]:
        """At an empty row of a sheet: do such rows part the boards (True), or belong to them (False)?

        None means that both readings fit, or neither. The answer holds up to the line whose number follows.
        """
        rows = [row for row in self.section() if row.kind is Kind.CELLS or not any(row.fields)]
        pattern = "".join("R" if any(row.fields) else "E" for row in rows)
        parted = re.match(rf"(?:E+R.{{{size - 2}}}R)*E*", pattern)
        unexplained = len(pattern) - (parted.end() if parted else 0)
        if rows[-1].number - rows[0].number >= HORIZON - size:  # the end is out of sight
            return unexplained < size, rows[-1].number
        belong = len(pattern) % size == 0
        if belong and "R" not in pattern:
            return False, rows[-1].number
        return (None if belong == (not unexplained) else not belong), rows[-1].number
