"""`search`: completions by depth-first search, which gives up where it stops finding them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from cpmodel.game.board import Board, Choice
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import RuleSet
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.search.loading import LOADER, suits_the_kernel
from cpmodel.search.on_cover import CoverSearch

if TYPE_CHECKING:
    from cpmodel.search.on_kernel import KernelSearch


class Query(NamedTuple):
    """Which completions are wanted: `limit` at most, and none that has the choice `without`.

    `keys` takes the cells of some grids, one after another, and gives a key for each, such as its score.
    """

    board: Board
    limit: int
    keys: Callable[[bytes], Iterable[Any]] | None = None
    without: Choice | None = None


class Found(NamedTuple):
    """`finished` says that there are no more, or that the limit is reached. `tally` counts the keys."""

    number: int
    finished: bool
    tally: Counter[Any]


class Patience(NamedTuple):
    """A search may take so many steps, and so many more for each grid that it finds."""

    steps: int
    for_a_grid: int


def patience_for(ruleset: RuleSet) -> Patience:
    """About what CP-SAT needs to start, and to list one more grid."""
    return (
        Patience(7_000_000 // ruleset.geometry.size**3, 400)
        if suits_the_kernel(ruleset)
        else Patience(400, 5)
    )


def search(query: Query, deadline: Deadline, patience: Patience | None = None) -> Found:
    """Unless time runs out, the result depends on the arguments alone."""
    board, limit, keys, without = query
    patience = patience or patience_for(board.ruleset)
    walk: CoverSearch | KernelSearch
    if is_compiled := LOADER.has_kernel(board.ruleset, deadline):
        from cpmodel.search import on_kernel

        walk = on_kernel.KernelSearch(board, without, lists=bool(keys))
    else:
        walk = CoverSearch(board, without, lists=bool(keys))
    number, steps_left = 0, patience.steps
    tally: Counter[Any] = Counter()
    while not walk.is_over and number < limit:
        raise_if_cancelled()
        found, steps, cells = walk.advance(limit - number, steps_left)
        number, steps_left = number + found, steps_left - steps + found * patience.for_a_grid
        if keys:
            tally.update(keys(cells))
        if not is_compiled and LOADER.has_kernel(board.ruleset, deadline, steps):
            return search(query, deadline, patience)  # the kernel soon catches up
        if steps_left <= 0 or deadline.passed:
            break
    return Found(number, walk.is_over or number == limit, tally)
