"""Tries for one hard board, on as many cores as are spare, with results that don't depend on their number."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from cpmodel.parallel.cancel import cancellable_threads, result_of, share_of_threads

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_AHEAD = 4  # more could use more cores, but each try would know less of the others


@contextmanager
def run_ahead(
    task: Callable[[Item], Answer], items: Iterator[Item]
) -> Iterator[Iterator[tuple[Item, Answer]]]:
    """Each item with its answer, in order. Unfinished work is stopped on leaving.

    An item is always taken just after the caller has dealt with the answer a fixed number of places before
    it. So items may depend on answers, and still be the same however many threads there are.
    """

    def answers(pool: Executor) -> Iterator[tuple[Item, Answer]]:
        pending = deque((item, pool.submit(task, item)) for item in islice(items, _AHEAD))
        while pending:
            item, future = pending.popleft()
            yield item, result_of(future)
            pending.extend((item, pool.submit(task, item)) for item in islice(items, 1))

    with cancellable_threads(min(_AHEAD, share_of_threads())) as pool:
        yield answers(pool)
