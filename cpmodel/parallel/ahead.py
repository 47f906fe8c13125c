"""Searches on one hard board, run on the spare cores, with results that don't depend on their number."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from cpmodel.parallel.cancel import cancellable_threads, result_of, share_of_threads

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# More could use more cores, but each item would be made with less knowledge of the answers before it.
_ITEMS_IN_FLIGHT = 4


@contextmanager
def run_ahead(
    task: Callable[[Item], Answer], items: Iterator[Item]
) -> Iterator[Iterator[tuple[Item, Answer]]]:
    """Provide an iterator of the items with their answers, in order. On leaving, unfinished work stops.

    The first four items are taken at once. The fifth is taken just after the caller has dealt with the first
    answer, the sixth after the second, and so on. So `items` may be a generator that looks at the answers so
    far, and it still yields the same items however many threads there are.
    """
    with cancellable_threads(min(_ITEMS_IN_FLIGHT, share_of_threads())) as pool:
        yield _answers_in_order(task, items, pool)


def _answers_in_order(
    task: Callable[[Item], Answer], items: Iterator[Item], pool: Executor
) -> Iterator[tuple[Item, Answer]]:
    """Yield each item with its answer, and take a new item each time that the caller comes back for more."""
    in_flight: deque[tuple[Item, Future[Answer]]] = deque()

    def start_next(count: int) -> None:
        for item in islice(items, count):
            in_flight.append((item, pool.submit(task, item)))

    start_next(_ITEMS_IN_FLIGHT)
    while in_flight:
        item, future = in_flight.popleft()
        yield item, result_of(future)
        start_next(1)
