"""The boards of a table: one record for each row."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.names import folded, is_rules_key, rules_fault, rules_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import (
    MISSING,
    Record,
    cells_in,
    fault_beside,
    looks_like_board,
    plain,
    read_cells,
)
from cpmodel.reading.setters.puzzles import is_setters_puzzle, setters_record
from cpmodel.reading.text import Text
from cpmodel.reading.titles import note, title_fault

_MAX_LINES_IN_A_ROW = 200
_BORDER = re.compile(r"[-:=+| ]*(?:\+-|-\+|-:? ?\| ?:?-)[-:=+| ]*|```\w*")
_COMMENT = re.compile(r"#(?:\s|[0-9.]{36})")


def split(line: str, delimiter: str) -> list[str] | None:
    """A row's fields. None if a quote stays open."""
    if delimiter == " ":
        return line.partition(" # ")[0].split()
    try:
        return next(csv.reader([line], delimiter=delimiter, strict=True), [])
    except csv.Error as error:  # or else text after a closing quote, or a huge field
        return None if "end of data" in str(error) else line.rstrip("\n").split(delimiter)


def trimmed(fields: list[str]) -> list[str]:
    """Without the empty fields at the end, which spreadsheets add and programs leave out."""
    end = len(fields)
    while end and not fields[end - 1].strip():
        end -= 1
    return fields[:end]


@dataclass
class Table:
    """`columns` holds the board: one column, or one for each cell.

    Other columns hold boards too (`beside`), or may hold rules (`of_rules`).
    """

    options: ReadOptions
    delimiter: str
    names: list[str]
    has_header: bool
    columns: range
    size: int | None = None
    beside: Sequence[int] = ()
    of_rules: Sequence[int] = ()
    starts_with_digits: bool = False

    def records(self, text: Text) -> Iterator[Record]:
        count, empty_rows = 0, range(0)
        for line in iter(text.read_line, None):
            number, fields = text.line, split(line, self.delimiter)
            if fields is None:
                fields = self._continued(line, text)
            try:
                record = self._record(fields, text.name, number)
            except ValueError as error:
                if not trimmed(fields):
                    if line.strip() and len(self.names) <= 1 + len(self.beside):  # no id shows where it was
                        empty_rows = range(number - len(empty_rows), number + 1)
                    continue
                if self._is_no_row(line, fields, text):
                    continue
                fault = title_fault(line) if len(fields) == 1 < len(self.names) else ""
                record = Record(number, fault=fault or f"{self._place()}: {error}")
            yield from (
                Record(empty, (), "the row is empty", (self.names, self._fitted([]))) for empty in empty_rows
            )
            yield record._replace(columns=(self.names, self._fitted(fields)))
            count, empty_rows = count + 1, range(0)
        if len(self.names) == 1:  # there a program wrote them, and no spreadsheet
            yield from (Record(empty, fault="the row is empty") for empty in empty_rows)
        if not count:
            raise InputError("there is no board in it, only a table's header", text.name)

    def _place(self) -> str:
        first, last = (quoted(self.names[self.columns[end]].strip()) for end in (0, -1))
        if len(self.columns) > 1:
            return f"in the columns {first} to {last}"
        return f"in column {first}" + " (`column=` chooses another)" * (
            self.size is None and bool(self.beside)
        )

    def _continued(self, line: str, text: Text) -> list[str]:
        """A quoted field may go on for some lines, but a stray quote must not swallow the next rows."""
        lines, is_whole = [], line.count(self.delimiter) >= self.columns.stop - 1
        for following in islice(iter(text.read_line, None), _MAX_LINES_IN_A_ROW):
            lines.append(following)
            own = following.split(self.delimiter)[self.columns.start : self.columns.stop]
            if is_whole and own and looks_like_board(own if len(own) > 1 else cells_in(own[0]), self.options):
                break
            if (fields := split("".join([line, *lines]), self.delimiter)) is not None:
                return fields
        text.put_back(lines)
        return line.rstrip("\n").split(self.delimiter)

    def _record(self, fields: list[str], file: str | None, line: int) -> Record:
        rules: tuple[str, ...] = ()
        for name, field in (
            (self.names[other], fields[other]) for other in self.of_rules if other < len(fields)
        ):
            if is_rules_key(name):
                rules += rules_in(field)
            elif fault := rules_fault(name, field):
                raise ValueError(fault)
        if len(fields) > self.columns.start and is_setters_puzzle(fields[self.columns.start]):
            record = setters_record(fields[self.columns.start], self.options, file, line)
            return record._replace(rules=record.rules + rules)
        size = self.options.size if self.of_rules else self.size  # or each has its own
        return Record(line, self._board(fields, size), rules=rules)

    def _board(self, fields: list[str], size: int | None) -> Sequence[int]:
        column, width = self.columns.start, len(self.names)
        if self.delimiter == " " and len(fields) > width and column:  # a name of several words
            fields[: len(fields) - width + 1] = [" ".join(fields[: len(fields) - width + 1])]
        if fields and fields[0].startswith("# "):
            raise ValueError("it is a comment")
        spare = trimmed(fields[width:])
        is_ragged = len(fields) < width or bool(spare)
        if len(self.columns) > 1:
            cells: Sequence[str] = [plain(field).strip() for field in fields[column : self.columns.stop]]
            cells = cells if set(cells) - {"", "-"} else ""
        else:
            cells = cells_in(fields[column]) if column < len(fields) else ""
        values = read_cells(cells, size, self.options)
        if is_ragged and (
            len(self.columns) > 1
            or (0 not in values and (spare or self.beside))  # which may be a solution, from the next column
            or any(looks_like_board(field, self.options) for field in spare)
        ):
            raise ValueError(f"the row has {len(fields)} fields, not {width}")
        if self.beside and not self.has_header and not self.options.column:
            others = [cells_in(fields[other]) for other in self.beside if other < len(fields)]
            if fault := fault_beside(cells, others, self.options):
                raise ValueError(fault)
        self.size = self.size or self.options.size_of_area.get(len(values))
        return values

    def _is_no_row(self, line: str, fields: list[str], text: Text) -> bool:
        """A border, a comment, the header again, or a title that no row starts like."""
        is_alone = self.delimiter == " " or len(fields) == 1
        if list(map(folded, trimmed(fields))) == list(map(folded, trimmed(self.names))):
            return True
        if _BORDER.fullmatch(line.strip()) or _COMMENT.match(line):
            return True
        word = line.split()[0]
        if not is_alone or len(self.names) == 1 or word.lower() in MISSING:
            return False
        if line.startswith("#"):
            return True
        if (
            self.starts_with_digits
            and not self.has_header
            and not re.search(r"[\d.]", word)
            and not title_fault(line)
        ):
            note(f"{quoted(line.strip())} is passed over as a title", text.name, text.line)
            return True
        return False

    def _fitted(self, fields: list[str]) -> list[str]:
        """A field for each name. Those too many, as after a comma that wasn't quoted, stay in the last."""
        last = len(self.names) - 1
        return [*fields[:last], *[""] * (last - len(fields)), self.delimiter.join(trimmed(fields[last:]))]
