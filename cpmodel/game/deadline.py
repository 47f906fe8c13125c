"""A time limit that several steps share."""

import math
import time

from cpmodel.game.errors import InputError


def check_time_limit(seconds: float | None) -> None:
    if seconds is None:
        return
    if not hasattr(seconds, "__float__"):
        raise InputError(f"the time limit must be a number of seconds, such as 5, not {seconds!r}")
    if not seconds > 0:
        raise InputError(f"the time limit must be above 0 seconds, not {seconds!r}")


class Deadline:
    """Starts when it is made. A limit of None never passes."""

    def __init__(self, seconds: float | None = None) -> None:
        check_time_limit(seconds)
        self._start = time.perf_counter()
        self._limit = math.inf if seconds is None else seconds

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    @property
    def remaining(self) -> float:
        return max(0.0, self._limit - self.elapsed)

    @property
    def passed(self) -> bool:
        return not self.remaining
