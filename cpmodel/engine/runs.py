"""Count or list a model's grids in one run of CP-SAT, and read grids from what it returns."""

from collections.abc import Callable

from cpmodel.engine import native
from cpmodel.engine.model import Model
from cpmodel.engine.parameters import QUICK_SATISFY, SATISFY, with_conflict_limit
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline


def unchecked_grid(values: list[int], board: Board) -> Board:
    """Return the grid in a solution of the board's `Model`."""
    return board_of(board.ruleset, bytes(values[: board.geometry.area]))


def checked_grid(values: list[int], board: Board) -> Board:
    """Return the grid in a solution, or raise RuntimeError if it breaks a clue or a rule of the board."""
    grid = unchecked_grid(values, board)
    if not grid.completes(board):
        raise _wrong_grid_error(grid, board)
    return grid


def _wrong_grid_error(grid: Board, board: Board) -> RuntimeError:
    return RuntimeError(f"CP-SAT returned {grid.line}, which does not complete {board.line}")


def count_grids(
    model: Model,
    limit: int,
    deadline: Deadline,
    parameters: native.Parameters = SATISFY,
    keep: Callable[[Board], object] | None = None,
) -> tuple[int, bool]:
    """Count the model's grids, up to `limit`. If `keep` is given, check each grid and pass it to that.

    Returns:
        The count, and whether it is finished: it reached the limit, or there are no more grids.
    """
    counter = _GridCounter(model.board, limit, keep)
    response = native.run(model.proto(), {**parameters, "enumerate_all_solutions": True}, deadline, counter)
    if counter.wrong_grid is not None:
        raise _wrong_grid_error(counter.wrong_grid, model.board)
    finished = counter.count == limit or response.status.proved
    return counter.count, finished


def list_grids(
    model: Model, limit: int, deadline: Deadline, parameters: native.Parameters = SATISFY
) -> tuple[list[Board], bool]:
    """Return up to `limit` of the model's grids, and whether the list is finished, as `count_grids` says."""
    grids: list[Board] = []
    _, finished = count_grids(model, limit, deadline, parameters, keep=grids.append)
    return grids, finished


def list_grids_quick_first(model: Model, limit: int, conflicts: int | None = None) -> list[Board]:
    """Return `limit` grids of the model, by a quick run if that finds enough, and otherwise by a full one.

    There are fewer only if the model has no more, or the full run gives up after so many `conflicts`.
    """
    grids, _ = list_grids(model, limit, Deadline(), QUICK_SATISFY)
    if len(grids) < limit:
        grids, _ = list_grids(model, limit, Deadline(), with_conflict_limit(SATISFY, conflicts))
    return grids


class _GridCounter(native.Listener):
    """A listener that counts solutions, and stops the run at its limit.

    A listener must not raise. So at a grid that fails its check, it stops, and leaves that in `wrong_grid`.
    """

    def __init__(self, board: Board, limit: int, keep: Callable[[Board], object] | None) -> None:
        super().__init__()
        self.count = 0
        self.wrong_grid: Board | None = None
        self._board = board
        self._limit = limit
        self._keep = keep

    def on_solution(self) -> None:
        if self.count < self._limit:  # More solutions may arrive before CP-SAT has stopped.
            self.count += 1
            if self._keep:
                grid = unchecked_grid(self.values(), self._board)
                if grid.completes(self._board):
                    self._keep(grid)
                else:
                    self.wrong_grid = grid
        if self.count == self._limit or self.wrong_grid is not None:
            self.stop()
