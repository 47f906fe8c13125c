"""A random grid for each puzzle. Unlike those of `generate`, no two are images of one base."""

from random import Random

from cpmodel.game.board import Board, board_of, empty_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import RuleSet
from cpmodel.propagation.candidates import Costs
from cpmodel.propagation.singles import random_clues
from cpmodel.search.engines import Engine, engines_for
from cpmodel.search.slices import listing
from cpmodel.tasks.finding import find_completions

_CONFLICTS = 2000  # under rules, random clues can make a board that is very hard to refute


def random_grid(ruleset: RuleSet, random: Random, deadline: Deadline) -> Board | None:
    """It completes random clues, which are halved while they leave no grid. None if time runs out."""
    geometry = ruleset.geometry
    cells = random.sample(geometry.cells, geometry.area // (5 if geometry.size <= 9 else 8))
    clues = random_clues(empty_board(ruleset), cells, random)
    costs = None
    if engines_for(ruleset)[0].engine is Engine.GENERAL_SEARCH:
        # Few of the clues may last, so shuffle the search too.
        table = [random.sample(geometry.digits, geometry.size) for _ in geometry.cells]
        costs = Costs(table, geometry.area * geometry.size)
    while not deadline.passed:
        digit_of = dict(clues)
        board = board_of(ruleset, bytes(digit_of.get(cell, 0) for cell in geometry.cells))
        query = listing(board, 1)._replace(costs=costs)
        _, finished, grids = find_completions(query, deadline, _CONFLICTS if clues else None)
        if grids:
            grid: Board = next(iter(grids))
            return grid
        if finished and not clues:
            raise InputError("there is no grid under these rules")
        del clues[len(clues) // 2 :]
    return None
