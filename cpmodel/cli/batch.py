"""`Batch`: the input, output and workers of a command that answers board after board."""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from io import StringIO
from itertools import chain
from typing import Any, TypeVar

from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.feed import Feed
from cpmodel.cli.notes import note, with_flags
from cpmodel.cli.progress import progress_bar
from cpmodel.cli.watch import Watch
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.result import Progress
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.reading.boards import Reader
from cpmodel.writing.output import open_output
from cpmodel.writing.records import FIELD_FORMATS, SPACED_FORMATS, counted, json_text

Answer = TypeVar("Answer")
Fields = dict[str, object]
Record = str | Fields  # fields in the formats json and csv, and otherwise text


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


def reader_of(args: Namespace) -> Reader:
    return Reader(args.size, args.symbols, args.column, args.rules, args.ignore)


def empty_board_of(args: Namespace, files: list[str]) -> Board:
    if files or args.column:
        raise InputError("--empty stands in place of a file, so give no FILE and no --column")
    return Board.empty(len(args.symbols) if args.symbols else args.size, rules=args.rules)


def feed_of(args: Namespace, files: list[str]) -> Feed:
    if args.empty:
        board = empty_board_of(args, files)
        return Feed([StringIO(f"{board.line}\n")], Reader(board.size, rules=board.rules))
    return Feed(files or ["-"], reader_of(args), args.keep_going)


class Batch(ExitStack):
    """Opens the output and the workers, prints a record for each board, and keeps the exit status."""

    def __init__(self, args: Namespace, *, holds_the_gil: bool = False) -> None:
        super().__init__()
        self._args, self._holds_the_gil = args, holds_the_gil
        self.feed = feed_of(args, args.files)
        self.status = Exit.ANSWERED
        self.watch = Watch()
        self._printed = 0

    def __enter__(self) -> "Batch":
        with ExitStack() as opening:
            self.output = opening.enter_context(open_output(self._args.output))
            self.workers = opening.enter_context(open_workers(self._args, holds_the_gil=self._holds_the_gil))
            self.push(opening.pop_all())
        return self

    def __exit__(self, *failure: Any) -> bool | None:
        if isinstance(failure[1], KeyboardInterrupt):
            message = f"stopped after {counted(self._printed, 'board')}"
            if unfinished := self.watch.summary():
                message += f"; one more was at {unfinished}"
            note(message)
        return super().__exit__(*failure)

    @property
    def on_progress(self) -> Progress | None:
        """For the solves. Those on other machines can't be heard."""
        return None if self.workers.executor else self.watch.hear

    def flag(self, status: Exit) -> None:
        self.status = most_severe(self.status, status)

    def map(
        self, task: Callable[[Board], Answer | InputError]
    ) -> Generator[list[Answer | InputError], None, None]:
        return map_batches(partial(unless_damaged, task), self.feed, self.workers)

    def numbered_boards(self) -> Iterator[tuple[int, Board]]:
        """For an output that is one piece. A damaged board is reported, and keeps its number."""
        is_sound = False
        for number, entry in enumerate(chain.from_iterable(self.feed), 1):
            if isinstance(entry, InputError):
                note(entry)
                self.flag(Exit.BAD_INPUT)
            else:
                is_sound = True
                yield number, entry
        if not is_sound:
            raise InputError("there is no sound board")

    def first_board(self, of_several: str) -> tuple[int, Board]:
        """If there are others, a note takes its number and the last one's."""
        boards = self.numbered_boards()
        number, board = next(boards)
        if (last := max((later for later, _ in boards), default=number)) > 1:
            note(of_several.format(number, last))
        return number, board

    def print(
        self,
        runs: Generator[list[Answer | InputError], None, None],
        records_of: Callable[[int, Answer], list[Record]],
        keys: Fields,
    ) -> None:
        """`records_of` takes a board's number and its answer. `keys` is a JSON record with no values."""
        texts_of = self._formatter(keys)
        is_typed = "-" in self.feed.files and sys.stdin is not None and sys.stdin.isatty()
        with closing(runs), progress_bar("boards", self.feed.expected_count, wanted=not is_typed) as bar:
            self.watch.on_change = bar.remark
            for run in runs:
                texts: list[str] = []
                for index, answer in enumerate(run, self._printed + 1):
                    if isinstance(answer, InputError):
                        texts += texts_of([self._damaged(index, answer, keys)])
                    else:
                        texts += texts_of(records_of(index, answer))
                if self.output.is_terminal:
                    bar.hide()
                self.output.write_records(texts, spaced=self._args.format in SPACED_FORMATS)
                self._printed += len(run)
                bar.advance(len(run))

    def _formatter(self, keys: Fields) -> Callable[[list[Any]], Iterable[str]]:
        """A function from one board's records to their texts."""
        if self._args.format == "json":
            return partial(map, json_text)
        if self._args.format != "csv":
            return iter  # the records are text already
        from cpmodel.writing.table import CsvTable, flattened

        columns = ["index", *flattened(keys)]
        if self._args.keep_going:
            columns.append("error")
        table = CsvTable(columns)
        rows = self.feed.rows = deque()
        if not self.output.is_terminal:
            self.output.encoding = "utf-8"  # the input's own text must come through

        def csv_rows(records: list[Fields]) -> list[str]:
            if not table.has_header:  # a damaged first record has no columns, but the next has
                header, _ = next(filter(None, rows), ((), ()))
                table.set_columns(header, self.feed.has_rules())
            names, values = rows.popleft() or ((), ())
            return [table.row(names, values, record) for record in records]

        return csv_rows

    def _damaged(self, index: int, error: InputError, keys: Fields) -> Record:
        if not (self._args.format == "pretty" and self.output.is_terminal):  # where its record says it all
            note(error if error.file else f"board {index}: {error}")
        self.flag(Exit.BAD_INPUT)
        if self._args.format in FIELD_FORMATS:
            return {"index": index, **dict.fromkeys(keys), "status": "error", "error": with_flags(error)}
        return f"Board {index}: error: {with_flags(error)}" if self._args.format == "pretty" else "error"


def note_clash(index: int, board: Board) -> None:
    if clash := board.clash():
        note(f"board {index} has no completion: {clash}")
