"""The completions whose score is within some points of the best.

Multipliers give each choice a cost, and these are just the grids whose costs stay within a budget.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from cpmodel.completion.finding import find_completions
from cpmodel.completion.unnamed_digits import count_by_symmetry
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.propagation.candidates import Costs
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.depth_first import Budget, DepthFirst, Found
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.slices import Query, listing, urgency_of

_FIRST_PAGE = 64
_ENDLESS = Budget(1 << 62)


def costs_within(
    board: Board, objective: Objective, best: int, within: int, deadline: Deadline
) -> Costs | None:
    """For a board whose best score is known. None if every completion will do."""
    candidates = fill_singles(board)
    if not candidates or within >= board.size * sum(map(abs, objective.reduced()[1])):
        return None
    from cpmodel.propagation.multipliers import find_multipliers  # which loads NumPy

    return find_multipliers(candidates, objective.gains, deadline).costs_for(objective.sign * best - within)


def count_within(query: Query, objective: Objective, best: int, within: int, deadline: Deadline) -> Found:
    """The query's keys, if it has any, are scores."""
    board, weighted = query.board, objective.weighted_cells
    costs = costs_within(board, objective, best, within, deadline)
    is_classic = kernel_for(board.ruleset) is Kernel.CLASSIC
    if not (costs and is_classic and 2 * len(weighted) <= board.geometry.area):
        return find_completions(
            query._replace(costs=costs, urgency=costs and urgency_of(objective)), deadline
        )

    # Few cells move the score. So fill those, and leave the rest to the classic kernel and to symmetry.
    constant, weights = objective.reduced()
    scores = Counter[int]()
    total = 0
    for filled in _fillings(board, weighted, costs, deadline):
        score = constant + sum(weights[cell] * filled.cells[cell] for cell in weighted)
        if abs(score - best) <= within:
            found, finished = count_by_symmetry(filled, query.limit - total, deadline)
            total += found
            scores[score] += found
            if total == query.limit or not finished:
                return Found(total, finished, +scores)
        if deadline.passed:
            break
    return Found(total, not deadline.passed, +scores)


def _fillings(board: Board, cells: list[int], costs: Costs, deadline: Deadline) -> Iterator[Board]:
    """The board with each way to fill these cells that the costs don't rule out, until time runs out."""
    urgency = [cell in cells for cell in board.geometry.cells]
    given, limit = 0, _FIRST_PAGE
    while True:
        query = listing(board, limit)._replace(costs=costs, urgency=urgency)
        number, _, page = DepthFirst(query).run(deadline, _ENDLESS)
        for found in islice(page, given, None):  # each page begins as the last one did
            kept = (
                new if is_kept else old
                for old, new, is_kept in zip(board.cells, found.cells, urgency, strict=True)
            )
            yield board_of(board.ruleset, bytes(kept))
        if number < limit:
            return
        given, limit = number, 8 * limit
