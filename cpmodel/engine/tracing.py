"""A listener that records the score and the bound as a search moves them."""

from cpmodel.engine import native
from cpmodel.engine.runs import whole_bound
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, TracePoint


class Tracer(native.Listener):
    def __init__(self, objective: Objective, deadline: Deadline) -> None:
        super().__init__()
        self._objective = objective
        self._deadline = deadline
        self._points = [TracePoint(0.0, None, None)]

    def on_solution(self) -> None:
        score, bound = self.objective_and_bound()
        self._record(round(score), bound)

    def on_bound(self, bound: float) -> None:
        self._record(self._points[-1].score, bound)

    def _record(self, score: int | None, bound: float) -> None:
        whole = whole_bound(bound, self._objective)
        if score is not None and whole is not None:  # CP-SAT bounds only the grids that would be better
            whole = max(score, whole, key=lambda value: self._objective.sign * value)
        if (score, whole) != self._points[-1][1:]:
            self._points.append(TracePoint(self._deadline.elapsed, score, whole))

    def trace(self, result: Result) -> tuple[TracePoint, ...]:
        return (*self._points[1:], TracePoint(result.seconds, result.score, result.bound))
