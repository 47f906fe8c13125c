"""Turn a table into records, one for each row. `table_layout` has found how the table is laid out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from typing import Any, NamedTuple

from cpmodel.game.errors import InputError
from cpmodel.reading.alphabets import BLANKS, quoted
from cpmodel.reading.cells import MISSING, folded_name, looks_like_board, normalized, split_cells
from cpmodel.reading.names import RULES_FIELDS, field_name
from cpmodel.reading.nested import is_board
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.other_formats import long_code_fault, other_format_fault
from cpmodel.reading.picking import likely_names
from cpmodel.reading.records import Fields, Record, unnamed
from cpmodel.reading.table_rows import is_comment, split_rows, trimmed
from cpmodel.reading.text import TextBuffer

_BORDER = re.compile(
    r"""
      [-:=+| ]* (?: \+- | -\+ | -:?\ ?\|\ ?:?- ) [-:=+| ]* \s*   # +----+----+, or Markdown's |---|:--|
    | ```\w*\s*                                                  # the fence around Markdown's code
    """,
    re.VERBOSE,
)
# An id or a board has one of these, and a title's first word has none.
_DIGIT_OR_DOT = re.compile(r"[\d.]")


class TableLayout(NamedTuple):
    """How a table is laid out.

    Attributes:
        delimiter: The character between fields. A space stands for any white space.
        names: The columns' names as the header has them. With no header they are column1, column2 and so on.
        lines_above: The number of titles, comments and empty lines above the table.
        has_header: Whether the table's first line is a header.
        cell_columns: Where boards have a column for each cell, the places of each board's columns, in the
            order of its cells. A table may have several such boards, as a puzzle and its solution.
    """

    delimiter: str
    names: list[str]
    lines_above: int
    has_header: bool
    cell_columns: Sequence[list[int]] = ()


class Table:
    """The reader of one table. It learns from the `first_rows` where the boards are, and of what size.

    A record's fields go by keys, which are the columns' names made unique. A board with a column for each
    cell becomes one field, under the key of its first cell.

    Attributes:
        layout: How the table is laid out.
        board_keys: The keys of the fields that hold boards, the likeliest first. It is empty only if the user
            has asked for a column that is not there.
    """

    def __init__(self, layout: TableLayout, first_rows: list[list[str]], options: ReadOptions) -> None:
        self.layout = layout
        self._options = options
        self._keys = _unique_keys(layout.names)
        self._cell_keys = [[self._keys[place] for place in places] for places in layout.cell_columns]
        self._folded_header = _folded_fields(layout.names)
        sample = [self._by_key(row) for row in first_rows if trimmed(row)]
        self.board_keys = self._find_board_keys(sample)
        self._size = self._find_size(sample)
        # With no header, a title can be told from a row only if no row starts with a word.
        self._may_have_titles = not layout.has_header and all(
            _DIGIT_OR_DOT.search(row[0]) for row in first_rows if len(row) > 1
        )

    def _find_board_keys(self, sample: Sequence[Fields]) -> list[str]:
        if self._cell_keys:
            joined_keys = [keys[0] for keys in self._cell_keys]
            return [key for key in likely_names(sample, self._options) if key in joined_keys] or joined_keys
        empty_row = dict.fromkeys(self._keys, "")  # It lets a column be chosen that no sampled row reaches.
        keys = likely_names([empty_row, *sample], self._options)
        if keys or self._options.column:
            return keys
        return self._keys[-1:]  # No board is sound. Each row still needs a field to report its fault in.

    def _find_size(self, sample: Sequence[Fields]) -> int | None:
        """Return the commonest size of the first boards, or None if each board is to show its own."""
        # A table with a column of rules may mix sizes.
        has_rules_column = any(field_name(key) in RULES_FIELDS for key in self._keys)
        if has_rules_column or self._cell_keys or not self.board_keys:
            return None
        size_of_area = self._options.size_of_area
        areas = (len(split_cells(str(row.get(self.board_keys[0])))) for row in sample)
        votes = Counter(size_of_area[area] for area in areas if area in size_of_area)
        # A tie goes to the larger size, since a board that is cut off may have the area of a smaller one.
        return max(votes, key=lambda size: (votes[size], size), default=None)

    def records(self, text: TextBuffer) -> Iterator[Record]:
        """Read the file from its start, and yield a record for each title and each row."""
        for line in islice(text.lines(), self.layout.lines_above):
            if not is_comment(line):
                yield Record(text.line_number, title=normalized(line).strip())
        rows = split_rows(text, self.layout.delimiter, self._keeps_its_board)
        if self.layout.has_header:
            next(rows, None)

        # Where every column holds boards, no id shows that one is missing, so an empty row gets an error.
        # That waits for the next row, since a spreadsheet may add empty rows at the end.
        reports_empty_rows = len(self._folded_header) <= len(self.board_keys)
        empty_rows = range(0)  # Their line numbers are a range, so that any number of them fits in memory.
        has_rows = False
        for number, line, fields in rows:
            if not trimmed(fields):
                if reports_empty_rows and line.strip():
                    empty_rows = range(number - len(empty_rows), number + 1)
            elif self._may_have_titles and self._is_title(line, fields):
                yield self._title_record(number, line)
            elif not self._is_decoration(line, fields):
                if empty_rows:
                    yield from map(self._empty_record, empty_rows)
                    empty_rows = range(0)
                yield self._row_record(number, fields)
                has_rows = True
        if len(self._folded_header) == 1:  # In a single column, "" comes from a program and no spreadsheet.
            yield from map(self._empty_record, empty_rows)
        if not has_rows:
            raise InputError("there is no board in it, only a table's header", text.name)

    def _is_decoration(self, line: str, fields: list[str]) -> bool:
        """Tell whether a line is a border, a comment, or the header again, as in files that were joined."""
        if line[0].isdigit() and not self._folded_header[0].isdigit():
            return False  # This quick test settles nearly every row.
        is_header = _folded_fields(fields) == self._folded_header
        return is_header or is_comment(line) or bool(_BORDER.fullmatch(line))

    def _is_title(self, line: str, fields: list[str]) -> bool:
        """Tell whether a line is a title such as "Hard ones", between rows that start with digits."""
        if len(fields) > 1 and self.layout.delimiter != " ":
            return False
        first_word = line.split()[0]
        if _DIGIT_OR_DOT.search(first_word) or first_word.lower() in MISSING:
            return False
        if self._is_decoration(line, fields):
            return False
        return not any(is_board(field, self._options) for field in fields)

    def _keeps_its_board(self, fields: list[str], first_line_fields: list[str]) -> bool:
        """Tell whether a row of several lines keeps the board that its first line has, if that has one.

        In a line such as `"Monday,0390...`, a stray quote would make the board a part of the name.
        """
        board = self._by_key(fields).get(self.board_keys[0], "")
        first_line_board = self._by_key(first_line_fields).get(self.board_keys[0], "")
        if not is_board(first_line_board, self._options):
            return True
        return str(board).startswith(str(first_line_board).lstrip('"'))

    def _title_record(self, number: int, line: str) -> Record:
        self._options.note(f"{quoted(line.strip())} is passed over as a title", number)
        fault = other_format_fault(line) or long_code_fault(line)
        return Record(number, fault=fault, title=normalized(line).strip())

    def _empty_record(self, number: int) -> Record:
        return Record(number, fault="the row is empty", columns=(self.layout.names, self._fitted([])))

    def _row_record(self, number: int, fields: list[str]) -> Record:
        """Make the record of a row, which may have more or fewer fields than the table has columns."""
        names = self.layout.names
        if len(fields) > len(names) and self.layout.delimiter == " " and self.board_keys[0] != self._keys[0]:
            # The first field is a name of several words, as in "Black Friday 0390...".
            words_in_name = len(fields) - len(names) + 1
            fields = [" ".join(fields[:words_in_name]), *fields[words_in_name:]]
        by_key = self._by_key(fields)
        fault = ""
        if len(fields) != len(names):
            if self._may_have_shifted(fields, by_key):
                fault = f"the row has {len(fields)} fields, not {len(self._folded_header)}"
            fields = self._fitted(fields)
        return Record(number, by_key, fault, likely=self.board_keys, size=self._size, columns=(names, fields))

    def _may_have_shifted(self, fields: list[str], by_key: Fields) -> bool:
        """Tell whether a row with too many or too few fields might give the wrong board, or lose one.

        Other such rows do no harm. An example is a comment in the last column with a comma in it.
        """
        surplus = trimmed(fields[len(self.layout.names) :])
        is_short = len(fields) < len(self._folded_header)
        if not surplus and not is_short:
            return False
        if self._cell_keys:
            return True
        cells = split_cells(str(by_key.get(self.board_keys[0], "")))
        is_grid = bool(cells) and BLANKS.isdisjoint(cells)
        if is_grid and (surplus or len(self.board_keys) > 1):
            return True  # It may be the solution, which has moved in from the next column.
        # After a lost newline, the next row's board is among the surplus fields.
        return any(looks_like_board(field, self._options) for field in surplus)

    def _by_key(self, fields: list[str]) -> dict[str, Any]:
        """Give each field of a row its key, and join the columns of cells into boards."""
        by_key: dict[str, Any] = dict(zip(self._keys, fields, strict=False))
        for place in range(len(self._keys), len(fields)):
            by_key[unnamed(place)] = fields[place]
        for keys in self._cell_keys:
            cells = list(map(by_key.pop, keys, repeat("")))  # A short row's last cells are "".
            by_key[keys[0]] = _joined_board(cells)
        return by_key

    def _fitted(self, fields: list[str]) -> list[str]:
        """Return one field for each column. Any surplus, as after an unquoted comma, stays in the last."""
        last = len(self.layout.names) - 1
        padding = [""] * (last - len(fields))
        last_field = self.layout.delimiter.join(trimmed(fields[last:]))
        return [*fields[:last], *padding, last_field]


def _unique_keys(names: list[str]) -> list[str]:
    """Make the names unique: ["", "a", "a"] becomes ["column1", "a", "a 3"]."""
    keys: dict[str, None] = {}  # This is a set that keeps its order.
    for place, name in enumerate(names):
        if name in keys:
            key = f"{name} {place + 1}"
        elif name.strip():
            key = name
        else:
            key = unnamed(place)
        keys[key] = None
    return list(keys)


def _folded_fields(fields: list[str]) -> list[str]:
    return list(map(folded_name, trimmed(fields)))


def _joined_board(cells: list[str]) -> str | list[str]:
    """Make one field of a board's cells. It is "" where they are all empty, since the board is missing."""
    text = "".join(cells)
    has_one_character_each = len(text) == len(cells) and "" not in cells
    if has_one_character_each and text.isdigit():
        return text  # A string is read much faster than a list.
    if text.strip("- "):
        return list(map(normalized, cells))
    return ""
