"""`search`: completions by depth-first search, which gives up where it stops finding them."""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from cpmodel.game.board import Board, Choice
from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import raise_if_cancelled, share_of_threads
from cpmodel.search.engines import Attempt, Engine, engines_for
from cpmodel.search.loading import LOADER
from cpmodel.search.on_cover import CoverSearch
from cpmodel.search.slices import Search, Slice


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


def search(query: Query, deadline: Deadline, attempt: Attempt | None = None) -> Found:
    """By default with the first engine for the board. Unless time runs out, the result can be repeated."""
    board, limit, keys, without = query
    engine, budget, for_a_grid, _ = attempt = attempt or engines_for(board.ruleset)[0]
    assert budget is not None
    compiled = LOADER.compiled(engine, board.ruleset, deadline)
    parts = [(compiled or _in_python(engine))(board, without, lists=bool(keys))]
    number, tally = 0, Counter[Any]()
    while True:
        raise_if_cancelled()
        for found, steps, cells in _advance(parts, limit - number, budget):
            number, budget = min(limit, number + found), budget - steps + found * for_a_grid
            if keys:
                tally.update(keys(cells))
        parts = [part for part in parts if not part.is_over]
        if not compiled:
            LOADER.charge(engine, board.ruleset, steps)
        if not parts or number == limit or budget <= 0 or deadline.passed:
            break
        if not compiled and LOADER.compiled(engine, board.ruleset, deadline):
            return search(query, deadline, attempt)  # which soon catches up
        if not keys:
            _share_out(parts)
    return Found(number, not parts or number == limit, tally)


def _in_python(engine: Engine) -> type[Search]:
    if engine is Engine.CLASSIC_SEARCH:
        return CoverSearch
    from cpmodel.search.on_general import GeneralSearch  # which a classic board never needs

    return GeneralSearch


def _advance(parts: list[Search], max_grids: int, max_steps: int) -> list[Slice]:
    if len(parts) == 1:
        return [parts[0].advance(max_grids, max_steps)]
    with ThreadPoolExecutor(len(parts)) as pool:
        return list(pool.map(lambda part: part.advance(max_grids, max_steps), parts))


def _share_out(parts: list[Search]) -> None:
    """A count that lists no grid spreads over the spare threads."""
    for part in parts:
        while len(parts) < share_of_threads() and (other := part.split()):
            parts.append(other)
