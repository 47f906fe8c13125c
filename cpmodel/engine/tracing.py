"""Record how the score and the dual bound move during a run of CP-SAT."""

from collections.abc import Callable

from cpmodel.engine import native
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Result, TracePoint
from cpmodel.game.values import Number


class Tracer(native.Listener):
    """A listener that adds a point to a trace whenever the score or the bound changes.

    `as_score` turns one of CP-SAT's floats into a score, or into None if it is infinite.
    """

    def __init__(
        self, as_score: Callable[[float], Number | None], minimize: bool, deadline: Deadline
    ) -> None:
        super().__init__()
        self._as_score = as_score
        self._minimize = minimize
        self._deadline = deadline
        self._points: list[TracePoint] = []
        self._score: Number | None = None
        self._bound: Number | None = None

    def on_solution(self) -> None:
        score, bound = self.objective_and_bound()
        self._record(self._as_score(score), bound)

    def on_bound(self, bound: float) -> None:
        self._record(self._score, bound)

    def trace(self, result: Result) -> tuple[TracePoint, ...]:
        """Return the points so far, and a last one for the run's result."""
        return (*self._points, TracePoint(result.seconds, result.score, result.bound))

    def _record(self, score: Number | None, cp_sat_bound: float) -> None:
        bound = self._as_score(cp_sat_bound)
        if score is not None and bound is not None:
            # CP-SAT bounds only the grids that would be better, so its bound can pass the score at the end.
            bound = min(score, bound) if self._minimize else max(score, bound)
        if (score, bound) != (self._score, self._bound):
            self._score = score
            self._bound = bound
            self._points.append(TracePoint(self._deadline.elapsed, score, bound))
