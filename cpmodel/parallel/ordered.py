"""A lazy, ordered map over a stream of batches, with a bounded amount of work in flight."""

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


def in_batches(items: Iterable[Item], most: int = BATCH_SIZE) -> Iterator[list[Item]]:
    """Batches that start small, so that the first answer comes soon, and grow to `most`."""
    rest, size = iter(items), 1
    while True:
        batch: list[Item] = []
        try:
            for item in islice(rest, size):
                batch.append(item)
        except Exception:
            yield batch  # the items before a fault are still owed their answers
            raise
        if not batch:
            return
        yield batch
        size = min(2 * size, most)


def _run_chunk(task: Callable[[Item], Answer], items: list[Item], _token: bytes) -> list[Answer]:
    """The token makes each call unlike any other. Dask would run equal calls only once."""
    return [task(item) for item in items]


class _Segment(Generic[Answer]):
    """Consecutive answers, with None for those that a future will bring."""

    def __init__(self, known: Sequence[Answer | None], future: Future[list[Answer]] | None) -> None:
        self.known = known
        self.future = future

    def is_ready(self) -> bool:
        return self.future is None or self.future.done()

    def answers(self, on_wait: Callable[[], object] | None) -> list[Answer]:
        worked_out = iter(result_of(self.future, on_wait) if self.future else ())
        return [next(worked_out) if answer is None else answer for answer in self.known]


def _submit(
    task: Callable[[Item], Answer],
    batch: Sequence[Item],
    known: Sequence[Answer | None],
    executor: Executor,
    workers: Workers,
) -> Iterator[_Segment[Answer]]:
    holes = [index for index, answer in enumerate(known) if answer is None]
    size = workers.chunk_size(len(holes))
    start = 0
    for first in range(0, len(holes), size):
        chunk = holes[first : first + size]
        future = executor.submit(_run_chunk, task, [batch[index] for index in chunk], os.urandom(16))
        yield _Segment(known[start : chunk[-1] + 1], future)
        start = chunk[-1] + 1
    if start < len(batch):
        yield _Segment(known[start:], None)


def map_batches(
    task: Callable[[Item], Answer],
    batches: Iterable[Sequence[Item]],
    workers: Workers,
    shortcut: Callable[[Sequence[Item]], Sequence[Answer | None]] | None = None,
    on_wait: Callable[[], object] | None = None,
) -> Generator[list[Answer], None, None]:
    """The task's answers, in runs as they become ready.

    `shortcut` may answer some items of a batch at once. An empty batch says that the next may be long in
    coming, so everything owed is delivered first; so it is before an error from `batches`. `on_wait` is
    called now and then while an answer is awaited, and may raise an exception to stop the work.
    """
    pending: deque[_Segment[Answer]] = deque()

    def deliver(leaving: int) -> Iterator[list[Answer]]:
        while pending and (len(pending) > leaving or pending[0].is_ready()):
            yield pending[0].answers(on_wait)
            pending.popleft()

    source = iter(batches)
    with workers.open() as executor:
        try:
            while True:
                try:
                    batch = next(source, None)
                except Exception:
                    yield from deliver(0)
                    raise
                if not batch:
                    yield from deliver(0)
                if batch is None:
                    return
                known = shortcut(batch) if shortcut else [None] * len(batch)
                for segment in _submit(task, batch, known, executor, workers):
                    pending.append(segment)
                    yield from deliver(workers.window)
        finally:
            for segment in pending:
                if segment.future:
                    segment.future.cancel()


def flattened(runs: Generator[list[Answer], None, None]) -> Generator[Answer, None, None]:
    try:
        for run in runs:
            yield from run
    finally:
        runs.close()


def unless_damaged(task: Callable[[Item], Answer], item: Item | InputError) -> Answer | InputError:
    """A damaged board keeps its place among the answers."""
    return item if isinstance(item, InputError) else task(item)
