"""A table into records, one for each row."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, repeat
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import BLANKS, quoted
from cpmodel.reading.cells import MISSING, cells_in, folded, looks_like_board, plain
from cpmodel.reading.names import Role, role_of
from cpmodel.reading.nested import is_board
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.other_formats import long_code, other_format
from cpmodel.reading.picking import likely_names
from cpmodel.reading.records import Record, unnamed
from cpmodel.reading.text import MAX_LINE_LENGTH, Text

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))

_BORDER = re.compile(r"[-:=+| ]*(?:\+-|-\+|-:? ?\| ?:?-)[-:=+| ]*\s*|```\w*\s*")
_COMMENT = re.compile(r"#(?:\s|[0-9.]{36}|(?!N/A|[A-Z/0]{3,5}[!?])[^,;\t]*$)")


def is_comment(line: str) -> bool:
    """A row may start with #7, and a spreadsheet's #REF! is a damaged field."""
    return bool(_COMMENT.match(line))


def trimmed(fields: list[str]) -> list[str]:
    """Without the empty fields at the end, which spreadsheets add and programs leave out."""
    end = len(fields)
    while end and not fields[end - 1].strip():
        end -= 1
    return fields[:end]


def split_rows(
    text: Text, delimiter: str, is_sound: Callable[[list[str], list[str]], bool] | None = None
) -> Iterator[tuple[int, str, list[str]]]:
    """Each row's line number, first line and fields.

    A quoted field may hold line breaks, but a stray quote is plain text, and swallows no rows. `is_sound`
    tells the two apart, from the fields of a row of several lines, and those of its first line alone.
    """
    searched = 0  # the last line that a stray quote was followed to, so that none is searched many times
    for line in iter(text.read_line, None):
        number = text.line
        fields = line.partition(" # ")[0].split() if delimiter == " " else line.rstrip("\n").split(delimiter)
        if '"' in line and delimiter != " ":
            taken: list[str] = []
            lines = _continued(line, text, taken) if number >= searched else [line]
            try:
                whole = next(csv.reader(lines, delimiter=delimiter, strict=True))
            except csv.Error:
                whole = []
            if whole and (not taken or not is_sound or is_sound(whole, fields)):
                fields = whole
            elif taken:
                searched = text.line
                text.put_back(taken)
        yield number, line, fields


def _continued(line: str, text: Text, taken: list[str]) -> Iterator[str]:
    """The line, and those after it up to the limit of a line's length. These are kept in `taken`."""
    yield line
    length = len(line)
    while length <= MAX_LINE_LENGTH and (following := text.read_line()) is not None:
        taken.append(following)
        length += len(following)
        yield following


def _keys(names: list[str]) -> list[str]:
    """A column's number stands for a missing name, and follows a repeated one."""
    keys: dict[str, None] = {}
    for place, name in enumerate(names):
        if name in keys:
            key = f"{name} {place + 1}"
        elif name.strip():
            key = name
        else:
            key = unnamed(place)
        keys[key] = None
    return list(keys)


