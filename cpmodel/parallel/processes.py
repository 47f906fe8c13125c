"""Processes as the workers, for work in Python, where threads would only take turns.

Only the command line starts them: a new process imports the main script again, and a caller's may not expect
that. In Python, pass your own `executor`.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from cpmodel.game.errors import WorkerError
from cpmodel.parallel.workers import Workers

T = TypeVar("T")

_MOST_PROCESSES = 61  # Windows' limit


def _start_worker() -> None:
    """Ctrl-C is the parent's business, and a worker ends with its parent however that ends."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(100_000)  # as in the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile inherits this, and so prints no traceback while it loads."""
    if sys.platform == "win32":
        yield
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        with _holding_ctrl_c():
            future = super().submit(task, *args, **options)
        # We stop work by killing the workers, and then Python 3.11's pool trips over a cancelled future.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def process_workers(jobs: int) -> Iterator[Workers]:
    """Unfinished work is stopped on leaving."""
    others = set(multiprocessing.active_children())
    try:
        pool = _Pool(min(jobs, _MOST_PROCESSES), multiprocessing.get_context("spawn"), _start_worker)
    except (OSError, NotImplementedError) as error:
        raise WorkerError(f"can't start worker processes ({error}); give `jobs=1`") from error
    try:
        yield Workers(jobs, pool)
    except BrokenExecutor as error:
        raise WorkerError("a worker process was killed; if memory ran out, give fewer `jobs=`") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()
