"""`Result`, the answer for one board, with its status and trace."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from cpmodel.game.answer import record_of
from cpmodel.game.board import Board, board_of
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.values import Number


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
        return self in _PROVED_STATUSES


_PROVED_STATUSES = (Status.OPTIMAL, Status.INFEASIBLE)


class TracePoint(NamedTuple):
    """The best score and the bound at one moment of a solve. Either is None until there is one."""

    seconds: float
    score: Number | None
    bound: Number | None


@dataclass(slots=True)  # It isn't frozen, as making a frozen one takes as long as solving an easy board.
class Result:
    """The answer for one board. It draws itself in Jupyter.

    Attributes:
        board: The board that was solved.
        objective: Its weights and direction.
        status: What is proved.
        score: The score of `grid`, or None. It is an int if all the objective's values are whole.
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
    score: Number | None = None
    bound: Number | None = None
    grid: Board | None = None
    seconds: float = field(default=0.0, compare=False)
    trace: tuple[TracePoint, ...] = field(default=(), repr=False, compare=False)
    stats: Mapping[str, int] = field(default_factory=dict, repr=False, compare=False)
    restricted: bool = field(default=False, compare=False)
    rank: int | None = field(default=None, repr=False, compare=False)

    KEYS = ("status", "score", "bound", "grid", "seconds")

    @property
    def finished(self) -> bool:
        """Whether the status is proved, so that no time limit cut the solve short."""
        return self.status.proved

    def to_dict(self) -> dict[str, object]:
        """Return the record of `solve --format json`, without its `index`."""
        record = record_of(self, self.KEYS)
        record["seconds"] = round(self.seconds, 6)
        if self.restricted:
            record["restricted"] = True
        return record

    def summary(self) -> str:
        """Return the score and what is proved of it, in a few words."""
        if self.status is Status.INFEASIBLE:
            return "no completion"
        if self.score is None:
            return "the time limit ran out"
        bound = "" if self.bound is None else f", bound {self.bound}"
        return f"score {self.score}{bound} ({self.status.value})"

    def _repr_svg_(self) -> str:
        # Drawing belongs to a higher layer, which only Jupyter's call of this method needs.
        from cpmodel.tasks.render.picture import render

        return render(self)


# A solve calls such a function with the result so far, at each better grid or bound.
Progress = Callable[[Result], object]


def for_board(result: Result, board: Board) -> Result:
    """Return a result of `objective.without_forbidden(board)` as a result of the board itself."""
    grid = result.grid and board_of(board.ruleset, result.grid.cells)
    return replace(result, board=board, grid=grid)


def require_answer(result: object) -> Result:
    """Return the argument if it is a `Result` that speaks of all its board's completions, or else raise."""
    if not isinstance(result, Result):
        raise InputError(f"expected a Result, not {type(result).__name__}; use solve(board)")
    if result.restricted:
        raise InputError(
            "this result is a runner-up, or comes from added constraints, so it is not its board's answer"
        )
    return result
