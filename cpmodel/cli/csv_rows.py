"""CSV output for a stream of boards, in which each answer stands beside its row of the input.

The header has a column `rules` only if some board has rules, and that board may be the last. So the entries
are read ahead until the header is known, and wait in a temporary file meanwhile. A pipe is read ahead only
until it pauses.
"""

import pickle
from collections.abc import Iterator, Sequence
from itertools import chain, repeat, tee
from tempfile import SpooledTemporaryFile
from typing import IO

from cpmodel.cli.feed import Entries
from cpmodel.cli.presenter import Fields
from cpmodel.game.errors import InputError
from cpmodel.reading.blocks import Block
from cpmodel.reading.boards import Entry
from cpmodel.reading.records import Columns
from cpmodel.writing.table import CsvTable

_NO_COLUMNS: Columns = ((), ())
_BOARDS_TO_SEARCH_FOR_COLUMNS = 2048  # A damaged first record has no columns, but one of the next may have.
_BYTES_IN_MEMORY = 8 * 2**20
_BOARDS_PER_PICKLE = 1024


class CsvRows:
    """Reads ahead to find the header, and then turns each board's records into rows.

    Args:
        entries: The input.
        keys: The columns that follow the input's own.
        has_rules: Whether it is already known that the boards have rules.

    Attributes:
        entries: The whole input again, for the workers.
    """

    def __init__(self, entries: Entries, keys: Sequence[str], has_rules: bool) -> None:
        self._input_names: Sequence[str] = ()
        self._has_rules = has_rules
        self._error_ahead: InputError | None = None
        spool = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115, as `_replay` closes it
        self._read_ahead(entries, spool)
        self._table = CsvTable(keys, self._input_names, has_rules=self._has_rules)
        # Answers come in the order of the entries, so a second pass over those finds each answer's columns.
        self.entries, answered_entries = tee(chain(self._replay(spool), entries))
        self._columns_of_boards = _columns_of_boards(answered_entries)

    def rows_of_next_board(self, records: list[Fields]) -> list[str]:
        """Return a row for each record of the next board. It must be called once for every board."""
        names, values = next(self._columns_of_boards)
        return [self._table.row(record, names, values) for record in records]

    def _read_ahead(self, entries: Entries, spool: IO[bytes]) -> None:
        """Move entries into the spool until the header is known, a pipe pauses or the input ends."""
        held: list[Entry | None] = []
        boards_read = 0
        boards_spooled = 0
        try:
            for entry in entries:
                held.append(entry)
                if entry is None:
                    if boards_read:
                        break
                    continue
                self._learn_from(entry, boards_read)
                boards_read += entry.board_count
                if self._has_rules and (self._input_names or boards_read >= _BOARDS_TO_SEARCH_FOR_COLUMNS):
                    break
                if boards_read - boards_spooled >= _BOARDS_PER_PICKLE:
                    pickle.dump(held, spool)
                    held = []
                    boards_spooled = boards_read
        except InputError as error:
            self._error_ahead = error
        pickle.dump(held, spool)

    def _learn_from(self, entry: Entry, boards_before: int) -> None:
        """Note the input's column names, and whether the board has any rule, a layout of its own included."""
        if entry.columns and not self._input_names and boards_before < _BOARDS_TO_SEARCH_FOR_COLUMNS:
            self._input_names, _ = entry.columns
        if "rules" in self._input_names or (isinstance(entry.content, Block) and entry.content.ruleset.lines):
            self._has_rules = True

    def _replay(self, spool: IO[bytes]) -> Entries:
        """Yield the entries that were read ahead, and then raise the error that stopped that, if any."""
        with spool:
            end = spool.tell()
            spool.seek(0)
            while spool.tell() < end:
                yield from pickle.load(spool)
        if self._error_ahead:
            raise self._error_ahead


def _columns_of_boards(entries: Entries) -> Iterator[Columns]:
    for entry in entries:
        if entry is not None:
            yield from repeat(entry.columns or _NO_COLUMNS, entry.board_count)
