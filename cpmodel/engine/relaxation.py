"""The linear relaxation, on GLOP: a cell may be shared among its digits.

x[cell, digit] is between 0 and 1. Each cell's shares sum to 1, and so do each digit's in each house.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from cpmodel.engine.inequalities import Constraint, one_digit_a_cell
from cpmodel.game.deadline import Deadline
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.geometry import Geometry
from cpmodel.parallel.cancel import interruptible
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import SCALE, find_multipliers

_LONGEST_LIMIT = 1e9  # seconds
_PARAMETERS = """
    use_dual_simplex: true  # with the next, a solve goes on from the last one's basis
    use_preprocessing: false
    change_status_to_imprecise: false  # large weights trip that test, and a certificate is checked exactly
"""


class Relaxed(NamedTuple):
    """`shares[cell][digit - 1]` is x, and `duals` has one for each constraint.

    After those come a diagram's: one for each digit of each of its cells. `reduced_costs` is laid out as
    the shares are, and must be called before the next solve.
    """

    value: float
    shares: list[list[float]]
    duals: list[float]
    reduced_costs: Callable[[], list[list[float]]]


class Relaxation:
    """Maximises the sum of gain × digit, under these `constraints` and `diagrams` only.

    With a `penalty`, a constraint may be broken at that price, so there are duals even where no x fits.
    """

    def __init__(
        self,
        geometry: Geometry,
        gains: Sequence[int],
        constraints: Iterable[Constraint],
        diagrams: Iterable[Diagram] = (),
        penalty: float = 0,
    ) -> None:
        lp = self._lp = pywraplp.Solver.CreateSolver("GLOP")
        lp.SetSolverSpecificParametersAsString(_PARAMETERS)
        objective = lp.Objective()
        objective.SetMaximization()
        self._x = [
            [
                lp.NumVar(0, lp.infinity(), f"{geometry.cell_name(cell)}_is_{digit}")
                for digit in geometry.digits
            ]
            for cell in geometry.cells
        ]
        self._masks = [(1 << geometry.size) - 1] * geometry.area
        for gain, shares, filled in zip(gains, self._x, one_digit_a_cell(geometry), strict=True):
            self._add_row(filled)
            for digit, share in enumerate(shares, 1):
                objective.SetCoefficient(share, gain * digit)
        self._rows = [self._add_row(constraint) for constraint in constraints]
        for number, diagram in enumerate(diagrams, 1):
            self._rows += self._add_flow(diagram, f"diagram{number}")
        if penalty:
            for row, sign in product(self._rows, (1, -1)):
                slack = lp.NumVar(0, lp.infinity(), "")
                row.SetCoefficient(slack, sign)
                objective.SetCoefficient(slack, -penalty)

    def _add_row(self, constraint: Constraint) -> pywraplp.Constraint:
        least = constraint.limit if constraint.is_equality else -self._lp.infinity()
        row = self._lp.Constraint(least, constraint.limit, constraint.name)
        for cell, digit, coefficient in constraint.terms:
            row.SetCoefficient(self._x[cell][digit - 1], coefficient)
        return row

    def _add_flow(self, diagram: Diagram, name: str) -> list[pywraplp.Constraint]:
        """What enters a node leaves it, and a digit's share of a cell is the flow that spells it."""
        lp = self._lp
        digits = range(1, len(self._x[0]) + 1)

        @cache
        def balance(layer: int, node: int) -> pywraplp.Constraint:
            total = 0 if layer else -1
            return lp.Constraint(total, total, f"{name}_layer{layer}_node{node}")

        ties = []
        for layer, (cell, arcs) in enumerate(zip(diagram.cells, diagram.layers, strict=True)):
            at = f"{name}_layer{layer}"
            own = [self._add_row(Constraint([(cell, d, 1)], 0, True, f"{at}_digit{d}")) for d in digits]
            for source, labels, target in arcs:
                for digit in digits_in(labels):
                    flow = lp.NumVar(0, lp.infinity(), f"{at}_from{source}_by{digit}_to{target}")
                    own[digit - 1].SetCoefficient(flow, -1)
                    balance(layer, source).SetCoefficient(flow, -1)
                    if layer + 1 < len(diagram.cells):
                        balance(layer + 1, target).SetCoefficient(flow, 1)
            ties += own
        return ties

    def solve(self, candidates: Candidates, deadline: Deadline) -> Relaxed | None:
        """None if no x fits the candidates, or GLOP finds no optimum in time."""
        lp = self._lp
        for cell, mask in enumerate(candidates.masks):
            if mask != self._masks[cell]:
                self._masks[cell] = mask
                for bit, share in enumerate(self._x[cell]):
                    share.SetUb(lp.infinity() if mask >> bit & 1 else 0)
        if not is_solved(lp, deadline):
            return None
        return Relaxed(
            lp.Objective().Value(),
            [[share.solution_value() for share in shares] for shares in self._x],
            [row.dual_value() for row in self._rows],
            self._reduced_costs,
        )

    def _reduced_costs(self) -> list[list[float]]:
        return [
            [max(0, -share.reduced_cost()) if share.ub() else math.inf for share in own] for own in self._x
        ]

    def integer_program(self, candidates: Candidates, form: str, minimize: bool) -> str:
        """With every x 0 or 1, as the text of an "mps" or "lp" file. Flows may stay fractions."""
        for mask, shares in zip(candidates.masks, self._x, strict=True):
            for bit, share in enumerate(shares):
                share.SetInteger(True)
                share.SetUb(mask >> bit & 1)
        self._lp.Objective().SetOptimizationDirection(not minimize)
        if form == "mps":
            return str(self._lp.ExportModelAsMpsFormat(fixed_format=False, obfuscate=False))
        return str(self._lp.ExportModelAsLpFormat(obfuscate=False))


def is_solved(lp: pywraplp.Solver, deadline: Deadline) -> bool:
    """Run GLOP, and say whether it found an optimum in time."""
    lp.SetTimeLimit(1 + int(1000 * min(deadline.remaining, _LONGEST_LIMIT)))
    return not deadline.passed and interruptible(lp.Solve, lp.InterruptSolve) == lp.OPTIMAL


def scaled_relaxation(candidates: Candidates, gains: Sequence[int], deadline: Deadline) -> Relaxed | None:
    """Nearly the LP of the houses, by Sinkhorn scaling. Its value is still a bound. None if time runs out."""
    found = find_multipliers(candidates, gains, deadline)
    if deadline.passed:
        return None
    shares = found.table(found.shares, 0.0)
    costs = found.table(found.costs / SCALE, math.inf)
    return Relaxed(found.bound / SCALE, shares.tolist(), (found.values / SCALE).tolist(), costs.tolist)
