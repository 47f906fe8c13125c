"""The `grid` and `line` formats for thousands of grids at once."""

from cpmodel.game.board import TO_SYMBOLS
from cpmodel.game.geometry import SYMBOLS, Geometry


class GridText:
    """The text of some grids, laid out once. In the `grid` format, an empty line comes before every grid."""

    def __init__(self, geometry: Geometry, cells: bytes, form: str) -> None:
        row = b" ".join([b"?"] * geometry.size) + b"\n"
        if form == "line":
            frame, start, step = b"?" * geometry.area + b"\n", 0, 1
        else:
            frame, start, step = b"\n" + row * geometry.size, 1, 2
        symbols = cells.translate(TO_SYMBOLS)
        text = bytearray(frame * (len(cells) // geometry.area))
        for cell in geometry.cells:
            text[start + cell * step :: len(frame)] = symbols[cell :: geometry.area]
        self._text = text  # a bytearray translates twice as fast as bytes
        self._grid_length = len(frame)
        self._long_digits = geometry.digits[9:] if form == "grid" else ()

    def relabelled(self, digits: bytes, labels: bytes, count: int) -> bytearray:
        """The text of the first `count` grids, with `digits` turned into `labels`."""
        table = bytes.maketrans(digits.translate(TO_SYMBOLS), labels.translate(TO_SYMBOLS))
        text = self._text.translate(table)
        del text[count * self._grid_length :]
        for digit in self._long_digits:
            text = text.replace(SYMBOLS[digit - 1].encode(), b"%d" % digit)
        return text
