"""How much a partly filled board can still gain."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from baseline.rules import Rules

# An amount, and cells of one house whose digits are each multiplied by it.
Layer = tuple[int, list[int]]


def levelled(rules: Rules, weights: Sequence[int]) -> list[int]:
    """Weights that rank grids alike, with many zeros: every house has the same sum in every grid."""
    size = rules.size
    options = [list(weights)]
    for reference in range(size):
        rest = list(weights)
        for index, house in enumerate(rules.houses):
            shift = rest[house[reference]] if index < 2 * size else mode(rest[cell] for cell in house)
            for cell in house:
                rest[cell] -= shift
        options.append(rest)
    return min(options, key=lambda option: sum(map(bool, option)))


def _layers(house: list[int], weights: Sequence[int]) -> list[Layer]:
    """Weights 2, 1, 1 are one layer over three cells and one over the first. Negative ones likewise."""
    layers = []
    for sign in (1, -1):
        heights = sorted({0, *(sign * weights[cell] for cell in house if sign * weights[cell] > 0)})
        for low, high in pairwise(heights):
            layers.append((sign * (high - low), [cell for cell in house if sign * weights[cell] >= high]))
    return layers


class Bound:
    """The digits of a layer all differ. Rows, columns and boxes each give a bound, and any one may prune."""

    def __init__(self, rules: Rules, weights: Sequence[int]) -> None:
        size = rules.size
        kinds = filter(None, [rules.regions, rules.houses[:size], rules.houses[size : 2 * size]])
        self._kinds = [[layer for house in kind for layer in _layers(house, weights)] for kind in kinds]

    def can_beat(self, gain: int, candidates: list[int]) -> bool:
        return all(sum(_most(layer, candidates) for layer in layers) > gain for layers in self._kinds)


def _most(layer: Layer, candidates: list[int]) -> int:
    """Each cell takes its best candidate, stepping past the digits that better-placed cells took."""
    amount, cells = layer
    if amount > 0:
        bests = [candidates[cell].bit_length() for cell in cells]
    else:
        bests = [-(candidates[cell] & -candidates[cell]).bit_length() for cell in cells]
    total, ceiling = 0, max(bests)
    for best in sorted(bests, reverse=True):
        ceiling = min(ceiling, best)
        total += ceiling
        ceiling -= 1
    return abs(amount) * total
