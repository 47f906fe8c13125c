"""`Batch`: the input, output and workers of a command that answers board after board."""

import sys
from argparse import Namespace
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TypeVar

from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.notes import note, with_flags
from cpmodel.cli.progress import progress_bar
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.reading.boards import Reader
from cpmodel.reading.feed import Feed
from cpmodel.writing.output import open_output
from cpmodel.writing.records import SPACED_FORMATS, error_text

Answer = TypeVar("Answer")


@contextmanager
def open_workers(args: Namespace, *, holds_the_gil: bool = False) -> Iterator[Workers]:
    threads = Workers(args.jobs)
    if args.scheduler is not None:
        from cpmodel.parallel.cluster import cluster_workers

        with cluster_workers(args.scheduler, args.jobs, note) as workers:
            yield workers
    elif holds_the_gil and threads.jobs > 1:
        from cpmodel.parallel.processes import process_workers

        with process_workers(threads.jobs) as workers:
            yield workers
    else:
        yield threads


class Batch(ExitStack):
    """Opens the output and the workers, prints a record for each board, and keeps the exit status."""

    def __init__(self, args: Namespace) -> None:
        super().__init__()
        self._args = args
        self._files: list[str] = args.files or ["-"]
        self.feed = Feed(self._files, Reader(args.size, args.symbols), args.keep_going)
        self.status = Exit.ANSWERED

    def __enter__(self) -> "Batch":
        with ExitStack() as opening:
            self.output = opening.enter_context(open_output(self._args.output))
            self.workers = opening.enter_context(open_workers(self._args))
            self.push(opening.pop_all())
        return self

    def flag(self, status: Exit) -> None:
        self.status = most_severe(self.status, status)

    def map(self, task: Callable[[Board], Answer]) -> Generator[list[Answer | InputError], None, None]:
        return map_batches(partial(unless_damaged, task), self.feed, self.workers)

    def print(
        self,
        runs: Generator[list[Answer | InputError], None, None],
        record: Callable[[int, Answer], str],
        json_keys: tuple[str, ...] = (),
    ) -> None:
        """`record` takes a board's number and its answer."""
        form, printed = self._args.format, 0
        is_typed = "-" in self._files and sys.stdin is not None and sys.stdin.isatty()

        def damaged(index: int, error: InputError) -> str:
            note(error)
            self.flag(Exit.BAD_INPUT)
            return error_text(index, with_flags(error), form, json_keys)

        with closing(runs), progress_bar("boards", self.feed.expected_count, wanted=not is_typed) as bar:
            for run in runs:
                records = [
                    damaged(index, answer) if isinstance(answer, InputError) else record(index, answer)
                    for index, answer in enumerate(run, printed + 1)
                ]
                if self.output.is_terminal:
                    bar.hide()
                self.output.write_records(records, spaced=form in SPACED_FORMATS)
                printed += len(run)
                bar.advance(len(run))


def note_clash(index: int, board: Board) -> None:
    if clash := board.clash():
        note(f"board {index} has no completion: {clash}")
