"""Decide when to load the compiled form of a kernel.

Loading Numba and a kernel from its cache takes about a second, and compiling one takes several, while most
searches are over in milliseconds. So a kernel runs in Python until that has cost this process as much as
loading will. Both forms take the same steps, so this decides the speed and never an answer.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import RuleSet
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.search.kernels import Kernel, Search
from cpmodel.search.query import Query

Loaded = TypeVar("Loaded")
CompiledMinlex = Callable[[int, list[bytes]], list[bytes]]

_SECONDS_TO_LOAD = 1.0  # This is the time to load a kernel that is in the cache.
_SECONDS_TO_COMPILE = 30  # This is the time to compile one that isn't, with room to spare.
_MAX_SECONDS_TO_WAIT = 3.0  # Under a short time limit we wait this long, in case the kernel is in the cache.
_SECONDS_BETWEEN_CHECKS = 0.05  # While we wait, we look for Ctrl-C this often.

# These are the times that a unit of work takes in Python. The classic kernel's is multiplied by size³.
_SECONDS_PER_GENERAL_UNIT = 3e-7
_SECONDS_PER_CLASSIC_UNIT = 4.5e-8
_SECONDS_PER_MINLEX_STEP = 3e-6


class Loader:
    """An account of the time that each kernel has cost in Python, and the loads that have been started."""

    def __init__(self) -> None:
        self._seconds_in_python: dict[Kernel, float] = defaultdict(float)
        self._minlex_steps_in_python = 0
        self._loads: dict[Hashable, Future[Any]] = {}

    def charge(self, kernel: Kernel, ruleset: RuleSet, work: int) -> None:
        """Record units of work that a kernel has done in Python, or is about to do."""
        if kernel is Kernel.CLASSIC:
            self._seconds_in_python[kernel] += work * _SECONDS_PER_CLASSIC_UNIT * ruleset.geometry.size**3
        else:
            self._seconds_in_python[kernel] += work * _SECONDS_PER_GENERAL_UNIT

    def compiled_form(self, kernel: Kernel, ruleset: RuleSet, deadline: Deadline) -> type[Search] | None:
        """Return the kernel's compiled form for such boards, or None until it is worth loading and ready."""
        if self._seconds_in_python[kernel] < _SECONDS_TO_LOAD:
            return None
        if kernel is Kernel.CLASSIC:
            # The usual 9×9 layout has its own machine code, and all others share one.
            key: Hashable = ruleset.geometry.size, len(ruleset.primitives.houses)
            return self.load(key, partial(_load_classic, ruleset), self._wait_until(key, deadline))
        return self.load(kernel, _load_general, self._wait_until(kernel, deadline))

    def charge_minlex(self, steps: int) -> None:
        """Record steps that the minlex kernel has taken in Python."""
        self._minlex_steps_in_python += steps

    def compiled_minlex(self, steps_ahead: int) -> CompiledMinlex | None:
        """Wait for the compiled minlex kernel, or return None if the steps so far and ahead are too few."""
        seconds_in_python = (self._minlex_steps_in_python + steps_ahead) * _SECONDS_PER_MINLEX_STEP
        if seconds_in_python < _SECONDS_TO_LOAD and _load_minlex not in self._loads:
            return None
        return self.load(_load_minlex, _load_minlex, Deadline())

    def _wait_until(self, key: Hashable, deadline: Deadline) -> Deadline | None:
        """Return how long a search with this deadline should wait for a load, or None for not at all.

        If there may be no time to compile, the search goes on in Python meanwhile. But that slows a mere load
        from the cache tenfold, so the search that starts the load waits a little first.
        """
        if deadline.remaining > _SECONDS_TO_COMPILE:
            return deadline
        if key in self._loads or deadline.remaining <= _SECONDS_TO_LOAD:
            return None
        return Deadline(min(deadline.remaining / 2, _MAX_SECONDS_TO_WAIT))

    def load(self, key: Hashable, load: Callable[[], Loaded], deadline: Deadline | None) -> Loaded | None:
        """Return the result of `load`, or None if it isn't there by the deadline. With none, don't wait.

        `load` is called only once for each key, and runs on in the background after the deadline.
        """
        future = self._loads.get(key)
        if future is None:
            future = self._loads[key] = Future()
            # The compiler can't be interrupted, so it gets a thread that nobody has to wait for.
            threading.Thread(target=_load_into, args=(future, load), daemon=True).start()
        while deadline and not future.done() and not deadline.passed:
            raise_if_cancelled()
            wait([future], timeout=_SECONDS_BETWEEN_CHECKS)
        return future.result() if future.done() else None


def _load_into(future: Future[Loaded], load: Callable[[], Loaded]) -> None:
    try:
        future.set_result(load())
    except Exception as error:
        future.set_exception(error)


def _load_classic(ruleset: RuleSet) -> type[Search]:
    from cpmodel.search.classic.compiled_search import CompiledClassicSearch, warm_up

    warm_up(ruleset)
    return CompiledClassicSearch


def _load_general() -> type[Search]:
    from cpmodel.search.general.compiled_search import CompiledGeneralSearch

    # Numba loads or compiles at the first call. The same machine code serves every board.
    CompiledGeneralSearch(Query(Board.empty(4), 1)).advance(max_grids=1, max_work=0)
    return CompiledGeneralSearch


def _load_minlex() -> CompiledMinlex:
    from cpmodel.search.minlex.compiled_search import compiled_minlex

    compiled_minlex(4, [Board.empty(4).cells])  # Here too, one machine code serves every board.
    return compiled_minlex


LOADER = Loader()  # The whole process shares this one.
