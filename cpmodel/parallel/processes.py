"""Processes as the workers, for work in pure Python, where the GIL would let threads only take turns.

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

# On Windows, a pool can have no more processes than this.
_MOST_PROCESSES = 61
# The garbage collector waits for this many new objects, as it does in the parent.
_GC_THRESHOLD = 100_000


def _start_worker() -> None:
    """Set up a new worker: it leaves Ctrl-C to its parent, and ends with the parent however that ends."""
    gc.set_threshold(_GC_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends, where the system allows that.

    A process that starts meanwhile inherits this, and so prints no traceback if Ctrl-C comes while it loads.
    """
    if sys.platform == "win32":
        yield
    else:
        previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


class _KillablePool(ProcessPoolExecutor):
    """A process pool whose work is stopped by killing its workers."""

    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        with _holding_ctrl_c():  # The pool starts its processes as tasks are submitted.
            future = super().submit(task, *args, **options)
        # When a worker is killed, Python 3.11's pool trips over any cancelled future, so none may be.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def process_workers(jobs: int) -> Iterator[Workers]:
    """Provide `jobs` worker processes, and kill them on leaving, whatever they are doing."""
    earlier_children = set(multiprocessing.active_children())
    try:
        pool = _KillablePool(
            max_workers=min(jobs, _MOST_PROCESSES),
            mp_context=multiprocessing.get_context("spawn"),
            initializer=_start_worker,
        )
    except (OSError, NotImplementedError) as error:
        raise WorkerError(f"can't start worker processes ({error}); give `jobs=1`") from error
    try:
        yield Workers(jobs, pool)
    except BrokenExecutor as error:
        raise WorkerError("a worker process was killed; if memory ran out, give fewer `jobs=`") from error
    finally:
        for worker in set(multiprocessing.active_children()) - earlier_children:
            worker.kill()
        pool.shutdown()
