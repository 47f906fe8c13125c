"""The shortcut that answers a batch's easy boards together, without the solver."""

import time
from collections.abc import Sequence
from contextlib import suppress

from cpmodel.game.board import Board, boards_of
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import RuleSet

_LEAST_BATCH = 16  # fewer are as fast one by one
_BOARDS_WORTH_NUMPY = 350  # one by one, these take as long as NumPy takes to load


class EasyBoards:
    """Called on a batch, it gives the result of each board that singles complete, and None for the rest."""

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
    from cpmodel.propagation.bulk import BulkSingles

    start, indices = time.perf_counter(), list(boards)
    closed, cells = BulkSingles(objective.ruleset.primitives).close(
        b"".join([board.cells for board in boards.values()])
    )
    grids, scores = boards_of(objective.ruleset, cells.tobytes()), (cells @ objective.weights).tolist()
    seconds = (time.perf_counter() - start) / len(boards)
    for position, grid, score in zip(closed, grids, scores, strict=True):
        index = indices[position]
        results[index] = Result(boards[index], objective, Status.OPTIMAL, score, score, grid, seconds)
