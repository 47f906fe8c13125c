"""The bulk checker, which tests the primitives on thousands of grids at once.

Inside, an array has a row for each cell and a column for each grid, so that one operation serves all the
grids. A digit d is also held as the *flag* `1 << d`. Unlike in a mask of digits, a blank then has a flag too,
and it is the lowest bit:

    bit         4 3 2 1 0
    stands for  4 3 2 1 blank
"""

from collections.abc import Iterable
from typing import assert_never

import numpy
from numpy.typing import NDArray

from cpmodel.game.diagrams import Arc, Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitives

# The node of a diagram for a grid that has left every path. As an index, it is a table's last row.
_DEAD_END = -1
_BOTTOM = 0


def are_valid(primitives: Primitives, grids: NDArray[numpy.uint8]) -> NDArray[numpy.bool_]:
    """Say for each row of `grids` whether it meets every primitive. A grid with a blank never does."""
    geometry = primitives.geometry
    digits = numpy.ascontiguousarray(grids.T)
    flags = numpy.left_shift(1, digits, dtype=numpy.uint16 if geometry.size < 16 else numpy.uint32)

    cells_of_houses = [list(house.cells) for house in primitives.houses]
    flags_of_houses = numpy.bitwise_or.reduce(flags[cells_of_houses], axis=1)
    valid = numpy.asarray((flags_of_houses == _flags_of(geometry.digits)).all(axis=0))
    if primitives.are_all_houses:
        return valid

    for primitive in primitives.all:
        match primitive:
            case House():
                pass  # The houses were all tested at once, above.
            case AllowedDigits(cell, allowed):
                valid &= (flags[cell] & _flags_of(allowed)) != 0
            case AllDifferent(cells):
                distinct_digits = numpy.bitwise_count(numpy.bitwise_or.reduce(flags[list(cells)]))
                valid &= distinct_digits == len(cells)
            case Linear(cells, coefficients, least, most):
                sums = numpy.array(coefficients, numpy.int64) @ digits[list(cells)]
                if least is not None:
                    valid &= sums >= least
                if most is not None:
                    valid &= sums <= most
            case Diagram():
                valid &= _have_a_path(primitive, digits, geometry.size)
            case _:
                assert_never(primitive)
    return valid


def _flags_of(digits: Iterable[int]) -> int:
    """Return the union of these digits' flags."""
    return sum(1 << digit for digit in digits)


def _have_a_path(diagram: Diagram, digits: NDArray[numpy.uint8], size: int) -> NDArray[numpy.bool_]:
    """Say for each grid, which is a column of `digits`, whether its digits spell a path through a diagram."""
    # Only the top node may have several arcs with one digit, so each of its arcs is followed on its own.
    # `nodes` has a row for each of those arcs, with the node that each grid has reached from it.
    top_arcs = diagram.layers[0]
    masks = numpy.array([arc.digits for arc in top_arcs], numpy.int64)[:, None]
    targets = numpy.array([arc.target for arc in top_arcs], numpy.int64)[:, None]
    flags_of_arcs = masks << 1
    takes_arc = (flags_of_arcs >> digits[diagram.cells[0]]) & 1
    nodes = numpy.where(takes_arc, targets, _DEAD_END)

    for cell, arcs in zip(diagram.cells[1:], diagram.layers[1:], strict=True):
        nodes = _transitions(arcs, size)[nodes, digits[cell]]
    return numpy.asarray((nodes == _BOTTOM).any(axis=0))


def _transitions(arcs: tuple[Arc, ...], size: int) -> NDArray[numpy.int32]:
    """Return one layer as a table: `table[node, digit]` is the node below. Its last row is the dead end's."""
    node_count = max((arc.source for arc in arcs), default=0) + 1
    table = numpy.full((node_count + 1, size + 1), _DEAD_END, numpy.int32)
    for arc in arcs:
        table[arc.source, digits_in(arc.digits)] = arc.target
    return table
