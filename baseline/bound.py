"""An upper bound on the gain of a partly filled board, for the search in `fewest.py`.

The weights of a house are cut into layers, each of which adds one amount to some of its cells:

    weights    3  1  1  0
    layer 1    1  1  1  .     the amount 1, on three cells
    layer 2    2  .  .  .     the amount 2, on the first cell

A layer's cells share a house, so their digits differ, and that limits what the layer can gain. The rows cover
the board once, so the limits of all their layers add up to a bound. The columns give another bound, and the
regions a third.

The objective's extras are bounded apart from its weights, also house by house, and the two bounds are added.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from baseline.bitsets import BIT_OF, highest_digit, lowest_digit
from baseline.constraints import Constraints
from baseline.objective import DigitValues, Objective

# An amount, and the cells of one house whose digits are each multiplied by it.
Layer = tuple[int, list[int]]


def reduced_weights(constraints: Constraints, weights: Sequence[int]) -> list[int]:
    """Return weights that rank all grids as these do, but with as many zeros as a few tries can find.

    A house has the same sum of digits in every grid. So taking one number off all its weights changes every
    grid's score by the same amount. More zeros leave the search fewer cells that matter.
    """
    tries = [_shifted_weights(constraints, weights, position) for position in range(constraints.size)]
    return max([list(weights), *tries], key=lambda option: option.count(0))


def _shifted_weights(constraints: Constraints, weights: Sequence[int], position: int) -> list[int]:
    """Shift each row and column to 0 at this position, and then each other house by its commonest weight."""
    shifted = list(weights)
    lines = constraints.rows + constraints.columns
    for line in lines:
        shift = shifted[line[position]]
        for cell in line:
            shifted[cell] -= shift
    for house in constraints.houses[len(lines) :]:
        shift = mode(shifted[cell] for cell in house)
        for cell in house:
            shifted[cell] -= shift
    return shifted


class Bound:
    """The three bounds on the gain under an objective: by the regions, by the rows and by the columns."""

    def __init__(self, constraints: Constraints, objective: Objective) -> None:
        no_extras = dict.fromkeys(constraints.digits, 0)
        self._extras = [objective.extras.get(cell, no_extras) for cell in range(len(objective.weights))]
        # Each partition has its layers, and those of its houses that have extras.
        self._partitions: list[tuple[list[Layer], list[list[int]]]] = []
        for houses in (constraints.regions, constraints.rows, constraints.columns):
            if houses:  # A board may have no regions.
                layers = [layer for house in houses for layer in _layers_of(house, objective.weights)]
                houses_with_extras = [
                    house for house in houses if not objective.extras.keys().isdisjoint(house)
                ]
                self._partitions.append((layers, houses_with_extras))

    def may_exceed(self, gain: int, candidates: list[int]) -> bool:
        """Return False if one of the bounds shows that no grid within these candidates gains more."""
        for layers, houses_with_extras in self._partitions:
            bound = sum(_greatest_gain(layer, candidates) for layer in layers)
            for house in houses_with_extras:
                bound += _greatest_extras(house, self._extras, candidates)
            if bound <= gain:
                return False
        return True


def _greatest_extras(house: list[int], extras: list[DigitValues], candidates: list[int]) -> int:
    """Return a limit on the sum of a house's extras, given that it holds every digit once.

    Each cell takes its best candidate. But every digit must stand in some cell, which then falls short of its
    best. So the least shortfall of each digit can be taken off.
    """
    total = 0
    least_shortfalls: dict[int, int] = {}
    for cell in house:
        bitset = candidates[cell]
        choices = [(extra, digit) for digit, extra in extras[cell].items() if bitset & BIT_OF[digit]]
        best_extra, _ = max(choices)
        total += best_extra
        for extra, digit in choices:
            shortfall = best_extra - extra
            if digit not in least_shortfalls or shortfall < least_shortfalls[digit]:
                least_shortfalls[digit] = shortfall
    return total - sum(least_shortfalls.values())


def _layers_of(house: list[int], weights: Sequence[int]) -> list[Layer]:
    """Cut a house's weights into layers. Its negative weights give layers with negative amounts."""
    layers = []
    for sign in (1, -1):
        heights = {cell: sign * weights[cell] for cell in house if sign * weights[cell] > 0}
        levels = sorted({0, *heights.values()})
        for bottom, top in pairwise(levels):
            cells = [cell for cell, height in heights.items() if height >= top]
            layers.append((sign * (top - bottom), cells))
    return layers


def _greatest_gain(layer: Layer, candidates: list[int]) -> int:
    """Return a limit on what a layer can gain, given that the digits of its cells all differ.

    Each cell takes its best candidate, but must stay below the cell before it. So three cells whose highest
    candidates are 9, 9 and 5 add up to at most 9 + 8 + 5. Under a negative amount low digits are the best,
    and the same works on their negations.
    """
    amount, cells = layer
    if amount > 0:
        best_values = [highest_digit(candidates[cell]) for cell in cells]
    else:
        best_values = [-lowest_digit(candidates[cell]) for cell in cells]
    best_values.sort(reverse=True)
    total = 0
    ceiling = best_values[0]
    for best_value in best_values:
        value = best_value if best_value < ceiling else ceiling
        total += value
        ceiling = value - 1
    return abs(amount) * total
