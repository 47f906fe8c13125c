"""A time limit that several steps share."""

import math
import time

from cpmodel.game.errors import InputError


def check_time_limit(seconds: float | None) -> None:
    """Raise InputError unless a caller's time limit is None or a number above 0."""
    if seconds is None:
        return
    if not hasattr(seconds, "__float__"):
        raise InputError(f"the time limit must be a number of seconds, such as 5, not {seconds!r}")
    if not seconds > 0:  # This refuses NaN too.
        raise InputError(f"the time limit must be above 0 seconds, not {seconds!r}")


class Deadline:
    """A time limit in seconds, whose clock starts when it is made. A limit of None never passes."""

    def __init__(self, seconds: float | None = None) -> None:
        check_time_limit(seconds)
        self._start = time.perf_counter()
        self._limit = math.inf if seconds is None else seconds

    @property
    def elapsed(self) -> float:
        """The seconds since the clock started."""
        return time.perf_counter() - self._start

    @property
    def remaining(self) -> float:
        """The seconds that are left: 0 once the time is up, and infinity if there is no limit."""
        return max(0.0, self._limit - self.elapsed)

    @property
    def passed(self) -> bool:
        """Whether the time is up."""
        return self.remaining == 0
