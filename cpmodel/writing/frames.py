"""The borders of a board's boxes or regions, drawn in ASCII around the text of its cells.

    +------+------+
    | 1  . | 3  . |
    | .  . | 1  . |
    +------+------+

A border runs wherever two neighbours lie in different regions, and around the board. The gap between two rows
or two columns takes up room only if a border runs along some of it.
"""

from collections.abc import Iterator, Sequence

from cpmodel.game.layout import Layout


def framed(cell_texts: Sequence[str], cell_width: int, layout: Layout, labelled: bool) -> Iterator[str]:
    """Yield the lines of a board, with the borders of its `layout`.

    Each of the `cell_texts` takes up `cell_width` columns on the screen, whatever colour codes it holds. If
    the board is `labelled`, "c1" and so on stand above it, and "r1" and so on to its left.
    """
    size = layout.geometry.size
    borders = _Borders(layout)
    margin = " " * len(f"r{size} ") if labelled else ""
    if labelled:
        yield margin + borders.line_of_column_labels(cell_width)
    for row in range(size + 1):
        if row in borders.rows_below_a_border:
            yield margin + borders.line_above(row, cell_width)
        if row < size:
            label = f"r{row + 1}".ljust(len(margin)) if labelled else ""
            yield label + borders.line_through(row, cell_texts[row * size : (row + 1) * size])


class _Borders:
    """The sides of cells that are borders.

    Only top and left sides are listed. The board's bottom and right edges belong to an extra row and an extra
    column, just outside it.
    """

    def __init__(self, layout: Layout) -> None:
        geometry = layout.geometry
        self._size = geometry.size
        region_at = dict(zip(map(geometry.position, geometry.cells), layout.region_numbers(), strict=True))
        self._above: set[tuple[int, int]] = set()
        self._left: set[tuple[int, int]] = set()
        for row in range(self._size + 1):
            for column in range(self._size + 1):
                region = region_at.get((row, column))
                if region != region_at.get((row - 1, column)):
                    self._above.add((row, column))
                if region != region_at.get((row, column - 1)):
                    self._left.add((row, column))
        self.rows_below_a_border = {row for row, _ in self._above}
        self._columns_after_a_border = {column for _, column in self._left}

    def line_of_column_labels(self, cell_width: int) -> str:
        """Return the line that names the columns."""
        labels = [f"c{column + 1}".ljust(cell_width) for column in range(self._size)]
        return self._interleaved([" "] * (self._size + 1), labels).rstrip()

    def line_above(self, row: int, cell_width: int) -> str:
        """Return the line between a row and the one above it."""
        corners = [self._corner(row, column) for column in range(self._size + 1)]
        strokes = ["-" if (row, column) in self._above else " " for column in range(self._size)]
        return self._interleaved(corners, [stroke * cell_width for stroke in strokes])

    def line_through(self, row: int, cell_texts: Sequence[str]) -> str:
        """Return the line that holds a row's cells."""
        bars = ["|" if (row, column) in self._left else " " for column in range(self._size + 1)]
        return self._interleaved(bars, cell_texts)

    def _corner(self, row: int, column: int) -> str:
        """Return the character at a cell's top left corner."""
        has_horizontal = (row, column) in self._above or (row, column - 1) in self._above
        has_vertical = (row, column) in self._left or (row - 1, column) in self._left
        if has_horizontal:
            return "+" if has_vertical else "-"
        return "|" if has_vertical else " "

    def _interleaved(self, separators: Sequence[str], texts: Sequence[str]) -> str:
        """Join the texts, with the separators of those gaps that take up room."""
        pieces = []
        for column, separator in enumerate(separators):
            if column in self._columns_after_a_border:
                pieces.append(separator)
            if column < self._size:
                pieces.append(texts[column])
        return "".join(pieces)
