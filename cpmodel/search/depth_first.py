"""`DepthFirst`: a search for completions that stops where its budget ends, and can go on from there."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import raise_if_cancelled, share_of_threads
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.loading import LOADER
from cpmodel.search.on_cover import CoverSearch
from cpmodel.search.slices import Query, Search, Slice


class Budget(NamedTuple):
    """The units of work that a search may spend in all, and the further units that each grid earns it."""

    work: int
    work_per_grid: int = 0


class Found(NamedTuple):
    """`finished` says that there are no more, or that the limit is reached. `tally` counts the keys."""

    number: int
    finished: bool
    tally: Counter[Any]


class DepthFirst:
    """Unless time runs out, its results can be repeated."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._form: type[Search] | None = None
        self._parts: list[Search] = []
        self._tally = Counter[Any]()
        self._number = self.steps = 0

    def run(self, deadline: Deadline, limits: Budget) -> Found:
        """The budget is for all runs together."""
        budget, for_a_grid = limits
        board, limit, keys, *_ = self._query
        engine = kernel_for(board.ruleset, bool(self._query.costs))
        while True:
            raise_if_cancelled()
            compiled = LOADER.compiled(engine, board.ruleset, deadline)
            self._use(compiled or _in_python(engine))
            steps_left = budget + for_a_grid * self._number - self.steps
            for found, steps, cells in _advance(self._parts, limit - self._number, steps_left):
                self._number = min(limit, self._number + found)
                self.steps += steps
                if keys:
                    self._tally.update(keys(cells))
                if not compiled:
                    LOADER.charge(engine, board.ruleset, steps)
            self._parts = [part for part in self._parts if not part.is_over]
            finished = not self._parts or self._number == limit
            if finished or self.steps >= budget + for_a_grid * self._number or deadline.passed:
                return Found(self._number, finished, self._tally)
            if not keys:
                _share_out(self._parts)

    def _use(self, form: type[Search]) -> None:
        """A compiled form starts anew, and soon catches up."""
        if form is not self._form:
            self._parts = [form(self._query)]
            self._form = form
            self._tally = Counter()
            self._number = self.steps = 0


def _in_python(engine: Kernel) -> type[Search]:
    if engine is Kernel.CLASSIC:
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
