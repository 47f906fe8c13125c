"""When a kernel is compiled or loaded: once its form in Python has cost this process as much as that will.

Both forms take the same steps, so this decides the speed and never an answer.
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
from cpmodel.search.kernels import Kernel
from cpmodel.search.slices import Query, Search

T = TypeVar("T")

_SECONDS_TO_LOAD = 1.0
_SECONDS_TO_WAIT = 3.0
_SECONDS_TO_COMPILE = 30  # with room to spare
_SECONDS_A_TICK = 3e-7  # in Python
_SECONDS_A_STEP = 4.5e-8  # times size³


class Loader:
    def __init__(self) -> None:
        self._seconds: dict[Kernel, float] = defaultdict(float)
        self._loads: dict[Hashable, Future[Any]] = {}

    def charge(self, engine: Kernel, ruleset: RuleSet, steps: int) -> None:
        """So many were taken in Python, or would be."""
        if engine is Kernel.CLASSIC:
            self._seconds[engine] += steps * _SECONDS_A_STEP * ruleset.geometry.size**3
        else:
            self._seconds[engine] += steps * _SECONDS_A_TICK

    def compiled(self, engine: Kernel, ruleset: RuleSet, deadline: Deadline) -> type[Search] | None:
        """The form to use from now on, if any."""
        if self._seconds[engine] < _SECONDS_TO_LOAD:
            return None
        key: Hashable = engine
        load = _general
        if engine is Kernel.CLASSIC:  # whose code depends on the board's shape
            key = ruleset.geometry.size, len(ruleset.primitives.houses)
            load = partial(_classic, ruleset)
        if deadline.remaining > _SECONDS_TO_COMPILE:
            return self.load(key, load, deadline)
        # It may have to be compiled, so Python searches on. That slows a mere load tenfold, so wait a little.
        is_worth_waiting = key not in self._loads and deadline.remaining > _SECONDS_TO_LOAD
        seconds = min(deadline.remaining / 2, _SECONDS_TO_WAIT)
        return self.load(key, load, Deadline(seconds) if is_worth_waiting else None)

    def load(self, key: Hashable, load: Callable[[], T], deadline: Deadline | None) -> T | None:
        """Start loading, unless that was done for this key, and wait until the deadline if there is one."""
        if not (loaded := self._loads.get(key)):
            loaded = self._loads[key] = Future()
            # The compiler can't be interrupted, so it gets a thread that nobody has to wait for.
            threading.Thread(target=_run, args=(load, loaded), daemon=True).start()
        while deadline and not loaded.done() and not deadline.passed:
            raise_if_cancelled()
            wait([loaded], timeout=0.05)
        return loaded.result() if loaded.done() else None


def _run(load: Callable[[], T], loaded: Future[T]) -> None:
    try:
        loaded.set_result(load())
    except Exception as error:
        loaded.set_exception(error)


def _classic(ruleset: RuleSet) -> type[Search]:
    from cpmodel.search import on_classic

    on_classic.warm_up(ruleset)
    return on_classic.ClassicSearch


def _general() -> type[Search]:
    from cpmodel.search.compiled_general import CompiledGeneralSearch

    CompiledGeneralSearch(Query(Board.empty(4), 1)).advance(1, 0)
    return CompiledGeneralSearch


LOADER = Loader()
