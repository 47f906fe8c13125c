"""What both searches keep track of: the best grid so far, and the clock."""

import time
from collections.abc import Callable, Sequence


class OutOfTime(Exception):
    """The search has passed its time limit."""


class Incumbent:
    """The best grid that a search has found so far.

    A search always maximises a gain, which ranks the grids as the score does but need not equal it. To
    minimise, it is given the negated objective.

    Args:
        time_limit: The seconds that the search may take from now, or None for no limit.
        on_node: A function to call at each node of the search, or None.

    Attributes:
        gain: The gain of the best grid, or None before the first.
        grid: The best grid, or None before the first.
        history: Each grid that was the best in its turn, after the seconds that it took to find.
    """

    def __init__(self, time_limit: float | None, on_node: Callable[[], object] | None) -> None:
        self.gain: int | None = None
        self.grid: tuple[int, ...] | None = None
        self.history: list[tuple[float, tuple[int, ...]]] = []
        self._on_node = on_node
        self._start = time.monotonic()
        self._deadline = None if time_limit is None else self._start + time_limit

    def is_beaten_by(self, gain: int) -> bool:
        return self.gain is None or gain > self.gain

    def offer(self, gain: int, grid: Sequence[int]) -> None:
        """Keep a copy of this grid if its gain is the best so far."""
        if self.is_beaten_by(gain):
            self.gain = gain
            self.grid = tuple(grid)
            self.history.append((time.monotonic() - self._start, self.grid))

    def enter_node(self) -> None:
        """Tell the caller of the search about a new node, and raise OutOfTime if the time is up."""
        if self._on_node is not None:
            self._on_node()
        self.check_time()

    def check_time(self) -> None:
        """Raise OutOfTime if the time is up."""
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise OutOfTime
