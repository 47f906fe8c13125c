"""Fill the singles of thousands of boards at once. An array has a row for each cell, and a column a board."""

import numpy
from numpy.typing import NDArray

from cpmodel.game.shape import Shape

Masks = NDArray[numpy.unsignedinteger]  # bit d - 1 for digit d


class BulkSingles:
    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._cells_of_units = numpy.array([unit.cells for unit in shape.units]).T
        self._units_of_cells = numpy.array(shape.units_of).T
        self._every_digit = (1 << shape.size) - 1
        masks = [self._every_digit, *(1 << digit - 1 for digit in shape.digits)]
        self._mask_of_clue: Masks = numpy.array(masks, numpy.uint16 if shape.size <= 16 else numpy.uint32)

    def close(self, cells: bytes) -> tuple[list[int], NDArray[numpy.uint8]]:
        """Which of these boards singles alone complete, and a row with the only completion of each."""
        clues = numpy.frombuffer(cells, numpy.uint8).reshape(-1, self._shape.area)
        masks = self._settled(self._mask_of_clue.take(clues.T))
        is_full = (masks & masks - 1 == 0).all(axis=0)
        is_valid = (_union(masks, self._cells_of_units) == self._every_digit).all(axis=0)
        closed = numpy.flatnonzero(is_full & is_valid)
        grids = numpy.bitwise_count(masks.take(closed, axis=1) - 1) + 1
        return closed.tolist(), numpy.ascontiguousarray(grids.T)

    def _settled(self, masks: Masks) -> Masks:
        moving, rest = numpy.arange(masks.shape[1]), masks
        while len(moving):
            before, rest = rest, self._hidden_singles(self._naked_singles(rest))
            changed = numpy.flatnonzero((before != rest).any(axis=0))
            if 2 * len(changed) <= len(moving):  # now it pays to leave the settled boards behind
                masks[:, moving] = rest
                moving, rest = moving[changed], rest.take(changed, axis=1)
        return masks

    def _naked_singles(self, masks: Masks) -> Masks:
        """A cell with one digit takes it from its peers."""
        placed = masks * (masks & masks - 1 == 0)
        left = ~_union(_union(placed, self._cells_of_units), self._units_of_cells)
        left &= masks
        left |= placed
        return left

    def _hidden_singles(self, masks: Masks) -> Masks:
        """A digit with one cell left in a unit goes there."""
        once = masks.take(self._cells_of_units[0], axis=0)
        twice = numpy.zeros_like(once)
        for cells in self._cells_of_units[1:]:
            own = masks.take(cells, axis=0)
            twice |= once & own
            once |= own
        forced = _union(once ^ twice, self._units_of_cells)
        forced &= masks
        forced |= masks * (forced == 0)
        return forced


def _union(masks: Masks, members: NDArray[numpy.int_]) -> Masks:
    """For each column of `members`, the union of the rows of `masks` that it lists."""
    union: Masks = masks.take(members[0], axis=0)
    for rows in members[1:]:
        union |= masks.take(rows, axis=0)
    return union
