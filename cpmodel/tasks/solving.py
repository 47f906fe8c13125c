"""`solve`, `solve_many` and `build_model`: the best completion of a board."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING

from cpmodel.game.board import Board, require_board
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Result, Status
from cpmodel.parallel.ordered import flattened, in_batches, map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.easy import EasyBoards

if TYPE_CHECKING:
    from cpmodel.engine.built import BuiltModel


def solve(
    board: Board, *, weights: Weights = "target", minimize: bool = False, time_limit: float | None = None
) -> Result:
    """The best completion and its score, proved unless `time_limit` seconds run out first.

    `weights` is "target", "flat", the path of a file, or rows of numbers.
    """
    return solve_board(scoring_of(weights, minimize), time_limit, require_board(board))


def solve_many(
    boards: Iterable[Board],
    *,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Result, None, None]:
    """What `solve` gives for each board, lazily and in order, on `jobs` threads or on any `executor`."""
    check_time_limit(time_limit)
    scoring, batches = scoring_of(weights, minimize), in_batches(map(require_board, boards))
    task = partial(solve_board, scoring, time_limit)
    return flattened(map_batches(task, batches, Workers(jobs, executor), EasyBoards(scoring)))


def solve_batches(
    batches: Iterable[Sequence[Board | InputError]],
    scoring: Scoring,
    time_limit: float | None,
    workers: Workers,
) -> Generator[list[Result | InputError], None, None]:
    task = partial(unless_damaged, partial(solve_board, scoring, time_limit))
    return map_batches(task, batches, workers, EasyBoards(scoring))


def build_model(
    board: Board, *, weights: Weights = "target", minimize: bool = False, simplify: bool = True
) -> BuiltModel:
    """The model that `solve` uses: add constraints to `.model` over `.cells`, then call `.solve()`.

    With `simplify=False` it is the textbook model: no singles are filled, and the objective has every cell.
    """
    from cpmodel.engine.built import BuiltModel

    return BuiltModel(require_board(board), scoring_of(weights, minimize).on(board.ruleset), simplify)


def solve_board(scoring: Scoring, time_limit: float | None, board: Board) -> Result:
    return solve_within(board, scoring.on(board.ruleset), Deadline(time_limit))


def solve_within(board: Board, objective: Objective, deadline: Deadline) -> Result:
    candidates = fill_singles(board)
    if candidates is None:
        return Result(board, objective, Status.INFEASIBLE, seconds=deadline.elapsed)
    grid = candidates.settled()
    if grid.clue_count == board.geometry.area:  # the only completion
        score = objective.score(grid)
        return Result(board, objective, Status.OPTIMAL, score, score, grid, deadline.elapsed)

    # Only now is the solver worth the time that it takes to load.
    from cpmodel.engine.model import Model
    from cpmodel.engine.search import best_in

    return best_in(Model(candidates), objective, deadline)
