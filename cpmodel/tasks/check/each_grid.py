"""`CheckedGrid`: what `check` says of one grid. `GridReporter` hands those to the caller."""

import pickle
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from tempfile import SpooledTemporaryFile, gettempdir

import numpy

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.reading.records import Columns
from cpmodel.tasks.check.batch import Batch
from cpmodel.tasks.check.causes import joined_causes, repeat_cause
from cpmodel.tasks.check.repeats import Repeat
from cpmodel.writing.output import reporting_write_errors

_BYTES_IN_MEMORY = 8 * 2**20


@dataclass(frozen=True)
class CheckedGrid:
    """What `check` found of one grid. It is true only if it is `ok`.

    Attributes:
        index: The grid's number, counted from 1.
        line: Its line in the file, or None if it came from no file.
        board: The grid, under the rules that it had to keep. It is None if it is malformed.
        cause: What is wrong with it, in words, or None.
        columns: If it came from a table, the names of the columns and the values of its row, as a pair.
    """

    index: int
    line: int | None
    board: Board | None
    cause: str | None
    columns: Columns | None = field(default=None, hash=False, repr=False)

    @property
    def ok(self) -> bool:
        """Whether the grid has no fault."""
        return self.cause is None

    @property
    def status(self) -> str:
        """The word "ok" or "faulty"."""
        return "ok" if self.ok else "faulty"

    def __bool__(self) -> bool:
        return self.ok

    def to_dict(self) -> dict[str, object]:
        """Return the row of `check --format csv`, without the input's columns and the file's name."""
        return {
            "index": self.index,
            "line": self.line,
            "board": self.board.line if self.board else None,
            "rules": list(self.board.rules) if self.board and self.board.rules else None,
            "status": self.status,
            "cause": self.cause,
        }


class GridReporter:
    """Calls a function with each `CheckedGrid`, in order. It must be closed.

    Repeats show only once all the grids are in. So unless the grids have puzzles, and may therefore repeat,
    they wait in a temporary file until `finish`.
    """

    def __init__(self, on_grid: Callable[[CheckedGrid], object], *, has_puzzles: bool) -> None:
        self._on_grid = on_grid
        self._has_puzzles = has_puzzles
        self._spool = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._spooled_lists = 0
        self._spooled_grids = 0

    def close(self) -> None:
        """Remove the temporary file."""
        with suppress(OSError):  # On a full disk, closing tries once more to write what is no longer needed.
            self._spool.close()

    def add_batch(self, batch: Batch, faulty: Iterable[int], columns: Sequence[Columns | None]) -> None:
        """Take the next grids, given the indices of the faulty ones and the columns of each one's row."""
        cause_at = {index: batch.fault_at(index).cause for index in faulty}
        if self._has_puzzles:
            for index in range(batch.puzzle_count, len(columns)):
                cause_at[index] = joined_causes([cause_at.get(index), "there is no board left for it"])
        self._add(
            [
                CheckedGrid(
                    batch.first_number + index,
                    batch.line_at(index),
                    batch.grid_at(index),
                    cause_at.get(index),
                    columns_of_row,
                )
                for index, columns_of_row in enumerate(columns)
            ]
        )

    def add_malformed(self, number: int, error: InputError, columns: Columns | None) -> None:
        """Take a grid that could not be read."""
        self._add([CheckedGrid(number, error.line, None, error.cause, columns)])

    def finish(self, repeats: Iterable[Repeat]) -> None:
        """Report the grids that have waited, of which these repeat an earlier one."""
        original_of = numpy.zeros(self._spooled_grids + 1, numpy.int64)  # It is 0 for a grid that is new.
        for repeat in repeats:
            original_of[repeat.number] = repeat.original
        with reporting_write_errors(gettempdir()):
            self._spool.seek(0)
        for _ in range(self._spooled_lists):
            for grid in pickle.load(self._spool):
                if original := int(original_of[grid.index]):
                    grid = replace(grid, cause=joined_causes([grid.cause, repeat_cause(original)]))
                self._on_grid(grid)

    def _add(self, grids: list[CheckedGrid]) -> None:
        if self._has_puzzles:
            for grid in grids:
                self._on_grid(grid)
            return
        with reporting_write_errors(gettempdir()):
            pickle.dump(grids, self._spool)
        self._spooled_lists += 1
        self._spooled_grids += len(grids)
