"""`Layout`: how a board is divided into rows, columns, and boxes or regions."""

from collections.abc import Hashable, Iterable
from math import isqrt
from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, Geometry, geometry_of
from cpmodel.game.primitives import House

USUAL_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
CLASSIC_SIZES = tuple(USUAL_BOXES)


class Layout(NamedTuple):
    """`regions` has the cells of each box or region, and `box` the rows and columns of one if it is a box.

    `text` is the rule that states the layout. The usual one needs none.
    """

    geometry: Geometry
    box: tuple[int, int] | None
    regions: tuple[tuple[int, ...], ...]
    text: str = ""

    @classmethod
    def of_names(cls, geometry: Geometry, names: Iterable[Hashable]) -> "Layout":
        """From the name of each cell's region."""
        regions: dict[Hashable, list[int]] = {}
        for cell, name in enumerate(names):
            regions.setdefault(name, []).append(cell)
        return cls(geometry, None, tuple(map(tuple, regions.values())))

    @classmethod
    def of_boxes(cls, geometry: Geometry, height: int, width: int) -> "Layout":
        names = ((row // height, column // width) for row, column in map(geometry.position, geometry.cells))
        return cls.of_names(geometry, names)._replace(box=(height, width))

    @classmethod
    def usual(cls, size: int) -> "Layout":
        if size not in CLASSIC_SIZES:
            raise InputError(why_no_usual_boxes(size))
        return cls.of_boxes(geometry_of(size), *USUAL_BOXES[size])

    def region_numbers(self) -> list[int]:
        """Each cell's region, counted from 0. With no regions, all are 0."""
        numbers = {cell: number for number, cells in enumerate(self.regions) for cell in cells}
        return [numbers.get(cell, 0) for cell in self.geometry.cells]

    def houses(self) -> list[House]:
        """The rows, then the columns, then the boxes or regions, each in reading order."""
        kinds = {"row": self.geometry.rows, "column": self.geometry.columns}
        kinds["box" if self.box else "region"] = self.regions
        return [
            House(kind, number, cells)
            for kind, groups in kinds.items()
            for number, cells in enumerate(groups, 1)
        ]


def squarest_box(size: int) -> tuple[int, int]:
    """Its rows and columns. For a prime size it is a row."""
    height = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
    return height, size // height


def boxes_rule(size: int) -> str:
    """The rule that gives a board of any size its natural boxes."""
    height, width = squarest_box(size)
    return f"boxes {height}x{width}" if height > 1 else "boxes none"


def why_no_usual_boxes(size: int) -> str:
    return f"a {size}x{size} board has no usual boxes; give them, as in `rules=['{boxes_rule(size)}']`"


def checked_size(size: int) -> int:
    if size not in ALL_SIZES:
        sizes = f"{', '.join(map(str, CLASSIC_SIZES))}, or any from {ALL_SIZES[0]} to {ALL_SIZES[-1]}"
        raise InputError(f"there is no board of size {size!r}; the sizes are {sizes} with boxes or regions")
    return int(size)
