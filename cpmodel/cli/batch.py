"""`Batch`: the one loop of every command that answers board after board.

files → Feed → batches of boards → workers → answers in order → Presenter → records → Output
"""

import sys
from argparse import Namespace
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from types import TracebackType
from typing import Any, Self

from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.feed import Batches, Entries, in_batches_of_boards
from cpmodel.cli.from_options import feed_of, open_workers
from cpmodel.cli.notes import note, with_flags
from cpmodel.cli.presenter import AnswerT, Presenter, Record
from cpmodel.cli.progress import progress_bar
from cpmodel.cli.watch import Watch
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.result import Progress
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.writing.output import open_output
from cpmodel.writing.records import FIELD_FORMATS, SPACED_FORMATS, count_with_noun, json_text

Formatter = Callable[[list[Any]], Iterable[str]]  # It turns the records of one board into their texts.


class Batch(ExitStack):
    """One run of a command. Entering it opens the output and the workers, and leaving it closes them.

    Args:
        args: The command's options.
        holds_the_gil: Whether the work is done in Python, and so needs processes in place of threads.

    Attributes:
        status: The exit status so far.
    """

    def __init__(self, args: Namespace, *, holds_the_gil: bool = False) -> None:
        super().__init__()
        self._args = args
        self._holds_the_gil = holds_the_gil
        self._feed = feed_of(args)
        self._watch = Watch()
        self._boards_printed = 0
        self.status = Exit.ANSWERED

    def __enter__(self) -> Self:
        with ExitStack() as opening:  # If the workers can't be opened, this closes the output again.
            self.output = opening.enter_context(open_output(self._args.output))
            self.workers = opening.enter_context(open_workers(self._args, holds_the_gil=self._holds_the_gil))
            self.push(opening.pop_all())
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool | None:
        if isinstance(error, KeyboardInterrupt):
            message = f"stopped after {count_with_noun(self._boards_printed, 'board')}"
            if solve_in_progress := self._watch.summary():
                message += f"; one more was at {solve_in_progress}"
            note(message)
        return super().__exit__(kind, error, traceback)

    @property
    def on_progress(self) -> Progress | None:
        """The function that a solve tells of its progress. Workers in other processes can't call it."""
        return None if self.workers.executor else self._watch.hear

    def flag(self, status: Exit) -> None:
        """Make this the exit status, unless a more severe one has been flagged."""
        self.status = most_severe(self.status, status)

    def print_each(
        self, task: Callable[[Board], AnswerT | InputError], presenter: Presenter[AnswerT]
    ) -> None:
        """Have the workers run the task on each board, and print the answers."""
        sound_task = partial(unless_damaged, task)
        self.print_answers(lambda batches: map_batches(sound_task, batches, self.workers), presenter)

    def print_answers(
        self,
        answer_all: Callable[[Batches], Generator[list[AnswerT | InputError], None, None]],
        presenter: Presenter[AnswerT],
    ) -> None:
        """Print an answer for each board, in order.

        `answer_all` takes batches of boards, and yields *runs*: lists of consecutive answers, which need not
        match the batches.
        """
        is_typed_in = "-" in self._feed.files and sys.stdin is not None and sys.stdin.isatty()
        with progress_bar("boards", self._feed.expected_count, wanted=not is_typed_in) as bar:
            self._watch.on_change = bar.remark
            entries, texts_of = self._entries_and_formatter(presenter)
            with closing(answer_all(in_batches_of_boards(entries))) as runs:
                for answers in runs:
                    texts: list[str] = []
                    for number, answer in enumerate(answers, self._boards_printed + 1):
                        texts += texts_of(self._records(number, answer, presenter))
                    if self.output.is_terminal:
                        bar.hide()
                    self.output.write_records(texts, spaced=self._args.format in SPACED_FORMATS)
                    self._boards_printed += len(answers)
                    bar.advance(len(answers))

    def numbered_boards(self) -> Iterator[tuple[int, Board]]:
        """Yield the sound boards, for a command that makes one file of them. A damaged one gets a note."""
        has_sound_board = False
        boards = chain.from_iterable(in_batches_of_boards(self._feed.entries()))
        for number, board in enumerate(boards, 1):
            if isinstance(board, InputError):
                note(board)
                self.flag(Exit.BAD_INPUT)
            else:
                has_sound_board = True
                yield number, board
        if not has_sound_board:
            raise InputError("there is no sound board")

    def first_board(self, note_if_several: str) -> tuple[int, Board]:
        """Return the first sound board with its number. The note is given that number and the last one."""
        boards = self.numbered_boards()
        number, board = next(boards)
        last_number = max((later_number for later_number, _ in boards), default=number)
        if last_number > 1:
            note(note_if_several.format(number, last_number))
        return number, board

    def _entries_and_formatter(self, presenter: Presenter[Any]) -> tuple[Entries, Formatter]:
        """Return the input, and the formatter for --format. CSV needs to see the input too."""
        entries = self._feed.entries()
        if self._args.format == "json":
            return entries, partial(map, json_text)
        if self._args.format != "csv":
            return entries, iter  # The records are text already.
        from cpmodel.cli.csv_rows import CsvRows

        keys = presenter.csv_columns(self._args.keep_going)
        if not self.output.is_terminal:
            self.output.encoding = "utf-8"  # The input's own text must come through.
        rows = CsvRows(entries, keys, has_rules=bool(self._args.rules))
        return rows.entries, rows.rows_of_next_board

    def _records(
        self, number: int, answer: AnswerT | InputError, presenter: Presenter[AnswerT]
    ) -> list[Record]:
        """Return the records of one board, and flag the exit status that it calls for."""
        if isinstance(answer, InputError):
            self.flag(Exit.BAD_INPUT)
            return [self._error_record(number, answer, presenter)]
        if not answer.finished:
            self.flag(Exit.UNFINISHED)
            self._watch.forget(answer.board)
        return presenter.records(number, answer)

    def _error_record(self, number: int, error: InputError, presenter: Presenter[Any]) -> Record:
        """Report a damaged board, and return the record that keeps its place."""
        is_pretty = self._args.format == "pretty"
        if not (is_pretty and self.output.is_terminal):  # There, a note would only repeat the record.
            note(error if error.file else f"board {number}: {error}")
        if self._args.format in FIELD_FORMATS:
            no_values = dict.fromkeys(presenter.blank_fields())
            return {"index": number, **no_values, "status": "error", "error": with_flags(error)}
        return f"Board {number}: error: {with_flags(error)}" if is_pretty else "error"
