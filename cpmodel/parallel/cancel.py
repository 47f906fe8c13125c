"""Stopping work on other threads, also where Python can't interrupt it: a native solve, or another program.

Each of our worker threads belongs to a `Scope`. When the scope is cancelled, work learns of it in two ways:

- A loop in Python calls `raise_if_cancelled` now and then.
- Other work registers a function that stops it, with `on_cancel` or `interruptible`.

Python raises Ctrl-C only on the main thread. So that thread hands long work to `cancellable_threads` and
waits. The exception makes it leave the `with` block, which cancels the scope.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

# Cancelling waits this long at most for the work to stop, and repeats its request at this interval.
_CANCEL_SECONDS = 0.3
_CANCEL_AGAIN_SECONDS = 0.005
# On Windows, Ctrl-C is noticed only between waits, so each wait is short.
_WAIT_SECONDS = 0.1


class Scope:
    """Threads that are cancelled together, such as those of one pool.

    Attributes:
        threads: How many threads its tasks may use among them.
        unfinished: Its tasks that are running or waiting to run.
        is_cancelled: Whether `cancel` has been called.
        stop_functions: A function for each piece of work under way that Python can't interrupt.
    """

    def __init__(self, threads: int = 1) -> None:
        self.threads = threads
        self.unfinished: set[Future[Any]] = set()
        self.is_cancelled = False
        self.stop_functions: list[Callable[[], object]] = []

    def adopt_thread(self) -> None:
        """Make the calling thread a member of this scope."""
        _this_thread.scope = self

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Adopt the calling thread until the block ends. This is for a thread that is not ours to keep."""
        self.adopt_thread()
        try:
            yield
        finally:
            _this_thread.scope = None

    def cancel(self) -> None:
        """Tell all the work of this scope to stop, and wait a moment for that which has a stop function."""
        self.is_cancelled = True
        # Work that is just starting can miss a call, so the calls are repeated. Waiting also gives work the
        # time to remove its files.
        give_up_at = time.monotonic() + _CANCEL_SECONDS
        while self.stop_functions and time.monotonic() < give_up_at:
            for stop in self.stop_functions.copy():  # Other threads change the list meanwhile.
                stop()
            time.sleep(_CANCEL_AGAIN_SECONDS)


class _ThreadState(threading.local):
    """What each thread knows of itself: the scope that it belongs to, if any."""

    scope: Scope | None = None


_this_thread = _ThreadState()


class _ScopedPool(ThreadPoolExecutor):
    """A pool whose threads belong to one scope, and which keeps that scope's set of unfinished tasks."""

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope.threads, initializer=scope.adopt_thread)
        self._unfinished = scope.unfinished

    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        future = super().submit(task, *args, **options)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future


@contextmanager
def cancellable_threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """Provide a pool of `count` threads. On leaving, unfinished work is stopped, and hardly waited for."""
    scope = Scope(count)
    pool = _ScopedPool(scope)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        scope.cancel()


def raise_if_cancelled() -> None:
    """Raise `CancelledError` if the calling thread's scope has been cancelled."""
    scope = _this_thread.scope
    if scope is not None and scope.is_cancelled:
        raise CancelledError


def share_of_threads() -> int:
    """Return how many threads the calling task may use: its scope's, divided among the unfinished tasks."""
    scope = _this_thread.scope
    if scope is None:
        return 1
    task_count = max(1, len(scope.unfinished))
    return max(1, scope.threads // task_count)


@contextmanager
def on_cancel(stop: Callable[[], object]) -> Iterator[None]:
    """Have `stop` called, from another thread, if the calling thread's scope is cancelled during the block.

    The block then raises `CancelledError`, so that what the stopped work leaves is not taken for an answer.
    """
    scope = _this_thread.scope
    if scope is None:
        yield
        return
    scope.stop_functions.append(stop)
    try:
        raise_if_cancelled()
        yield
        raise_if_cancelled()
    finally:
        scope.stop_functions.remove(stop)


def on_threads(count: int, work: Callable[[], T]) -> T:
    """Do one piece of work in a new scope, in which its share is `count` threads, and return its result."""
    with cancellable_threads(count) as pool:
        return result_of(pool.submit(work))


def result_of(future: Future[T], on_wait: Callable[[], object] | None = None) -> T:
    """Wait for a future's result in a way that Ctrl-C and cancelling can end.

    `on_wait` is called now and then meanwhile, and may raise an exception to end the wait.
    """
    while not future.done():
        raise_if_cancelled()
        if on_wait:
            on_wait()
        wait([future], timeout=_WAIT_SECONDS)
    return future.result()


def interruptible(work: Callable[[], T], stop: Callable[[], object]) -> T:
    """Do native work in such a way that Ctrl-C, or cancelling the calling thread's scope, calls `stop`."""

    def stoppable_work() -> T:
        with on_cancel(stop):
            return work()

    if threading.current_thread() is threading.main_thread():  # It must stay free to handle signals.
        return on_threads(1, stoppable_work)
    return stoppable_work()
