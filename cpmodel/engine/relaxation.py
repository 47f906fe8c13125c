"""The linear relaxation, on GLOP: a cell may be shared among its digits.

x[cell, digit] is between 0 and 1. Each cell's shares sum to 1, and so do each digit's in each unit.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from cpmodel.game.deadline import Deadline
from cpmodel.game.shape import Shape, Unit
from cpmodel.parallel.cancel import interruptible
from cpmodel.propagation.singles import Candidates

_LONGEST_LIMIT = 1e9  # seconds
_PARAMETERS = """
    use_dual_simplex: true  # with the next, a solve goes on from the last one's basis
    use_preprocessing: false
    change_status_to_imprecise: false  # large weights trip that test, and a certificate is checked exactly
"""


class Relaxed(NamedTuple):
    """`shares[cell][digit - 1]` is x. `duals` go unit by unit, and within a unit digit by digit."""

    value: float
    shares: list[list[float]]
    duals: list[float]


class Relaxation:
    """Maximises the sum of gain × digit, under the rules of these `units` only.

    With a `penalty`, a unit's rule may be broken at that price, so there are duals even where no x fits.
    """

    def __init__(
        self, shape: Shape, gains: Sequence[int], units: Sequence[Unit], penalty: float | None = None
    ) -> None:
        lp = self._lp = pywraplp.Solver.CreateSolver("GLOP")
        lp.SetSolverSpecificParametersAsString(_PARAMETERS)
        objective = lp.Objective()
        objective.SetMaximization()
        self._x = [[lp.NumVar(0, lp.infinity(), "") for _ in shape.digits] for _ in shape.cells]
        self._masks = [(1 << shape.size) - 1] * shape.area
        for gain, shares in zip(gains, self._x, strict=True):
            self._sum_to_one(shares)
            for digit, share in enumerate(shares, 1):
                objective.SetCoefficient(share, gain * digit)
        self._rules = [
            self._sum_to_one([self._x[cell][digit] for cell in unit.cells])
            for unit in units
            for digit in range(shape.size)
        ]
        for rule in self._rules if penalty else ():
            for sign in (1, -1):
                slack = lp.NumVar(0, lp.infinity(), "")
                rule.SetCoefficient(slack, sign)
                objective.SetCoefficient(slack, -(penalty or 0))

    def _sum_to_one(self, shares: list[pywraplp.Variable]) -> pywraplp.Constraint:
        rule = self._lp.Constraint(1, 1)
        for share in shares:
            rule.SetCoefficient(share, 1)
        return rule

    def solve(self, candidates: Candidates, deadline: Deadline) -> Relaxed | None:
        """None if no x fits the candidates, or GLOP finds no optimum in time."""
        lp = self._lp
        for cell, mask in enumerate(candidates.masks):
            if mask != self._masks[cell]:
                self._masks[cell] = mask
                for bit, share in enumerate(self._x[cell]):
                    share.SetUb(lp.infinity() if mask >> bit & 1 else 0)
        lp.SetTimeLimit(1 + int(1000 * min(deadline.remaining, _LONGEST_LIMIT)))
        if deadline.passed or interruptible(lp.Solve, lp.InterruptSolve) != lp.OPTIMAL:
            return None
        return Relaxed(
            lp.Objective().Value(),
            [[share.solution_value() for share in shares] for shares in self._x],
            [rule.dual_value() for rule in self._rules],
        )
