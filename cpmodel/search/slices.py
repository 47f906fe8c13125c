"""`Search`: what every form of the search offers. None can be interrupted, so each runs in short slices."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from cpmodel.game.board import Board, Choice, boards_of
from cpmodel.game.objective import Objective
from cpmodel.propagation.candidates import Costs

_MOST_URGENCY = 16


class Query(NamedTuple):
    """Which completions are wanted: `limit` at most, none with the choice `without` or above the `costs`.

    `keys` takes the cells of some grids, one after another, and gives a key for each, such as its score.
    With `costs`, `urgency` may say for each cell how soon to branch on it. Those with 0 may stay blank.
    """

    board: Board
    limit: int
    keys: Callable[[bytes], Iterable[Any]] | None = None
    without: Choice | None = None
    costs: Costs | None = None
    urgency: Sequence[int] | None = None


def listing(board: Board, limit: int) -> Query:
    """A query whose keys are the grids themselves."""
    return Query(board, limit, partial(boards_of, board.ruleset))


def urgency_of(objective: Objective) -> list[int]:
    """Costs prune soonest if the cells that move the score come first."""
    weights = list(map(abs, objective.reduced()[1]))
    return [1 + _MOST_URGENCY * weight // max(1, *weights) for weight in weights]


class Slice(NamedTuple):
    """What a short run found. `cells` has the grids one after another, if the query has keys."""

    found: int
    steps: int
    cells: bytes


class Search(ABC):
    @abstractmethod
    def __init__(self, query: Query) -> None: ...

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def advance(self, max_grids: int, max_steps: int) -> Slice: ...

    def split(self) -> "Search | None":
        """Give some of the work to a new search, for another thread, if that can run beside this one."""
        return None
