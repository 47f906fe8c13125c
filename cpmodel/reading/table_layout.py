"""Whether a file is a table, and where its header is, as its first lines show."""

import io
import re
from collections import Counter
from collections.abc import Sequence

from cpmodel.game.errors import InputError
from cpmodel.interop.pasted import is_setters_puzzle
from cpmodel.reading.alphabets import is_number
from cpmodel.reading.cells import MISSING, ROUNDED_NUMBER, cells_in, folded, looks_like_map
from cpmodel.reading.drawn.rows import Kind
from cpmodel.reading.nested import is_board
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.picking import named, unknown_column
from cpmodel.reading.records import unnamed
from cpmodel.reading.tables import Table, is_comment, split_rows, trimmed
from cpmodel.reading.text import Text


def find_table(lines: list[str], kinds: list[Kind], options: ReadOptions) -> Table | None:
    """`kinds` is what each line would be among drawn boards. None of those stands above a table."""
    samples = [_Sample(lines, kinds, delimiter, options) for delimiter in ",;\t| "]
    for way in (_Sample.named_table, _Sample.unnamed_table):
        for table in filter(None, map(way, samples)):
            above = zip(lines[: table.titles], kinds, strict=False)
            if all(kind not in (Kind.CELLS, Kind.BOARD) or line.strip().isdigit() for line, kind in above):
                if options.column and not table.likely:
                    raise InputError(unknown_column(options.column, table.names), options.file)
                return table
    return None


