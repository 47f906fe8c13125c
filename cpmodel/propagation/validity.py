"""The bulk checker: the primitives, tested on thousands of grids at once."""

from typing import assert_never

import numpy
from numpy.typing import NDArray

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitives


def are_valid(primitives: Primitives, grids: NDArray[numpy.uint8]) -> NDArray[numpy.bool_]:
    """For each row of `grids`, whether it meets every primitive. A blank never does."""
    size, digits = primitives.geometry.size, numpy.ascontiguousarray(grids.T)
    bits = numpy.left_shift(1, digits, dtype="u2" if size < 16 else "u4")  # bit 0 stands for a blank
    present = numpy.bitwise_or.reduce(bits[[list(house.cells) for house in primitives.houses]], axis=1)
    valid = numpy.asarray((present == mask_of(primitives.geometry.digits) << 1).all(axis=0))
    if primitives.are_all_houses:
        return valid
    for primitive in primitives.all:
        match primitive:
            case House():
                pass  # they were all tested at once
            case AllowedDigits(cell, allowed):
                valid &= bits[cell] >> 1 & mask_of(allowed) != 0
            case AllDifferent(cells):
                valid &= numpy.bitwise_count(numpy.bitwise_or.reduce(bits[list(cells)])) == len(cells)
            case Linear(cells, coefficients, least, most):
                sums = numpy.array(coefficients, numpy.int64) @ digits[list(cells)]
                valid &= (least is None or sums >= least) & (most is None or sums <= most)
            case Diagram():
                valid &= _have_a_path(primitive, digits, size)
            case _:
                assert_never(primitive)
    return valid


def _have_a_path(diagram: Diagram, digits: NDArray[numpy.uint8], size: int) -> NDArray[numpy.bool_]:
    """`digits` has a row for each cell. The node -1 is a dead end."""
    # Only the top may have several arcs with one digit, so each of its arcs is followed on its own.
    masks = numpy.array([arc.digits for arc in diagram.layers[0]], numpy.int64)[:, None]
    targets = numpy.array([arc.target for arc in diagram.layers[0]], numpy.int64)[:, None]
    nodes = numpy.where(masks << 1 >> digits[diagram.cells[0]] & 1, targets, -1)
    for cell, arcs in zip(diagram.cells[1:], diagram.layers[1:], strict=True):
        below = numpy.full((max((arc.source for arc in arcs), default=0) + 2, size + 1), -1, numpy.int32)
        for source, mask, target in arcs:
            below[source, digits_in(mask)] = target
        nodes = below[nodes, digits[cell]]
    return numpy.asarray((nodes == 0).any(axis=0))
