"""`Supports`: what one primitive, taken alone, leaves of its cells' candidates.

A candidate has *support* if the primitive can be met with it, and with candidates of the other cells. To find
out, the primitive is put as a decision diagram, and the arcs of digits that are no candidates are cut. What
is still on a path from the top to the bottom has support.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Arc, Diagram, accept_any, unroll
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive, Primitives

# The top and the bottom of a diagram are each the only node of their layer.
_TOP = 0
_BOTTOM = 0


class Support(NamedTuple):
    """What the ways to meet a primitive have in common.

    Attributes:
        digits: For each cell, the set of the digits that it has in some way.
        required: The set of the digits that every way has in some cell.
    """

    digits: dict[int, int]
    required: int


@dataclass(slots=True)
class _LastAnswer:
    """A primitive's support under some masks of its cells, and its diagram cut down to those masks."""

    primitive: Primitive  # Holding it here keeps its `id` from being used again.
    cell_masks: list[int]
    diagram: Diagram | None
    support: Support


def cells_of(primitive: Primitive) -> tuple[int, ...]:
    """Return the cells of a primitive of any kind."""
    return (primitive.cell,) if isinstance(primitive, AllowedDigits) else primitive.cells


class Supports:
    """Finds the support in the primitives of one rule set, again and again as the candidates shrink.

    It heeds the peers among a primitive's cells as far as that is cheap.
    """

    def __init__(self, primitives: Primitives) -> None:
        self._primitives = primitives
        # The key is a primitive's `id`, since the hash of a diagram would go through all its arcs.
        self._last_answers: dict[int, _LastAnswer] = {}

    def of(self, primitive: Primitive, masks: Sequence[int]) -> Support:
        """Return the support in a primitive, where `masks` has the candidates of every cell of the board.

        It is empty, and so says nothing, if the primitive only makes its cells peers, or is too large.
        """
        cell_masks = [masks[cell] for cell in cells_of(primitive)]
        last = self._last_answers.get(id(primitive))
        if last and last.cell_masks == cell_masks:
            return last.support

        # While candidates only shrink, the last diagram still has every path that matters.
        if last and last.diagram and _are_subsets(cell_masks, last.cell_masks):
            diagram: Diagram | None = last.diagram
        else:
            diagram = self._new_diagram(primitive, masks)

        if diagram is None:
            support = Support(digits={}, required=0)
        else:
            diagram = diagram.restricted_to(masks)
            support = _support_along_paths(diagram)
        self._last_answers[id(primitive)] = _LastAnswer(primitive, cell_masks, diagram, support)
        return support

    def diagram_of(self, primitive: Primitive, masks: Sequence[int]) -> Diagram | None:
        """Return a diagram of the ways to meet a primitive within `masks`, or None if `of` says nothing."""
        self.of(primitive, masks)
        return self._last_answers[id(primitive)].diagram

    def _new_diagram(self, primitive: Primitive, masks: Sequence[int]) -> Diagram | None:
        try:
            return _as_diagram(primitive, masks, self._primitives)
        except ValueError:  # The diagram would be too large. It may fit once there are fewer candidates.
            return None


def _are_subsets(masks: list[int], earlier_masks: list[int]) -> bool:
    """Say whether no cell has a candidate that it didn't have earlier."""
    return not any(mask & ~earlier for mask, earlier in zip(masks, earlier_masks, strict=True))


def _as_diagram(primitive: Primitive, masks: Sequence[int], primitives: Primitives) -> Diagram | None:
    """Return a diagram of the ways to meet a primitive, or None if it only makes its cells peers."""
    match primitive:
        case AllDifferent(cells, digit_sets) if digit_sets:
            return _diagram_of_digit_sets(cells, digit_sets, primitives.geometry.size)
        case House() | AllDifferent():
            return None
        case Linear():
            return _diagram_of_sum(primitive, masks, primitives)
        case Diagram((first, second)) if second in primitives.peers[first]:
            return _without_equal_digits(primitive)
        case Diagram():
            return primitive
        case AllowedDigits(cell, digits):
            only_layer = (Arc(_TOP, mask_of(digits), _BOTTOM),)
            return Diagram((cell,), (only_layer,))
        case _:
            assert_never(primitive)


