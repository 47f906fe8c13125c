"""Record how the score and the dual bound move during a run of CP-SAT."""

from cpmodel.engine import native
from cpmodel.engine.runs import rounded_bound
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, TracePoint


class Tracer(native.Listener):
    """A listener that adds a point to a trace whenever the score or the rounded bound changes."""

    def __init__(self, objective: Objective, deadline: Deadline) -> None:
        super().__init__()
        self._objective = objective
        self._deadline = deadline
        self._points: list[TracePoint] = []
        self._score: int | None = None
        self._bound: int | None = None

    def on_solution(self) -> None:
        score, bound = self.objective_and_bound()
        self._record(round(score), bound)

    def on_bound(self, bound: float) -> None:
        self._record(self._score, bound)

    def trace(self, result: Result) -> tuple[TracePoint, ...]:
        """Return the points so far, and a last one for the run's result."""
        return (*self._points, TracePoint(result.seconds, result.score, result.bound))

    def _record(self, score: int | None, cp_sat_bound: float) -> None:
        bound = rounded_bound(cp_sat_bound, self._objective)
        if score is not None and bound is not None:
            # CP-SAT bounds only the grids that would be better, so its bound can pass the score at the end.
            bound = min(score, bound) if self._objective.minimize else max(score, bound)
        if (score, bound) != (self._score, self._bound):
            self._score = score
            self._bound = bound
            self._points.append(TracePoint(self._deadline.elapsed, score, bound))
