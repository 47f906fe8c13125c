"""Whether a file is a table, and which column holds its boards, as its first lines show."""

import re
from collections import Counter
from itertools import groupby

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import BLANKS, is_number
from cpmodel.reading.brackets import opening
from cpmodel.reading.drawn.rows import Classifier, Kind
from cpmodel.reading.names import (
    BOARD_NAMES,
    folded,
    is_rules_name,
    is_solution_name,
    rules_fault,
    unknown_column,
)
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import (
    MISSING,
    ROUNDED_NUMBER,
    cells_in,
    looks_like_board,
    looks_like_regions,
    plain,
)
from cpmodel.reading.setters.puzzles import is_setters_puzzle
from cpmodel.reading.tables import Table, split, trimmed
from cpmodel.reading.text import Text
from cpmodel.reading.titles import note, note_variant

_DELIMITERS = ",;\t| "
_SAMPLE_LINES = 60
_SAMPLE_LENGTH = 200_000


def find_table(text: Text, options: ReadOptions) -> Table | None:
    """If it is a table, the lines before its first row are consumed. Otherwise none is."""
    lines, kinds = _first_lines(text, options)
    samples = [_Sample(lines, kinds, delimiter, options, text.name) for delimiter in _DELIMITERS]
    for way in (_Sample.named_table, _Sample.unnamed_table):
        for table, start in filter(None, map(way, samples)):
            above = list(zip(lines, kinds, strict=True))[: start - table.has_header]
            if all(kind not in (Kind.CELLS, Kind.BOARD) or line.strip().isdigit() for line, kind in above):
                for number, (line, _) in enumerate(above, 1):
                    note_variant(line, text.name, number)
                text.put_back(lines[start:])
                return table
    text.put_back(lines)
    if options.column and Kind.PARSED not in kinds:
        names = max((split(lines[0], mark) or [] for mark in ",;\t"), key=len) if lines else []
        is_header = bool(kinds) and kinds[0] is Kind.TITLE
        cause = f"there is no column {options.column!r}, as this is no table"
        raise InputError(unknown_column(options.column, names) if is_header else cause, text.name)
    return None


def _first_lines(text: Text, options: ReadOptions) -> tuple[list[str], list[Kind]]:
    """And what the line reader would call each. From a pipe, wait only for one that is no title."""
    classifier = Classifier(options)
    lines: list[str] = []
    kinds: list[Kind] = []
    while len(lines) < _SAMPLE_LINES and sum(map(len, lines)) < _SAMPLE_LENGTH:
        has_cells = Kind.BOARD in kinds or (Kind.CELLS in kinds and len(lines[-1]) < 100)
        if (has_cells and text.may_wait and not text.unread) or (line := text.read_line()) is None:
            break
        lines.append(line)
        if (opening(line) or is_setters_puzzle(line)) and not has_cells:
            return lines, [*kinds, Kind.PARSED]
        kinds.append(Kind.GAP if _is_comment(line) else classifier.classify(0, plain(line).rstrip("\n")).kind)
    return lines, kinds


def _is_comment(line: str) -> bool:
    return line.startswith("# ") or (line.startswith("#") and not any(mark in line for mark in ",;\t"))


