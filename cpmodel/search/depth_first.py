"""Run a search slice by slice, within a budget of work and a deadline.

This is the way into the search for the rest of the package. It picks the kernel, changes to the compiled form
when that is ready, and spreads a count over the spare threads.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import raise_if_cancelled, share_of_threads
from cpmodel.search.classic.python_search import PythonClassicSearch
from cpmodel.search.kernels import Kernel, Search, Slice, kernel_for
from cpmodel.search.loading import LOADER
from cpmodel.search.query import Query


class Budget(NamedTuple):
    """The units of work that a search may spend in all, and the further units that each grid earns it."""

    work: int
    work_per_grid: int = 0


class SearchResult(NamedTuple):
    """The completions that have been found for a query.

    `number` says how many they are. `finished` says that there are no more, or that the query's limit is
    reached. `tally` counts them by the query's keys, and is empty if it has none.
    """

    number: int
    finished: bool
    tally: Counter[Any]


class DepthFirstSearch:
    """A search for completions that stops where its budget ends, and can go on from there.

    Unless time runs out, its results can be repeated.
    """

    def __init__(self, query: Query) -> None:
        self._query = query
        self._kernel = kernel_for(query.board.ruleset, has_costs=query.costs is not None)
        self._form: type[Search] | None = None
        self._searches: list[Search] = []  # There is one for each thread, and they share out the tree.
        self._tally = Counter[Any]()
        self._grid_count = 0
        self._work = 0

    def run(self, deadline: Deadline, budget: Budget) -> SearchResult:
        """Search on until the query is answered, the budget is spent or the deadline passes.

        The budget and the result both include all earlier runs.
        """
        ruleset = self._query.board.ruleset
        while True:
            raise_if_cancelled()
            compiled_form = LOADER.compiled_form(self._kernel, ruleset, deadline)
            form = compiled_form or _python_form(self._kernel)
            if form is not self._form:
                self._start_over(form)

            grids_left = self._query.limit - self._grid_count
            for result in _advance_all(self._searches, grids_left, self._work_left(budget)):
                self._record(result)
                if not compiled_form:
                    LOADER.charge(self._kernel, ruleset, result.work)

            self._searches = [search for search in self._searches if not search.is_over]
            finished = not self._searches or self._grid_count == self._query.limit
            if finished or self._work_left(budget) <= 0 or deadline.passed:
                return SearchResult(self._grid_count, finished, self._tally)
            if not self._query.keys:  # With keys, the threads would decide which grids come within the limit.
                _split_among_threads(self._searches)

    def _start_over(self, form: type[Search]) -> None:
        """Begin again in another form. The compiled form takes the same steps, and soon catches up."""
        self._form = form
        self._searches = [form(self._query)]
        self._tally = Counter()
        self._grid_count = 0
        self._work = 0

    def _work_left(self, budget: Budget) -> int:
        return budget.work + budget.work_per_grid * self._grid_count - self._work

    def _record(self, result: Slice) -> None:
        # Several threads may pass the limit together.
        self._grid_count = min(self._query.limit, self._grid_count + result.grid_count)
        self._work += result.work
        if self._query.keys:
            self._tally.update(self._query.keys(result.cells))


def _python_form(kernel: Kernel) -> type[Search]:
    if kernel is Kernel.CLASSIC:
        return PythonClassicSearch
    # A classic board never needs to load this.
    from cpmodel.search.general.python_search import GeneralSearch

    return GeneralSearch


def _advance_all(searches: list[Search], max_grids: int, max_work: int) -> list[Slice]:
    """Run one slice of each search, on threads of their own if there are several."""
    if len(searches) == 1:
        return [searches[0].advance(max_grids, max_work)]
    with ThreadPoolExecutor(len(searches)) as pool:
        return list(pool.map(lambda search: search.advance(max_grids, max_work), searches))


def _split_among_threads(searches: list[Search]) -> None:
    """Split the searches, and add the new ones to the list, until each thread that we may use has one."""
    for search in searches:
        while len(searches) < share_of_threads():
            other = search.split()
            if other is None:
                break
            searches.append(other)
