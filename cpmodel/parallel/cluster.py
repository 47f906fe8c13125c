"""A Dask cluster as the workers.

Dask runs again whatever a lost worker had, but it can't stop a task that has begun. So all the tasks of one
*run* of a command carry that run's name, and each worker runs them in a `Scope` of that name. When the run
ends, every worker is told to cancel that scope.
"""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any, TypeVar
from uuid import uuid4

from cpmodel.game.errors import ClusterError, InputError
from cpmodel.parallel.cancel import Scope
from cpmodel.parallel.workers import Workers

T = TypeVar("T")

_CONNECT_SECONDS = 3
_CLOSE_SECONDS = 0.3
# A worker may live through any number of runs, so it remembers only the latest.
_RUNS_REMEMBERED = 1024
# These log the tracebacks of errors that we report in our own words.
_NOISY_LOGGERS = ("distributed", "distributed.client", "tornado", "asyncio")


@contextmanager
def cluster_workers(address: str, jobs: int | None, notify: Callable[[str], object]) -> Iterator[Workers]:
    """Provide the workers of a Dask cluster. On leaving, our unfinished work on them is stopped.

    Args:
        address: The address of the cluster's scheduler.
        jobs: How many tasks run at once. By default it is the number of threads that the cluster has now.
        notify: Gets a message for the user if we must wait for a worker.

    Raises:
        InputError: If Dask is not installed.
        ClusterError: If the cluster can't be reached, can't run our tasks, or is lost.
    """
    client = _connect(address)
    executor = _RunExecutor(client.get_executor(pure=False))
    try:
        if not client.nthreads():
            notify(f"the scheduler at {address} has no workers yet; waiting for one")
            client.wait_for_workers(1)
        _check_versions(client, address)
        if jobs is None:
            jobs = sum(client.nthreads().values()) or None  # The last worker may have left again.
        yield Workers(jobs, executor)
    except (BrokenPipeError, InputError):
        raise  # These come from our own output and input, and are no fault of the cluster.
    except Exception as error:
        trouble = _trouble_with_cluster(error, client)
        if trouble is None:
            raise
        message = f"the Dask cluster at {address} {trouble}: {error}"
        raise ClusterError(message.rstrip(": ")) from error  # Some errors have no text.
    finally:
        with suppress(Exception):  # The cluster may be gone.
            client.run(_abandon, executor.run_name, callback_timeout=_CLOSE_SECONDS)
        client.close(timeout=_CLOSE_SECONDS)


def _connect(address: str) -> Any:
    """Return a Dask client that is connected to the scheduler at `address`."""
    try:
        import distributed
    except ImportError:
        raise InputError('a cluster needs the dask extra: pip install ".[dask]" in the checkout') from None
    for name in _NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ClusterError(f"can't reach a Dask scheduler at {address}: {error}") from error


def _check_versions(client: Any, address: str) -> None:
    """Refuse a cluster that has another version of cpmodel anywhere.

    That version might fail to unpickle our tasks, and Dask would then wait for ever.
    """

    # An inner function is sent whole, and not by its name, so the other side's cpmodel need not have it.
    def installed_version() -> str:
        return str(__import__("cpmodel").__version__)

    our_version = installed_version()
    version_on = {"the scheduler": client.run_on_scheduler(installed_version)}
    version_on.update(client.run(installed_version))  # This has each worker, by its address.
    for machine, version in version_on.items():
        if version != our_version:
            raise ClusterError(
                f"the Dask cluster at {address} has cpmodel {version} on {machine}, but this is {our_version}"
            )


def _trouble_with_cluster(error: Exception, client: Any) -> str | None:
    """Return the words for what an error shows of the cluster, or None if the cluster didn't cause it."""
    from distributed import KilledWorker

    if isinstance(error, ImportError | KilledWorker):
        return "can't run our tasks; its scheduler and workers need the same cpmodel, and enough memory"
    if isinstance(error, CancelledError | OSError) or client.status != "running":
        return "was lost"
    return None


class _RunExecutor(Executor):
    """Passes tasks on to Dask's executor, so that each runs in the scope of this run."""

    def __init__(self, dask_executor: Executor) -> None:
        self.run_name = uuid4().hex
        self._dask_executor = dask_executor

    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        return self._dask_executor.submit(_serve, self.run_name, partial(task, *args, **options))


@lru_cache(_RUNS_REMEMBERED)
def _scope_of(run_name: str) -> Scope:
    """Return, on a worker, the scope of the threads that serve one run."""
    return Scope()


def _serve(run_name: str, task: Callable[[], T]) -> T:
    """Do one task of a run, on a worker."""
    with _scope_of(run_name).entered():
        return task()


def _abandon(run_name: str) -> None:
    """Stop all the tasks of a run, on a worker."""
    _scope_of(run_name).cancel()
