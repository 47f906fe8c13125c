"""The K best grids of a board."""

from dataclasses import replace

from cpmodel.engine.model import Model
from cpmodel.engine.search import best_in, list_grids, tuned_parameters
from cpmodel.game.board import Board, require_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import whole_number
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Result, Status
from cpmodel.propagation.singles import Candidates, fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.solving import solve_within


def solve_top(
    board: Board,
    count: int,
    *,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
) -> list[Result]:
    """The `count` best grids in order, or all if there are fewer.

    OPTIMAL says that no later grid is better. If time runs out, the last result is not proved. A board with
    no completion gives one INFEASIBLE result.
    """
    count = whole_number("count", count, least=1)
    return rank_board(scoring_of(weights, minimize), time_limit, count, require_board(board))


def rank_board(scoring: Scoring, time_limit: float | None, count: int, board: Board) -> list[Result]:
    return rank_within(board, scoring.on(board.shape), count, Deadline(time_limit))


def rank_within(board: Board, objective: Objective, count: int, deadline: Deadline) -> list[Result]:
    """Score by score: list the grids that tie with the last one, then find the best that scores worse."""
    ranked = [solve_within(board, objective, deadline)]
    candidates = fill_singles(board)
    while candidates and len(ranked) < count and ranked[-1].status is Status.OPTIMAL:
        ranked += ties_with(candidates, ranked[-1], count - len(ranked), deadline)
        if len(ranked) < count and ranked[-1].status is Status.OPTIMAL:
            following = _next_best(candidates, ranked[-1], deadline)
            if following.status is Status.INFEASIBLE:
                break
            ranked.append(following)
    return ranked


def ties_with(candidates: Candidates, result: Result, limit: int, deadline: Deadline) -> list[Result]:
    """Up to `limit` other grids with the same score. An UNKNOWN result ends the list if time runs out."""
    assert result.score is not None
    model = Model(candidates)
    model.keep_scores(result.objective, result.score, result.score)
    grids, finished = list_grids(model, result.board, limit + 1, deadline, tuned_parameters(result.objective))
    ties = [replace(result, grid=grid, seconds=deadline.elapsed) for grid in grids if grid != result.grid]
    if not finished:
        ties.append(Result(result.board, result.objective, Status.UNKNOWN, seconds=deadline.elapsed))
    return ties[:limit]


def _next_best(candidates: Candidates, result: Result, deadline: Deadline) -> Result:
    assert result.score is not None
    model = Model(candidates)
    if result.objective.minimize:
        model.keep_scores(result.objective, least=result.score + 1)
    else:
        model.keep_scores(result.objective, most=result.score - 1)
    return best_in(model, result.board, result.objective, deadline)
