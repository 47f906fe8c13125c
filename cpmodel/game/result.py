"""`Result`, the answer for one board, with its status and trace."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective


class Status(StrEnum):
    OPTIMAL = "optimal"  # the grid is proved best
    FEASIBLE = "feasible"  # a grid was found, but not proved best
    INFEASIBLE = "infeasible"  # it is proved that there is no completion
    UNKNOWN = "unknown"  # time ran out with no grid and no proof

    @property
    def proved(self) -> bool:
        return self in (Status.OPTIMAL, Status.INFEASIBLE)


class TracePoint(NamedTuple):
    seconds: float
    score: int | None
    bound: int | None


@dataclass(slots=True)  # a frozen one takes as long to make as an easy board takes to solve
class Result:
    """`score` is that of `grid`, and no completion beats `bound`. Each is None where there is none.

    If `restricted`, the status and the bound speak of some completions only: those that meet a caller's own
    constraints, or those that an earlier rank has left.
    """

    board: Board
    objective: Objective = field(repr=False)
    status: Status
    score: int | None = None
    bound: int | None = None
    grid: Board | None = None
    seconds: float = field(default=0.0, compare=False)
    trace: tuple[TracePoint, ...] = field(default=(), repr=False, compare=False)
    stats: Mapping[str, int] = field(default_factory=dict, repr=False, compare=False)
    restricted: bool = field(default=False, repr=False, compare=False)

    def _repr_svg_(self) -> str:
        from cpmodel.writing.svg import render

        return render(self)


def require_answer(result: object) -> Result:
    """A result that may be passed on as its board's answer."""
    if not isinstance(result, Result):
        raise InputError(f"expected a Result, not {type(result).__name__}; use solve(board)")
    if result.restricted:
        raise InputError(
            "this result is a runner-up, or comes from added constraints, so it is not its board's answer"
        )
    return result
