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

    `grid` is CP-SAT's. `start` is the best from any source: CP-SAT must match it, and if time runs out
    first, it is the result. `constrain` adds the caller's own constraints to each model.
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
        self.start: Board | None = None
        self.known_gain = -math.inf  # of the start
        self.bound = math.inf
        self.stats: Counter[str] = Counter()
        self.constrain = constrain
        self._on_progress = on_progress

    def model(self, candidates: Candidates) -> Model:
        model = Model(candidates)
        if self.constrain:
            self.constrain(model)
        return model

    def offer(self, grid: Board) -> None:
        if (gain := self.objective.sign * self.objective.score(grid)) > self.gain:
            self.grid, self.gain = grid, gain
            self.start_from(grid)

    def start_from(self, grid: Board) -> None:
        if (gain := self.objective.sign * self.objective.score(grid)) > self.known_gain:
            self.start, self.known_gain = grid, gain
            self._report()

    @property
    def wanted(self) -> int | None:
        """The least gain that CP-SAT still has to look for."""
        return int(max(self.gain + 1, self.known_gain)) if self.start else None

    def tighten(self, bound: float) -> None:
        """No grid that is better than ours gains more. Minus infinity says that there is no such grid."""
        if bound < self.bound:
            self.bound = bound
            self._report()

    @property
    def is_over(self) -> bool:
        return self.bound <= self.gain or self.deadline.passed

    def result(self) -> Result:
        grid = self.grid if self.gain == self.known_gain else self.start
        if self.bound <= self.known_gain:
            status = Status.OPTIMAL if grid else Status.INFEASIBLE
        else:
            status = Status.FEASIBLE if grid else Status.UNKNOWN
        gains = self.known_gain, max(self.known_gain, self.bound)
        score, bound = (self.objective.sign * int(gain) if math.isfinite(gain) else None for gain in gains)
        board, seconds = self.candidates.board, self.deadline.elapsed
        return Result(board, self.objective, status, score, bound, grid, seconds, stats=dict(self.stats))

    def _report(self) -> None:
        if self._on_progress:
            self._on_progress(self.result())
