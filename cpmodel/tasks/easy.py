"""The shortcut that answers a batch's easy boards together, without the solver."""

import time
from collections.abc import Sequence
from contextlib import suppress

from cpmodel.game.board import Board, boards_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import RuleSet
from cpmodel.search.depth_first import patience_for
from cpmodel.search.loading import LOADER

_LEAST_BATCH = 16  # fewer are as fast one by one
_BOARDS_WORTH_NUMPY = 350  # one by one, these take as long as NumPy takes to load
_STEPS_FOR_A_BOARD = 20  # a guess, for one that singles don't complete


def completions_worth_finding(objective: Objective) -> int:
    """A second one shows that there is a choice to make, unless all score alike."""
    return 1 if objective.is_constant else 2


def only_result(board: Board, objective: Objective, grid: Board | None, seconds: float) -> Result:
    """For a board that has no completion, or none that scores otherwise than `grid`."""
    if grid is None:
        return Result(board, objective, Status.INFEASIBLE, seconds=seconds)
    score = objective.score(grid)
    return Result(board, objective, Status.OPTIMAL, score, score, grid, seconds)


class EasyBoards:
    """Called on a batch, it gives the result of each board that needs no CP-SAT, and None for the rest."""

    def __init__(self, scoring: Scoring) -> None:
        self._scoring = scoring
        self._seen = 0

    def __call__(self, batch: Sequence[Board | InputError]) -> list[Result | None]:
        results: list[Result | None] = [None] * len(batch)
        self._seen += len(batch)
        if len(batch) < _LEAST_BATCH or self._seen < _BOARDS_WORTH_NUMPY:
            return results
        groups: dict[RuleSet, dict[int, Board]] = {}
        for index, board in enumerate(batch):
            if isinstance(board, Board):
                groups.setdefault(board.ruleset, {})[index] = board
        for ruleset, boards in groups.items():
            with suppress(InputError):  # weights of another size are reported in that board's turn
                _answer(boards, self._scoring.on(ruleset), results)
        return results


def _answer(boards: dict[int, Board], objective: Objective, results: list[Result | None]) -> None:
    """Singles in NumPy spare loading the kernel, unless they leave many boards."""
    ruleset, start, indices = objective.ruleset, time.perf_counter(), list(boards)
    cells = b"".join([board.cells for board in boards.values()])
    if not LOADER.has_kernel(ruleset, Deadline()):
        from cpmodel.propagation.bulk import BulkSingles

        solved, grids = BulkSingles(ruleset.primitives).close(cells)
        steps_left = _STEPS_FOR_A_BOARD * (len(boards) - len(solved))
    else:
        steps_left = 0
    if LOADER.has_kernel(ruleset, Deadline(), steps_left):
        from cpmodel.search.on_kernel import search_many

        start, limit = time.perf_counter(), completions_worth_finding(objective)
        counts, grids = search_many(ruleset, cells, limit, patience_for(ruleset).steps)
        solved, grids = (counts == 1).nonzero()[0].tolist(), grids[counts == 1]
    seconds, scores = (time.perf_counter() - start) / len(boards), (grids @ objective.weights).tolist()
    for position, grid, score in zip(solved, boards_of(ruleset, grids.tobytes()), scores, strict=True):
        index = indices[position]
        results[index] = Result(boards[index], objective, Status.OPTIMAL, score, score, grid, seconds)
