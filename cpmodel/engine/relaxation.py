"""The linear relaxation, on GLOP: a cell may be shared among its digits.

x[cell, digit] is between 0 and 1. Each cell's shares sum to 1, and so do each digit's in each house.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from cpmodel.engine.inequalities import Constraint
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

    After those come a diagram's: one for each digit of each of its cells.
    """

    value: float
    shares: list[list[float]]
    duals: list[float]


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
        self._x = [[lp.NumVar(0, lp.infinity(), "") for _ in geometry.digits] for _ in geometry.cells]
        self._masks = [(1 << geometry.size) - 1] * geometry.area
        for cell, gain in enumerate(gains):
            self._add_row(Constraint([(cell, digit, 1) for digit in geometry.digits], 1, is_equality=True))
            for digit, share in enumerate(self._x[cell], 1):
                objective.SetCoefficient(share, gain * digit)
        self._rows = [self._add_row(constraint) for constraint in constraints]
        self._rows += [row for diagram in diagrams for row in self._add_flow(diagram)]
        if penalty:
            for row, sign in product(self._rows, (1, -1)):
                slack = lp.NumVar(0, lp.infinity(), "")
                row.SetCoefficient(slack, sign)
                objective.SetCoefficient(slack, -penalty)

    def _add_row(self, constraint: Constraint) -> pywraplp.Constraint:
        least = constraint.limit if constraint.is_equality else -self._lp.infinity()
        row = self._lp.Constraint(least, constraint.limit)
        for cell, digit, coefficient in constraint.terms:
            row.SetCoefficient(self._x[cell][digit - 1], coefficient)
        return row

    def _add_flow(self, diagram: Diagram) -> list[pywraplp.Constraint]:
        """What enters a node leaves it, and a digit's share of a cell is the flow that spells it."""
        lp, size, ties = self._lp, len(self._x[0]), []
        nodes = defaultdict[tuple[int, int], pywraplp.Constraint](lambda: lp.Constraint(0, 0))
        nodes[0, 0] = lp.Constraint(*[-1 if diagram.layers[0] else 0] * 2)
        for layer, (cell, arcs) in enumerate(zip(diagram.cells, diagram.layers, strict=True)):
            own = [self._add_row(Constraint([(cell, digit, 1)], 0, True)) for digit in range(1, size + 1)]
            for source, digits, target in arcs:
                for digit in digits_in(digits):
                    flow = lp.NumVar(0, lp.infinity(), "")
                    own[digit - 1].SetCoefficient(flow, -1)
                    nodes[layer, source].SetCoefficient(flow, -1)
                    if layer + 1 < len(diagram.cells):
                        nodes[layer + 1, target].SetCoefficient(flow, 1)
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
        )


def is_solved(lp: pywraplp.Solver, deadline: Deadline) -> bool:
    """Run GLOP, and say whether it found an optimum in time."""
    lp.SetTimeLimit(1 + int(1000 * min(deadline.remaining, _LONGEST_LIMIT)))
    return not deadline.passed and interruptible(lp.Solve, lp.InterruptSolve) == lp.OPTIMAL


def scaled_relaxation(candidates: Candidates, gains: Sequence[int], deadline: Deadline) -> Relaxed | None:
    """Nearly the LP of the houses, by Sinkhorn scaling. Its value is still a bound. None if time runs out."""
    found = find_multipliers(candidates, gains, deadline)
    if deadline.passed:
        return None
    return Relaxed(
        found.bound / SCALE, found.table(found.shares, 0.0).tolist(), (found.values / SCALE).tolist()
    )
