"""A lazy, ordered map over a stream of batches, with a bounded amount of work in flight.

Items come in *batches*, so that a shortcut can answer many of them at once. The items that it leaves go to
the workers in *chunks*. The answers come back in *runs*: lists of consecutive answers, in the items' order.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import islice
from typing import Generic, TypeVar

from cpmodel.game.errors import InputError
from cpmodel.parallel.cancel import result_of
from cpmodel.parallel.workers import Workers

Item = TypeVar("Item")
Answer = TypeVar("Answer")

BATCH_SIZE = 2048


def in_batches(items: Iterable[Item], max_size: int = BATCH_SIZE) -> Iterator[list[Item]]:
    """Split the items into batches that start small, so that the first answer comes soon, and then double."""
    remaining = iter(items)
    size = 1
    while True:
        batch: list[Item] = []
        try:
            for item in islice(remaining, size):
                batch.append(item)
        except Exception:
            yield batch  # The items before a fault are still owed their answers.
            raise
        if not batch:
            return
        yield batch
        size = min(2 * size, max_size)


def map_batches(
    task: Callable[[Item], Answer],
    batches: Iterable[Sequence[Item]],
    workers: Workers,
    shortcut: Callable[[Sequence[Item]], Sequence[Answer | None]] | None = None,
    on_wait: Callable[[], object] | None = None,
) -> Generator[list[Answer], None, None]:
    """Run the task on every item, and yield the answers in order, in runs as they become ready.

    Args:
        task: What to do with one item.
        batches: The items. An empty batch says that the next may be long in coming, so every answer that is
            owed is delivered first. The same happens before an error from `batches` is passed on.
        workers: Where the tasks run.
        shortcut: Takes a batch, and returns an answer for each item, or None to leave the item to `task`.
        on_wait: Called now and then while an answer is awaited. It may raise an exception to stop the work.
    """
    pending: deque[_PendingRun[Answer]] = deque()

    def deliver(max_pending: int) -> Iterator[list[Answer]]:
        """Yield the runs that are ready, and wait for more until at most `max_pending` are left."""
        while pending and (len(pending) > max_pending or pending[0].is_ready()):
            yield pending[0].answers(on_wait)
            pending.popleft()

    remaining_batches = iter(batches)
    with workers.open() as executor:
        try:
            while True:
                try:
                    batch = next(remaining_batches, None)
                except Exception:
                    yield from deliver(max_pending=0)
                    raise
                if not batch:
                    yield from deliver(max_pending=0)
                if batch is None:
                    return
                known_answers = shortcut(batch) if shortcut else [None] * len(batch)
                for run in _submit(task, batch, known_answers, executor, workers):
                    pending.append(run)
                    yield from deliver(max_pending=workers.window)
        finally:
            for run in pending:
                if run.future:
                    run.future.cancel()


def flattened(runs: Generator[list[Answer], None, None]) -> Generator[Answer, None, None]:
    """Yield the answers one by one. Closing this generator closes `runs`, which stops the workers."""
    try:
        for run in runs:
            yield from run
    finally:
        runs.close()


def unless_damaged(task: Callable[[Item], Answer], item: Item | InputError) -> Answer | InputError:
    """Run the task on a board, or pass a damaged board's error on, so that it keeps its place."""
    return item if isinstance(item, InputError) else task(item)


class _PendingRun(Generic[Answer]):
    """Consecutive answers, of which the shortcut gave some. The future brings the others, which are None."""

    def __init__(self, known_answers: Sequence[Answer | None], future: Future[list[Answer]] | None) -> None:
        self.known_answers = known_answers
        self.future = future

    def is_ready(self) -> bool:
        return self.future is None or self.future.done()

    def answers(self, on_wait: Callable[[], object] | None) -> list[Answer]:
        """Wait for the future, and return all the answers."""
        from_worker = iter(result_of(self.future, on_wait) if self.future else ())
        return [next(from_worker) if answer is None else answer for answer in self.known_answers]


def _submit(
    task: Callable[[Item], Answer],
    batch: Sequence[Item],
    known_answers: Sequence[Answer | None],
    executor: Executor,
    workers: Workers,
) -> Iterator[_PendingRun[Answer]]:
    """Submit the unanswered items a chunk at a time, and yield runs that together cover the whole batch."""
    unanswered = [position for position, answer in enumerate(known_answers) if answer is None]
    chunk_size = workers.chunk_size(len(unanswered))
    run_start = 0
    for chunk_start in range(0, len(unanswered), chunk_size):
        positions = unanswered[chunk_start : chunk_start + chunk_size]
        items = [batch[position] for position in positions]
        future = executor.submit(_run_chunk, task, items, os.urandom(16))
        run_end = positions[-1] + 1
        yield _PendingRun(known_answers[run_start:run_end], future)
        run_start = run_end
    if run_start < len(batch):
        yield _PendingRun(known_answers[run_start:], None)


def _run_chunk(task: Callable[[Item], Answer], items: list[Item], _token: bytes) -> list[Answer]:
    """Run the task on each item. The random token is for Dask, which would run equal calls only once."""
    return [task(item) for item in items]
