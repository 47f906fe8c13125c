"""`Result`, the answer for one board, with its status and trace."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cpmodel.game import supplied
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective


class Status(StrEnum):
    """How far a search came.

    Attributes:
        OPTIMAL: The grid is proved best.
        FEASIBLE: A grid was found, but not proved best.
        INFEASIBLE: It is proved that there is no completion.
        UNKNOWN: Time ran out with no grid and no proof.
    """

    OPTIMAL = "optimal"
    FEASIBLE = "feasible"
    INFEASIBLE = "infeasible"
    UNKNOWN = "unknown"

    @property
    def proved(self) -> bool:
        """Whether it is OPTIMAL or INFEASIBLE."""
        return self in (Status.OPTIMAL, Status.INFEASIBLE)


class TracePoint(NamedTuple):
    seconds: float
    score: int | None
    bound: int | None


@dataclass(slots=True)  # a frozen one takes as long to make as an easy board takes to solve
class Result:
    """The answer for one board. It draws itself in Jupyter.

    Attributes:
        board: The board that was solved.
        objective: Its weights and direction.
        status: What is proved.
        score: The score of `grid`, or None.
        bound: A score that no completion beats, or None.
        grid: The best completion found, or None.
        seconds: The time that it took.
        trace: `(seconds, score, bound)` as they moved, if `BuiltModel.solve` was asked for it.
        stats: CP-SAT's counts in all its runs, such as "conflicts". Empty if CP-SAT was not needed.
        restricted: Whether the status and the bound speak of some completions only: those that meet a
            caller's own constraints, or those that an earlier rank has left.
        rank: Its place among the results of `solve_top`, counted from 1, or None.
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
    restricted: bool = field(default=False, compare=False)
    rank: int | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> dict[str, object]:
        """The record of `solve --format json`, without its `index`."""
        record = {
            **self.board.to_dict(),
            "status": self.status.value,
            "score": self.score,
            "bound": self.bound,
            "grid": self.grid and self.grid.line,
            "seconds": round(self.seconds, 6),
        }
        if self.restricted:
            record["restricted"] = True
        return record

    def _repr_svg_(self) -> str:
        return supplied.render(self)


Progress = Callable[[Result], object]  # hears of each better grid or bound of a solve


def require_answer(result: object) -> Result:
    """A result that may be passed on as its board's answer."""
    if not isinstance(result, Result):
        raise InputError(f"expected a Result, not {type(result).__name__}; use solve(board)")
    if result.restricted:
        raise InputError(
            "this result is a runner-up, or comes from added constraints, so it is not its board's answer"
        )
    return result
