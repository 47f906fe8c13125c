"""A view of the lines to come. Some lines can be told only by their neighbours."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from cpmodel.reading.drawn.classifier import Kind, Line
from cpmodel.reading.options import LONGEST_ROW

HORIZON = 2000  # No view reaches more lines ahead than this, which bounds the memory.


class Lookahead:
    """A queue of classified lines. Each is read only when it is first asked for, since a pipe may be slow.

    Every view starts with the next line, which is the one that `pop` would return.

    Attributes:
        held: The lines that have been read but not yet popped.
    """

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self.held: deque[Line] = deque()

    def peek(self, distance: int = 0) -> Line | None:
        """Return the next line, or the one `distance` lines after it, or None past the end of the file."""
        while len(self.held) <= distance:
            line = next(self._lines, None)
            if line is None:
                return None
            self.held.append(line)
        return self.held[distance]

    def pop(self) -> Line:
        """Remove the next line, which must have been looked at, and return it."""
        return self.held.popleft()

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.pop()

    def skip_through(self, last_number: int) -> None:
        """Remove the lines that have been looked at, up to and including the one with this number."""
        while self.held and self.held[0].number <= last_number:
            self.pop()

    def section(self) -> Iterator[Line]:
        """Iterate over the coming lines as far as the next title or parsed value, without the gaps."""
        lines = takewhile(lambda line: line.kind not in (Kind.TITLE, Kind.PARSED), self._ahead())
        return (line for line in lines if line.kind is not Kind.GAP)

    def second_in_section(self) -> Line | None:
        return next(islice(self.section(), 1, None), None)

    def sure_rows(self) -> Iterator[Line]:
        """Iterate over about two boards' worth of the section, without the lines that may be borders."""
        nearby = islice(self.section(), 2 * LONGEST_ROW)
        return (line for line in nearby if line.kind is not Kind.BLANKS_ONLY)

    def rows_beyond_titles(self) -> Iterator[Line]:
        """Iterate over the sure rows among about two boards' worth of lines, whatever stands between them."""
        nearby = islice(self._ahead(), 2 * LONGEST_ROW)
        return (line for line in nearby if line.kind in (Kind.CELLS, Kind.BOARD))

    def paragraph_length(self, blank_row_width: int = 0) -> int:
        """Count the rows that come with no gap among them. A line of blanks is one if it has this width."""

        def is_row(line: Line) -> bool:
            if line.kind is Kind.BLANKS_ONLY:
                return len(line.fields) == blank_row_width
            return line.kind is Kind.CELLS

        return sum(1 for _ in takewhile(is_row, self._ahead()))

    def _ahead(self) -> Iterator[Line]:
        for distance in range(HORIZON):
            line = self.peek(distance)
            if line is None:
                return
            yield line
