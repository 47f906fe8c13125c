"""Choose the field of a record that is its board. A solution is never taken for its puzzle.

A field is chosen by its name where possible: the user's `column`, or a name such as "puzzle". Otherwise the
fields that hold boards are ranked by what they hold, and the best rank wins.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import Any

from cpmodel.reading.alphabets import BLANKS
from cpmodel.reading.cells import MISSING, folded_name, looks_like_map
from cpmodel.reading.names import BOARD_NAMES, is_named_for_rules, is_solution_name
from cpmodel.reading.nested import boards_in, cells_if_any, is_board, is_grid, objects_in
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.other_formats import other_format_fault
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.records import Fields, Record, is_unnamed

_BOARDS_RANKED = 3  # A field with many boards in it is ranked by its first few.
_MOST_NAMES_SHOWN = 30
_LONGEST_NAME_SHOWN = 40


class _Rank(IntEnum):
    """How likely a field with a board in it is to be the one that the user means. The lowest is the best."""

    PUZZLE = 0  # It has blanks, or it is damaged.
    GRID = 1  # It has no blank.
    SOLUTION = 2  # Its name says that it is a solution.
    MAP = 3  # It looks like a map, or it has a rule's name.


class Picker:
    """The chooser of boards for one file. The records of a file are alike, so it remembers its last choice.

    That way a record whose puzzle is damaged or missing gets an error, and not its solution instead.
    """

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._usual_name: str | None = None

    def preview(self, objects: Sequence[Fields]) -> None:
        """Learn the usual field from the first objects of a list, in case the very first is damaged."""
        if self._usual_name is None and _Rank.PUZZLE in _rank_fields(objects, self._options).values():
            self._usual_name = next(iter(likely_names(objects, self._options)), None)

    def pick(self, record: Record) -> list[str]:
        """Return the name of the board's field. There are several in an object such as {"easy":, "hard":}.

        Raises:
            ValueError: If the record has no board, or if it is unclear which is meant.
        """
        fields = record.fields
        options = self._options
        names = record.likely or board_names_among(tuple(fields), options.column)
        if not names:
            return self._pick_by_content(record)
        if record.is_object and len(names) > 1:  # An example is {"puzzle": 7, "board": "0390..."}.
            names = likely_names([fields], options)[:1]

        name = names[0]
        if not options.column and not options.wants_grids and _needs_comparing(record, names):
            name = self._compare_boards(fields, name)
        if record.columns:  # This is a row or an object of the file, and no wrapper around a bare board.
            self._usual_name = name
        return [name]

    def _compare_boards(self, fields: Fields, name: str) -> str:
        """Return `name`, or the name of the puzzle that its grid gives way to.

        A grid gives way to a puzzle that it solves. Among fields with no names, it gives way to any puzzle,
        since it may be a wrong solution. Two different boards of one rank are refused there.
        """
        ranks = _rank_fields([fields], self._options)
        boards = {key: cells_if_any(fields[key]) for key in ranks if is_board(fields[key], self._options)}
        if name not in boards:
            return name

        if ranks[name] is _Rank.GRID:
            for other, cells in boards.items():
                has_clues = not BLANKS.issuperset(cells)
                is_its_puzzle = has_clues and _agree(cells, boards[name])
                if ranks[other] is _Rank.PUZZLE and (is_its_puzzle or is_unnamed(other)):
                    name = other
                    break

        if is_unnamed(name):
            chosen = boards[name]
            rivals = [cells for other, cells in boards.items() if ranks[other] is ranks[name]]
            if any(len(cells) == len(chosen) and not _agree(cells, chosen) for cells in rivals):
                raise ValueError("it holds more than one board; put each on a line of its own")
        return name

    def _pick_by_content(self, record: Record) -> list[str]:
        """Choose where no name says which field is the board. Every field of the best rank then counts."""
        fields = record.fields
        options = self._options
        ranks = _rank_fields([fields], options)
        if options.column:  # The column that was asked for can only be in an object further in.
            ranks = {name: _Rank.GRID for name in ranks if any(objects_in(fields[name]))}
        best_rank = min(ranks.values(), default=None)

        if self._usual_name and best_rank is not _Rank.PUZZLE:
            has_grid_instead = best_rank is _Rank.GRID and self._usual_name not in fields
            if not has_grid_instead:
                return [self._usual_name]  # In this record that field is full, damaged or missing.
        if best_rank is None:
            other_format = other_format_fault(" ".join(map(str, fields.values())))
            raise ValueError(other_format or unknown_column_fault(options.column or "puzzle", fields))

        names = [name for name, rank in ranks.items() if rank is best_rank]
        if best_rank is _Rank.SOLUTION:
            if _has_lost_its_puzzle(fields):
                raise ValueError(f"it has only a solution; to read that, give `column={names[0]!r}`")
            options.note(f"reading {names[0]!r}, as no key holds a puzzle", record.line, once=True)
        elif len(names) == 1 and is_board(fields[names[0]], options):
            self._usual_name = names[0]
        elif len(names) > 1 and best_rank is _Rank.PUZZLE:
            return _names_in_collection(fields, ranks)
        return names


@lru_cache(maxsize=64)
def board_names_among(names: tuple[str, ...], column: str | None) -> tuple[str, ...]:
    """Return the names that `column` asks for or, with no column, those that mean a board, the best first.

    The column "2" also asks for the second field of a table with no header.
    """
    wanted_names = (folded_name(column), f"column{column}") if column else BOARD_NAMES
    return tuple(name for wanted in wanted_names for name in names if folded_name(name) == wanted)


def likely_names(records: Sequence[Fields], options: ReadOptions) -> list[str]:
    """Return the names of the fields that hold the boards of these records, the likeliest first.

    Fields with a board's name come first, and among them those that do hold a board. The rest go by rank.
    """
    names = tuple(dict.fromkeys(name for fields in records for name in fields))
    ranks = {} if options.column else _rank_fields(records, options)
    by_name = sorted(board_names_among(names, options.column), key=lambda name: name not in ranks)
    by_rank = sorted((name for name in names if name in ranks), key=lambda name: ranks[name])
    return list(dict.fromkeys(by_name + by_rank))


def unknown_column_fault(column: str, names: Iterable[str]) -> str:
    """Return the refusal of a `column` that is not among these names."""
    shown = [repr(name[:_LONGEST_NAME_SHOWN]) for name in names]
    if len(shown) > _MOST_NAMES_SHOWN:
        shown = [*shown[:_MOST_NAMES_SHOWN], "..."]
    return f"there is no column {column!r}; the columns are {', '.join(shown) or 'none'}"


def _needs_comparing(record: Record, names: Sequence[str]) -> bool:
    """Tell whether the first of `names` may be the wrong field. Comparing every row's boards is slow."""
    fields = record.fields
    if is_unnamed(names[0]) and not all(is_grid(fields.get(other)) for other in names[1:]):
        return True  # There may be two puzzles on one line.
    # In a table, the first rows have shown which columns hold boards. In an object, any field may.
    candidates = fields if record.is_object else names
    return len(candidates) > 1 and is_grid(fields.get(names[0]))