class _Sample:
    """The first lines, split by one delimiter. A table comes with the number of lines above its rows."""

    def __init__(
        self, lines: list[str], kinds: list[Kind], delimiter: str, options: ReadOptions, file: str | None
    ) -> None:
        self._lines, self._kinds, self._delimiter = lines, kinds, delimiter
        self._options, self._file = options, file
        is_hopeless = Kind.PARSED in kinds or max(map(len, lines), default=0) > _SAMPLE_LENGTH
        self._rows = [] if is_hopeless else self._split()
        # For each row that holds boards, their columns and lengths.
        self._boards = {
            index: found for index, row in enumerate(self._rows) if (found := self._boards_in(row))
        }
        self._first = min(self._boards, default=len(self._rows))
        lengths = {pair for found in self._boards.values() for pair in found.items()}
        longest = max((length for _, length in lengths if length in options.size_of_area), default=0)
        self._is_sound = longest > 0
        self._columns = sorted({column for column, length in lengths if 2 * length > longest})  # no long ids

    def _split(self) -> list[list[str]]:
        """A row for each line. One whose quoted field goes on for some lines stands at the first."""
        rows: list[list[str]] = []
        while (start := len(rows)) < len(self._lines):
            ends = range(start + 1, len(self._lines) + 1)
            tries = ((split("".join(self._lines[start:end]), self._delimiter), end) for end in ends)
            fields, end = next((one for one in tries if one[0] is not None), (None, start + 1))
            rows += [
                [] if _is_comment(self._lines[start]) else trimmed(fields or []),
                *[[]] * (end - start - 1),
            ]
        return rows

    def _boards_in(self, row: list[str]) -> dict[int, int]:
        found = {}
        for column, field in enumerate(row[:999]):
            if ROUNDED_NUMBER.fullmatch(field.strip()):
                found[column] = 999
            elif is_setters_puzzle(field) and self._delimiter != " ":
                found[column] = 81
            elif 12 <= len(field) < 9999:
                cells = cells_in(field)
                if looks_like_board(cells, self._options) or looks_like_regions(cells):
                    found[column] = len(cells)
        return found

    def _table(self, names: list[str], has_header: bool, column: int) -> Table:
        options = self._options
        lengths = Counter(found.get(column, 0) for found in self._boards.values())
        area = max(lengths.keys() & options.size_of_area, key=lambda area: (lengths[area], area), default=0)
        names = names + [""] * (self._padding(names) if has_header else 0)
        table = Table(options, self._delimiter, names, has_header, range(column, column + 1))
        table.size = options.size or options.size_of_area.get(area)
        table.beside = [other for other in self._columns if other != column]
        rows = [self._rows[index] for index in self._boards]
        table.of_rules = [
            other
            for other, name in enumerate(names)
            if other != column
            and (is_rules_name(name) or any(rules_fault(name, *row[other : other + 1]) for row in rows))
        ]
        table.starts_with_digits = all(re.search(r"[\d.]", self._rows[index][0]) for index in self._boards)
        return table

    def _padding(self, names: list[str]) -> int:
        """How many columns have no name, at the end of the header."""
        header = split(self._lines[self._rows.index(names)], self._delimiter) if names in self._rows else None
        return max(0, len(header or []) - len(names))

    def named_table(self) -> tuple[Table, int] | None:
        """Is there a header that names the board's column, or one for each cell?"""
        wanted = [folded(self._options.column)] if self._options.column else BOARD_NAMES
        for start, names in enumerate(self._rows[: self._first], 1):
            named = [column for one in wanted for column, name in enumerate(names) if folded(name) == one]
            if (
                named
                and self._boards
                and all(len(self._rows[i]) == len(names) + 1 for i in self._boards)
                and named[0] not in self._columns
            ):
                names, named = (
                    ["", *names],
                    [column + 1 for column in named],
                )  # R names no column of row names
            if named and self._is_header_of_rest(names, named[0], start):
                return self._table(names, True, min(named, key=lambda one: one not in self._columns)), start
            if not self._options.column and (cells := self._cell_columns(names, start)):
                return Table(self._options, self._delimiter, names, True, cells), start
        return None

    def _is_header_of_rest(self, names: list[str], column: int, start: int) -> bool:
        """Or is it a title such as "Sudoku, week 3"?"""
        widths = [len(self._rows[index]) for index in self._boards]
        if self._is_prose(start - 1) and column not in self._columns:
            return False
        if self._delimiter == " " and len(names) > 1:
            return len(names) in widths and column in self._columns
        if not self._is_sound:
            are_drawn = sum(kind in (Kind.CELLS, Kind.BOARD) for kind in self._kinds[start:])
            fit = sum(len(row) == len(names) for row in self._rows[start:])
            if are_drawn > fit or (len(names) == 1 and are_drawn > len(widths) + 3):
                return False
        if len(names) > 1:
            return max(widths, default=2) > 1 or bool(self._options.column)
        is_meant = self._options.column or names[0].islower() or ".csv" in str(self._file).lower()
        return bool(is_meant) and max(widths, default=1) == 1

    def _is_prose(self, index: int) -> bool:
        """Has this line a space after a comma, where the first row has none?"""
        spaced = self._delimiter + " "
        return self._is_sound and spaced in self._lines[index] and spaced not in self._lines[self._first]

    def _cell_columns(self, names: list[str], start: int) -> range | None:
        """A run of numbered names, such as c0 to c80, with one for each cell. A solution's may follow."""
        if len(names) < 16 or len(set(names)) < len(names):
            return None
        first, options = 0, self._options
        patterns = (re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", name.strip())) for name in names)
        for (pattern, is_solution), run in groupby(zip(patterns, map(is_solution_name, names), strict=True)):
            length = len(list(run))
            size = options.size_of_area.get(length) or options.size_of_area.get(
                length // 2 * (1 - length % 2)
            )
            if size and "0" in pattern and not is_solution:
                cells = {
                    field.strip() for row in self._rows[start:] for field in row[first : first + size * size]
                }
                # 16 or 25 names may be those of a sheet's columns too.
                if size > 5 or size == options.size or cells <= options.alphabet.known(size).keys():
                    return range(first, first + size * size)
            first += length
        return None

    def unnamed_table(self) -> tuple[Table, int] | None:
        """Do the boards stand in one column, beside others?"""
        widths = Counter(len(self._rows[index]) for index in self._boards)
        width, rows_that_fit = widths.most_common(1)[0] if self._is_sound else (0, 0)
        is_counted = any(line.strip().isdigit() for line in self._lines[: self._first])
        is_ragged = self._delimiter == " " and (
            rows_that_fit < 2 or 1 in widths or rows_that_fit + 1 < widths.total()
        )
        if width < 2 or is_counted or is_ragged:
            return None
        above = [
            index for index in range(self._first) if self._may_be_row(index) and not self._is_prose(index)
        ]
        header = next((index for index in above if self._is_header(self._rows[index], width)), None)
        if header is None:
            names = [f"column{n + 1}" for n in range(width if self._delimiter == " " else max(widths))]
            return self._table(names, False, self._choose(names)), min(above, default=self._first)
        return self._table(self._rows[header], True, self._choose(self._rows[header])), header + 1

    def _may_be_row(self, index: int) -> bool:
        if self._delimiter == " ":
            return any(map(str.isdigit, "".join(self._rows[index][:1]))) and len(self._rows[index]) > 1
        return (
            bool(self._rows[index])
            and self._delimiter in self._lines[index]
            and "sep=" not in self._lines[index]
        )

    def _is_header(self, fields: list[str], width: int) -> bool:
        """Or is it a first row whose board is missing?"""
        names = list(map(folded, fields))
        if len(names) < max(width, self._columns[0] + 1):
            return False
        numbers = [name for name in names if is_number(name)]
        if numbers == list(map(str, range(len(names) - (not names[0])))):
            return True  # as pandas heads the columns that have no names
        own = names[self._columns[0]]
        return not numbers and own not in MISSING and any(map(str.isalpha, own))

    def _choose(self, names: list[str]) -> int:
        if wanted := self._options.column:
            if not (named := {wanted, f"column{wanted}"}.intersection(names)):
                raise InputError(unknown_column(wanted, names), self._file)
            return names.index(named.pop())
        holding = [column for column in self._columns if column < len(names)] or [len(names) - 1]
        chosen = min(holding, key=lambda column: is_solution_name(names[column]))
        with_blanks = [
            column
            for column in holding
            if any(
                column in found and BLANKS & set(self._rows[i][column]) for i, found in self._boards.items()
            )
        ]
        if with_blanks and chosen not in with_blanks:
            advice = f"for the puzzles beside them, give `column='{names[with_blanks[0]]}'`"
            note(f"reading the full grids of {names[chosen]!r}; {advice}", self._file, self._first + 1)
        return chosen
