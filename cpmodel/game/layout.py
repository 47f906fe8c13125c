"""`Layout`: how a board is divided into rows, columns, and boxes or regions."""

from collections.abc import Hashable, Iterable
from math import isqrt
from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, Geometry, geometry_of
from cpmodel.game.primitives import House

# These are the height and the width of a box, for each size that needs no rule to state them.
USUAL_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
CLASSIC_SIZES = tuple(USUAL_BOXES)


class Layout(NamedTuple):
    """A geometry that is divided into boxes, into a jigsaw's regions, or not at all.

    Attributes:
        geometry: The cells, rows and columns.
        box: The height and the width of a box, or None if the board has no boxes.
        regions: The cells of each box or region, in reading order. It is empty under `boxes none`.
        text: The rule that stated the layout. It is empty for the usual boxes, if no rule stated them.
    """

    geometry: Geometry
    box: tuple[int, int] | None
    regions: tuple[tuple[int, ...], ...]
    text: str = ""

    @classmethod
    def of_region_names(cls, geometry: Geometry, names: Iterable[Hashable]) -> "Layout":
        """Return a jigsaw's layout, given the name of each cell's region."""
        cells_of_region: dict[Hashable, list[int]] = {}
        for cell, name in enumerate(names):
            cells_of_region.setdefault(name, []).append(cell)
        regions = tuple(map(tuple, cells_of_region.values()))
        return cls(geometry, box=None, regions=regions)

    @classmethod
    def of_boxes(cls, geometry: Geometry, height: int, width: int) -> "Layout":
        """Return the layout whose boxes have `height` rows and `width` columns."""
        positions = map(geometry.position, geometry.cells)
        bands_and_stacks = [(row // height, column // width) for row, column in positions]
        return cls.of_region_names(geometry, bands_and_stacks)._replace(box=(height, width))

    @classmethod
    def usual(cls, size: int) -> "Layout":
        """Return the layout of a classic board, or raise InputError if the size has no usual boxes."""
        if size not in CLASSIC_SIZES:
            raise InputError(why_no_usual_boxes(size))
        return cls.of_boxes(geometry_of(size), *USUAL_BOXES[size])

    def region_numbers(self) -> list[int]:
        """Return the number of each cell's box or region, counted from 0. With no regions, all are 0."""
        numbers = [0] * self.geometry.area
        for number, region in enumerate(self.regions):
            for cell in region:
                numbers[cell] = number
        return numbers

    def houses(self) -> list[House]:
        """Return the rows, then the columns, then the boxes or regions, each in reading order."""
        region_kind = "box" if self.box else "region"
        groups_of_kind = {
            "row": self.geometry.rows,
            "column": self.geometry.columns,
            region_kind: self.regions,
        }
        return [
            House(kind, number, cells)
            for kind, groups in groups_of_kind.items()
            for number, cells in enumerate(groups, 1)
        ]


def squarest_box(size: int) -> tuple[int, int]:
    """Return the height and the width of the box that is nearest to a square. A prime size gives a row."""
    height = max(divisor for divisor in range(1, isqrt(size) + 1) if size % divisor == 0)
    return height, size // height


def boxes_rule(size: int) -> str:
    """Return the rule that gives a board its squarest boxes, or none if its size is prime."""
    height, width = squarest_box(size)
    return f"boxes {height}x{width}" if height > 1 else "boxes none"


def why_no_usual_boxes(size: int) -> str:
    """Return the message for a board that needs a rule to state its layout, and has none."""
    return f"a {size}x{size} board has no usual boxes; give them, as in `rules=['{boxes_rule(size)}']`"


def checked_size(size: int) -> int:
    """Return a caller's size as an int, or raise InputError if no board has that size."""
    if size not in ALL_SIZES:
        classic_sizes = ", ".join(map(str, CLASSIC_SIZES))
        raise InputError(
            f"there is no board of size {size!r}; the sizes are {classic_sizes}, "
            f"or any from {ALL_SIZES[0]} to {ALL_SIZES[-1]} with boxes or regions"
        )
    return int(size)
