"""`completions`: every grid that completes a board."""

from collections.abc import Iterator

from cpmodel.completion.finding import find_completions
from cpmodel.completion.near_best import costs_within
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.slices import Query, listing, urgency_of
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within

_PAGE = 512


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
    if within is None:
        if weights is not None or minimize:
            raise InputError("`weights=` and `minimize=` go with `within=`")
        return _completions(listing(board, _PAGE), set())
    objective = scoring_of("target" if weights is None else weights, minimize).on(board.ruleset)
    return _near_the_best(board, objective, whole_number("`within=`", within, least=0))


def _near_the_best(board: Board, objective: Objective, within: int) -> Iterator[Board]:
    if (best := solve_within(board, objective, Deadline()).score) is not None:
        costs = costs_within(board, objective, best, within, Deadline())
        query = listing(board, _PAGE)._replace(costs=costs, urgency=costs and urgency_of(objective))
        yield from _completions(query, set())


def _completions(query: Query, given: set[Board]) -> Iterator[Board]:
    """CP-SAT can't pause, so take a page of grids, and if there are more, split the board on one cell."""
    board = query.board
    candidates = fill_singles(board)
    if candidates is None:
        return
    page = find_completions(query, Deadline()).tally
    yield from (grid for grid in page if grid not in given)
    if len(page) == _PAGE:
        given = given.union(page)
        cell = min(
            (cell for cell in board.geometry.cells if len(candidates.digits(cell)) > 1),
            key=lambda cell: candidates.masks[cell].bit_count(),
        )
        for digit in candidates.digits(cell):
            inside = {grid for grid in given if grid.cells[cell] == digit}
            yield from _completions(query._replace(board=with_clue(board, cell, digit)), inside)
