"""`Workers`: our own threads, or an executor that the caller brings."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from cpmodel.game.errors import whole_number
from cpmodel.parallel.cancel import cancellable_threads


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """`jobs` is how many tasks run at once: on threads, or as far as we assume, on `executor`."""

    def __init__(self, jobs: int | None = None, executor: Executor | None = None) -> None:
        self.jobs = core_count() if jobs is None else whole_number("jobs", jobs, least=1)
        self.executor = executor

    @property
    def window(self) -> int:
        """Chunks in flight: enough that one slow board doesn't idle the others, and a bound on memory."""
        return 8 * self.jobs

    def chunk_size(self, items: int) -> int:
        """A hand-over to a thread is nearly free, but one to another process is worth sharing."""
        return 1 if self.executor is None else max(1, min(32, items // (4 * self.window)))

    @contextmanager
    def open(self) -> Iterator[Executor]:
        if self.executor is not None:
            yield self.executor
        else:
            with cancellable_threads(self.jobs) as pool:
                yield pool
