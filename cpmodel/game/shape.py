"""The cells and units of a board of each size."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from cpmodel.game.errors import InputError

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
SIZES = tuple(BOXES)
SIZE_OF_AREA = {size * size: size for size in SIZES}


class Unit(NamedTuple):
    """A row, column or box: cells that hold each digit once."""

    kind: str
    number: int
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


class Shape:
    """Cells are numbered row by row from 0. There is one Shape a size: get it from `shape_of`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.area = size * size
        self.box_height, self.box_width = BOXES[size]
        self.digits = range(1, size + 1)
        self.cells = range(self.area)
        self.rows = self._group("row", lambda row, column: row)
        self.columns = self._group("column", lambda row, column: column)
        self.boxes = self._group(
            "box", lambda row, column: (row // self.box_height, column // self.box_width)
        )
        self.units = self.rows + self.columns + self.boxes
        # For each cell, the positions in `units` of the units that hold it.
        self.units_of: list[list[int]] = [[] for _ in self.cells]
        for index, unit in enumerate(self.units):
            for cell in unit.cells:
                self.units_of[cell].append(index)

    def _group(self, kind: str, key: Callable[[int, int], object]) -> tuple[Unit, ...]:
        groups: dict[object, list[int]] = {}
        for cell in self.cells:
            groups.setdefault(key(*divmod(cell, self.size)), []).append(cell)
        return tuple(Unit(kind, number, tuple(cells)) for number, cells in enumerate(groups.values(), 1))

    def peers(self, cell: int) -> set[int]:
        """The other cells that share a unit with this one."""
        return {peer for index in self.units_of[cell] for peer in self.units[index].cells} - {cell}

    def cell_name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def __str__(self) -> str:
        return f"{self.size}x{self.size}"

    def __reduce__(self) -> tuple[object, ...]:
        return shape_of, (self.size,)


@cache
def _shape(size: int) -> Shape:
    return Shape(size)


def shape_of(size: int) -> Shape:
    if size not in BOXES:
        raise InputError(f"there is no board of size {size!r}; the sizes are {', '.join(map(str, SIZES))}")
    return _shape(int(size))
