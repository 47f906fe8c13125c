"""An upper bound on the gain of a partly filled board, for the search in `fewest.py`.

The weights of a house are cut into layers, each of which adds one amount to some of its cells:

    weights    3  1  1  0
    layer 1    1  1  1  .     the amount 1, on three cells
    layer 2    2  .  .  .     the amount 2, on the first cell

A layer's cells share a house, so their digits differ, and that limits what the layer can gain. The rows cover
the board once, so the limits of all their layers add up to a bound. The columns give another bound, and the
regions a third.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from baseline.bitsets import highest_digit, lowest_digit
from baseline.constraints import Constraints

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
    """The three bounds on the gain under some weights: by the regions, by the rows and by the columns."""

    def __init__(self, constraints: Constraints, weights: Sequence[int]) -> None:
        self._layers_by_partition: list[list[Layer]] = []
        for houses in (constraints.regions, constraints.rows, constraints.columns):
            if houses:  # A board may have no regions.
                layers = [layer for house in houses for layer in _layers_of(house, weights)]
                self._layers_by_partition.append(layers)

    def may_exceed(self, gain: int, candidates: list[int]) -> bool:
        """Return False if one of the bounds shows that no grid within these candidates gains more."""
        return all(
            sum(_greatest_gain(layer, candidates) for layer in layers) > gain
            for layers in self._layers_by_partition
        )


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
