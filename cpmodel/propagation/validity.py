"""The bulk checker: the primitives, tested on thousands of grids at once."""

import numpy
from numpy.typing import NDArray

from cpmodel.game.digit_sets import mask_of
from cpmodel.game.primitives import Primitives


def are_valid(primitives: Primitives, grids: NDArray[numpy.uint8]) -> NDArray[numpy.bool_]:
    """For each row of `grids`, whether it meets every primitive. A blank never does."""
    size, digits = primitives.geometry.size, numpy.ascontiguousarray(grids.T)
    bits = numpy.left_shift(1, digits, dtype="u2" if size < 16 else "u4")  # bit 0 stands for a blank
    present = numpy.bitwise_or.reduce(bits[[list(house.cells) for house in primitives.houses]], axis=1)
    valid = numpy.asarray((present == mask_of(primitives.geometry.digits) << 1).all(axis=0))
    if primitives.are_all_houses:
        return valid
    valid &= (bits >> 1 & numpy.array(primitives.allowed)[:, None]).all(axis=0)
    for cells, _ in primitives.all_different:
        valid &= numpy.bitwise_count(numpy.bitwise_or.reduce(bits[list(cells)])) == len(cells)
    for cells, coefficients, total in primitives.linear:
        valid &= numpy.array(coefficients) @ digits[list(cells)] == total
    for (first, second), pairs in primitives.tables:
        is_allowed = [[(one, other) in pairs for other in range(size + 1)] for one in range(size + 1)]
        valid &= numpy.array(is_allowed)[digits[first], digits[second]]
    return valid
