"""Random grids under any rules. Unlike the grids of `generate`, no two are images of one base grid."""

from random import Random

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board, board_of, empty_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import RuleSet
from cpmodel.propagation.candidates import Candidates, Costs
from cpmodel.propagation.singles import random_clues
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.query import listing_query

_CONFLICTS_WITH_CLUES = 2000  # Under rules, random clues can make a board that is very hard to refute.
_CONFLICTS_FOR_A_LAYOUT = 20_000


def random_grid(ruleset: RuleSet, random: Random, deadline: Deadline) -> Board | None:
    """Draw some random clues and complete them. Return None if time runs out.

    While the clues leave no grid, or none is found soon, half of them are dropped.

    Raises:
        InputError: If the rules have no grid at all.
    """
    geometry = ruleset.geometry
    clue_count = geometry.area // (5 if geometry.size <= 9 else 8)
    clues = random_clues(empty_board(ruleset), random.sample(geometry.cells, clue_count), random)
    # Under the general kernel's rules few of the clues may last, so the search itself must be random too.
    costs = _random_costs(ruleset, random) if kernel_for(ruleset) is Kernel.GENERAL else None
    while not deadline.passed:
        digit_of = dict(clues)
        board = board_of(ruleset, bytes(digit_of.get(cell, 0) for cell in geometry.cells))
        query = listing_query(board, 1)._replace(costs=costs)
        _, finished, grids = find_completions(query, deadline, _CONFLICTS_WITH_CLUES if clues else None)
        if grids:
            grid: Board = next(iter(grids))
            return grid
        if finished and not clues:
            raise InputError("there is no grid under these rules")
        del clues[len(clues) // 2 :]
    return None


def _random_costs(ruleset: RuleSet, random: Random) -> Costs:
    """Return costs that rule out no grid. The search tries cheap digits first, so they shuffle its order."""
    geometry = ruleset.geometry
    table = [random.sample(geometry.digits, geometry.size) for _ in geometry.cells]
    return Costs(table, geometry.area * geometry.size)


def random_grid_by_cp_sat(ruleset: RuleSet, random: Random, deadline: Deadline) -> Board | None:
    """Look briefly for a grid under rules that may well have none, such as random regions.

    Return None if there is no grid, or CP-SAT doesn't find one soon.
    """
    # The solver takes long to load, and most puzzles don't need it.
    from cpmodel.engine.model import Model
    from cpmodel.engine.parameters import SATISFY, with_conflict_limit
    from cpmodel.engine.runs import list_grids

    parameters = {
        **with_conflict_limit(SATISFY, _CONFLICTS_FOR_A_LAYOUT),
        "random_seed": random.getrandbits(30),
        "permute_variable_randomly": True,
    }
    grids, _ = list_grids(Model(Candidates.of_clues(empty_board(ruleset))), 1, deadline, parameters)
    return next(iter(grids), None)
