"""The singles of thousands of boards at once. An array has a row for each cell, and a column a board."""

import numpy
from numpy.typing import NDArray

from cpmodel.game.primitives import Primitives
from cpmodel.propagation.validity import are_valid

Masks = NDArray[numpy.unsignedinteger]  # bit d - 1 for digit d


class BulkSingles:
    """Only the houses give singles. A grid that they fill must then meet the other primitives too."""

    def __init__(self, primitives: Primitives) -> None:
        self._primitives = primitives
        size = primitives.geometry.size
        self._cells_of_houses = numpy.array([house.cells for house in primitives.houses]).T
        # A cell in fewer houses than others repeats some, which changes no union.
        most = max(map(len, primitives.houses_of))
        self._houses_of_cells = numpy.array([(own * most)[:most] for own in primitives.houses_of]).T
        masks = [(1 << size) - 1, *(1 << bit for bit in range(size))]
        self._mask_of_clue: Masks = numpy.array(masks, numpy.uint16 if size <= 16 else numpy.uint32)

    def close(self, cells: bytes) -> tuple[NDArray[numpy.bool_], NDArray[numpy.uint8]]:
        """For each of these boards, whether singles alone complete it, and if so, its only completion."""
        clues = numpy.frombuffer(cells, numpy.uint8).reshape(-1, self._primitives.geometry.area)
        masks = self._settled(self._mask_of_clue.take(clues.T))
        grids = ((numpy.bitwise_count(masks - 1) + 1) * (numpy.bitwise_count(masks) == 1)).T
        return are_valid(self._primitives, grids), grids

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
        left = ~_union(_union(placed, self._cells_of_houses), self._houses_of_cells)
        left &= masks
        left |= placed
        return left

    def _hidden_singles(self, masks: Masks) -> Masks:
        """A digit with one cell left in a house goes there."""
        once = masks.take(self._cells_of_houses[0], axis=0)
        twice = numpy.zeros_like(once)
        for cells in self._cells_of_houses[1:]:
            own = masks.take(cells, axis=0)
            twice |= once & own
            once |= own
        forced = _union(once ^ twice, self._houses_of_cells)
        forced &= masks
        forced |= masks * (forced == 0)
        return forced


def _union(masks: Masks, members: NDArray[numpy.int_]) -> Masks:
    """For each column of `members`, the union of the rows of `masks` that it lists."""
    union: Masks = masks.take(members[0], axis=0)
    for rows in members[1:]:
        union |= masks.take(rows, axis=0)
    return union
