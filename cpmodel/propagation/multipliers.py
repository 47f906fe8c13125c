"""Bounds from multipliers, which Sinkhorn scaling finds far sooner than the simplex method.

A grid has each digit once in each house. So give every (house, digit) any multiplier, take them off the gain
of each choice that meets them, and add their sum: no grid's total changes. Letting each cell take its best
choice then bounds all grids. A choice's *cost* is how far it falls below its cell's best, and

    a grid's gain = the bound - the sum of its choices' costs.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates, Costs

SCALE = 10_000  # multipliers are whole in units of 1/SCALE, which moves a bound by less than 0.2

_COOLING = 0.75  # the factor from one temperature to the next
_LAST_TEMPERATURE = 0.004  # the bound is then within a point of the LP's, even at 25×25
_ROUNDS = 30  # at each temperature
_OVERSHOOT = 1.5  # scaling by more than is needed converges sooner; at 1.8 it begins to swing
_SETTLED = 0.01  # a smaller change of the bound ends the cooling

Integers = NDArray[numpy.int64]


class Multipliers(NamedTuple):
    """All whole numbers are times SCALE. A choice is a candidate: `cells[i]` holds `digits[i]`.

    `values` go house by house, and within a house digit by digit. `shares` nearly solve the LP.
    """

    candidates: Candidates
    cells: Integers
    digits: Integers
    values: Integers
    bound: int
    costs: Integers
    shares: NDArray[numpy.float64]

    def budget(self, gain: int) -> int:
        """What the choices of a grid that gains this much or more can cost in all."""
        return self.bound - SCALE * gain

    def restricted(self, is_kept: NDArray[numpy.bool_]) -> Candidates:
        masks = numpy.bincount(self.cells, is_kept << self.digits - 1, len(self.candidates.masks))
        return self.candidates._replace(masks=tuple(masks.astype(numpy.int64).tolist()))

    def costs_for(self, gain: int) -> Costs:
        """They admit just the grids, within the candidates, that gain this much or more."""
        budget = self.budget(gain)
        return Costs(self.table(self.costs, abs(budget) + 1).tolist(), budget)

    def table(self, of_choices: NDArray[Any], of_others: float) -> NDArray[Any]:
        """[cell, digit - 1]"""
        table = numpy.full((len(self.candidates.masks), self.candidates.board.size), of_others)
        table[self.cells, self.digits - 1] = of_choices
        return table


def _layers(candidates: Candidates) -> Iterator[tuple[range, Integers]]:
    """Runs of houses that share no cell, and so can be scaled at once; with each cell's house, or -1."""
    houses = candidates.board.ruleset.primitives.houses
    first, house_of = 0, numpy.full(len(candidates.masks), -1)
    for index, house in enumerate(houses):
        if house_of[list(house.cells)].max() >= 0:
            yield range(first, index), house_of
            first, house_of = index, numpy.full_like(house_of, -1)
        house_of[list(house.cells)] = index - first
    yield range(first, len(houses)), house_of


def find_multipliers(candidates: Candidates, gains: Sequence[int], deadline: Deadline) -> Multipliers:
    """For the sum of gain × digit. Every cell must have a candidate. Out of time, the bound is only looser.

    Each choice gets the share exp(its gain less its multipliers / temperature). Scaling the shares of a
    constraint to the sum 1 is a change of its multiplier. As the temperature falls, they near the LP's duals.
    """
    size = candidates.board.size
    cells, bits = numpy.nonzero(numpy.array(candidates.masks)[:, None] >> numpy.arange(size) & 1)
    starts = numpy.searchsorted(cells, numpy.arange(size * size))
    own_gains = SCALE * numpy.array(gains)[cells] * (bits + 1)
    # For each layer, its multipliers and each choice's place among them. A last one, which stays 0, serves
    # the choices outside the layer's houses.
    layers = []
    for run, house_of in _layers(candidates):
        last = len(run) * size
        places = numpy.where(house_of[cells] < 0, last, house_of[cells] * size + bits)
        layers.append((numpy.zeros(last + 1), places))

    def rounded(shares: NDArray[numpy.float64]) -> Multipliers:
        whole = [(values.round().astype(numpy.int64), places) for values, places in layers]
        left = own_gains - sum(values[places] for values, places in whole)
        best_of_cell = numpy.maximum.reduceat(left, starts)
        flat = numpy.concatenate([values[:-1] for values, _ in whole])
        bound = int(flat.sum() + best_of_cell.sum())
        return Multipliers(candidates, cells, bits + 1, flat, bound, best_of_cell[cells] - left, shares)

    best = latest = rounded(1 / numpy.bincount(cells)[cells])
    temperature = SCALE * max(1, *map(abs, gains)) / 2
    while temperature > SCALE * _LAST_TEMPERATURE and not deadline.passed:
        shares: NDArray[numpy.float64] = numpy.exp(-numpy.minimum(latest.costs / temperature, 200))
        shares /= numpy.bincount(cells, shares)[cells]
        for _ in range(_ROUNDS):
            for values, places in layers:
                factors = _factors(numpy.bincount(places, shares, len(values)))
                factors[-1] = 1
                shares *= factors[places]
                values -= temperature * numpy.log(factors)
            shares *= _factors(numpy.bincount(cells, shares))[cells]
        before, latest = latest, rounded(shares)
        if latest.bound <= best.bound:
            best = latest
        if abs(before.bound - latest.bound) < SCALE * _SETTLED and temperature < SCALE:
            break
        temperature *= _COOLING
    return best


def _factors(sums: NDArray[Any]) -> NDArray[numpy.float64]:
    return numpy.asarray(sums.clip(1e-6, 1e6) ** -_OVERSHOOT)
