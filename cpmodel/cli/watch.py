"""`Watch`: how far the solves in progress have come, for the progress bar and for Ctrl-C."""

from collections.abc import Callable

from cpmodel.game.board import Board
from cpmodel.game.result import Result


class Watch:
    """Workers call `hear`. `on_change` gets the new `summary`."""

    def __init__(self) -> None:
        self._unfinished: dict[Board, Result] = {}
        self.on_change: Callable[[str], object] = bool

    def hear(self, result: Result) -> None:
        if result.status.proved:
            self.forget(result.board)
        else:
            self._unfinished[result.board] = result
            self.on_change(self.summary())

    def forget(self, board: Board) -> None:
        if self._unfinished.pop(board, None) is not None:
            self.on_change(self.summary())

    def summary(self) -> str:
        """Of the solve that began first."""
        for result in list(self._unfinished.values()):
            if result.score is None or result.bound is None:
                return (
                    f"no grid yet, bound {result.bound}" if result.score is None else f"score {result.score}"
                )
            return f"score {result.score}, bound {result.bound}, gap {abs(result.bound - result.score)}"
        return ""
