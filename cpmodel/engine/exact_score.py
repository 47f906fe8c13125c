"""Find a completion that has exactly a given score, and as many wanted digits as it can."""

from collections.abc import Mapping

from cpmodel.engine import native, parameters
from cpmodel.engine.model import Model
from cpmodel.engine.runs import checked_grid
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Status
from cpmodel.propagation.multipliers import find_multipliers
from cpmodel.propagation.singles import fill_singles


def closest_grid_with_total(
    board: Board, objective: Objective, total: int, wanted: Mapping[int, int], deadline: Deadline
) -> Board | None:
    """Return a completion with this total, which is proved to have the most of the wanted digits.

    Args:
        board: The board to complete.
        objective: What the total is taken under. No completion with a forbidden choice counts.
        total: The score, in the objective's whole values.
        wanted: A digit for each of some cells. If it is empty, any completion with the total will do.
        deadline: When to give up.

    Returns:
        The completion, or None if there is none, or if time runs out before the proof.
    """
    candidates = fill_singles(objective.without_forbidden(board))
    if candidates is None:
        return None
    # Reduced-cost fixing: a grid with this total has no candidate that costs more than its gap to the bound.
    multipliers = find_multipliers(candidates, objective.gains, deadline)
    gain = objective.sign * total
    candidates = multipliers.kept_candidates(multipliers.reduced_costs <= multipliers.budget(gain))
    model = Model(candidates)
    # The equation below implies this budget. But under values of many figures, it alone can stall CP-SAT.
    model.add_reduced_cost_budget(multipliers.costs_for(gain))

    reduction = objective.reduction
    values = [
        (model.equals(cell, digit), reduction.table[cell][digit - 1])
        for cell in objective.weighted_cells
        for digit in candidates.digits(cell)
    ]
    reduced_total = total - reduction.constant
    model.add_linear(values, least=reduced_total, most=reduced_total)
    matches = [(model.equals(cell, digit), 1) for cell, digit in wanted.items()]
    model.optimize(matches, 0, minimize=False)

    response = native.run(model.proto(), parameters.OPTIMIZE, deadline)
    if response.status is not Status.OPTIMAL:
        return None
    return board_of(board.ruleset, checked_grid(response.values, model.board).cells)