def _has_lost_its_puzzle(fields: Fields) -> bool:
    """Tell whether a record with only a solution was meant to have a puzzle too."""
    is_ipuz = "kind" in fields
    return is_ipuz or any(str(value).lower() in ("", "[]", *MISSING) for value in fields.values())


def _names_in_collection(fields: Fields, ranks: dict[str, _Rank]) -> list[str]:
    """Return the fields that stand for boards in an object such as {"easy": "0390...", "hard": "8090..."}.

    A field that is empty, or an object like the puzzles beside it, counts too, and so gets its error.
    """
    puzzles = [fields[name] for name, rank in ranks.items() if rank is _Rank.PUZZLE]
    puzzles_are_objects = all(isinstance(puzzle, dict) for puzzle in puzzles)

    def stands_for_board(name: str, value: Any) -> bool:
        if name in ranks:
            return ranks[name] in (_Rank.PUZZLE, _Rank.GRID)
        return value in (None, "") or (puzzles_are_objects and isinstance(value, dict))

    return [name for name, value in fields.items() if stands_for_board(name, value)]


def _rank_fields(records: Sequence[Fields], options: ReadOptions) -> dict[str, _Rank]:
    """Return the best rank of each field that holds a board in any of the records."""
    ranks: dict[str, _Rank] = {}
    for fields in records:
        for name, value in fields.items():
            if folded_name(name) in options.ignored:
                continue
            for board in islice(boards_in(value, options), _BOARDS_RANKED):
                rank = _rank_field(name, value, board, options)
                ranks[name] = min(ranks.get(name, rank), rank)
    return ranks


def _rank_field(name: str, value: Any, board: Any, options: ReadOptions) -> _Rank:
    """Rank a field by its name and by one board, which is its `value` or is somewhere in it."""
    # An object with a key for a solution stands for a puzzle, even if the board in hand is that solution.
    stands_for_puzzle = isinstance(value, dict) and any(map(is_solution_name, value))
    cells = () if stands_for_puzzle else cells_if_any(board)
    if looks_like_map(cells):
        return _Rank.MAP
    if is_named_for_rules(name) and not is_setters_puzzle(board):
        return _Rank.MAP
    if is_solution_name(name):
        return _Rank.SOLUTION
    if options.wants_grids:
        return _Rank.GRID  # Puzzles and grids rank alike, so the first is taken.
    size = options.size_of_area.get(len(cells))
    has_only_digits = size is not None and all(map(options.alphabet.spellings(size).get, cells))
    return _Rank.GRID if has_only_digits else _Rank.PUZZLE


def _agree(first: Sequence[str], second: Sequence[str]) -> bool:
    """Tell whether two boards have one size, and the same digit wherever both have one."""
    if len(first) != len(second):
        return False
    return all(a == b or a in BLANKS or b in BLANKS for a, b in zip(first, second, strict=True))
