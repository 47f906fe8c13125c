"""Single runs of a model: its best grid, and counting or listing its grids."""

import math
from collections.abc import Callable

from cpmodel.engine import native
from cpmodel.engine.model import Model
from cpmodel.engine.parameters import OPTIMIZE, QUICK_SATISFY, SATISFY, limited
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status


def grid_of(values: list[int], board: Board) -> Board:
    return board_of(board.ruleset, bytes(values[: board.geometry.area]))


def checked_grid(values: list[int], board: Board) -> Board:
    grid = grid_of(values, board)
    if not grid.completes(board):
        raise RuntimeError(f"CP-SAT returned {grid.line}, which does not complete {board.line}")
    return grid


def whole_bound(bound: float, objective: Objective) -> int | None:
    """Scores are whole, so a bound rounds toward them."""
    return objective.sign * math.floor(objective.sign * bound + 1e-4) if math.isfinite(bound) else None


def tuned_parameters(objective: Objective) -> native.Parameters:
    return SATISFY if objective.is_constant else OPTIMIZE


def best_grid(
    proto: native.Proto,
    board: Board,
    objective: Objective,
    deadline: Deadline,
    parameters: native.Parameters,
    listener: native.Listener | None = None,
) -> Result:
    """Solve a model of `board` that optimises `objective`."""
    response = native.run(proto, parameters, deadline, listener)
    if not response.values:
        return Result(board, objective, response.status, seconds=deadline.elapsed, stats=response.stats)
    grid = checked_grid(response.values, board)
    score, bound = objective.score(grid), whole_bound(response.bound, objective)
    # CP-SAT says OPTIMAL within a gap limit too, if a caller sets one.
    status = Status.OPTIMAL if response.status is Status.OPTIMAL and score == bound else Status.FEASIBLE
    return Result(board, objective, status, score, bound, grid, deadline.elapsed, stats=response.stats)


class _SolutionCounter(native.Listener):
    """An error can't be raised from its callback, so it stops at a wrong grid, and keeps that in `wrong`."""

    def __init__(self, board: Board, limit: int, keep: Callable[[Board], object] | None) -> None:
        super().__init__()
        self.count = 0
        self.wrong: list[int] = []
        self._board, self._limit, self._keep = board, limit, keep

    def on_solution(self) -> None:
        if self.count < self._limit:
            self.count += 1
            if self._keep:
                grid = grid_of(self.values(), self._board)
                if grid.completes(self._board):
                    self._keep(grid)
                else:
                    self.wrong = self.values()
        if self.count == self._limit or self.wrong:
            self.stop()


def count_grids(
    model: Model,
    limit: int,
    deadline: Deadline,
    parameters: native.Parameters = SATISFY,
    keep: Callable[[Board], object] | None = None,
) -> tuple[int, bool]:
    """How many grids the model has, up to `limit`, and whether that count was reached in time."""
    counter = _SolutionCounter(model.board, limit, keep)
    response = native.run(model.proto(), {**parameters, "enumerate_all_solutions": True}, deadline, counter)
    if counter.wrong:
        checked_grid(counter.wrong, model.board)
    return counter.count, counter.count == limit or response.status.proved


def list_grids(
    model: Model, limit: int, deadline: Deadline, parameters: native.Parameters = SATISFY
) -> tuple[list[Board], bool]:
    """As `count_grids`, with the grids themselves."""
    found: list[Board] = []
    _, finished = count_grids(model, limit, deadline, parameters, found.append)
    return found, finished


def some_grids(model: Model, limit: int, conflicts: int | None = None) -> list[Board]:
    """`limit` grids of the model, or all that it has, or those found before so many conflicts."""
    grids, _ = list_grids(model, limit, Deadline(), QUICK_SATISFY)
    if len(grids) < limit:
        grids, _ = list_grids(model, limit, Deadline(), limited(SATISFY, conflicts))
    return grids
