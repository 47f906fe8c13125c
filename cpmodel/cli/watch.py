"""`Watch`: how far the solves in progress have come, for the progress bar and for Ctrl-C."""

from collections.abc import Callable

from cpmodel.game.board import Board
from cpmodel.game.result import Result


class Watch:
    """Workers call `hear`. `on_change` gets the new `summary`."""

    def __init__(self) -> None:
        self._unfinished: dict[Board, Result] = {}
        self.on_change: Callable[[str], object] | None = None

    def hear(self, result: Result) -> None:
        if result.status.proved:
            self.forget(result.board)
        else:
            self._unfinished[result.board] = result
            self._report()

    def forget(self, board: Board) -> None:
        if self._unfinished.pop(board, None) is not None:
            self._report()

    def _report(self) -> None:
        if self.on_change:
            self.on_change(self.summary())

    def summary(self) -> str:
        """Of the solve that began first."""
        results = list(self._unfinished.values())  # a copy, as workers may change them meanwhile
        if not results:
            return ""
        score, bound = results[0].score, results[0].bound
        if score is None:
            return f"no grid yet, bound {bound}"
        if bound is None:
            return f"score {score}"
        return f"score {score}, bound {bound}, gap {abs(bound - score)}"