class Table:
    """`titles` lines stand above it. Each of `runs` is one field with a column for each cell."""

    def __init__(
        self,
        options: ReadOptions,
        delimiter: str,
        names: list[str],
        titles: int,
        has_header: bool,
        runs: Sequence[list[int]],
        first_rows: list[list[str]],
    ) -> None:
        self._options = options
        self._delimiter = delimiter
        self._has_header = has_header
        self.names = names
        self.titles = titles
        self._keys = _keys(names)
        self._runs = [[self._keys[place] for place in run] for run in runs]
        self._header = list(map(folded, trimmed(names)))
        sample = [self._named(row) for row in first_rows if trimmed(row)]
        if runs:
            of_cells = [keys[0] for keys in self._runs]
            self.likely = [name for name in likely_names(sample, options) if name in of_cells] or of_cells
        else:
            self.likely = likely_names([dict.fromkeys(self._keys, ""), *sample], options)
        if not self.likely and not options.column:
            self.likely = self._keys[-1:]
        areas = Counter(len(cells_in(str(row.get(name)))) for row in sample for name in self.likely[:1])
        area = max(areas.keys() & options.size_of_area, key=lambda area: (areas[area], area), default=0)
        has_rules = Role.RULES in map(role_of, self._keys)  # then each board has its own size
        self._size = None if has_rules or runs else options.size_of_area.get(area)
        self._starts_with_digits = all(re.search(r"[\d.]", row[0]) for row in first_rows if len(row) > 1)

    def records(self, text: Text) -> Iterator[Record]:
        for line in islice(iter(text.read_line, None), self.titles):
            if not is_comment(line):
                yield Record(text.line, title=plain(line).strip())
        has_rows = False
        empty_rows = range(0)
        rows = split_rows(text, self._delimiter, self._keeps_its_board)
        if self._has_header:
            next(rows, None)
        for number, line, fields in rows:
            if not trimmed(fields):
                if line.strip() and len(self._header) <= len(self.likely):  # no id shows where it was
                    empty_rows = range(number - len(empty_rows), number + 1)
            elif self._is_title(line, fields):
                self._options.note(f"{quoted(line.strip())} is passed over as a title", number)
                yield Record(number, fault=other_format(line) or long_code(line), title=plain(line).strip())
            elif not self._is_no_row(line, fields):
                yield from map(self._empty_row, empty_rows)
                yield self._record(number, fields)
                has_rows = True
                empty_rows = range(0)
        if len(self._header) == 1:  # there a program wrote them, and no spreadsheet
            yield from map(self._empty_row, empty_rows)
        if not has_rows:
            raise InputError("there is no board in it, only a table's header", text.name)

    def _named(self, fields: list[str]) -> dict[str, Any]:
        named: dict[str, Any] = dict(zip(self._keys, fields, strict=False))
        for place in range(len(self._keys), len(fields)):
            named[unnamed(place)] = fields[place]
        for keys in self._runs:
            cells = list(map(named.pop, keys, repeat("")))
            text = "".join(cells)
            if len(text) == len(cells) and "" not in cells and text.isdigit():
                named[keys[0]] = text
            elif text.strip("- "):
                named[keys[0]] = list(map(plain, cells))
            else:
                named[keys[0]] = ""
        return named

    def _record(self, number: int, fields: list[str]) -> Record:
        width = len(self.names)
        fault = ""
        if self._delimiter == " " and len(fields) > width and self.likely[0] != self._keys[0]:
            fields[: len(fields) - width + 1] = [" ".join(fields[: len(fields) - width + 1])]  # a name
        named = self._named(fields)
        if len(fields) != width:
            spare = trimmed(fields[width:])
            is_full = BLANKS.isdisjoint(cells_in(str(named.get(self.likely[0], ""))) or "0")
            if (spare or len(fields) < len(self._header)) and (
                self._runs
                or (is_full and (spare or self.likely[1:]))  # which may be a solution, from the next column
                or any(looks_like_board(field, self._options) for field in spare)
            ):
                fault = f"the row has {len(fields)} fields, not {len(self._header)}"
            fields = self._fitted(fields)
        return Record(number, named, fault, likely=self.likely, size=self._size, columns=(self.names, fields))

    def _empty_row(self, number: int) -> Record:
        return Record(number, fault="the row is empty", columns=(self.names, self._fitted([])))

    def _keeps_its_board(self, whole: list[str], first_line: list[str]) -> bool:
        board, alone = (self._named(fields).get(self.likely[0], "") for fields in (whole, first_line))
        return not is_board(alone, self._options) or str(board).startswith(str(alone).lstrip('"'))

    def _is_no_row(self, line: str, fields: list[str]) -> bool:
        """A border, a comment, or the header again."""
        if line[0].isdigit() and not self._header[0].isdigit():
            return False
        is_header = list(map(folded, trimmed(fields))) == self._header
        return is_header or is_comment(line) or bool(_BORDER.fullmatch(line))

    def _is_title(self, line: str, fields: list[str]) -> bool:
        """Where there is no header, and no row starts like it."""
        if self._has_header or not self._starts_with_digits or (len(fields) > 1 and self._delimiter != " "):
            return False
        word = line.split()[0]
        if re.search(r"[\d.]", word) or word.lower() in MISSING or self._is_no_row(line, fields):
            return False
        return not any(is_board(field, self._options) for field in fields)

    def _fitted(self, fields: list[str]) -> list[str]:
        """A field for each name. Those too many, as after a comma that wasn't quoted, stay in the last."""
        last = len(self.names) - 1
        return [*fields[:last], *[""] * (last - len(fields)), self._delimiter.join(trimmed(fields[last:]))]
