"""Bounds from Lagrangian multipliers, which Sinkhorn scaling finds far sooner than the simplex method.

A *choice* is a digit in a cell, and its *gain* is what it adds to the objective, which is to be maximised.

A grid has each digit once in each house. So give every (house, digit) any multiplier, subtract it from the
gain of each choice of that digit in that house, and add the sum of the multipliers: no grid's gain changes.
Letting each cell take its best choice, whatever the others take, then gives a bound on all grids. A choice's
*reduced cost* is how far it falls below its cell's best, and

    a grid's gain = the bound - the sum of its choices' reduced costs.

Any multipliers give a true bound, and the LP's dual values give the tightest. To come near those, each choice
gets a *share* of its cell, in proportion to exp(-reduced cost / temperature). Sinkhorn scaling then makes the
shares of each cell, and of each (house, digit), sum to 1, by scaling one group after another. Scaling the
shares of a (house, digit) is the same as changing its multiplier. As the temperature falls, the shares near a
solution of the LP, and the multipliers near its dual values.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Gains
from cpmodel.game.primitives import House
from cpmodel.propagation.candidates import Candidates, Costs

# Multipliers are rounded to whole units, so that a bound is exact. A point of the score has at least this
# many units, and so the rounding moves the bound by less than 0.2 points.
UNITS_PER_POINT = 10_000

# The factor from one temperature to the next.
_COOLING = 0.75
# At this temperature the bound is within a point of the LP's, even at 25×25.
_LAST_TEMPERATURE = 0.004
_ROUNDS_PER_TEMPERATURE = 30
# Scaling by this power of what is needed converges sooner. At 1.8 it begins to swing.
_OVERRELAXATION = 1.5
# Once the temperature is below 1, a change of the bound by less than this ends the cooling.
_LEAST_PROGRESS = 0.01
# These limits keep a share from becoming 0, and a factor from overflowing, so that all numbers stay finite.
_LARGEST_EXPONENT = 200
_SUM_LIMITS = (1e-6, 1e6)

Integers = NDArray[numpy.int64]
Floats = NDArray[numpy.float64]


class Multipliers(NamedTuple):
    """Lagrangian multipliers, with the bound and the reduced costs that they give.

    The choices are the candidates, cell by cell. `cells`, `digits`, `reduced_costs` and `shares` have an
    entry for each. `values`, `bound` and `reduced_costs` are gains times `scale`.

    Attributes:
        candidates: The candidates within which the bound holds.
        cells: The cell of each choice.
        digits: The digit of each choice.
        values: The multipliers, house by house, and within a house digit by digit.
        bound: The most that a grid can gain.
        reduced_costs: The reduced cost of each choice.
        shares: The share of each choice. Together they nearly solve the LP.
        scale: The units in a gain of 1.
        point: The units in a point, as `Gains` defines that.
    """

    candidates: Candidates
    cells: Integers
    digits: Integers
    values: Integers
    bound: int
    reduced_costs: Integers
    shares: Floats
    scale: int
    point: int

    @property
    def whole_bound(self) -> int:
        """The bound as a gain, rounded down since gains are whole."""
        return self.bound // self.scale

    def budget(self, gain: int) -> int:
        """Return the most that the reduced costs of a grid can sum to, if it gains this much or more."""
        return self.bound - self.scale * gain

    def kept_candidates(self, is_kept: NDArray[numpy.bool_]) -> Candidates:
        """Return the candidates with only the choices for which `is_kept` is true."""
        digit_bits = 1 << (self.digits[is_kept] - 1)
        masks = numpy.bincount(self.cells[is_kept], weights=digit_bits, minlength=len(self.candidates.masks))
        return Candidates(self.candidates.board, tuple(masks.astype(numpy.int64).tolist()))

    def costs_for(self, gain: int) -> Costs:
        """Return the constraint that a grid is within the candidates, and gains this much or more."""
        budget = self.budget(gain)
        unaffordable = abs(budget) + 1
        return Costs(self.table(self.reduced_costs, unaffordable).tolist(), budget)

    def table(self, of_choices: NDArray[Any], of_others: float) -> NDArray[Any]:
        """Lay out a value for each choice as `table[cell, digit - 1]`, with `of_others` in the gaps."""
        table = numpy.full((len(self.candidates.masks), self.candidates.board.size), of_others)
        table[self.cells, self.digits - 1] = of_choices
        return table


def find_multipliers(candidates: Candidates, gains: Gains, deadline: Deadline) -> Multipliers:
    """Return multipliers that give a tight bound on a grid's gain.

    Every cell must have a candidate. If the deadline passes, the bound is still true, but looser.
    """
    sinkhorn = _Sinkhorn(candidates, gains)
    latest = sinkhorn.rounded(sinkhorn.even_shares())
    best = latest
    point = latest.point
    # The cooling starts at half the heaviest weight, which is the largest gain for each unit of a digit.
    heaviest_weight = gains.largest / gains.point / candidates.board.size
    temperature = point * max(1, heaviest_weight) / 2
    while temperature > point * _LAST_TEMPERATURE and not deadline.passed:
        previous_bound = latest.bound
        shares = sinkhorn.scale(latest.reduced_costs, temperature)
        latest = sinkhorn.rounded(shares)
        if latest.bound <= best.bound:
            best = latest
        has_converged = abs(previous_bound - latest.bound) < point * _LEAST_PROGRESS
        if has_converged and temperature < point:
            break
        temperature *= _COOLING
    return best


class _Layer:
    """Houses that share no cell, such as the rows. Their shares can all be scaled at once.

    Attributes:
        multipliers: One for each house and digit, and then a spare one, which stays 0.
        index_of_choice: For each choice, the index of its multiplier. That is the spare one if its cell is in
            none of these houses.
    """

    def __init__(self, houses: list[House], size: int, cells: Integers, digits: Integers) -> None:
        spare = len(houses) * size
        index_table = numpy.full((size * size, size), spare)
        for number, house in enumerate(houses):
            index_table[list(house.cells)] = number * size + numpy.arange(size)
        self.multipliers = numpy.zeros(spare + 1)
        self.index_of_choice = index_table[cells, digits - 1]

    def scale(self, shares: Floats, temperature: float) -> None:
        """Scale `shares` in place so that each (house, digit) nears the sum 1. The multipliers follow."""
        sums = numpy.bincount(self.index_of_choice, weights=shares, minlength=len(self.multipliers))
        factors = _scaling_factors(sums)
        factors[-1] = 1  # The spare multiplier belongs to no constraint.
        shares *= factors[self.index_of_choice]
        self.multipliers -= temperature * numpy.log(factors)


class _Sinkhorn:
    """The choices of one board, and the multipliers as far as the scaling has brought them."""

    def __init__(self, candidates: Candidates, gains: Gains) -> None:
        size = candidates.board.size
        self._candidates = candidates

        digit_bits = 1 << numpy.arange(size)
        is_candidate = numpy.array(candidates.masks)[:, None] & digit_bits
        self._cells, digit_indices = numpy.nonzero(is_candidate)
        self._digits = digit_indices + 1
        self._first_choice_of_cell = numpy.searchsorted(self._cells, numpy.arange(size * size))
        self._units_per_gain = max(1, UNITS_PER_POINT // gains.point)
        self._units_per_point = self._units_per_gain * gains.point
        self._gains = self._units_per_gain * numpy.array(gains.table, numpy.int64)[self._cells, digit_indices]

        runs = _runs_of_disjoint_houses(candidates.board.ruleset.primitives.houses)
        self._layers = [_Layer(houses, size, self._cells, self._digits) for houses in runs]

    def even_shares(self) -> Floats:
        """Return the shares that divide each cell equally among its choices."""
        return 1 / numpy.bincount(self._cells)[self._cells]

    def scale(self, reduced_costs: Integers, temperature: float) -> Floats:
        """Improve the multipliers at one temperature, and return the shares that go with them."""
        cells = self._cells
        shares: Floats = numpy.exp(-numpy.minimum(reduced_costs / temperature, _LARGEST_EXPONENT))
        shares /= numpy.bincount(cells, weights=shares)[cells]
        for _ in range(_ROUNDS_PER_TEMPERATURE):
            for layer in self._layers:
                layer.scale(shares, temperature)
            shares *= _scaling_factors(numpy.bincount(cells, weights=shares))[cells]
        return shares

    def rounded(self, shares: Floats) -> Multipliers:
        """Return the multipliers as whole numbers, with the exact bound and reduced costs that those give."""
        net_gains = self._gains.copy()
        values_by_layer = []
        for layer in self._layers:
            whole = layer.multipliers.round().astype(numpy.int64)
            net_gains -= whole[layer.index_of_choice]
            values_by_layer.append(whole[:-1])  # This leaves out the spare one.
        values = numpy.concatenate(values_by_layer)
        best_of_cell = numpy.maximum.reduceat(net_gains, self._first_choice_of_cell)
        return Multipliers(
            candidates=self._candidates,
            cells=self._cells,
            digits=self._digits,
            values=values,
            bound=int(values.sum() + best_of_cell.sum()),
            reduced_costs=best_of_cell[self._cells] - net_gains,
            shares=shares,
            scale=self._units_per_gain,
            point=self._units_per_point,
        )


def _runs_of_disjoint_houses(houses: list[House]) -> Iterator[list[House]]:
    """Split the houses, in their order, into runs in which no two share a cell."""
    run: list[House] = []
    covered: set[int] = set()
    for house in houses:
        if not covered.isdisjoint(house.cells):
            yield run
            run = []
            covered = set()
        run.append(house)
        covered.update(house.cells)
    yield run


def _scaling_factors(sums: NDArray[Any]) -> Floats:
    """Return the factor for each group of shares that takes its sum to 1, and somewhat beyond."""
    return numpy.asarray(sums.clip(*_SUM_LIMITS) ** -_OVERRELAXATION)
