"""A Dask cluster as the workers. Dask runs again whatever a lost worker had."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

from cpmodel.game.errors import InputError
from cpmodel.parallel.workers import Workers

_CONNECT_SECONDS = 3


@contextmanager
def cluster_workers(address: str, jobs: int | None, notify: Callable[[str], object]) -> Iterator[Workers]:
    """`jobs` is by default the number of threads that the cluster has now."""
    try:
        import distributed
    except ImportError:
        raise InputError('--scheduler needs the dask extra: pip install ".[dask]" in the checkout') from None
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # they log tracebacks of what we report
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"can't reach a Dask scheduler at {address}: {error}") from error
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            notify(f"the scheduler at {address} has no workers yet; waiting for one")
        yield Workers(jobs or threads or None, client.get_executor(pure=False))
    except (BrokenPipeError, InputError):
        raise
    except Exception as error:
        if isinstance(error, ImportError | distributed.KilledWorker):
            cause = "can't run our tasks; its scheduler and workers need the same cpmodel, and enough memory"
        elif isinstance(error, CancelledError | OSError) or client.status != "running":
            cause = "was lost"
        else:
            raise
        raise InputError(f"the Dask cluster at {address} {cause}: {error}".rstrip(": ")) from error
    finally:
        client.close(timeout=0.3)
