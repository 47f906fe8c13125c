"""A Dask cluster as the workers. Dask runs again whatever a lost worker had."""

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


@lru_cache(maxsize=1024)
def _scope_of(run: str) -> Scope:
    """On a worker, the threads that serve one run."""
    return Scope()


def _serve(run: str, task: Callable[[], T]) -> T:
    with _scope_of(run).entered():
        return task()


def _abandon(run: str) -> None:
    _scope_of(run).cancel()


class _Run(Executor):
    """Dask can't stop a task that has begun, so ours run in a scope that we can cancel."""

    def __init__(self, executor: Executor) -> None:
        self.name = uuid4().hex
        self._executor = executor

    def submit(self, task: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        return self._executor.submit(_serve, self.name, partial(task, *args, **options))


def _check_versions(client: Any, address: str) -> None:
    """Another version may fail to unpickle our tasks, and Dask would then wait for ever."""

    def version() -> str:  # an inner function travels whole, so it needs nothing of the other side's cpmodel
        return str(__import__("cpmodel").__version__)

    for where, found in {"the scheduler": client.run_on_scheduler(version), **client.run(version)}.items():
        if found != version():
            raise ClusterError(
                f"the Dask cluster at {address} has cpmodel {found} on {where}, but this is {version()}"
            )


@contextmanager
def cluster_workers(address: str, jobs: int | None, notify: Callable[[str], object]) -> Iterator[Workers]:
    """`jobs` is by default the number of threads that the cluster has now."""
    try:
        import distributed
    except ImportError:
        raise InputError('a cluster needs the dask extra: pip install ".[dask]" in the checkout') from None
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # they log tracebacks of what we report
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ClusterError(f"can't reach a Dask scheduler at {address}: {error}") from error
    run = _Run(client.get_executor(pure=False))
    try:
        if not client.nthreads():
            notify(f"the scheduler at {address} has no workers yet; waiting for one")
            client.wait_for_workers(1)
        _check_versions(client, address)
        yield Workers(jobs or sum(client.nthreads().values()) or None, run)
    except (BrokenPipeError, InputError):
        raise
    except Exception as error:
        if isinstance(error, ImportError | distributed.KilledWorker):
            cause = "can't run our tasks; its scheduler and workers need the same cpmodel, and enough memory"
        elif isinstance(error, CancelledError | OSError) or client.status != "running":
            cause = "was lost"
        else:
            raise
        raise ClusterError(f"the Dask cluster at {address} {cause}: {error}".rstrip(": ")) from error
    finally:
        with suppress(Exception):  # the cluster may be gone
            client.run(_abandon, run.name, callback_timeout=_CLOSE_SECONDS)
        client.close(timeout=_CLOSE_SECONDS)
