"""`Feed`: the boards of a command's files, as one stream."""

import os
from collections.abc import Iterable, Iterator, Sequence

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.ordered import BATCH_SIZE
from cpmodel.reading.blocks import Block
from cpmodel.reading.boards import Entry, Reader
from cpmodel.reading.text import Source, is_compressed, open_text

Entries = Iterator[Entry | None]  # None is a pause: it says that the next entry may be slow to come.
Batches = Iterator[list[Board | InputError]]  # An empty batch is a pause too.


class Feed:
    """The files of a command. With `keep_going` a damaged board is an entry, and otherwise it is raised."""

    def __init__(self, files: Sequence[Source], reader: Reader, keep_going: bool = False) -> None:
        self.files = files
        self._reader = reader
        self._keep_going = keep_going
        self._boards_read = 0
        self._bytes_read = 0

    def entries(self) -> Entries:
        """Read the files in turn, lazily."""
        for file in self.files:
            bytes_of_earlier_files = self._bytes_read
            with open_text(file) as text:
                if text.may_wait:
                    yield None
                for entry in self._reader.read(text):
                    if entry is not None:
                        if isinstance(entry.content, InputError) and not self._keep_going:
                            raise entry.content
                        self._boards_read += entry.board_count
                        self._bytes_read = bytes_of_earlier_files + text.bytes_read - text.unread
                    yield entry

    def expected_count(self) -> int | None:
        """Estimate the number of boards from the bytes read so far. Return None for a pipe or a .gz file."""
        total_bytes = 0
        for file in self.files:
            if not isinstance(file, str) or not os.path.isfile(file) or is_compressed(file):
                return None
            total_bytes += os.path.getsize(file)
        if not self._bytes_read:
            return None
        return round(self._boards_read * total_bytes / self._bytes_read)


def in_batches_of_boards(entries: Iterable[Entry | None]) -> Batches:
    """Gather the entries' boards into batches for the workers. A pause ends a batch, and is passed on."""
    batch: list[Board | InputError] = []
    try:
        for entry in entries:
            if entry is None:
                if batch:
                    yield batch
                    batch = []
                yield []
                continue
            batch += entry.content.boards() if isinstance(entry.content, Block) else [entry.content]
            if len(batch) >= BATCH_SIZE:
                yield batch
                batch = []
    except InputError:
        yield batch  # The boards before a fault are still answered.
        raise
    yield batch
