"""The boards of several files, in batches for the workers."""

import os
from collections.abc import Iterator, Sequence

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.reading.blocks import Block
from cpmodel.reading.boards import Reader
from cpmodel.reading.text import open_text

Entry = Board | InputError

_FULL_BATCH = 2048


class Feed:
    """An empty batch says that the next may be slow to come. `keep_going` puts errors among the boards."""

    def __init__(self, files: Sequence[str], reader: Reader, keep_going: bool = False) -> None:
        self._files = files
        self._reader = reader
        self._keep_going = keep_going
        self._boards_read = 0
        self._bytes_read = 0

    def expected_count(self) -> int | None:
        """How many boards there will be, judging by the bytes. None for a pipe."""
        if not self._bytes_read or not all(map(os.path.isfile, self._files)):
            return None
        return round(self._boards_read * sum(map(os.path.getsize, self._files)) / self._bytes_read)

    def _entries(self) -> Iterator[Sequence[Entry]]:
        for file in self._files:
            before = self._bytes_read
            with open_text(file) as text:
                if text.may_wait:
                    yield []
                for block in self._reader.blocks(text):
                    self._bytes_read = before + text.bytes_read - text.unread
                    if isinstance(block, InputError) and not self._keep_going:
                        raise block
                    if isinstance(block, Block):
                        yield block.boards()
                    else:
                        yield [block] if block else []

    def __iter__(self) -> Iterator[list[Entry]]:
        batch: list[Entry] = []
        try:
            for entries in self._entries():
                self._boards_read += len(entries)
                batch += entries
                if batch and (not entries or len(batch) >= _FULL_BATCH):
                    yield batch
                    batch = []
                if not entries:
                    yield []
        except InputError:
            yield batch  # the boards before a fault are still answered
            raise
        yield batch
