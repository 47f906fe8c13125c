"""`completions`: every grid that completes a board. It is the one task that has no command."""

from collections.abc import Iterator

from cpmodel.completion.listing import list_completions
from cpmodel.completion.near_best import restricted_to_near_best
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.query import Query, listing_query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within


def completions(
    board: Board | str,
    *,
    within: int | None = None,
    weights: Weights | None = None,
    minimize: bool = False,
    rules: Rules = (),
) -> Iterator[Board]:
    """List the completions of a board.

    Args:
        board: The board, or its text.
        within: If given, only those whose score is within so many points of the best. With 0, the best.
        weights: For that score: "target" (the default), "flat", the path of a file, or numbers.
        minimize: Whether the lowest score is the best.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        Each of them once, lazily, in no order of score.

    Raises:
        InputError: If an argument is not valid.
    """
    board = as_board(board, rules)
    query = listing_query(board, limit=1)
    if within is None:
        if weights is not None or minimize:
            raise InputError("`weights=` and `minimize=` go with `within=`")
        return list_completions(query)
    objective = scoring_of("target" if weights is None else weights, minimize).on(board.ruleset)
    return _list_near_best(query, objective, whole_number("`within=`", within, least=0))


def _list_near_best(query: Query, objective: Objective, within: int) -> Iterator[Board]:
    """Solve the board when the first grid is asked for, and then list the grids near its best score."""
    best_score = solve_within(query.board, objective, Deadline()).score
    if best_score is not None:
        yield from list_completions(restricted_to_near_best(query, objective, best_score, within, Deadline()))
