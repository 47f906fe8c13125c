"""A query says which completions of a board are wanted, and what to record of each."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from cpmodel.game.board import Board, Choice, boards_of
from cpmodel.game.objective import Objective
from cpmodel.propagation.candidates import Costs

_MAX_EXTRA_PRIORITY = 16  # The heaviest cell gets this much more than a cell that doesn't move the score.


class Query(NamedTuple):
    """A request for completions of a board.

    board: The clues and the rules.
    limit: The number of completions at which to stop.
    keys: A function that takes the cells of several grids, one grid after another, and returns a key for each
        grid, such as its score. The result counts the grids by key. With None, the grids are only counted.
    without: A cell and a digit that it may not have.
    costs: A reduced cost for each choice, and a budget that the choices of a completion must keep.
    priorities: A branching priority for each cell: the higher it is, the sooner the search branches there. A
        cell with 0 is never branched on, and may stay blank. Give `costs` too, or the query may go to the
        classic kernel, which ignores priorities.
    """

    board: Board
    limit: int
    keys: Callable[[bytes], Iterable[Any]] | None = None
    without: Choice | None = None
    costs: Costs | None = None
    priorities: Sequence[int] | None = None


def listing_query(board: Board, limit: int) -> Query:
    """Return a query that lists up to `limit` completions: its keys are the grids themselves."""
    return Query(board, limit, keys=partial(boards_of, board.ruleset))


def branching_priorities(objective: Objective) -> list[int]:
    """Return branching priorities that favour the cells which move the score, so that costs prune soonest."""
    spreads = objective.reduction.spreads
    widest = max(1, *spreads)
    return [1 + _MAX_EXTRA_PRIORITY * spread // widest for spread in spreads]
