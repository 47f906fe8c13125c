"""The boards in a value of JSON or of code: a board, a list of boards, or records, at any depth."""

from collections.abc import Iterator, Sequence
from typing import Any

from cpmodel.reading.alphabets import BLANKS, is_number
from cpmodel.reading.brackets import MAX_DEPTH, TOO_DEEP
from cpmodel.reading.names import (
    BOARD_NAMES,
    folded,
    is_rules_name,
    is_solution_name,
    rules_fault,
    unknown_column,
)
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.records import (
    REGIONS_HINT,
    Record,
    cells_in,
    looks_like_board,
    looks_like_regions,
    read_cells,
)

_SAMPLE = 30  # items that show what a list is


def cell_text(value: Any) -> str:
    if isinstance(value, dict):  # ipuz, for a cell with a style
        value = value.get("cell", "an object")
    return "0" if value is None else "a list" if isinstance(value, list | dict) else str(value).strip()


def _is_short(text: str) -> bool:
    return len(text) <= 3 or (len(text) <= 12 and is_number(text))


def is_flat(value: Any) -> bool:
    """Is it a list of cells, or mostly so?"""
    if not isinstance(value, list):
        return False
    return 2 * sum(_is_short(cell_text(cell)) for cell in value[:_SAMPLE]) > len(value[:_SAMPLE]) > 2


def is_row(value: Any, options: ReadOptions) -> bool:
    """Is it a list with too few cells for a board?"""
    return is_flat(value) and len(value) <= LONGEST_ROW and len(value) != (options.size or 0) ** 2


def row_text(row: list[Any]) -> str:
    return ",".join(map(cell_text, row))


class Finder:
    """It remembers the key that held a board, since the records of one file are alike."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._names = [folded(options.column)] if options.column else list(BOARD_NAMES)
        self._unnamed_key: object = None
        self._keys_seen: dict[tuple[object, ...], tuple[list[object], list[object]]] = {}

    def records(self, value: Any, line: int) -> Iterator[Record]:
        """One at least. A value that is nested too deeply raises ValueError."""
        self._line = line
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
        try:
            return Record(self._line, read_cells(self._cells(board), self._options.size, self._options))
        except ValueError as error:
            return Record(self._line, fault=str(error))

    def _required(self, value: Any, depth: int) -> Iterator[Record]:
        """Where a board must stand, whatever else does is a damaged one."""
        if found := self._found(value, depth):
            return iter(found)
        if not isinstance(value, dict):
            return iter([self._record(value)])
        cause = unknown_column(self._options.column or "puzzle", value)
        return iter([Record(self._line, fault=cause, columns=(list(value), list(value.values())))])

    def _found(self, value: Any, depth: int) -> list[Record]:
        """Empty if there is no board in it."""
        if depth > MAX_DEPTH:
            raise ValueError(TOO_DEEP)
        if isinstance(value, dict):
            return self._in_object(value, depth + 1)
        if self._is_board(value):
            return [self._record(value)]
        return self._in_list(value, depth + 1) if isinstance(value, list) else []

    def _in_list(self, items: list[Any], depth: int) -> list[Record]:
        """If one item holds a board, each must."""
        if all(isinstance(item, list) and self._is_table_row(item) for item in items[:_SAMPLE]):
            items = [dict(enumerate(item, 1)) if isinstance(item, list) else item for item in items]
        if items and isinstance(items[0], dict) and self._unnamed_key is None:
            for item in items[1:2]:  # which shows the key, even if the first record is damaged
                self._found(item, depth)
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

    def _special_keys(self, keys: tuple[object, ...]) -> tuple[list[object], list[object]]:
        """Those that name a board, and those that name rules."""
        if keys not in self._keys_seen:
            named = [key for key in keys if folded(key) in self._names]
            self._keys_seen = {keys: (named, list(filter(is_rules_name, keys)))}
        return self._keys_seen[keys]

    def _in_object(self, fields: dict[Any, Any], depth: int) -> list[Record]:
        if isinstance(fields.get("columns"), list) and isinstance(fields.get("data"), list):  # from pandas
            rows = [row if isinstance(row, list) else [] for row in fields["data"]]
            return self._in_list(
                [dict(zip(map(str, fields["columns"]), row, strict=False)) for row in rows], depth
            )
        named, of_rules = self._special_keys(tuple(fields))
        if named:
            key = next((key for key in named[:-1] if self._found(fields[key], depth)), named[-1])
            found = self._under_name(fields[key], depth)
        else:
            found = self._unnamed(fields, depth)
        fault = next((rules_fault(key) for key in of_rules if fields[key]), "")
        if "ipuz.org" in str(fields.get("kind")) and (fields.get("boxes") is False or fields.get("diagonal")):
            fault = rules_fault("rules")
        columns = (list(fields), list(fields.values())) if len(found) == 1 else None
        return [
            Record(line, () if fault else values, fault or own, inner or columns)
            for line, values, own, inner in found
        ]

    def _under_name(self, value: Any, depth: int) -> list[Record]:
        if isinstance(value, str):
            return [self._record(value)]
        if (
            isinstance(value, dict) and value and all(str(key).isdigit() for key in value)
        ):  # a column of pandas
            value = list(value.values())
        return list(self._required(value, depth))

    def _unnamed(self, fields: dict[Any, Any], depth: int) -> list[Record]:
        """With no name to go by, every board counts, but for the solutions beside a puzzle."""
        if self._options.column:
            inner = (value for value in fields.values() if isinstance(value, dict | list))
            return [record for value in inner for record in self._found(value, depth) if record.columns]
        found = {key: records for key, value in fields.items() if (records := self._found(value, depth))}
        if any(isinstance(value, str) and looks_like_regions(value) for value in fields.values()):
            return [Record(self._line, fault=REGIONS_HINT)]
        puzzles = [
            key for key, records in found.items() if any(0 in one.values or one.fault for one in records)
        ]
        keys = [key for key in puzzles or found if not is_solution_name(key)] or list(found)
        if not puzzles and self._unnamed_key in fields:
            return self._under_name(fields[self._unnamed_key], depth)
        if len(keys) > 1 and len(puzzles) > 1:  # names and their boards, so each that is not an object is one
            keys = [key for key in fields if key in found or not isinstance(fields[key], dict | list | int)]
            keys = [key for key in keys if not is_solution_name(key) and (key in found or not fields[key])]
        if len(keys) == 1 and puzzles and self._is_board(fields[keys[0]]):
            self._unnamed_key = keys[0]
        return [record for key in keys for record in found.get(key) or [self._record(fields[key])]]
