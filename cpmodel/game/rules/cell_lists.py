"""What a family says about its list of cells: which orders mean the same, and which cells should touch."""

from collections.abc import Hashable
from enum import Enum, auto
from itertools import pairwise

from cpmodel.game.geometry import Geometry
from cpmodel.game.shapes import is_connected, neighbours_by_cell


class Order(Enum):
    """How much the order of a rule's cells matters to its meaning."""

    FIXED = auto()  # Every cell has its own part to play, as on a thermometer.
    REVERSIBLE = auto()  # The list may be read from either end, as a whisper may.
    MIRRORED = auto()  # It only matters which cells are equally far from the middle, as on a palindrome.
    ENDS_AND_OTHERS = auto()  # It only matters which two cells are the ends, as on a between line.
    FIRST_AND_OTHERS = auto()  # It only matters which cell is the first, as on an arrow.
    FREE = auto()  # Any order means the same, as in a cage.

    def key(self, cells: tuple[int, ...]) -> Hashable:
        """Return a value that is equal for two lists of `cells` just if they mean the same."""
        match self:
            case Order.FIXED:
                return cells
            case Order.REVERSIBLE:
                return min(cells, cells[::-1])
            case Order.MIRRORED:
                return frozenset(frozenset(pair) for pair in zip(cells, reversed(cells), strict=True))
            case Order.ENDS_AND_OTHERS:
                return frozenset([cells[0], cells[-1]]), frozenset(cells[1:-1])
            case Order.FIRST_AND_OTHERS:
                return cells[0], frozenset(cells[1:])
            case Order.FREE:
                return frozenset(cells)


class Figure(Enum):
    """What a rule's cells usually form. A rule holds on any cells, but a gap is likely a typing error."""

    SCATTERED = auto()  # The cells may be anywhere, as those of a `sum` may.
    LINE = auto()  # Each cell touches the next, at a side or a corner.
    BRANCHING_LINE = auto()  # The cells hang together by sides or corners, in whatever order they are listed.
    CAGE = auto()  # The cells hang together by their sides.
    DOMINO = auto()  # The two cells share a side.

    def flaw(self, cells: tuple[int, ...], geometry: Geometry) -> str:
        """Say why the `cells` don't form this figure on a board of that `geometry`, or else return ""."""
        match self:
            case Figure.LINE:
                touching = neighbours_by_cell(geometry, at_corners=True)
                for cell, next_cell in pairwise(cells):
                    if next_cell not in touching[cell]:
                        return f"{geometry.cell_name(cell)} and {geometry.cell_name(next_cell)} don't touch"
            case Figure.BRANCHING_LINE if not is_connected(geometry, set(cells), at_corners=True):
                return "its line is in pieces that don't touch"
            case Figure.CAGE if not is_connected(geometry, set(cells)):
                return "its cage is in pieces that share no side"
            case Figure.DOMINO if not is_connected(geometry, set(cells)):
                return "its cells share no side"
        return ""
