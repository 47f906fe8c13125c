"""Filtering algorithms for a primitive that has too many ways to list in a table.

A digit has *support* if the primitive can be met with it. Both filters find those digits by dynamic
programming: a forward pass finds the states that can be reached, and a backward pass keeps those that lead to
a valid end. Probing runs a filter thousands of times on much the same candidates, so the work for each layer
or clique is cached.
"""

from collections.abc import Sequence
from functools import lru_cache

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import Linear, Primitives
from cpmodel.techniques.bit_sets import members_descending, set_of
from cpmodel.techniques.position import DIGIT_BIT

_CACHED_RESULTS = 20_000
_WIDEST_SUM = 100_000  # A sum's totals are a bit set, which may have this many bits.
_LARGEST_SIZE_FOR_WHOLE_HOUSES = 9  # On a larger board, a long clique has too many sets of digits.
_LONGEST_CLIQUE_ON_LARGE_BOARDS = 3
_BITS_PER_CELL = len(DIGIT_BIT)

Supported = dict[int, int]  # For each cell, the set of its digits that have support.


class DiagramFilter:
    """Finds the support in a diagram, with one pass down its layers and one back up."""

    def __init__(self, diagram: Diagram) -> None:
        self._cells = diagram.cells
        self._layers = diagram.layers
        self._down = lru_cache(_CACHED_RESULTS)(self._nodes_below)
        self._up = lru_cache(_CACHED_RESULTS)(self._nodes_and_digits_above)

    def supported_digits(self, masks: Sequence[int]) -> Supported | None:
        """Return the digits that have support, or None if the diagram has no path within `masks`."""
        reached = [1]  # For each layer, the set of the nodes that can be reached. The top is node 0.
        for layer, cell in enumerate(self._cells):
            reached.append(self._down(layer, masks[cell], reached[-1]))
        viable = reached.pop()
        if not viable:
            return None
        left = {}
        for layer, cell in reversed(list(enumerate(self._cells))):
            viable, left[cell] = self._up(layer, masks[cell], reached[layer], viable)
        return left

    def _nodes_below(self, layer: int, mask: int, nodes: int) -> int:
        """Return the set of the nodes that a digit of `mask` leads to, from some `nodes` of a layer."""
        arcs = self._layers[layer]
        return set_of(target for source, digits, target in arcs if digits & mask and (nodes >> source) & 1)

    def _nodes_and_digits_above(self, layer: int, mask: int, reached: int, viable: int) -> tuple[int, int]:
        """Return the sources and the digits of a layer's arcs that lie on a path from top to bottom."""
        nodes = supported = 0
        for source, digits, target in self._layers[layer]:
            if digits & mask and (reached >> source) & 1 and (viable >> target) & 1:
                nodes |= 1 << source
                supported |= digits & mask
        return nodes, supported


class SumFilter:
    """Finds the support in a sum, from the totals that each clique of peers in it can have."""

    def __init__(self, linear: Linear, primitives: Primitives) -> None:
        size = primitives.geometry.size
        longest = size if size <= _LARGEST_SIZE_FOR_WHOLE_HOUSES else _LONGEST_CLIQUE_ON_LARGE_BOARDS
        cells_with: dict[int, list[int]] = {}
        for cell, coefficient in zip(linear.cells, linear.coefficients, strict=True):
            cells_with.setdefault(coefficient, []).append(cell)
        self._cliques = [
            (clique, coefficient)
            for coefficient, cells in cells_with.items()
            for clique in primitives.cliques(cells, longest)
        ]
        # In a set of totals, this bit stands for 0. So a negative total has a bit too.
        self._zero = size * sum(map(abs, linear.coefficients))
        least = -self._zero if linear.least is None else max(linear.least, -self._zero)
        most = self._zero if linear.most is None else min(linear.most, self._zero)
        self._allowed_totals = set_of(range(self._zero + least, self._zero + most + 1))

    @staticmethod
    def suits(linear: Linear, size: int) -> bool:
        """Say whether a sum's coefficients are small enough for this method, on a board of this size."""
        return 2 * size * sum(map(abs, linear.coefficients)) <= _WIDEST_SUM

    def supported_digits(self, masks: Sequence[int]) -> Supported | None:
        """Return the digits that have support, or None if the sum can't be met within `masks`."""
        masks_of_cliques = [tuple(masks[cell] for cell in clique) for clique, _ in self._cliques]
        reached = [1 << self._zero]  # Before each clique, the set of the totals so far.
        for (_, coefficient), clique_masks in zip(self._cliques, masks_of_cliques, strict=True):
            totals = 0
            for digit_sum in _supports_by_sum(clique_masks):
                totals |= _shifted(reached[-1], coefficient * digit_sum)
            reached.append(totals)
        viable = reached.pop() & self._allowed_totals
        if not viable:
            return None

        left: Supported = {}
        for clique, coefficient in reversed(self._cliques):
            before = reached.pop()
            viable_before = supported = 0
            for digit_sum, support in _supports_by_sum(masks_of_cliques.pop()).items():
                if totals := before & _shifted(viable, -coefficient * digit_sum):
                    viable_before |= totals
                    supported |= support
            viable = viable_before
            for place, cell in enumerate(clique):
                left[cell] = (supported >> (place * _BITS_PER_CELL)) & masks[cell]
        return left


def _shifted(totals: int, amount: int) -> int:
    """Return a set of totals with an amount added to each."""
    return totals << amount if amount >= 0 else totals >> -amount


@lru_cache(_CACHED_RESULTS)
def _supports_by_sum(masks: tuple[int, ...]) -> dict[int, int]:
    """Return, for each sum that peers with these candidates can have, the digits that each then can have.

    Those sets of digits are laid end to end in one integer, with `_BITS_PER_CELL` bits for each cell.
    """
    support_of_set = {0: 0}  # The key is the set of the digits that the cells so far have used.
    for place, mask in enumerate(masks):
        longer: dict[int, int] = {}
        for used, support in support_of_set.items():
            for index in members_descending(mask & ~used):
                used_after = used | (1 << index)
                this_choice = 1 << (place * _BITS_PER_CELL + index)
                longer[used_after] = longer.get(used_after, 0) | support | this_choice
        support_of_set = longer
    supports: dict[int, int] = {}
    for used, support in support_of_set.items():
        digit_sum = sum(digits_in(used))
        supports[digit_sum] = supports.get(digit_sum, 0) | support
    return supports
