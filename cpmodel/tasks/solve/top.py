"""`solve_top`: the K best grids of a board."""

from dataclasses import replace

from cpmodel.completion.finding import find_completions
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.model import Model
from cpmodel.engine.runs import list_grids
from cpmodel.engine.stages import solve_in_stages
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import whole_number
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Progress, Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.slices import listing
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within

_WORTH_LISTING = 100  # completions


def solve_top(
    board: Board | str,
    count: int,
    *,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
    rules: Rules = (),
) -> list[Result]:
    """Find the best grids of a board, in order.

    Args:
        board: The board to solve, or its text.
        count: How many grids. If the board has fewer, all are given.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for them all. If they run out, the last result is not proved.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        A result for each grid, where OPTIMAL says that no later grid is better. A board with no completion
        gives one INFEASIBLE result.

    Raises:
        InputError: If an argument is not valid.
    """
    count = whole_number("count", count, least=1)
    return rank_board(scoring_of(weights, minimize), time_limit, count, as_board(board, rules))


def rank_board(scoring: Scoring, time_limit: float | None, count: int, board: Board) -> list[Result]:
    return rank_within(board, scoring.on(board.ruleset), count, Deadline(time_limit))


def rank_within(
    board: Board, objective: Objective, count: int, deadline: Deadline, on_progress: Progress | None = None
) -> list[Result]:
    """Grids that agree on the cells that move the score tie. List those, rule them out, and solve again."""
    if count > 1 and board.rules and board.size <= 9:  # where ruling out the last grid is hard for CP-SAT
        number, finished, few = find_completions(listing(board, _WORTH_LISTING), deadline)
        if finished and 0 < number < _WORTH_LISTING:
            return _in_order(board, objective, list(few), deadline)[:count]
    best = solve_within(board, objective, deadline, on_progress)
    candidates = fill_singles(board)
    weighted = objective.weighted_cells
    ranked = [best]
    excluded: list[list[int]] = []

    def exclude(model: Model) -> None:
        model.add_forbidden_assignments(weighted, excluded)

    while candidates and best.grid and best.status is Status.OPTIMAL and len(ranked) < count:
        excluded.append([best.grid.cells[cell] for cell in weighted])
        alike = candidates
        for cell, digit in zip(weighted, excluded[-1], strict=True):
            alike = alike.narrowed(cell, [digit])
        grids, finished = list_grids(Model(alike), count - len(ranked) + 1, deadline)
        ranked += [replace(best, grid=grid, seconds=deadline.elapsed) for grid in grids if grid != best.grid]
        if not finished:
            ranked.append(Result(board, objective, Status.UNKNOWN, seconds=deadline.elapsed))
        if not finished or not weighted or len(ranked) >= count:
            break
        best = solve_in_stages(Incumbent(candidates, objective, deadline, exclude, on_progress))
        best.restricted = best.score != ranked[0].score
        if best.status is not Status.INFEASIBLE:
            ranked.append(best)
    return [replace(result, rank=rank) for rank, result in enumerate(ranked[:count], 1)]


def _in_order(board: Board, objective: Objective, grids: list[Board], deadline: Deadline) -> list[Result]:
    """All the completions. Of those that tie for best, the first is the one that `solve` gives."""
    first = solve_within(board, objective, deadline).grid if len(grids) > 1 else None
    grids.sort(key=lambda grid: (-objective.sign * objective.score(grid), grid != first))
    scores = list(map(objective.score, grids))
    return [
        Result(
            board,
            objective,
            Status.OPTIMAL,
            score,
            score,
            grid,
            deadline.elapsed,
            restricted=score != scores[0],
            rank=rank,
        )
        for rank, (grid, score) in enumerate(zip(grids, scores, strict=True), 1)
    ]
