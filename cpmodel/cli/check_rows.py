"""`check --format csv`: one table, with a row for each grid of all the files."""

from collections.abc import Sequence

from cpmodel.cli.notes import with_flags
from cpmodel.cli.presenter import Fields
from cpmodel.game.errors import InputError
from cpmodel.reading.records import Columns
from cpmodel.tasks.check.each_grid import CheckedGrid
from cpmodel.writing.output import Output
from cpmodel.writing.table import CsvTable

_KEYS = ("file", "index", "line", "board", "status", "cause")
# Rows are written this many at a time. That also lets a later row name the columns, if the first is damaged.
_ROWS_AT_ONCE = 2048
_NO_COLUMNS: Columns = ((), ())


class CheckRows:
    """Gathers rows and writes them. `flush` must be called after the last."""

    def __init__(self, output: Output) -> None:
        self._output = output
        if not output.is_terminal:
            output.encoding = "utf-8"  # The input's own text must come through.
        self._table: CsvTable | None = None
        self._waiting: list[tuple[Fields, Columns]] = []

    def add_grid(self, file: str | None, grid: CheckedGrid) -> None:
        """Add the row of a grid, beside its columns in the input."""
        cause = grid.cause and with_flags(grid.cause)
        self._waiting.append(({"file": file, **grid.to_dict(), "cause": cause}, grid.columns or _NO_COLUMNS))
        if len(self._waiting) >= _ROWS_AT_ONCE:
            self.flush()

    def add_error(self, file: str | None, error: InputError) -> None:
        """Add a row which says that a file was not checked, or not to its end."""
        self._waiting.append(({"file": file, "status": "error", "cause": with_flags(error)}, _NO_COLUMNS))

    def flush(self) -> None:
        """Write the rows that are waiting."""
        if self._table is None:
            input_names: Sequence[str] = next((names for _, (names, _) in self._waiting if names), ())
            # Any grid may turn out to have rules, so the table is always asked to add their column.
            self._table = CsvTable(_KEYS, input_names, has_rules=True)
        waiting, self._waiting = self._waiting, []
        self._output.write_records([self._table.row(record, *columns) for record, columns in waiting])
