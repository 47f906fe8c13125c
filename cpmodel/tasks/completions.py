"""`completions`: every grid that completes a board. It is the one task that has no command."""

from collections.abc import Iterator

from cpmodel.completion.listing import list_completions
from cpmodel.completion.near_best import checked_margin, restricted_to_near_best
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules
from cpmodel.game.values import Number
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.query import listing_query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within


def completions(
    board: Board | str,
    *,
    within: Number | None = None,
    weights: Weights | None = None,
    objective: str | None = None,
    minimize: bool = False,
    rules: Rules = (),
) -> Iterator[Board]:
    """List the completions of a board.

    Args:
        board: The board, or its text.
        within: If given, only those whose score is within so many points of the best. With 0, the best.
        weights: For that score: "target" (the default), "flat", the path of a file, or numbers.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        Each of them once, lazily, in no order of score.

    Raises:
        InputError: If an argument is not valid.
    """
    board = as_board(board, rules)
    if within is None:
        if weights is not None or objective is not None or minimize:
            raise InputError("`weights=`, `objective=` and `minimize=` go with `within=`")
        return list_completions(listing_query(board, limit=1))
    scoring = scoring_of("target" if weights is None else weights, minimize, objective)
    return _list_near_best(board, scoring.on(board.ruleset), checked_margin(within))


def _list_near_best(board: Board, objective: Objective, within: Number) -> Iterator[Board]:
    """Solve the board when the first grid is asked for, and then list the grids near its best score."""
    best_grid = solve_within(board, objective, Deadline()).grid
    if best_grid is None:
        return
    query = listing_query(objective.without_forbidden(board), limit=1)
    for grid in list_completions(restricted_to_near_best(query, objective, best_grid, within, Deadline())):
        yield board_of(board.ruleset, grid.cells)
