"""The `grid` and `line` formats for thousands of grids at once.

Python would take far too long over each cell of each grid. So the text of all the grids starts as copies of
a template, such as "? ? ? ?" for each row. A cell has the same offset in every copy, and one assignment to a
slice fills in that cell for all the grids.
"""

from cpmodel.game.board import TO_SYMBOLS
from cpmodel.game.geometry import SYMBOLS, Geometry


class GridText:
    """The text of some grids, which is laid out once and can then be relabelled many times.

    `cells` has the digits of all the grids, one grid after another, and `form` is "grid" or "line". In the
    `grid` format, an empty line comes before every grid.
    """

    def __init__(self, geometry: Geometry, cells: bytes, form: str) -> None:
        if form == "line":
            template = b"?" * geometry.area + b"\n"
            offsets = range(geometry.area)
        else:
            row = b" ".join([b"?"] * geometry.size) + b"\n"
            template = b"\n" + row * geometry.size
            offsets = range(1, len(template), 2)  # A space or a newline comes before each cell.

        symbols = cells.translate(TO_SYMBOLS)
        grid_count = len(cells) // geometry.area
        self._grid_length = len(template)
        self._text = bytearray(template * grid_count)  # A bytearray translates twice as fast as bytes.
        for cell, offset in enumerate(offsets):
            self._text[offset :: self._grid_length] = symbols[cell :: geometry.area]

        # The `grid` format writes 10 where the `line` format writes A. Such digits stay letters until they
        # have been relabelled, since `translate` works on single bytes.
        self._digits_above_nine = geometry.digits[9:] if form == "grid" else ()

    def relabelled(self, digits: bytes, labels: bytes, count: int) -> bytearray:
        """Return the text of the first `count` grids, with each of `digits` replaced by its label."""
        table = bytes.maketrans(digits.translate(TO_SYMBOLS), labels.translate(TO_SYMBOLS))
        text = self._text.translate(table)
        del text[count * self._grid_length :]
        for digit in self._digits_above_nine:
            text = text.replace(SYMBOLS[digit - 1].encode(), b"%d" % digit)
        return text
