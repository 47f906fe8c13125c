"""Stopping work that Python can't interrupt: a native solve, or a program that we started."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_CANCEL_SECONDS = 0.3
_thread = threading.local()


class Scope:
    """The threads of one pool, which are cancelled together."""

    def __init__(self, threads: int = 1) -> None:
        self.threads = threads
        self.unfinished: set[Future[Any]] = set()
        self.cancelled = False
        self.stops: list[Callable[[], object]] = []

    def adopt_thread(self) -> None:
        _thread.scope = self

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Adopt, for a while, a thread that is not ours."""
        self.adopt_thread()
        try:
            yield
        finally:
            del _thread.scope

    def cancel(self) -> None:
        self.cancelled = True
        # Stop again and again: work that is just starting misses a call, and some has files to remove.
        end = time.monotonic() + _CANCEL_SECONDS
        while self.stops and time.monotonic() < end:
            for stop in list(self.stops):
                stop()
            time.sleep(0.005)


def raise_if_cancelled() -> None:
    if hasattr(_thread, "scope") and _thread.scope.cancelled:
        raise CancelledError


def share_of_threads() -> int:
    """How many threads the task that asks may use: its pool's, shared among the tasks that are there."""
    scope = getattr(_thread, "scope", None)
    return max(1, scope.threads // max(1, len(scope.unfinished))) if scope else 1


class _Pool(ThreadPoolExecutor):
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
    """A thread pool whose unfinished work is stopped on leaving, and hardly waited for."""
    scope = Scope(count)
    pool = _Pool(scope)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        scope.cancel()


@contextmanager
def on_cancel(stop: Callable[[], object]) -> Iterator[None]:
    """Have `stop` called, from another thread, if this thread's pool is cancelled meanwhile."""
    stops = _thread.scope.stops if hasattr(_thread, "scope") else []
    stops.append(stop)
    try:
        raise_if_cancelled()
        yield
        raise_if_cancelled()
    finally:
        stops.remove(stop)


def on_threads(count: int, work: Callable[[], T]) -> T:
    """Do one piece of work that may use `count` threads."""
    with cancellable_threads(count) as pool:
        return result_of(pool.submit(work))


def result_of(future: Future[T], on_wait: Callable[[], object] | None = None) -> T:
    while not future.done():
        raise_if_cancelled()
        if on_wait:
            on_wait()
        wait([future], timeout=0.1)  # on Windows, Ctrl-C is noticed only between waits
    return future.result()


def interruptible(work: Callable[[], T], stop: Callable[[], object]) -> T:
    """Do native work so that Ctrl-C, or cancelling this thread's pool, calls `stop`."""
    if threading.current_thread() is threading.main_thread():  # which must stay free to handle signals
        return on_threads(1, lambda: interruptible(work, stop))
    with on_cancel(stop):
        return work()
