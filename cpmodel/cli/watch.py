"""`Watch`: how far the solves in progress have come, for the progress bar and for Ctrl-C."""

from collections.abc import Callable

from cpmodel.game.board import Board
from cpmodel.game.result import Result
from cpmodel.game.values import DECIMAL_PLACES


class Watch:
    """Keeps the latest result of each solve in progress, and calls `on_change` with each new `summary`."""

    def __init__(self) -> None:
        self._in_progress: dict[Board, Result] = {}
        self.on_change: Callable[[str], object] | None = None

    def hear(self, result: Result) -> None:
        """Take in a solve's result so far. The workers' threads call this."""
        if result.finished:
            self.forget(result.board)
        else:
            self._in_progress[result.board] = result
            self._report()

    def forget(self, board: Board) -> None:
        """Stop showing a board, because its solve has ended."""
        if self._in_progress.pop(board, None) is not None:
            self._report()

    def summary(self) -> str:
        """Describe the solve that began first, or return "" if there is none."""
        results = list(self._in_progress.values())  # This is a copy, as workers may change them meanwhile.
        return progress_text(results[0]) if results else ""

    def _report(self) -> None:
        if self.on_change:
            self.on_change(self.summary())


def progress_text(result: Result) -> str:
    """Describe an unproved result, as in "score 2880, bound 2890, gap 10"."""
    if result.score is None:
        return "no grid yet" if result.bound is None else f"no grid yet, bound {result.bound}"
    if result.bound is None:
        return f"score {result.score}"
    gap = round(abs(result.bound - result.score), DECIMAL_PLACES)
    return f"score {result.score}, bound {result.bound}, gap {gap}"
