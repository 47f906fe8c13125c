"""The linear relaxation (LP), in which a cell may be shared among its digits. GLOP solves it.

    maximise    Σ gain(c, d) · x[c, d]
    subject to  Σ x[c, d] over the digits d = 1        for each cell c
                Σ x[c, d] over a house's cells = 1     for each house and digit d
                x[c, d] ≥ 0, and = 0 unless d is a candidate of c

x[c, d] is called the digit's *share* of the cell. Further rules add the constraints of
`linear_constraints.py`, and a flow through each decision diagram.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from cpmodel.engine.linear_constraints import LinearConstraint, one_digit_per_cell
from cpmodel.game.deadline import Deadline
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.geometry import Geometry
from cpmodel.game.objective import Gains
from cpmodel.parallel.cancel import interruptible
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import find_multipliers

_LONGEST_TIME_LIMIT = 1e9  # These seconds stand for no limit, as GLOP takes a whole number.
_GLOP_PARAMETERS = """
    # These two let a solve go on from the last one's basis.
    use_dual_simplex: true
    use_preprocessing: false
    # Large weights trip GLOP's test of precision, and a certificate is checked exactly anyway.
    change_status_to_imprecise: false
"""


class LpSolution(NamedTuple):
    """A solution of the LP.

    Attributes:
        value: The objective value, which no grid's gain exceeds.
        shares: `shares[cell][digit - 1]` is x[cell, digit].
        duals: The dual value of each constraint that the LP was given. After those come each diagram's: one
            for each digit of each of its cells.
        reduced_costs: A function that returns them, laid out as `shares`, and infinite for a digit that is
            no candidate. It reads from the solver, so it must be called before the next solve.
    """

    value: float
    shares: list[list[float]]
    duals: list[float]
    reduced_costs: Callable[[], list[list[float]]]


class Relaxation:
    """An LP that is built once, and can then be solved within many sets of candidates.

    It maximises a grid's gain. Each cell's shares sum to 1, and beyond that it knows only the
    `constraints` and `diagrams` that it is given. With a `penalty` it is elastic: those may be broken at that
    price for each unit, so that there are duals even where no x fits.
    """

    def __init__(
        self,
        geometry: Geometry,
        gains: Gains,
        constraints: Iterable[LinearConstraint],
        diagrams: Iterable[Diagram] = (),
        penalty: float = 0,
    ) -> None:
        self._geometry = geometry
        self._point = gains.point  # GLOP gets gains in points, as its tolerances suit numbers of that size.
        self._lp = pywraplp.Solver.CreateSolver("GLOP")
        self._lp.SetSolverSpecificParametersAsString(_GLOP_PARAMETERS)
        self._shares = [self._new_shares(cell) for cell in geometry.cells]
        # For each cell, these are the digits whose shares the LP lets rise above 0 at present.
        self._open_masks = [mask_of(geometry.digits)] * geometry.area
        self._set_objective(gains)

        for constraint in one_digit_per_cell(geometry):
            self._add_row(constraint)
        self._rows_with_duals = [self._add_row(constraint) for constraint in constraints]
        for number, diagram in enumerate(diagrams, 1):
            self._rows_with_duals += self._add_flow(diagram, f"diagram{number}")
        if penalty:
            self._add_slacks(penalty)

    def solve(self, candidates: Candidates, deadline: Deadline) -> LpSolution | None:
        """Solve the LP within these candidates. Return None if no x fits, or GLOP has no optimum in time."""
        self._restrict_to(candidates)
        if not run_glop(self._lp, deadline):
            return None
        return LpSolution(
            value=self._point * self._lp.Objective().Value(),
            shares=[[share.solution_value() for share in cell_shares] for cell_shares in self._shares],
            duals=[self._point * row.dual_value() for row in self._rows_with_duals],
            reduced_costs=self._reduced_costs,
        )

    def _new_shares(self, cell: int) -> list[pywraplp.Variable]:
        cell_name = self._geometry.cell_name(cell)
        return [self._lp.NumVar(0, math.inf, f"{cell_name}_is_{digit}") for digit in self._geometry.digits]

    def _set_objective(self, gains: Gains) -> None:
        objective = self._lp.Objective()
        objective.SetMaximization()
        for cell_gains, cell_shares in zip(gains.table, self._shares, strict=True):
            for gain, share in zip(cell_gains, cell_shares, strict=True):
                objective.SetCoefficient(share, gain / self._point)

    def _add_row(self, constraint: LinearConstraint) -> pywraplp.Constraint:
        lower_limit = constraint.limit if constraint.is_equality else -math.inf
        row = self._lp.Constraint(lower_limit, constraint.limit, constraint.name)
        for cell, digit, coefficient in constraint.terms:
            row.SetCoefficient(self._shares[cell][digit - 1], coefficient)
        return row

    def _add_flow(self, diagram: Diagram, name: str) -> list[pywraplp.Constraint]:
        """Send one unit through a decision diagram, and return the rows that link that flow to the shares.

        There is a flow for each digit of each arc, and two kinds of row:

            linking   x[c, d] - Σ flows with the digit d in the layer of cell c = 0
            balance   Σ flows into a node - Σ flows out of it = 0, or -1 at the top
        """
        last_layer = len(diagram.cells) - 1

        @cache
        def balance_row(layer: int, node: int) -> pywraplp.Constraint:
            net_inflow = -1 if layer == 0 else 0
            return self._lp.Constraint(net_inflow, net_inflow, f"{name}_layer{layer}_node{node}")

        linking_rows = []
        for layer, (cell, arcs) in enumerate(zip(diagram.cells, diagram.layers, strict=True)):
            prefix = f"{name}_layer{layer}"
            linking_row_of = {}
            for digit in self._geometry.digits:
                link = LinearConstraint(
                    [(cell, digit, 1)], limit=0, is_equality=True, name=f"{prefix}_digit{digit}"
                )
                linking_row_of[digit] = self._add_row(link)
            for source, digit_mask, target in arcs:
                for digit in digits_in(digit_mask):
                    flow = self._lp.NumVar(0, math.inf, f"{prefix}_from{source}_by{digit}_to{target}")
                    linking_row_of[digit].SetCoefficient(flow, -1)
                    balance_row(layer, source).SetCoefficient(flow, -1)
                    if layer < last_layer:  # The bottom node's balance follows from all the others.
                        balance_row(layer + 1, target).SetCoefficient(flow, 1)
            linking_rows += list(linking_row_of.values())
        return linking_rows

    def _add_slacks(self, penalty: float) -> None:
        """Let each row with a dual be broken in either direction, at this price for each unit."""
        objective = self._lp.Objective()
        for row in self._rows_with_duals:
            for direction in (1, -1):
                slack = self._lp.NumVar(0, math.inf, "")
                row.SetCoefficient(slack, direction)
                objective.SetCoefficient(slack, -penalty / self._point)

    def _restrict_to(self, candidates: Candidates) -> None:
        """Hold the shares of all other digits at 0. Only cells that have changed are touched."""
        for cell, mask in enumerate(candidates.masks):
            if mask != self._open_masks[cell]:
                self._open_masks[cell] = mask
                open_digits = digits_in(mask)
                for digit, share in enumerate(self._shares[cell], 1):
                    share.SetUb(math.inf if digit in open_digits else 0)

    def _reduced_costs(self) -> list[list[float]]:
        return [[self._point * _reduced_cost(share) for share in cell_shares] for cell_shares in self._shares]


def _reduced_cost(share: pywraplp.Variable) -> float:
    """Return what a unit of this share takes off the bound. GLOP gives the change, which is negative."""
    is_candidate = share.ub() > 0
    return max(0, -share.reduced_cost()) if is_candidate else math.inf


def run_glop(lp: pywraplp.Solver, deadline: Deadline) -> bool:
    """Solve an LP, and return whether GLOP found an optimum in time."""
    seconds = min(deadline.remaining, _LONGEST_TIME_LIMIT)
    lp.SetTimeLimit(int(1000 * seconds) + 1)  # It counts in milliseconds, and takes 0 for no limit.
    if deadline.passed:
        return False
    status = interruptible(lp.Solve, lp.InterruptSolve)
    return bool(status == lp.OPTIMAL)


def solve_by_sinkhorn_scaling(candidates: Candidates, gains: Gains, deadline: Deadline) -> LpSolution | None:
    """Solve the LP of the houses alone, approximately, by Sinkhorn scaling. Return None if time runs out.

    The value is still a true bound, a little above the LP's. There are duals for the houses only.
    """
    multipliers = find_multipliers(candidates, gains, deadline)
    if deadline.passed:
        return None
    shares = multipliers.table(multipliers.shares, 0.0)
    reduced_costs = multipliers.table(multipliers.reduced_costs / multipliers.scale, math.inf)
    return LpSolution(
        value=multipliers.bound / multipliers.scale,
        shares=shares.tolist(),
        duals=(multipliers.values / multipliers.scale).tolist(),
        reduced_costs=reduced_costs.tolist,
    )
