"""The two kernels of the depth-first search, which of them takes a board, and the interface that they share.

Each kernel comes in two *forms*, one in Python and one compiled, so four classes implement `Search`.
"""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.ruleset import RuleSet
from cpmodel.search.query import Query


class Kernel(Enum):
    """A kernel is the inner loop of the search. Each has its own unit of work."""

    CLASSIC = auto()  # It knows houses, cells that differ, and allowed digits.
    GENERAL = auto()  # It knows every primitive, and reduced costs too.


def kernel_for(ruleset: RuleSet, has_costs: bool = False) -> Kernel:
    """Return the fastest kernel that can enforce the rules, and a budget of reduced costs if there is one."""
    primitives = ruleset.primitives
    if has_costs or primitives.linear or primitives.pair_diagrams or primitives.diagrams:
        return Kernel.GENERAL
    return Kernel.CLASSIC


class Slice(NamedTuple):
    """The result of a short run of a search: the number of grids that it found, and its units of work.

    If the query has keys, `cells` has the cells of those grids, one grid after another.
    """

    grid_count: int
    work: int
    cells: bytes


class Search(ABC):
    """A depth-first search that can pause and go on.

    Compiled code can't be interrupted. So a search runs in slices of a few hundredths of a second, and its
    caller looks for Ctrl-C and at the clock between them.
    """

    @abstractmethod
    def __init__(self, query: Query) -> None:
        """Prepare to search for the query's completions. It is up to the caller to stop at its limit."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether every completion has been found."""

    @abstractmethod
    def advance(self, max_grids: int, max_work: int) -> Slice:
        """Run one slice. It ends with the step that reaches either limit, or sooner if they are high."""

    def split(self) -> "Search | None":
        """Hand the bottom of the stack, which holds the most work, to a new search for another thread.

        Return None if there is nothing to spare. A form in Python never splits, since it holds the GIL.
        """
        return None
