"""Solve the pattern model by reduced-cost fixing: the LP says which few patterns a good grid can use.

The LP's duals give a bound and a reduced cost for each variable, and a grid gains the bound less the reduced
costs of its variables. So a grid within k points of the bound uses no variable that costs more than k. CP-SAT
gets only those, and is first asked for a grid that reaches the bound, and then for ever less. The first grid
that it proves best among them is the best of all. This is many times as fast as giving it the whole model.
"""

import math
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from cpmodel.engine import native
from cpmodel.engine.builder import Builder, Variable
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.parameters import PATTERNS, with_conflict_limit
from cpmodel.engine.pattern_model import PatternModel, pattern_model_of
from cpmodel.engine.relaxation import run_glop
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Status
from cpmodel.propagation.candidates import Candidates

_SCALE = 10**6  # Duals are rounded to whole units of 1/_SCALE, so that all that follows from them is exact.
_DEPTH_GROWTH = 1.5  # A run that looks deeper below the bound is far slower, so the depth grows slowly.


class PatternLp(NamedTuple):
    """The optimum of the pattern model's LP, and the dual value of each equation."""

    value: float
    duals: list[float]


def solve_pattern_lp(model: PatternModel, deadline: Deadline) -> PatternLp | None:
    """Solve the LP. Return None if it is infeasible, or if GLOP has no optimum in time."""
    lp = pywraplp.Solver.CreateSolver("GLOP")
    shares = [lp.NumVar(0, math.inf, "") for _ in model.gains]
    rows = []
    for terms, total in model.equations:
        row = lp.Constraint(total, total)
        for variable, coefficient in terms.items():
            row.SetCoefficient(shares[variable], coefficient)
        rows.append(row)
    objective = lp.Objective()
    objective.SetMaximization()
    for share, gain in zip(shares, model.gains, strict=True):
        if gain:
            objective.SetCoefficient(share, gain / model.point)
    if not run_glop(lp, deadline):
        return None
    duals = [model.point * row.dual_value() for row in rows]
    return PatternLp(model.constant + model.point * objective.Value(), duals)


