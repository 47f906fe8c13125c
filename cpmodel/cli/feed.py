"""The boards of several files, in batches for the workers."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.ordered import BATCH_SIZE
from cpmodel.reading.blocks import Block
from cpmodel.reading.boards import Reader
from cpmodel.reading.records import Columns
from cpmodel.reading.text import Source, is_compressed, open_text

Entry = Board | InputError


class Feed:
    """An empty batch says that the next may be slow to come. `keep_going` puts errors among the boards."""

    def __init__(self, files: Sequence[Source], reader: Reader, keep_going: bool = False) -> None:
        self.files = files
        self._reader = reader
        self._keep_going = keep_going
        self.rows: deque[Columns | None] | None = None  # if it is set, it gets each board's row of a table
        self._met_rules = self._is_finished = False
        self._boards_read = 0
        self._bytes_read = 0

    def expected_count(self) -> int | None:
        """How many boards there will be, judging by the bytes. None for a pipe or a .gz."""
        paths = [f for f in self.files if isinstance(f, str) and os.path.isfile(f) and not is_compressed(f)]
        if not self._bytes_read or len(paths) < len(self.files):
            return None
        return round(self._boards_read * sum(map(os.path.getsize, paths)) / self._bytes_read)

    def has_rules(self) -> bool:
        """Has any board rules? Files are read through to tell, but of a pipe only what has come counts."""
        if not self._met_rules and not self._is_finished:
            with suppress(InputError):  # which is raised again in its turn
                for path in (file for file in self.files if isinstance(file, str) and os.path.isfile(file)):
                    with open_text(path) as text:
                        blocks = self._reader.blocks(text, is_quiet=True)
                        if any(isinstance(block, Block) and block.ruleset.lines for block in blocks):
                            return True
        return self._met_rules or bool(self._reader.rules)

    def _entries(self, on_columns: Callable[[Columns], object]) -> Iterator[Sequence[Entry]]:
        for file in self.files:
            before = self._bytes_read
            with open_text(file) as text:
                if text.may_wait:
                    yield []
                for block in self._reader.blocks(text, on_columns):
                    self._bytes_read = before + text.bytes_read - text.unread
                    if isinstance(block, InputError) and not self._keep_going:
                        raise block
                    if isinstance(block, Block):
                        self._met_rules |= bool(block.ruleset.lines)
                        yield block.boards()
                    else:
                        yield [block] if block else []
        self._is_finished = True

    def __iter__(self) -> Iterator[list[Entry]]:
        batch: list[Entry] = []
        heard: list[Columns] = []
        try:
            for entries in self._entries(heard.append):
                if self.rows is not None:
                    self.rows.extend(heard or [None] * len(entries))
                heard.clear()
                self._boards_read += len(entries)
                batch += entries
                if batch and (not entries or len(batch) >= BATCH_SIZE):
                    yield batch
                    batch = []
                if not entries:
                    yield []
        except InputError:
            yield batch  # the boards before a fault are still answered
            raise
        yield batch
