"""`Picker`: which field of a record is its board. A solution is never taken for its puzzle."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import Any

from cpmodel.interop.pasted import is_setters_puzzle
from cpmodel.reading.alphabets import BLANKS
from cpmodel.reading.cells import MISSING, folded, looks_like_map
from cpmodel.reading.names import BOARD_NAMES, Role, is_solution_name, role_of
from cpmodel.reading.nested import boards_in, cells_if_any, is_board, is_full, objects_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Fields, Record, is_unnamed


class _Rank(IntEnum):
    PUZZLE = 0  # or a damaged board
    GRID = 1
    SOLUTION = 2  # by its name
    MAP = 3  # or anything under a rule's name


@lru_cache(maxsize=64)
def named(names: tuple[str, ...], column: str | None) -> tuple[str, ...]:
    """Those that `column` asks for, or else those that are called a board, the likeliest first."""
    wanted = (folded(column), f"column{column}") if column else BOARD_NAMES
    return tuple(name for one in wanted for name in names if folded(name) == one)


def likely_names(records: Sequence[Fields], options: ReadOptions) -> list[str]:
    """The fields that hold the boards of these records, the likeliest first."""
    names = tuple(dict.fromkeys(name for fields in records for name in fields))
    ranks = {} if options.column else _ranks(records, options)
    called = sorted(named(names, options.column), key=lambda name: name not in ranks)
    ranked = sorted((name for name in names if name in ranks), key=lambda name: ranks[name])
    return list(dict.fromkeys(called + ranked))


class Picker:
    """It remembers the key that held the last object's board, since the records of one file are alike."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._usual: str | None = None

    def preview(self, objects: Sequence[Fields]) -> None:
        """The first objects of a list show the key, even if one of them is damaged."""
        if self._usual is None and _Rank.PUZZLE in _ranks(objects, self._options).values():
            self._usual = likely_names(objects, self._options)[0]

    def pick(self, record: Record) -> list[str]:
        """The name of one field, or of several in an object that is a collection. It may raise ValueError."""
        fields, options = record.fields, self._options
        names = record.likely or named(tuple(fields), options.column)
        if not names:
            return self._without_a_name(record)
        if record.is_object and len(names) > 1:  # as in {"puzzle": 7, "board": "..."}
            names = likely_names([fields], options)[:1]
        name = names[0]
        has_rival = is_unnamed(name) and not all(is_full(fields.get(other)) for other in names[1:])
        may_be_solution = len(fields if record.is_object else names) > 1 and is_full(fields.get(name))
        if (has_rival or may_be_solution) and not (options.column or options.wants_grids):
            name = self._among_boards(fields, name)
        if record.columns:
            self._usual = name
        return [name]

    def _among_boards(self, fields: Fields, name: str) -> str:
        """A full grid gives way to its puzzle. With no names a wrong one does too, but no other board."""
        ranks = _ranks([fields], self._options)
        boards = {
            other: cells_if_any(fields[other]) for other in ranks if is_board(fields[other], self._options)
        }
        if name not in boards:
            return name
        if ranks[name] is _Rank.GRID:
            for other, cells in boards.items():
                is_its_puzzle = _agree(cells, boards[name]) and not BLANKS.issuperset(cells)
                if ranks[other] is _Rank.PUZZLE and (is_unnamed(other) or is_its_puzzle):
                    name = other
                    break
        if is_unnamed(name):
            alike = [cells for other, cells in boards.items() if ranks[other] is ranks[name]]
            if any(len(cells) == len(boards[name]) and not _agree(cells, boards[name]) for cells in alike):
                raise ValueError("it holds more than one board; put each on a line of its own")
        return name

    def _without_a_name(self, record: Record) -> list[str]:
        """With no name to go by, every board counts, but for the solutions beside a puzzle."""
        fields, options, usual = record.fields, self._options, self._usual
        ranks = _ranks([fields], options)
        if options.column:  # which may be further in
            ranks = {name: _Rank.GRID for name in ranks if any(objects_in(fields[name]))}
        best = min(ranks.values(), default=None)
        names = [name for name, rank in ranks.items() if rank is best]
        if usual and best is not _Rank.PUZZLE and (usual in fields or best is not _Rank.GRID):
            return [usual]  # though here it is full, damaged or missing
        if best is None:
            raise ValueError(unknown_column(options.column or "puzzle", fields))
        if best is _Rank.SOLUTION:
            has_gap = any(str(value).lower() in ("", "[]", *MISSING) for value in fields.values())
            if has_gap or "kind" in fields:
                raise ValueError(f"it has only a solution; to read that, give `column={names[0]!r}`")
            options.note(f"reading {names[0]!r}, as no key holds a puzzle", record.line, once=True)
        elif len(names) == 1 and is_board(fields[names[0]], options):
            self._usual = names[0]
        elif len(names) > 1 and best is _Rank.PUZZLE:  # names and their boards, so one with none is damaged
            kinds = {type(fields[name]) for name in names}
            for name, value in fields.items():
                if value in (None, "") or kinds == {type(value)} == {dict}:
                    ranks.setdefault(name, best)
            return [name for name in fields if ranks.get(name, _Rank.MAP) <= _Rank.GRID]
        return names


def _ranks(records: Sequence[Fields], options: ReadOptions) -> dict[str, _Rank]:
    """The best rank of each field that holds a board in any of the records."""
    ranks: dict[str, _Rank] = {}
    for fields in records:
        for name, value in fields.items():
            if folded(name) in options.ignored:
                continue
            for board in islice(boards_in(value, options), 3):
                rank = _rank(name, value, board, options)
                ranks[name] = min(ranks.get(name, rank), rank)
    return ranks


def _rank(name: str, value: Any, board: Any, options: ReadOptions) -> _Rank:
    """Of a field, by a board in it. An object that has a solution is a puzzle's."""
    cells = () if isinstance(value, dict) and any(map(is_solution_name, value)) else cells_if_any(board)
    size = options.size_of_area.get(len(cells))
    if looks_like_map(cells):
        return _Rank.MAP
    if role_of(name) in (Role.RULES, Role.VARIANT) and not is_setters_puzzle(board):
        return _Rank.MAP
    if is_solution_name(name):
        return _Rank.SOLUTION
    is_grid = size and all(map(options.alphabet.known(size).get, cells))
    return _Rank.GRID if is_grid or options.wants_grids else _Rank.PUZZLE


def _agree(first: Sequence[str], second: Sequence[str]) -> bool:
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(a == b or a in BLANKS or b in BLANKS for a, b in pairs)


def unknown_column(column: str, names: Iterable[str]) -> str:
    listed = [repr(name[:40]) for name in names]
    shown = ", ".join(listed if len(listed) <= 30 else [*listed[:30], "..."])
    return f"there is no column {column!r}; the columns are {shown or 'none'}"
