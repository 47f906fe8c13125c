"""Candidates that no solution of the LP can use.

Setters like sums that, taken together, are as high or as low as the houses allow. CP-SAT reasons on one sum
at a time, and may search such a board for hours. Multipliers see it at once. They give each choice a cost,
and all grids the same budget for their choices' costs. Where a budget of 0 is possible, any choice that costs
something can go.
"""

from ortools.linear_solver import pywraplp

from cpmodel.engine.inequalities import Constraint, all_constraints, one_digit_a_cell
from cpmodel.engine.relaxation import is_solved
from cpmodel.engine.sources import Purpose, suits_simplex
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import SCALE


def narrowed_by_sums(candidates: Candidates, deadline: Deadline) -> Candidates:
    """It keeps every completion. GLOP only suggests the multipliers, and the rest is in whole numbers."""
    board = candidates.board
    if not suits_simplex(board.size, Purpose.BE_EXACT):
        return candidates
    constraints = [one for one in all_constraints(board.ruleset.primitives) if one.is_equality]
    constraints += one_digit_a_cell(board.geometry)
    multipliers = _multipliers(candidates, constraints, deadline)
    costs = [[0] * (board.size + 1) for _ in board.geometry.cells]
    budget = 0
    for (terms, limit, *_), multiplier in zip(constraints, multipliers, strict=False):  # none if GLOP failed
        budget += multiplier * limit
        for cell, digit, coefficient in terms:
            costs[cell][digit] += multiplier * coefficient
    cheapest = [
        min((own[digit] for digit in candidates.digits(cell)), default=0) for cell, own in enumerate(costs)
    ]
    spare = budget - sum(cheapest)
    for cell, own in enumerate(costs):
        affordable = [digit for digit in candidates.digits(cell) if own[digit] - cheapest[cell] <= spare]
        candidates = candidates.narrowed(cell, affordable)
    return candidates


def _multipliers(candidates: Candidates, constraints: list[Constraint], deadline: Deadline) -> list[int]:
    """With a budget of at most 0, no cost is below 0, and as many as can be are 1 or more."""
    lp = pywraplp.Solver.CreateSolver("GLOP")
    lp.Objective().SetMaximization()
    budget = lp.Constraint(-lp.infinity(), 0)
    costs = {}
    for cell in candidates.board.geometry.cells:
        for digit in candidates.digits(cell):
            is_costly = lp.NumVar(0, 1, "")
            lp.Objective().SetCoefficient(is_costly, 1)
            costs[cell, digit] = lp.Constraint(0, lp.infinity())
            costs[cell, digit].SetCoefficient(is_costly, -1)
    multipliers = [lp.NumVar(-lp.infinity(), lp.infinity(), "") for _ in constraints]
    for (terms, limit, *_), multiplier in zip(constraints, multipliers, strict=True):
        budget.SetCoefficient(multiplier, limit)
        for cell, digit, coefficient in terms:
            if (cell, digit) in costs:
                costs[cell, digit].SetCoefficient(multiplier, coefficient)
    return [round(SCALE * one.solution_value()) for one in multipliers] if is_solved(lp, deadline) else []
