"""Close the gap on a large board by restarts, large neighbourhood search (LNS) and bound probing.

Each of the three methods makes subproblems for CP-SAT, as `reduced_cost_fixing.py` describes, and adapts
their size to how its earlier ones ended. An infeasible subproblem was too small, and one on which CP-SAT gave
up (UNKNOWN) was too large. The first two methods look for better grids, and the third lowers the dual bound.
"""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

import numpy
from numpy.random import Generator

from cpmodel.engine.reduced_cost_fixing import SUBPROBLEM_CONFLICTS, ReducedCostFixing, Subproblem
from cpmodel.game.result import Status

_CANDIDATES_WORTH_ONE_SUBPROBLEM = 500  # See `_patience`.
_RESTART_NOISE = 0.25  # Each candidate's threshold differs from the common one by up to this share.


def improve(fixing: ReducedCostFixing, threshold: float) -> None:
    """Let the three methods take turns, until they have long brought no better grid.

    CP-SAT must have a grid already. `threshold` is the reduced cost up to which candidates were kept for it.
    """
    fixing.solve(_subproblems(fixing, threshold))


def _subproblems(fixing: ReducedCostFixing, threshold: float) -> Iterator[Subproblem]:
    """Yield the methods' subproblems in turn, each with a seed of its own, for as long as patience lasts."""
    random = numpy.random.default_rng(0)  # The seed is fixed, so that a solve can be repeated.
    restarts = _Restarts(fixing, threshold, random)
    lns = _LargeNeighbourhoodSearch(fixing, threshold, random)
    probing = _BoundProbing(fixing)
    schedule = cycle([lns.subproblem, restarts.subproblem, probing.subproblem, restarts.subproblem])

    incumbent = fixing.incumbent
    last_gain = incumbent.cp_sat_gain
    last_improving_turn = 0
    for turn, make_subproblem in enumerate(schedule, 1):
        if incumbent.cp_sat_gain > last_gain:
            last_gain = incumbent.cp_sat_gain
            last_improving_turn = turn
        if turn - last_improving_turn > _patience(fixing):
            return
        yield make_subproblem()._replace(seed=turn)


def _patience(fixing: ReducedCostFixing) -> float:
    """Return how many subproblems in a row may bring no better grid.

    The exact search that follows slows down steeply with the candidates that the gap leaves it. So the more
    of those there are, the more a better grid is worth.
    """
    candidate_count = int(fixing.can_improve().sum())
    return (candidate_count / _CANDIDATES_WORTH_ONE_SUBPROBLEM) ** 3


class _Restarts:
    """Searches from scratch, among the candidates below about the lowest threshold that still gives grids.

    The good grids of a tight board lie far apart, so the incumbent's neighbourhood is not enough.
    """

    def __init__(self, fixing: ReducedCostFixing, threshold: float, random: Generator) -> None:
        self._fixing = fixing
        self._threshold = threshold
        self._random = random

    def subproblem(self) -> Subproblem:
        reduced_costs = self._fixing.reduced_costs
        noise = self._random.uniform(1 - _RESTART_NOISE, 1 + _RESTART_NOISE, len(reduced_costs))
        is_cheap = reduced_costs <= self._threshold * noise
        is_kept = self._fixing.can_improve() & is_cheap
        return Subproblem(is_kept, self._adapt, max_conflicts=2 * SUBPROBLEM_CONFLICTS)

    def _adapt(self, status: Status) -> None:
        if status is Status.INFEASIBLE:
            self._threshold *= 1.15
        elif status is Status.UNKNOWN:
            self._threshold *= 0.97
        else:  # There was a grid, and a lower threshold would force a better one.
            self._threshold *= 0.85


class _LargeNeighbourhoodSearch:
    """Searches for a better grid among the digits of CP-SAT's grid and a random sample of other candidates.

    A candidate is in the sample with the probability exp(-its reduced cost / radius).
    """

    def __init__(self, fixing: ReducedCostFixing, radius: float, random: Generator) -> None:
        self._fixing = fixing
        self._radius = radius
        self._random = random

    def subproblem(self) -> Subproblem:
        fixing = self._fixing
        grid = fixing.incumbent.cp_sat_grid
        assert grid, "only a grid can be improved"
        thresholds = self._radius * self._random.exponential(1, len(fixing.reduced_costs))
        is_sampled = fixing.reduced_costs <= thresholds
        is_kept = fixing.can_improve() & (fixing.used_by(grid) | is_sampled)
        return Subproblem(is_kept, self._adapt, min_gain=fixing.improving_gain, hint=grid)

    def _adapt(self, status: Status) -> None:
        if status is Status.INFEASIBLE:
            self._radius *= 1.3
        elif status is Status.UNKNOWN:
            self._radius *= 0.8


class _BoundProbing:
    """Searches for a grid within a few points of the dual bound, in the hope of proving that there is none.

    A probe keeps every candidate that such a grid could have, so its "infeasible" lowers the bound. The step
    is the gain that the next probe would take off.
    """

    def __init__(self, fixing: ReducedCostFixing) -> None:
        self._fixing = fixing
        self._step = fixing.incumbent.objective.gains.point

    def subproblem(self) -> Subproblem:
        fixing = self._fixing
        hoped_for_bound = int(fixing.incumbent.dual_bound) - self._step
        min_gain = max(hoped_for_bound + 1, fixing.improving_gain)
        return Subproblem(fixing.can_reach(min_gain), partial(self._conclude, min_gain), min_gain=min_gain)

    def _conclude(self, min_gain: int, status: Status) -> None:
        if status is Status.INFEASIBLE:
            self._fixing.incumbent.tighten_bound(min_gain - 1)
            self._step *= 2
        elif status is Status.UNKNOWN:
            self._step = max(1, self._step // 2)
