"""The boards of a table: one record for each row."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import quoted
from cpmodel.reading.names import folded, is_rules_name, rules_fault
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
from cpmodel.reading.text import Text
from cpmodel.reading.titles import note, title_fault

_MAX_LINES_IN_A_ROW = 200
_BORDER = re.compile(r"[-:=+| ]*(?:\+-|-\+|-:? ?\| ?:?-)[-:=+| ]*|```\w*")


def split(line: str, delimiter: str) -> list[str] | None:
    """A row's fields, without empty ones at the end. None if a quote stays open."""
    if delimiter == " ":
        return line.partition(" # ")[0].split()
    try:
        fields = next(csv.reader([line], delimiter=delimiter, strict=True), [])
    except csv.Error as error:
        if "end of data" in str(error):
            return None
        fields = line.rstrip("\n").split(delimiter)  # text after a closing quote, or a huge field
    while fields and not fields[-1].strip():
        fields.pop()
    return fields


@dataclass
class Table:
    """`columns` holds the board: one column, or one for each cell. `beside` are others that hold boards."""

    options: ReadOptions
    delimiter: str
    names: list[str]
    has_header: bool
    columns: range
    size: int | None = None
    beside: Sequence[int] = ()
    starts_with_digits: bool = False

    def records(self, text: Text) -> Iterator[Record]:
        count = 0
        of_rules = [column for column, name in enumerate(self.names) if is_rules_name(name)]
        for line in iter(text.read_line, None):
            number, fields = text.line, split(line, self.delimiter)
            if fields is None:
                fields = self._continued(line, text)
            try:
                values, fault = self._board(fields, of_rules), ""
            except ValueError as error:
                if self._is_no_row(line, fields, text):
                    continue
                values, fault = (), title_fault(line) if len(fields) == 1 < len(self.names) else ""
                fault = fault or f"{self._place()}: {error}"
            count += 1
            yield Record(number, values, fault, (self.names, self._fitted(fields)))
        if not count:
            raise InputError("there is no board in it, only a table's header", text.name)

    def _place(self) -> str:
        first, last = (quoted(self.names[self.columns[end]].strip()) for end in (0, -1))
        return f"in column {first}" if len(self.columns) == 1 else f"in the columns {first} to {last}"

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

    def _board(self, fields: list[str], of_rules: list[int]) -> Sequence[int]:
        column, width = self.columns.start, len(self.names)
        if len(self.columns) > 1:
            if not fields or len(fields) > width or (len(fields) < width and "" not in fields):
                raise ValueError(f"the row has {len(fields)} fields, and the header {width}")
            padded = [*fields, *[""] * width]
            cells: Sequence[str] = [plain(field).strip() for field in padded[column : self.columns.stop]]
            cells = cells if set(cells) - {"", "-"} else ""
        else:
            if self.delimiter == " " and len(fields) > width and column:  # a name of several words
                fields[: len(fields) - width + 1] = [" ".join(fields[: len(fields) - width + 1])]
            cells = cells_in(fields[column]) if column < len(fields) else ""
        values = read_cells(cells, self.size, self.options)
        self.size = self.size or self.options.size_of_area[len(values)]
        if len(fields) != width and 0 not in values and (len(fields) > width or self.beside):
            raise ValueError(
                f"the row has {len(fields)} fields, not {width}, so this may be another column's"
            )
        for other in of_rules:
            if other < len(fields) and fields[other].strip():
                raise ValueError(rules_fault(self.names[other]))
        if self.beside and not self.has_header and not self.options.column:
            others = [cells_in(fields[other]) for other in self.beside if other < len(fields)]
            if fault := fault_beside(cells, others, self.options):
                raise ValueError(fault)
        return values

    def _is_no_row(self, line: str, fields: list[str], text: Text) -> bool:
        """An empty line, a border, a comment, the header again, or a title that no row starts like."""
        if not fields:
            return (
                '""' not in line or len(self.names) > 1
            )  # that is how an empty row of one column is written
        if list(map(folded, fields)) == list(map(folded, self.names)) or _BORDER.fullmatch(line.strip()):
            return True
        if line.startswith("#") and (line[1:2].isspace() or len(self.names) > 1):
            return self.delimiter == " " or len(fields) == 1
        is_title = (
            self.starts_with_digits and not self.has_header and (self.delimiter == " " or len(fields) == 1)
        )
        word = line.split()[0]
        if is_title and word.isalpha() and word.lower() not in MISSING and not title_fault(line):
            note(f"{quoted(line.strip())} is passed over as a title", text.name, text.line)
            return True
        return False

    def _fitted(self, fields: list[str]) -> list[str]:
        """A field for each name. Those too many, as after a comma that wasn't quoted, stay in the last."""
        last = len(self.names) - 1
        return [*fields[:last], *[""] * (last - len(fields)), self.delimiter.join(fields[last:])]