def _diagram_of_digit_sets(cells: Sequence[int], digit_sets: Sequence[int], size: int) -> Diagram:
    """Return the diagram in which the cells hold one of these sets. A state is the digits used so far."""

    def step(used: int, place: int, digit: int) -> int | None:
        digit_bit = 1 << (digit - 1)
        if used & digit_bit:
            return None
        used_after = used | digit_bit
        fits_a_set = any((used_after & digit_set) == used_after for digit_set in digit_sets)
        return used_after if fits_a_set else None

    return unroll(cells, size, [0], step, lambda _: True)


def _without_equal_digits(pair: Diagram) -> Diagram:
    """Return a diagram on two cells without the paths that give both the same digit.

    Each node between the two layers is numbered by the first cell's digit. Arcs are not merged, so
    `allowed_pairs` must not be called on the result.
    """
    first_layer = []
    second_layer = []
    for first, second in sorted(pair.allowed_pairs()):
        if first != second:
            first_layer.append(Arc(_TOP, 1 << (first - 1), first))
            second_layer.append(Arc(first, 1 << (second - 1), _BOTTOM))
    return Diagram(pair.cells, (tuple(first_layer), tuple(second_layer)))


def _diagram_of_sum(linear: Linear, masks: Sequence[int], primitives: Primitives) -> Diagram:
    """Return the diagram of a sum, within the candidates.

    The cells are taken in cliques of peers, in which no digit may repeat. A state is the total so far, and
    the set of the digits that the current clique has used.
    """
    size = primitives.geometry.size
    cliques = primitives.cliques(linear.cells, longest=size)
    cells = [cell for clique in cliques for cell in clique]
    ends_clique = [cell == clique[-1] for clique in cliques for cell in clique]
    coefficient_of = dict(zip(linear.cells, linear.coefficients, strict=True))
    coefficients = [coefficient_of[cell] for cell in cells]

    # The values that each cell's term can have bound what the cells after each place can still add.
    term_values = [[coefficient_of[cell] * digit for digit in digits_in(masks[cell])] for cell in cells]
    least_to_come = _sums_after([min(values, default=0) for values in term_values])
    most_to_come = _sums_after([max(values, default=0) for values in term_values])

    def step(state: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
        total, used = state
        digit_bit = 1 << (digit - 1)
        if used & digit_bit or not masks[cells[place]] & digit_bit:
            return None
        total += coefficients[place] * digit
        if linear.most is not None and total + least_to_come[place] > linear.most:
            return None
        if linear.least is not None and total + most_to_come[place] < linear.least:
            return None
        used_after = 0 if ends_clique[place] else used | digit_bit
        return total, used_after

    # After the last cell nothing is to come, so `step` has tested the limits exactly.
    return unroll(cells, size, [(0, 0)], step, accept_any)


def _sums_after(numbers: list[int]) -> list[int]:
    """Return, for each place in a list, the sum of the numbers after it: [1, 2, 4] gives [6, 4, 0]."""
    total = sum(numbers)
    return [total - so_far for so_far in accumulate(numbers)]


def _support_along_paths(diagram: Diagram) -> Support:
    """Return the support in a diagram, every arc of which is on a path from its top to its bottom."""
    digits_of = dict.fromkeys(diagram.cells, 0)
    # For each node of the current layer, the set of the digits that are on every path to it.
    required_at = {_TOP: 0}
    for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
        required_below: dict[int, int] = {}
        for source, digits, target in arcs:
            digits_of[cell] |= digits
            required = required_at[source]
            if digits.bit_count() == 1:  # An arc that offers several digits requires none of them.
                required |= digits
            required_below[target] = required_below.get(target, required) & required
        required_at = required_below
    return Support(digits_of, required_at.get(_BOTTOM, 0))
