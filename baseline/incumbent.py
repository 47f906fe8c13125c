"""What every search keeps: the best grid so far, and the clock."""

import time
from collections.abc import Callable, Sequence


class OutOfTime(Exception):
    pass


class Incumbent:
    """Searches always maximise. To minimise, they are given negated weights."""

    def __init__(self, time_limit: float | None, on_node: Callable[[], object]) -> None:
        self.gain: int | None = None
        self.grid: tuple[int, ...] | None = None
        self.history: list[tuple[float, tuple[int, ...]]] = []  # each better grid, and when it came
        self._on_node = on_node
        self._start = time.monotonic()
        self._deadline = None if time_limit is None else self._start + time_limit

    def offer(self, gain: int, grid: Sequence[int]) -> None:
        if self.gain is None or gain > self.gain:
            self.gain, self.grid = gain, tuple(grid)
            self.history.append((time.monotonic() - self._start, self.grid))

    def check_clock(self) -> None:
        self._on_node()
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise OutOfTime