class _Sample:
    """The first lines, split by one delimiter. A row stands at the index of its first line."""

    def __init__(self, lines: list[str], kinds: list[Kind], delimiter: str, options: ReadOptions) -> None:
        self._lines = lines
        self._kinds = kinds
        self._delimiter = delimiter
        self._options = options
        split = split_rows(Text(io.StringIO("".join(lines)), None), delimiter)
        self._fields = {number - 1: fields for number, line, fields in split if not is_comment(line)}
        self._rows = {index: trimmed(fields) for index, fields in self._fields.items()}
        # For each row that holds boards, their columns and lengths.
        self._boards = {index: found for index, row in self._rows.items() if (found := self._boards_in(row))}
        self._first = min(self._boards, default=len(lines))
        self._widths = [len(self._rows[index]) for index in self._boards]
        lengths = {pair for found in self._boards.values() for pair in found.items()}
        self._longest = max((length for _, length in lengths if length in options.size_of_area), default=0)
        self._columns = sorted({column for column, length in lengths if 2 * length > self._longest})

    def _boards_in(self, row: list[str]) -> dict[int, int]:
        found = {}
        for column, field in enumerate(row[:999]):
            if ROUNDED_NUMBER.fullmatch(field.strip()):
                found[column] = 999
            elif is_setters_puzzle(field):
                if self._delimiter != " " or field[0] != ".":
                    found[column] = 81
            elif is_board(field, self._options) or (len(field) > 35 and looks_like_map(field)):
                found[column] = len(cells_in(field))
        return found

    def _table(
        self, names: list[str], titles: int, *, has_header: bool, runs: Sequence[list[int]] = ()
    ) -> Table:
        first_row = titles + 1 if has_header else titles
        rows = [row for index, row in self._fields.items() if index >= first_row]
        return Table(self._options, self._delimiter, names, titles, has_header, runs, rows)

    def named_table(self) -> Table | None:
        """Is there a header that names the board's column, or one for each cell?"""
        for index, names in self._fields.items():
            if index >= self._first:
                break
            places = [names.index(name) for name in named(tuple(names), self._options.column)]
            if places and set(self._widths) == {len(names) + 1} and places[0] not in self._columns:
                names, places = ["", *names], [places[0] + 1]  # R names no column of row names
            if places and self._heads_the_rest(index, len(trimmed(names)), places[0]):
                return self._table(names, index, has_header=True)
            if not self._options.column and (runs := self._runs_of_cells(index)):
                return self._table(names, index, has_header=True, runs=runs)
        return None

    def _heads_the_rest(self, index: int, width: int, column: int) -> bool:
        """Or is it a title such as "Sudoku, week 3"?"""
        if self._is_prose(index) and column not in self._columns:
            return False
        if self._delimiter == " " and width > 1:
            return width in self._widths and column in self._columns
        if not self._longest:
            are_drawn = sum(kind in (Kind.CELLS, Kind.BOARD) for kind in self._kinds[index + 1 :])
            fit = sum(len(row) == width for below, row in self._rows.items() if below > index)
            if are_drawn > fit or (width == 1 and are_drawn > len(self._widths) + 3):
                return False
        if width > 1:
            has_others = all(len(self._fields[row]) > 1 for row in self._boards) or max(self._widths) > 1
            return has_others or bool(self._options.column)
        is_meant = (
            self._options.column or self._lines[index].islower() or ".csv" in str(self._options.file).lower()
        )
        return bool(is_meant) and max(self._widths, default=1) == 1

    def _is_prose(self, index: int) -> bool:
        """Has this line a space after a comma, where the first row has none?"""
        spaced = self._delimiter + " "
        return self._longest > 0 and spaced in self._lines[index] and spaced not in self._lines[self._first]

    def _runs_of_cells(self, index: int) -> list[list[int]]:
        """The columns of each set of numbered names, such as c0 to c80, that has one for each cell."""
        names = self._rows[index]
        options = self._options
        numbered = {place: name for place, name in enumerate(names) if re.search(r"\d", name)}
        alike: dict[str, list[int]] = {}
        for place in sorted(numbered, key=lambda place: list(map(int, re.findall(r"\d{1,9}", names[place])))):
            alike.setdefault(re.sub(r"\d+", "0", names[place].strip()), []).append(place)
        runs: list[list[int]] = []
        for places in alike.values():  # a solution's cells may be numbered on
            half = len(places) // 2
            runs += [places] if len(places) in options.size_of_area else [places[:half], places[half:]]
        runs = [run for run in runs if len(run) in options.size_of_area] or [list(numbered)]  # as in A1 to I9
        size = options.size_of_area.get(len(runs[0]))
        if not size or len(set(names)) < len(names):
            return []
        below = (row for other, row in self._rows.items() if other > index)
        cells = {cell.strip() for row in below for place in runs[0] for cell in row[place : place + 1]}
        # 16 or 25 names may be those of a sheet's columns too.
        if size > 5 or size == options.size or cells <= options.alphabet.known(size).keys():
            return runs
        return []

    def unnamed_table(self) -> Table | None:
        """Do the boards stand in one column, beside others?"""
        width, rows_that_fit = Counter(self._widths).most_common(1)[0] if self._longest else (0, 0)
        is_counted = any(line.strip().isdigit() for line in self._lines[: self._first])
        is_spaced = self._delimiter == " "
        is_ragged = is_spaced and (rows_that_fit < max(2, len(self._widths) - 1) or 1 in self._widths)
        if self._widths.count(1) >= rows_that_fit or is_counted or is_ragged:
            return None
        above = [index for index in self._rows if index < self._first and self._may_be_row(index)]
        for index in above:
            if self._is_header(self._rows[index], width):
                return self._table(self._fields[index], index, has_header=True)
        names = list(map(unnamed, range(width if is_spaced else max(self._widths))))
        return self._table(names, min(above, default=self._first), has_header=False)

    def _may_be_row(self, index: int) -> bool:
        row, line = self._rows[index], self._lines[index]
        if self._delimiter == " ":
            return len(row) > 1 and any(map(str.isdigit, row[0]))
        return bool(row) and self._delimiter in line and "sep=" not in line and not self._is_prose(index)

    def _is_header(self, fields: list[str], width: int) -> bool:
        """Or is it a first row whose board is missing?"""
        names = list(map(folded, fields))
        if len(names) < max(width, self._columns[0] + 1):
            return False
        numbers = [name for name in names if is_number(name)]
        numbered = len(names) if names[0] else len(names) - 1  # the index's column has no number
        if numbers == list(map(str, range(numbered))):
            return True  # as pandas heads the columns that have no names
        own = names[self._columns[0]]
        return not numbers and own not in MISSING and any(map(str.isalpha, own))
