"""`Layout`: how a board is divided into rows, columns and boxes."""

from typing import NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import Geometry, geometry_of
from cpmodel.game.primitives import House

USUAL_BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
CLASSIC_SIZES = tuple(USUAL_BOXES)


class Layout(NamedTuple):
    """`box` is the rows and the columns of one box, and `regions` has the cells of each."""

    geometry: Geometry
    box: tuple[int, int]
    regions: tuple[tuple[int, ...], ...]

    @classmethod
    def of_boxes(cls, geometry: Geometry, height: int, width: int) -> "Layout":
        boxes: dict[tuple[int, int], list[int]] = {}
        for cell in geometry.cells:
            row, column = geometry.position(cell)
            boxes.setdefault((row // height, column // width), []).append(cell)
        return cls(geometry, (height, width), tuple(map(tuple, boxes.values())))

    @classmethod
    def usual(cls, size: int) -> "Layout":
        if size not in CLASSIC_SIZES:
            sizes = ", ".join(map(str, CLASSIC_SIZES))
            raise InputError(f"there is no board of size {size!r}; the sizes are {sizes}")
        return cls.of_boxes(geometry_of(int(size)), *USUAL_BOXES[size])

    def houses(self) -> list[House]:
        """The rows, then the columns, then the boxes, each in reading order."""
        kinds = {"row": self.geometry.rows, "column": self.geometry.columns, "box": self.regions}
        return [
            House(kind, number, cells)
            for kind, groups in kinds.items()
            for number, cells in enumerate(groups, 1)
        ]