class PatternSearch:
    """A pattern model with its reduced costs, in which to look for grids of a high gain.

    Attributes:
        bound: A gain that no grid exceeds.
    """

    def __init__(self, model: PatternModel, deadline: Deadline) -> None:
        self._model = model
        self._deadline = deadline
        lp = solve_pattern_lp(model, deadline)
        self._has_lp = lp is not None
        # Any duals give a true bound, so with no LP they are 0, and hardly a variable is fixed.
        duals = [round(_SCALE * dual) for dual in lp.duals] if lp else [0] * len(model.equations)

        self._scaled_bound = _SCALE * model.constant
        self._reduced_costs = [-_SCALE * gain for gain in model.gains]
        for (terms, total), dual in zip(model.equations, duals, strict=True):
            self._scaled_bound += dual * total
            for variable, coefficient in terms.items():
                self._reduced_costs[variable] += dual * coefficient
        # Rounding can leave a cost just below 0. A grid has two true variables for each digit, so the bound
        # makes up for that many of the lowest.
        self._scaled_bound -= 2 * model.board.size * min([0, *self._reduced_costs])
        self.bound = self._scaled_bound // _SCALE

    def optimize(
        self, incumbent: Incumbent, max_gain: int | None = None, turns: Iterator[float] | None = None
    ) -> None:
        """Find and prove the best grid, unless time runs out.

        Args:
            incumbent: It gets the grids and the bounds.
            max_gain: If given, grids that gain more than this are left out.
            turns: If given, each run of CP-SAT is limited to the deterministic seconds last taken from it.
                After a run that doesn't finish, the next are taken and the run is repeated. Taking them may
                improve the incumbent, as `turns_with_search` runs the depth-first search at that moment.
        """
        incumbent.tighten_bound(self.bound if max_gain is None else min(self.bound, max_gain))
        lowest_gain = self._model.constant - sum(map(abs, self._model.gains))  # No grid gains less.
        depth = 0 if self._has_lp else math.inf  # This is how far below the dual bound the next run looks.
        seconds = next(turns) if turns else math.inf
        while not incumbent.is_finished:
            # A gain equal to the best is still wanted, since CP-SAT must match a grid of the search.
            least_useful_gain = lowest_gain if incumbent.best_grid is None else incumbent.best_gain
            min_gain = math.ceil(max(incumbent.dual_bound - depth, least_useful_gain))
            has_run_finished = self._improve(incumbent, min_gain, seconds)
            if has_run_finished:
                depth = _DEPTH_GROWTH * depth + self._model.point / 2
            elif turns:
                seconds = next(turns)
            if incumbent.best_grid is None and incumbent.dual_bound < lowest_gain:
                incumbent.rule_out_better_grids()

    def list_grids(self, min_gain: int, max_gain: int, keep: Callable[[Board], bool]) -> bool:
        """Pass each grid with a gain in this range to `keep`, for as long as that returns True.

        Returns:
            Whether the listing came to its end, or to where `keep` stopped it, before time ran out.
        """
        builder, kept = self._restricted_model(min_gain)
        constant = self._model.constant
        builder.add_linear(self._gain_terms(kept), min_gain - constant, max_gain - constant)
        lister = _GridLister(lambda values: self._checked_grids(values, kept), keep)
        parameters = {**PATTERNS, "enumerate_all_solutions": True}
        response = native.run(builder.proto(), parameters, self._deadline, lister)
        if lister.error:
            raise lister.error
        return lister.is_stopped or response.status.proved

    def _improve(self, incumbent: Incumbent, min_gain: int, seconds: float) -> bool:
        """Look for the best grid from `min_gain` up to the dual bound. Say whether the run finished."""
        builder, kept = self._restricted_model(min_gain)
        terms = self._gain_terms(kept)
        constant = self._model.constant
        if incumbent.dual_bound < self.bound:  # The gains above it are refuted already, or are unwanted.
            builder.add_linear(terms, most=int(incumbent.dual_bound) - constant)
        builder.optimize(terms, constant, minimize=False, cutoff=min_gain)
        parameters = {**PATTERNS, "max_deterministic_time": seconds}
        response = native.run(builder.proto(), parameters, self._deadline)
        incumbent.stats.update(response.stats)
        if response.status is Status.INFEASIBLE:
            incumbent.tighten_bound(min_gain - 1)
        elif response.values:
            incumbent.offer_cp_sat_grid(next(self._checked_grids(response.values, kept)))
            incumbent.tighten_bound(round(response.bound))
        return response.status.proved

    def _restricted_model(self, min_gain: int) -> tuple[Builder, list[Variable]]:
        """Return a CP-SAT model of the variables that a grid of this gain can afford, and those variables."""
        budget = self._scaled_bound - _SCALE * min_gain
        kept = [variable for variable, cost in enumerate(self._reduced_costs) if cost <= budget]
        return _cp_sat_model(self._model, kept), kept

    def _gain_terms(self, kept: list[Variable]) -> list[tuple[Variable, int]]:
        """Return the objective's terms in a restricted model, which numbers the kept variables from 0."""
        return [(index, self._model.gains[variable]) for index, variable in enumerate(kept)]

    def _checked_grids(self, values: list[int], kept: list[Variable]) -> Iterator[Board]:
        """Return the grids of a solution of a restricted model, or raise RuntimeError if they are wrong.

        They differ only by swapping interchangeable digits, so it is enough to check the first.
        """
        board = self._model.board
        true_variables = {variable for variable, value in zip(kept, values, strict=True) if value}
        grids = self._model.grids_of(true_variables)
        first = next(grids)
        if not first.completes(board):
            raise RuntimeError(f"the patterns gave {first.line}, which does not complete {board.line}")
        return chain([first], grids)


def pattern_search_of(
    candidates: Candidates, objective: Objective, deadline: Deadline
) -> PatternSearch | None:
    """Return the search on a board's pattern model, or None where that model doesn't serve."""
    model = pattern_model_of(candidates, objective)
    return PatternSearch(model, deadline) if model else None


def has_no_exact_cover(model: PatternModel, deadline: Deadline, max_conflicts: int) -> bool:
    """Say whether CP-SAT proves, within so many conflicts, that the patterns make no grid."""
    builder = _cp_sat_model(model, list(range(len(model.gains))))
    response = native.run(builder.proto(), with_conflict_limit(PATTERNS, max_conflicts), deadline)
    return response.status is Status.INFEASIBLE


def _cp_sat_model(model: PatternModel, kept: list[Variable]) -> Builder:
    """Return the equations for CP-SAT, with all but these variables false. They keep their order."""
    builder = Builder()
    literal_of = {variable: builder.new_boolean() for variable in kept}
    for terms, total in model.equations:
        kept_terms = [(literal_of[variable], terms[variable]) for variable in terms if variable in literal_of]
        if total == 1:  # The equations for cells and for digits have no other coefficient than 1.
            builder.add_exactly_one(literal for literal, _ in kept_terms)
        else:
            builder.add_linear(kept_terms, total, total)
    return builder


class _GridLister(native.Listener):
    """A listener that passes on the grids of each solution. It must not raise, so it keeps any `error`."""

    def __init__(
        self, grids_of: Callable[[list[int]], Iterator[Board]], keep: Callable[[Board], bool]
    ) -> None:
        super().__init__()
        self._grids_of = grids_of
        self._keep = keep
        self.is_stopped = False
        self.error: RuntimeError | None = None

    def on_solution(self) -> None:
        if self.is_stopped:  # More solutions may arrive before CP-SAT has stopped.
            return
        try:
            self.is_stopped = not all(map(self._keep, self._grids_of(self.values())))
        except RuntimeError as error:
            self.error = error
            self.is_stopped = True
        if self.is_stopped:
            self.stop()
