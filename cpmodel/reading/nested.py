"""The boards in a value of JSON or of code: a board, a list of boards, or records, at any depth."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from cpmodel.reading.alphabets import BLANKS, is_number
from cpmodel.reading.brackets import MAX_DEPTH, TOO_DEEP
from cpmodel.reading.names import (
    BOARD_NAMES,
    folded,
    is_rules_key,
    is_solution_name,
    rules_fault,
    rules_in,
    unknown_column,
)
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.records import (
    Record,
    cells_in,
    looks_like_board,
    read_cells,
)
from cpmodel.reading.setters.puzzles import is_setters_puzzle, setters_record
from cpmodel.reading.titles import note

_SAMPLE = 30  # items that show what a list is


def cell_text(value: Any) -> str:
    if isinstance(value, dict):  # ipuz, for a cell with a style
        value = value.get("cell", "an object")
    return "0" if value is None else "a list" if isinstance(value, list | dict) else str(value).strip()


def _is_cell(value: Any) -> bool:
    text = cell_text(value)
    is_digits = isinstance(value, str) and text.isdigit()  # which are a row
    return len(text) <= 3 or (len(text) <= 12 and is_number(text) and not is_digits)


def is_flat(value: Any) -> bool:
    """Is it a list of cells, or mostly so?"""
    return isinstance(value, list) and 2 * sum(map(_is_cell, value[:_SAMPLE])) > len(value[:_SAMPLE]) > 2


def is_row(value: Any, options: ReadOptions) -> bool:
    """Is it a list with too few cells for a board?"""
    return is_flat(value) and len(value) <= LONGEST_ROW and len(value) != (options.size or 0) ** 2


def row_text(row: list[Any]) -> str:
    return ",".join(map(cell_text, row))


def _fields(names: list[Any] | None, row: Any) -> Any:
    return dict(zip(map(str, names or count(1)), row, strict=False)) if isinstance(row, list) else row


def _own_rules(fields: dict[Any, Any]) -> tuple[str, ...]:
    """A ValueError says that rules stand there in a form that is not read."""
    if fields.get("boxes") is False and "ipuz.org" in str(fields.get("kind")):
        raise ValueError(rules_fault("regions"))
    rules: tuple[str, ...] = ()
    for name, value in fields.items():
        if is_rules_key(name):
            rules += rules_in(value)
        elif fault := rules_fault(name, value):
            raise ValueError(fault)
    return rules


class Finder:
    """It remembers the key that held a board, since the records of one file are alike."""

    def __init__(self, options: ReadOptions, file: str | None) -> None:
        self._file = file
        self._options = options
        self._names = [folded(options.column)] if options.column else list(BOARD_NAMES)
        self._key: object = None
        self._named_keys: dict[tuple[object, ...], list[object]] = {}
        self._searched: dict[int, tuple[Any, list[Record]]] = {}

    def records(self, value: Any, line: int) -> Iterator[Record]:
        """One at least. A value that is nested too deeply raises ValueError."""
        self._line, self._searched = line, {}
        return self._required(value, 0)

    def _row_cells(self, row: Any) -> Sequence[str] | None:
        """The cells, if this can be a row of a board."""
        if isinstance(row, str) and 3 <= len(cells := cells_in(row)) <= LONGEST_ROW:
            return cells if len(set(cells).difference(self._options.alphabet.known(25))) <= 1 else None
        return list(map(cell_text, row)) if is_flat(row) and len(row) <= LONGEST_ROW else None

    def _is_board(self, value: Any) -> bool:
        """Is it meant as one board, though it may be damaged?"""
        if isinstance(value, str):
            return looks_like_board(cells_in(value), self._options)
        if not isinstance(value, list):
            return False
        rows = [row for item in value[:_SAMPLE] if (row := self._row_cells(item))]
        if 2 * len(rows) <= len(value[:_SAMPLE]):
            return is_flat(value) and len(value) >= 12 and not any(map(self._is_board, value[:_SAMPLE]))
        are_small_boards = 2 * sum(looks_like_board(row, self._options) for row in rows) > len(rows)
        return not are_small_boards or (len(value) == 16 and not self._options.size and is_flat(value[0]))

    def _cells(self, board: Any) -> Sequence[str]:
        if not isinstance(board, list):
            return cells_in("null" if board is None else board if isinstance(board, str) else str(board)[:99])
        if is_flat(board):
            return list(map(cell_text, board))
        rows = [cells_in(row) if isinstance(row, str) else row for row in board]
        for number, row in enumerate(rows, 1):
            if (width := len(row) if isinstance(row, list | str) else 0) != len(rows):
                raise ValueError(f"it has {len(rows)} rows, but row {number} has {width} cells")
        return [cell_text(cell) for row in rows for cell in row]

    def _record(self, board: Any) -> Record:
        if is_setters_puzzle(board):
            return setters_record(board, self._options, self._file, self._line)
        try:
            return Record(self._line, read_cells(self._cells(board), self._options.size, self._options))
        except ValueError as error:
            return Record(self._line, fault=str(error))

    def _required(self, value: Any, depth: int) -> Iterator[Record]:
        """Where a board must stand, whatever else does is a damaged one."""
        if found := self._found(value, depth):
            return iter(found)
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            return (record for item in value for record in self._required(item, depth))
        if not isinstance(value, dict):
            return iter([self._record(value)])
        cause = unknown_column(self._options.column or "puzzle", value)
        return iter([Record(self._line, fault=cause, columns=(list(value), list(value.values())))])

    def _found(self, value: Any, depth: int) -> list[Record]:
        """Empty if there is no board in it."""
        if depth > MAX_DEPTH:
            raise ValueError(TOO_DEEP)
        if is_setters_puzzle(value) or self._is_board(value):
            return [self._record(value)]
        if not isinstance(value, dict | list):
            return []
        if id(value) not in self._searched:  # or each level would double the work
            found = (
                self._in_object(value, depth + 1)
                if isinstance(value, dict)
                else self._in_list(value, depth + 1)
            )
            self._searched[id(value)] = value, found
        return self._searched[id(value)][1]

    def _in_list(self, items: list[Any], depth: int) -> list[Record]:
        """If one item holds a board, each must."""
        if all(isinstance(item, list) and self._is_table_row(item) for item in items[:_SAMPLE]):
            has_header = items and all(isinstance(name, str) and name[:1].isalpha() for name in items[0])
            names = items[0] if has_header and not any(map(self._is_board, items[0])) else None
            items = [_fields(names, item) for item in items[bool(names) :]]
        if self._key is None:  # the first records show the key, even if one of them is damaged
            for item in (item for item in items[:3] if isinstance(item, dict)):
                self._found(item, depth)
                del self._searched[id(item)]
        found = [self._found(item, depth) for item in items]
        if not any(found):
            return []
        return [
            record
            for item, own in zip(items, found, strict=True)
            for record in own or self._required(item, depth)
        ]

    def _is_table_row(self, items: list[Any]) -> bool:
        """As in [7, puzzle, solution]."""
        puzzles = [item for item in items if isinstance(item, str) and not BLANKS.isdisjoint(item)]
        is_mixed = len(items) > 1 and not self._is_board(items) and not any(map(is_flat, items))
        return (
            is_mixed
            and sum(map(self._is_board, puzzles)) <= 1
            and any(isinstance(item, str) for item in items)
        )

    def _named(self, keys: tuple[object, ...]) -> list[object]:
        if keys not in self._named_keys:
            self._named_keys = {keys: [key for name in self._names for key in keys if folded(key) == name]}
        return self._named_keys[keys]

    def _in_object(self, fields: dict[Any, Any], depth: int) -> list[Record]:
        if isinstance(fields.get("columns"), list) and isinstance(fields.get("data"), list):  # from pandas
            return self._in_list([_fields(fields["columns"], row) for row in fields["data"]], depth)
        if "0" in fields and all(str(key).isdigit() for key in fields):  # a column of pandas
            return self._in_list(list(fields.values()), depth)
        if named := self._named(tuple(fields)):
            self._key = key = next((key for key in named[:-1] if self._found(fields[key], depth)), named[-1])
            found = self._under_name(fields[key], depth)
        else:
            found = self._unnamed(fields, depth)
        try:
            if found and (rules := _own_rules(fields)):
                found = [record._replace(rules=record.rules + rules) for record in found]
        except ValueError as error:
            found = [record._replace(values=(), fault=str(error)) for record in found]
        if len(found) != 1:
            return found
        [(line, values, fault, inner, rules)] = found
        if inner:
            outer = {key: value for key, value in fields.items() if not isinstance(value, dict | list)}
            fields = outer | dict(zip(*inner, strict=True))
        return [Record(line, values, fault, (list(fields), list(fields.values())), rules)]

    def _under_name(self, value: Any, depth: int) -> list[Record]:
        return [self._record(value)] if isinstance(value, str) else list(self._required(value, depth))

    def _unnamed(self, fields: dict[Any, Any], depth: int) -> list[Record]:
        """With no name to go by, every board counts, but for the solutions beside a puzzle."""
        if self._options.column:
            inner = (value for value in fields.values() if isinstance(value, dict | list))
            return [record for value in inner for record in self._found(value, depth) if record.columns]
        found = {key: records for key, value in fields.items() if (records := self._found(value, depth))}
        keys = [key for key in found if not is_solution_name(key)]
        puzzles = [key for key in keys if any(0 in one.values or one.fault for one in found[key])]
        if found and not puzzles and self._key is not None and self._key not in found:
            return [self._record(fields.get(self._key, ""))]
        if found and not keys:
            if "kind" in fields or not all(value or value == 0 for value in fields.values()):
                return [
                    Record(
                        self._line,
                        fault=f"it has only a solution; to read that, give `column='{min(found)}'`",
                    )
                ]
            if self._key is None:
                note(f"reading {min(found)!r}, as no key holds a puzzle", self._file, self._line)
        keys = puzzles or keys or list(found)
        if len(puzzles) > 1:  # names and their boards, so one that has none is damaged
            kinds = {type(fields[key]) for key in puzzles}
            keys = [
                k
                for k, v in fields.items()
                if k in puzzles or v in (None, "") or kinds == {type(v)} == {dict}
            ]
        elif len(keys) == 1 and self._is_board(fields[keys[0]]):
            self._key = keys[0]
        return [record for key in keys for record in self._required(fields[key], depth)]
