"""Run CP-SAT through `cp_model_helper`, the layer under `cp_model`.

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

Proto = Any  # This is a CpModelProto, for which OR-Tools has no usable annotations.
Parameters = Mapping[str, object]  # The keys are the names of fields of SatParameters.

_STAT_NAMES = ("booleans", "branches", "conflicts", "lp_iterations", "restarts")


class InvalidModelError(RuntimeError):
    """CP-SAT refused a model or its parameters."""


class Response(NamedTuple):
    """The outcome of one run of CP-SAT.

    Attributes:
        status: What CP-SAT says of the model.
        values: The value of each variable in the best solution. It is empty if none was found.
        objective: That solution's objective value.
        bound: The dual bound on the objective. It means nothing unless a solution was found.
        stats: CP-SAT's counts, such as "conflicts".
    """

    status: Status
    values: list[int]
    objective: float
    bound: float
    stats: dict[str, int]


class Listener(helper.SolutionCallback):  # type: ignore[misc]
    """The base of callbacks that follow a run. They are called on CP-SAT's thread, and must not raise."""

    def on_solution(self) -> None:
        """Take note of a new solution, which `values` gives."""

    def on_bound(self, bound: float) -> None:
        """Take note of a better dual bound."""

    def values(self) -> list[int]:
        """Return the value of each variable in the latest solution."""
        return list(self.Response().solution)

    def objective_and_bound(self) -> tuple[float, float]:
        """Return the latest solution's objective value, and the dual bound."""
        return self.ObjectiveValue(), self.BestObjectiveBound()

    def stop(self) -> None:
        self.StopSearch()

    def OnSolutionCallback(self) -> None:  # OR-Tools calls this name.
        self.on_solution()


def parse_model(text: str) -> Proto:
    """Return the model that a text in protobuf's text format describes."""
    proto = helper.CpModelProto()
    if not proto.parse_text_format(text):
        raise InvalidModelError("CP-SAT could not parse the model")
    return proto


def run(
    proto: Proto, parameters: Parameters, deadline: Deadline, listener: Listener | None = None
) -> Response:
    """Solve a model, until the parameters' limits or the deadline. Ctrl-C and cancelling stop the run.

    Raises:
        InputError: If a parameter is unknown, or can't have its value.
        InvalidModelError: If CP-SAT refuses the model, or the parameters taken together.
    """
    # CP-SAT's own handler would turn Ctrl-C into an ordinary answer, and remove Python's handler.
    sat_parameters = _sat_parameters({"catch_sigint_signal": False, **parameters})
    sat_parameters.max_time_in_seconds = min(sat_parameters.max_time_in_seconds, deadline.remaining)
    solver = helper.SolveWrapper()
    solver.set_parameters(sat_parameters)
    if listener is not None:
        solver.add_solution_callback(listener)
        solver.add_best_bound_callback(listener.on_bound)

    response = interruptible(lambda: solver.solve(proto), solver.stop_search)
    if response.status == helper.CpSolverStatus.MODEL_INVALID:
        raise InvalidModelError(f"CP-SAT refused the model or its parameters: {response.solution_info}")
    status = Status[response.status.name]
    values = list(response.solution) if status in (Status.OPTIMAL, Status.FEASIBLE) else []
    stats = {name: getattr(response, f"num_{name}") for name in _STAT_NAMES}
    return Response(status, values, response.objective_value, response.best_objective_bound, stats)


def _sat_parameters(parameters: Parameters) -> Any:
    """Return the parameters as a SatParameters message.

    They go in as text, since `setattr` takes neither lists nor the names of enum values.
    """
    message = helper.SatParameters()
    for name, value in parameters.items():
        is_field = isinstance(getattr(helper.SatParameters, name, None), property)
        if not is_field:
            raise InputError(f"CP-SAT has no parameter named {name!r}")
        # The type of a repeated field is named for its items, so a list of strings ends in "string".
        type_name = type(getattr(message, name)).__name__
        holds_strings = type_name.endswith(("str", "string"))
        if not message.merge_text_format(f"{name}: {_value_text(value, holds_strings)}"):
            raise InputError(f"CP-SAT's parameter {name!r} can't be {value!r}")
    return message


def _value_text(value: object, holds_strings: bool) -> str:
    """Write a parameter's value in protobuf's text format, which quotes strings but not an enum's names."""
    if isinstance(value, list | tuple):
        items = ", ".join(_value_text(item, holds_strings) for item in value)
        return f"[{items}]"
    if holds_strings or isinstance(value, bool):
        return json.dumps(value)
    return str(getattr(value, "name", value))  # A member of an enum goes by its name.
