"""`BulkSingles`: the singles of thousands of boards at once, in NumPy.

The candidates are an array with a row for each cell and a column for each board, so that one operation on a
row serves all the boards. Each entry is a set of digits, in which bit d - 1 stands for the digit d.

The arrays are large, so the steps work in place where they can. A choice between a mask and 0 is made by
multiplying with an array of Booleans, which is quicker than `numpy.where`.
"""

import numpy
from numpy.typing import NDArray

from cpmodel.game.digit_sets import mask_of
from cpmodel.game.primitives import Primitives
from cpmodel.propagation.validity import are_valid

Masks = NDArray[numpy.unsignedinteger]


class BulkSingles:
    """Fills in the naked and hidden singles of many boards that have the same rules.

    Only the houses give singles. A grid that they fill is then checked against the other primitives too.
    """

    def __init__(self, primitives: Primitives) -> None:
        self._primitives = primitives
        geometry = primitives.geometry

        # Column h lists the cells of house h.
        self._cells_of_houses = numpy.array([house.cells for house in primitives.houses]).T
        # Column c lists the houses of cell c. A cell in fewer houses than others repeats its first, which
        # changes no union.
        most_houses = max(len(houses) for houses in primitives.houses_of)
        padded = [houses + [houses[0]] * (most_houses - len(houses)) for houses in primitives.houses_of]
        self._houses_of_cells = numpy.array(padded).T

        # A blank, which is the clue 0, allows every digit.
        masks = [mask_of(geometry.digits)] + [mask_of([digit]) for digit in geometry.digits]
        self._mask_of_clue: Masks = numpy.array(masks, numpy.uint16 if geometry.size <= 16 else numpy.uint32)

    def fill(self, cells: bytes) -> tuple[NDArray[numpy.bool_], NDArray[numpy.uint8]]:
        """Fill in the singles of some boards, whose cells are given one board after another.

        Returns:
            For each board, whether singles alone complete it; and for each board a row of digits, which in
            that case is its only completion.
        """
        clues = numpy.frombuffer(cells, numpy.uint8).reshape(-1, self._primitives.geometry.area)
        masks = self._fixed_point(self._mask_of_clue.take(clues.T))
        grids = _single_digits(masks).T
        return are_valid(self._primitives, grids), grids

    def _fixed_point(self, masks: Masks) -> Masks:
        """Apply singles until no board changes any more. This overwrites `masks`, and returns it."""
        active_boards = numpy.arange(masks.shape[1])
        active_masks = masks
        while len(active_boards):
            before = active_masks
            active_masks = self._after_hidden_singles(self._after_naked_singles(before))
            changed = numpy.flatnonzero((before != active_masks).any(axis=0))
            # Dropping the finished boards takes a copy, which pays once they are half of the active ones.
            if len(changed) <= len(active_boards) / 2:
                masks[:, active_boards] = active_masks
                active_boards = active_boards[changed]
                active_masks = active_masks.take(changed, axis=1)
        return masks

    def _after_naked_singles(self, masks: Masks) -> Masks:
        """Return the candidates that are left when each cell with one digit has taken it from its peers."""
        placed = masks * _has_one_digit_at_most(masks)
        placed_in_house = _unions(placed, self._cells_of_houses)
        left = ~_unions(placed_in_house, self._houses_of_cells)
        left &= masks
        left |= placed  # A cell's own digit is placed in its houses too, but the cell keeps it.
        return left

    def _after_hidden_singles(self, masks: Masks) -> Masks:
        """Return the candidates that are left when each digit with one place in a house has gone there."""
        # For each house, the digits that have at least one place, and at least two.
        seen_once = masks.take(self._cells_of_houses[0], axis=0)
        seen_twice = numpy.zeros_like(seen_once)
        for cells in self._cells_of_houses[1:]:
            candidates = masks.take(cells, axis=0)
            seen_twice |= seen_once & candidates
            seen_once |= candidates
        with_one_place = seen_once ^ seen_twice

        left = _unions(with_one_place, self._houses_of_cells)
        left &= masks
        left |= masks * (left == 0)  # A cell with no hidden single keeps all its candidates.
        return left


def _has_one_digit_at_most(masks: Masks) -> NDArray[numpy.bool_]:
    without_lowest_digit = masks & (masks - 1)
    return numpy.asarray(without_lowest_digit == 0)


def _single_digits(masks: Masks) -> NDArray[numpy.uint8]:
    """Return the digit of each mask that has just one, and 0 for the others."""
    # Subtracting 1 from the bit of the digit d sets the d - 1 bits below it.
    digits = numpy.bitwise_count(masks - 1) + 1
    return numpy.asarray(digits * (numpy.bitwise_count(masks) == 1))


def _unions(masks: Masks, groups: NDArray[numpy.int_]) -> Masks:
    """Return a row for each column of `groups`: the union of the rows of `masks` that this column lists."""
    unions: Masks = masks.take(groups[0], axis=0)
    for rows in groups[1:]:
        unions |= masks.take(rows, axis=0)
    return unions
