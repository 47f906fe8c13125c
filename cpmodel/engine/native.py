"""CP-SAT, through `cp_model_helper`.

That layer loads in a fraction of the time of `cp_model`, which brings pandas and NumPy. It changes between
OR-Tools releases, so no other file uses it.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from ortools.sat.python import cp_model_helper as helper

from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.result import Status
from cpmodel.parallel.cancel import interruptible

Proto = Any  # a CpModelProto
Parameters = Mapping[str, object]

_STATS = ("booleans", "branches", "conflicts", "lp_iterations", "restarts")


class InvalidModelError(RuntimeError):
    """CP-SAT refused a model or its parameters."""


class Response(NamedTuple):
    """`values` and `bound` mean nothing unless a solution was found."""

    status: Status
    values: list[int]
    bound: float
    stats: dict[str, int]


class Listener(helper.SolutionCallback):  # type: ignore[misc]
    """Subclasses hear of each solution and each better bound."""

    def on_solution(self) -> None:
        pass

    def on_bound(self, bound: float) -> None:
        pass

    def values(self) -> list[int]:
        return list(self.Response().solution)

    def objective_and_bound(self) -> tuple[float, float]:
        return self.ObjectiveValue(), self.BestObjectiveBound()

    def stop(self) -> None:
        self.StopSearch()

    def OnSolutionCallback(self) -> None:
        self.on_solution()


def parse_model(text: str) -> Proto:
    proto = helper.CpModelProto()
    if not proto.parse_text_format(text):
        raise InvalidModelError("CP-SAT could not parse the model")
    return proto


def _as_text(value: object, quoted: bool) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(_as_text(item, quoted) for item in value)}]"
    if quoted or isinstance(value, bool):
        return json.dumps(value)
    return str(getattr(value, "name", value))


def _sat_parameters(parameters: Parameters) -> Any:
    """They go in as text, since `setattr` takes neither lists nor the names of enum values."""
    sat = helper.SatParameters()
    for name, value in parameters.items():
        if not isinstance(getattr(helper.SatParameters, name, None), property):
            raise InputError(f"CP-SAT has no parameter named {name!r}")
        quoted = type(getattr(sat, name)).__name__.endswith(("str", "string"))
        if not sat.merge_text_format(f"{name}: {_as_text(value, quoted)}"):
            raise InputError(f"CP-SAT's parameter {name!r} can't be {value!r}")
    return sat


def run(
    proto: Proto, parameters: Parameters, deadline: Deadline, listener: Listener | None = None
) -> Response:
    # CP-SAT's own handler would turn Ctrl-C into an ordinary answer, and remove Python's.
    sat = _sat_parameters({"catch_sigint_signal": False, **parameters})
    sat.max_time_in_seconds = min(sat.max_time_in_seconds, deadline.remaining)
    solver = helper.SolveWrapper()
    solver.set_parameters(sat)
    if listener is not None:
        solver.add_solution_callback(listener)
        solver.add_best_bound_callback(listener.on_bound)
    raw = interruptible(lambda: solver.solve(proto), solver.stop_search)
    if raw.status == helper.CpSolverStatus.MODEL_INVALID:
        raise InvalidModelError(f"CP-SAT refused the model or its parameters: {raw.solution_info}")
    status = Status[raw.status.name]
    values = list(raw.solution) if status in (Status.OPTIMAL, Status.FEASIBLE) else []
    stats = {name: getattr(raw, f"num_{name}") for name in _STATS}
    return Response(status, values, raw.best_objective_bound, stats)
