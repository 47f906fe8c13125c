"""Remove the candidates for which the houses and the fixed sums leave no room, even in fractions.

Setters like sums that, taken together, are as high or as low as the houses allow. Say that two cells of a row
sum to 4, and two others to 6. Either pair alone is loose enough, but the four total 10, so they must hold
1 to 4, and the rest of the row can't. CP-SAT reasons on one sum at a time, and may search such a board for
hours.

Lagrangian multipliers see it at once. Multiply each equality by any number, and add them all up. That gives
one equality which every grid meets:

    Σ cost(c, d) · x[c, d] = budget

If the multipliers make no cost negative and the budget 0, then every candidate that costs anything can go.
"""

import math

from ortools.linear_solver import pywraplp

from cpmodel.engine.linear_constraints import LinearConstraint, linear_constraints_of, one_digit_per_cell
from cpmodel.engine.lp_method import LpPurpose, suits_simplex
from cpmodel.engine.relaxation import run_glop
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates, Costs

_SCALE = 10_000  # Multipliers are rounded to whole units of 1/_SCALE, so that what they prove is exact.


def narrowed_by_sums(candidates: Candidates, deadline: Deadline) -> Candidates:
    """Return the candidates without those that the fixed sums and the houses together rule out.

    No completion is lost, since GLOP only suggests the multipliers and the rest is done in whole numbers.
    Nothing is removed if the board is too large for GLOP, or GLOP doesn't finish.
    """
    board = candidates.board
    if not suits_simplex(board.size, LpPurpose.BE_EXACT):
        return candidates
    equalities = [row for row in linear_constraints_of(board.ruleset.primitives) if row.is_equality]
    equalities += one_digit_per_cell(board.geometry)
    multipliers = _find_multipliers(candidates, equalities, deadline)
    if multipliers is None:
        return candidates
    return _affordable_candidates(candidates, _weighted_sum(candidates, equalities, multipliers))


def _find_multipliers(
    candidates: Candidates, equalities: list[LinearConstraint], deadline: Deadline
) -> list[int] | None:
    """Return a multiplier for each equality, times _SCALE, that makes as many candidates costly as can be.

    They solve this LP, in which the costs and the budget are linear in the multipliers:

        maximise    Σ is_costly(c, d)
        subject to  budget ≤ 0
                    cost(c, d) ≥ is_costly(c, d), which is from 0 to 1      for each candidate
    """
    lp = pywraplp.Solver.CreateSolver("GLOP")
    objective = lp.Objective()
    objective.SetMaximization()
    budget_row = lp.Constraint(-math.inf, 0)
    cost_rows = {}
    for cell in candidates.board.geometry.cells:
        for digit in candidates.digits(cell):
            is_costly = lp.NumVar(0, 1, "")
            objective.SetCoefficient(is_costly, 1)
            cost_rows[cell, digit] = lp.Constraint(0, math.inf)
            cost_rows[cell, digit].SetCoefficient(is_costly, -1)

    multipliers = [lp.NumVar(-math.inf, math.inf, "") for _ in equalities]
    for equality, multiplier in zip(equalities, multipliers, strict=True):
        budget_row.SetCoefficient(multiplier, equality.limit)
        for cell, digit, coefficient in equality.terms:
            if (cell, digit) in cost_rows:
                cost_rows[cell, digit].SetCoefficient(multiplier, coefficient)

    if not run_glop(lp, deadline):
        return None
    return [round(_SCALE * multiplier.solution_value()) for multiplier in multipliers]


def _weighted_sum(
    candidates: Candidates, equalities: list[LinearConstraint], multipliers: list[int]
) -> Costs:
    """Add up multiplier × equality. The left side gives the costs, and the right side the budget."""
    geometry = candidates.board.geometry
    costs = [[0] * geometry.size for _ in geometry.cells]
    budget = 0
    for equality, multiplier in zip(equalities, multipliers, strict=True):
        budget += multiplier * equality.limit
        for cell, digit, coefficient in equality.terms:
            costs[cell][digit - 1] += multiplier * coefficient
    return Costs(costs, budget)


def _affordable_candidates(candidates: Candidates, costs: Costs) -> Candidates:
    """Keep each candidate that fits the budget when every other cell takes its cheapest.

    This holds for any costs, so it doesn't matter that rounding may have made some of them negative.
    """
    lowest_costs = [
        min((cell_costs[digit - 1] for digit in candidates.digits(cell)), default=0)
        for cell, cell_costs in enumerate(costs.table)
    ]
    slack = costs.budget - sum(lowest_costs)
    remaining = candidates
    for cell, cell_costs in enumerate(costs.table):
        highest_cost = lowest_costs[cell] + slack
        digits = [digit for digit in candidates.digits(cell) if cell_costs[digit - 1] <= highest_cost]
        remaining = remaining.with_domain(cell, digits)
    return remaining
