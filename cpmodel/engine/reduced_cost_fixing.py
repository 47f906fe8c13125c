"""Reduced-cost fixing, which gives CP-SAT only a small part of a large board's candidates.

Lagrangian multipliers give a dual bound, and a reduced cost of 0 or more for each candidate, such that

    a grid's gain = the bound - the sum of the reduced costs of its digits.

Say that the bound is 100.4 and the incumbent gains 97. A better grid gains 98 or more, so it has 2.4 to
spend, and any candidate that costs more can be fixed to false. That loses no better grid.

A *subproblem* may leave out far more, on the guess that good grids use only very cheap candidates. Its grids
are grids of the board. But its "infeasible" says nothing of the board, unless it kept every candidate that a
grid of some gain could have.

Reduced costs and thresholds are in the multipliers' units, of which a point has many.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.engine import native
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.parameters import SATISFY
from cpmodel.game.board import Board
from cpmodel.game.result import Status
from cpmodel.parallel.ahead import run_ahead
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import find_multipliers

# A selection says of each candidate whether it is kept, in the order of `ReducedCostFixing.reduced_costs`.
Selection = NDArray[numpy.bool_]

SUBPROBLEM_CONFLICTS = 5000  # These take about as long as setting up a 25×25 model.

_FIRST_THRESHOLD_POINTS = 0.05
_THRESHOLD_GROWTH = 1.6
_MIN_CANDIDATE_GROWTH = 1.03  # With fewer new candidates, a subproblem is nearly the last one again.


class Subproblem(NamedTuple):
    """A short run of CP-SAT that looks for one grid among some of the candidates.

    Attributes:
        is_kept: The candidates that it may use.
        on_end: A function that is called with CP-SAT's status, once the incumbent has any grid of the run.
        seed: CP-SAT's random seed.
        max_conflicts: The conflicts after which it gives up.
        min_gain: What the grid must gain at least, or None if any grid will do.
        hint: A grid for the search to start from, or None.
    """

    is_kept: Selection
    on_end: Callable[[Status], object]
    seed: int = 0
    max_conflicts: int = SUBPROBLEM_CONFLICTS
    min_gain: int | None = None
    hint: Board | None = None


class ReducedCostFixing:
    """A board's reduced costs, and the means to select candidates by them and to solve the subproblems.

    Attributes:
        incumbent: What is known of the board. It gets the grids of all subproblems.
        lagrangian_bound: A gain that no grid exceeds.
        reduced_costs: The reduced cost of each candidate.
    """

    def __init__(self, incumbent: Incumbent) -> None:
        self.incumbent = incumbent
        self._multipliers = find_multipliers(
            incumbent.candidates, incumbent.objective.gains, incumbent.deadline
        )
        self.lagrangian_bound = self._multipliers.whole_bound
        self._first_threshold = _FIRST_THRESHOLD_POINTS * self._multipliers.point
        self.reduced_costs = self._multipliers.reduced_costs

    @property
    def improving_gain(self) -> int:
        """The least gain that beats CP-SAT's grid, which must exist."""
        return int(self.incumbent.cp_sat_gain) + 1

    def can_reach(self, gain: int) -> Selection:
        """Select the candidates that a grid with at least this gain can afford."""
        return self.reduced_costs <= self._multipliers.budget(gain)

    def can_improve(self) -> Selection:
        """Select the candidates that a better grid than CP-SAT's can afford."""
        return self.can_reach(self.improving_gain)

    def used_by(self, grid: Board) -> Selection:
        """Select the candidates that make up a grid."""
        digit_of_cell = numpy.frombuffer(grid.cells, numpy.uint8)
        is_used: Selection = digit_of_cell[self._multipliers.cells] == self._multipliers.digits
        return is_used

    def candidates_within_gap(self) -> Candidates:
        """Return what the exact search must consider: the candidates that `can_improve` selects."""
        return self._multipliers.kept_candidates(self.can_improve())

    def widen_until_feasible(self) -> float:
        """Keep the candidates up to a threshold on their reduced cost, and raise it until there is a grid.

        CP-SAT may give up on every subproblem, so there need not be a grid afterwards.

        Returns:
            The threshold of the last subproblem that ended.
        """
        last_threshold = self._first_threshold

        def on_end(threshold: float, _status: Status) -> None:
            nonlocal last_threshold
            last_threshold = threshold

        subproblems = (
            Subproblem(self.reduced_costs <= threshold, partial(on_end, threshold))
            for threshold in self._rising_thresholds()
        )
        self.solve(subproblems, stop_at_first_grid=True)
        return last_threshold

    def solve(self, subproblems: Iterator[Subproblem], *, stop_at_first_grid: bool = False) -> None:
        """Solve subproblems until there are no more, or the board's solve is finished.

        A few run at once where cores are spare. Their results are taken in order, and each subproblem is
        drawn at the same point of that order on any number of cores, so it may depend on earlier results.
        """
        incumbent = self.incumbent
        with run_ahead(self._run_cp_sat, subproblems) as outcomes:
            for subproblem, response in outcomes:
                incumbent.record_run(response)
                subproblem.on_end(response.status)
                if incumbent.is_finished or (stop_at_first_grid and incumbent.cp_sat_grid):
                    return

    def _rising_thresholds(self) -> Iterator[float]:
        """Yield thresholds that each keep clearly more candidates than the last, until one keeps them all."""
        candidate_count = len(self.reduced_costs)
        threshold = self._first_threshold
        last_kept_count = 0
        while last_kept_count < candidate_count:
            kept_count = int((self.reduced_costs <= threshold).sum())
            if kept_count >= _MIN_CANDIDATE_GROWTH * last_kept_count or kept_count == candidate_count:
                last_kept_count = kept_count
                yield threshold
            threshold *= _THRESHOLD_GROWTH

    def _run_cp_sat(self, subproblem: Subproblem) -> native.Response:
        """Solve one subproblem. This runs on a thread of its own, so it changes nothing that is shared."""
        model = self.incumbent.new_model(self._multipliers.kept_candidates(subproblem.is_kept))
        if subproblem.min_gain is not None:
            # A budget on reduced costs admits the same grids as a cutoff on the score, but prunes with no LP.
            model.add_reduced_cost_budget(self._multipliers.costs_for(subproblem.min_gain))
        if subproblem.hint:
            model.add_hint(subproblem.hint.cells)
        parameters = {
            **SATISFY,
            "max_number_of_conflicts": subproblem.max_conflicts,
            "random_seed": subproblem.seed,
        }
        return native.run(model.proto(), parameters, self.incumbent.deadline)
