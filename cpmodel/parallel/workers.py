"""`Workers`: our own threads, or an executor that the caller brings."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from cpmodel.game.errors import whole_number
from cpmodel.parallel.cancel import cancellable_threads

# This is enough that one slow board doesn't leave the other workers idle, and it bounds the memory.
_CHUNKS_IN_FLIGHT_PER_JOB = 8
# Chunks stay small enough that a batch fills the window this many times, which keeps the load even.
_WINDOWS_PER_BATCH = 4
_LARGEST_CHUNK = 32


def core_count() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):  # macOS and Windows lack it.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Where tasks run. Items are handed to a worker in *chunks* of one or more.

    Attributes:
        jobs: How many tasks run at once, which is by default one for each core. Of an `executor` we can only
            assume this.
        executor: The caller's executor, or None for threads of our own.
    """

    def __init__(self, jobs: int | None = None, executor: Executor | None = None) -> None:
        self.jobs = core_count() if jobs is None else whole_number("jobs", jobs, least=1)
        self.executor = executor

    @property
    def window(self) -> int:
        """How many chunks may stay undelivered. With one more handed out, we wait for the oldest."""
        return _CHUNKS_IN_FLIGHT_PER_JOB * self.jobs

    def chunk_size(self, items: int) -> int:
        """Return how many items to put in a chunk, for a batch of this many.

        Handing work to our own threads is nearly free. An executor may send it to another process, and that
        cost is worth sharing among several items.
        """
        if self.executor is None:
            return 1
        size = items // (_WINDOWS_PER_BATCH * self.window)
        return max(1, min(size, _LARGEST_CHUNK))

    @contextmanager
    def open(self) -> Iterator[Executor]:
        """Provide the executor. On leaving, our own threads are stopped, but the caller's executor is not."""
        if self.executor is not None:
            yield self.executor
        else:
            with cancellable_threads(self.jobs) as pool:
                yield pool
