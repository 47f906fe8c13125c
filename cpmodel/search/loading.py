"""When the kernel is loaded: once the search in Python has cost this process as much as loading will.

Both searches take the same steps, so this decides the speed and never an answer.
"""

import threading
from concurrent.futures import Future, wait

from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import RuleSet
from cpmodel.parallel.cancel import raise_if_cancelled

_WORK_WORTH_LOADING = 30_000 * 9**3  # steps × size³, which is about a second in Python
_SECONDS_TO_COMPILE = 30  # with room to spare. Under a shorter time limit, Python searches on meanwhile.


def suits_the_kernel(ruleset: RuleSet) -> bool:
    return not (ruleset.primitives.linear or ruleset.primitives.pairs or ruleset.primitives.diagrams)


class Loader:
    def __init__(self) -> None:
        self._work = 0
        self._loads: dict[tuple[int, int], Future[None]] = {}

    def has_kernel(self, ruleset: RuleSet, deadline: Deadline, python_steps: int = 0) -> bool:
        """Whether to use the kernel from now on. `python_steps` were taken, or would be without it."""
        if not suits_the_kernel(ruleset):
            return False
        self._work += python_steps * ruleset.geometry.size**3
        if self._work < _WORK_WORTH_LOADING:
            return False
        return self.load(ruleset, deadline if deadline.remaining > _SECONDS_TO_COMPILE else None)

    def load(self, ruleset: RuleSet, deadline: Deadline | None) -> bool:
        """Start loading, and wait until the deadline if there is one. True if the kernel is ready."""
        self._work = _WORK_WORTH_LOADING
        shape = ruleset.geometry.size, len(ruleset.primitives.houses)  # which decides the compiled code
        if not (load := self._loads.get(shape)):
            load = self._loads[shape] = Future()
            # The compiler can't be interrupted, so it gets a thread that nobody has to wait for.
            threading.Thread(target=_load, args=(ruleset, load), daemon=True).start()
        while deadline and not load.done() and not deadline.passed:
            raise_if_cancelled()
            wait([load], timeout=0.05)
        return load.done() and load.result() is None


def _load(ruleset: RuleSet, load: Future[None]) -> None:
    try:
        from cpmodel.search.on_kernel import warm_up

        warm_up(ruleset)
        load.set_result(None)
    except Exception as error:
        load.set_exception(error)


LOADER = Loader()
