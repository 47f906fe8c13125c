"""Make the diagram of a condition on few cells, from its truth for every tuple of their digits."""

from collections.abc import Sequence
from itertools import product

from cpmodel.game.diagrams import Diagram, accept_any, unroll
from cpmodel.game.language.terms import Term, cells_in, evaluate
from cpmodel.game.language.work import Work

MAX_TUPLES = 1_000_000  # A condition with more tuples of digits gets no table.

_VALUES_PER_STEP = 300  # NumPy works out about so many values in the time of a step.
_MOST_VALUES_HELD = 8_000_000  # A table is made in slices, so that its terms' arrays have no more in all.


def steps_for_table(terms: Sequence[Term], size: int) -> int:
    """Return the work of making a table for a tree, which is given in order, on a board of this size."""
    tuple_count: int = size ** terms[-1].cell_mask.bit_count()
    return tuple_count * sum(len(term.operands) for term in terms) // _VALUES_PER_STEP


def diagram_of_table(terms: Sequence[Term], size: int, work: Work) -> Diagram:
    """Return the diagram of a condition, whose tree is given in order, on a board of this size."""

    def step(table: bytes, place: int, digit: int) -> bytes | None:
        """The state is the slice of the truth table whose tuples start with the digits read so far."""
        if digit == 1:  # The work for all the digits of a state is counted at its first.
            work.add(2 * size)
        length = len(table) // size
        rest = table[(digit - 1) * length : digit * length]
        return rest if 1 in rest else None

    cells = cells_in(terms)
    return unroll(cells, size, [_truth_table(terms, cells, size)], step, accept_any)


def _truth_table(terms: Sequence[Term], cells: Sequence[int], size: int) -> bytes:
    """Return a byte for each tuple of the cells' digits, in lexical order.

    The byte is 1 where the condition is true, and 0 where it is false or divides by zero.
    """
    import numpy  # No other rule needs it, and it is slow to load.

    axis_count = len(cells)
    while axis_count > 1 and size**axis_count * len(terms) > _MOST_VALUES_HELD:
        axis_count -= 1
    # Each of the last cells has its digits along an axis of its own, so that broadcasting forms the tuples.
    digits = numpy.arange(1, size + 1, dtype=numpy.int64)
    axes = numpy.meshgrid(*[digits] * axis_count, indexing="ij", sparse=True)
    slices = []
    for first_digits in product(range(1, size + 1), repeat=len(cells) - axis_count):
        value, is_defined = evaluate(terms, dict(zip(cells, [*first_digits, *axes], strict=True)))
        slices.append(numpy.broadcast_to((value != 0) & is_defined, [size] * axis_count).tobytes())
    return b"".join(slices)
