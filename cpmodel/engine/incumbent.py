"""`Incumbent`: what is known of one board so far. Every stage of a solve adds to it."""

import math
from collections import Counter
from collections.abc import Callable

from cpmodel.engine.model import Model
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Progress, Result, Status
from cpmodel.propagation.candidates import Candidates


class Incumbent:
    """The best grid, and a bound. Both are *gains*: scores, negated when minimising, so higher is better.

    `constrain` adds the caller's own constraints to each model.
    """

    def __init__(
        self,
        candidates: Candidates,
        objective: Objective,
        deadline: Deadline,
        constrain: Callable[[Model], object] | None = None,
        on_progress: Progress | None = None,
    ) -> None:
        self.candidates = candidates
        self.objective = objective
        self.deadline = deadline
        self.grid: Board | None = None
        self.gain = -math.inf
        self.bound = math.inf
        self.stats: Counter[str] = Counter()
        self._constrain = constrain
        self._on_progress = on_progress

    def model(self, candidates: Candidates) -> Model:
        model = Model(candidates)
        if self._constrain:
            self._constrain(model)
        return model

    def offer(self, grid: Board) -> None:
        if (gain := self.objective.sign * self.objective.score(grid)) > self.gain:
            self.grid, self.gain = grid, gain
            self._report()

    def tighten(self, bound: float) -> None:
        """No grid that is better than ours gains more. Minus infinity says that there is no such grid."""
        if bound < self.bound:
            self.bound = bound
            self._report()

    @property
    def is_over(self) -> bool:
        return self.bound <= self.gain or self.deadline.passed

    def result(self) -> Result:
        if self.bound <= self.gain:
            status = Status.OPTIMAL if self.grid else Status.INFEASIBLE
        else:
            status = Status.FEASIBLE if self.grid else Status.UNKNOWN
        gains = self.gain, max(self.gain, self.bound)
        score, bound = (self.objective.sign * int(gain) if math.isfinite(gain) else None for gain in gains)
        board, seconds = self.candidates.board, self.deadline.elapsed
        return Result(board, self.objective, status, score, bound, self.grid, seconds, stats=dict(self.stats))

    def _report(self) -> None:
        if self._on_progress:
            self._on_progress(self.result())
