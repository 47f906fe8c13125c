"""Values of JSON or of code: which are boards, and the records in those that hold several."""

from collections.abc import Iterator, Sequence
from typing import Any

from cpmodel.interop.pasted import is_setters_puzzle
from cpmodel.reading.alphabets import BLANKS, is_number
from cpmodel.reading.cells import ROUNDED_NUMBER, cells_in, looks_like_board
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.records import Record, columns_of, unnamed

_SAMPLE = 30  # items that show what a list is
CELL_KEYS = frozenset(["given", "cell", "value", "style"])  # of a cell that is an object, as in ipuz


def cell_text(value: Any) -> str:
    if isinstance(value, dict) and ("given" in value or "cell" in value or value.keys() <= CELL_KEYS):
        clue = value.get("given", value.get("cell", True))
        value = value.get("value") if clue is True else clue or None
    if value is None:
        return "0"
    return "a list" if isinstance(value, list | dict) else str(value).strip()


def _is_cell(value: Any) -> bool:
    text = cell_text(value)
    is_digits = isinstance(value, str) and text.isdigit()  # which are a row
    return len(text) <= 3 or (len(text) <= 12 and is_number(text) and not is_digits)


def is_flat(value: Any) -> bool:
    """Is it a list of cells, or mostly so?"""
    return isinstance(value, list) and 2 * sum(map(_is_cell, value[:_SAMPLE])) > len(value[:_SAMPLE]) > 2


def _row_cells(row: Any, options: ReadOptions) -> Sequence[str] | None:
    """The cells, if this can be a row of a board."""
    if isinstance(row, str) and 3 <= len(cells := cells_in(row)) <= LONGEST_ROW:
        return cells if len(set(cells).difference(options.alphabet.known(25))) <= 1 else None
    return list(map(cell_text, row)) if is_flat(row) and len(row) <= LONGEST_ROW else None


def is_board(value: Any, options: ReadOptions) -> bool:
    """Is it meant as one board, though it may be damaged?"""
    if is_setters_puzzle(value):
        return True
    if isinstance(value, str) and len(value) < 9999:
        is_long = len(value) >= 12 and looks_like_board(cells_in(value), options)
        return is_long or bool(ROUNDED_NUMBER.fullmatch(value.strip()))
    if not isinstance(value, list) or len(value) < 3:
        return False
    sample = value[:_SAMPLE]
    rows = [row for item in sample if (row := _row_cells(item, options))]
    if 2 * len(rows) <= len(sample):
        return is_flat(value) and len(value) >= 12 and not any(is_board(item, options) for item in sample)
    are_small_boards = 2 * sum(looks_like_board(row, options) for row in rows) > len(rows)
    return not are_small_boards or (len(value) == 16 and not options.size and is_flat(value[0]))


def boards_in(value: Any, options: ReadOptions) -> Iterator[Any]:
    """The value if it is a board, or else the boards in it at any depth."""
    if is_board(value, options):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from boards_in(item, options)


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """The value if it is an object, or those in its lists."""
    if isinstance(value, dict):
        yield value
    elif isinstance(value, list):
        yield from (inner for item in value if isinstance(item, dict | list) for inner in objects_in(item))


def cells_of(board: Any) -> Sequence[str]:
    """It raises ValueError for rows that make no square."""
    if isinstance(board, str):
        return cells_in(board)
    if not isinstance(board, list):
        return cells_in("null" if board is None else str(board)[:99])
    if is_flat(board):
        return list(map(cell_text, board))
    rows = [cells_in(row) if isinstance(row, str) else row for row in board]
    for number, row in enumerate(rows, 1):
        if (width := len(row) if isinstance(row, list | str) else 0) != len(rows):
            raise ValueError(f"it has {len(rows)} rows, but row {number} has {width} cells")
    return [cell_text(cell) for row in rows for cell in row]


def cells_if_any(board: Any) -> Sequence[str]:
    """Empty where they can't be told."""
    try:
        return () if is_setters_puzzle(board) else cells_of(board)
    except ValueError:
        return ()


def is_full(value: Any) -> bool:
    """Is it a board with no blank?"""
    if isinstance(value, tuple):  # a drawn one's numbers
        return all(value)
    if isinstance(value, str) and len(value) == 81:  # the usual case
        return BLANKS.isdisjoint(value)
    cells = cells_if_any(value) if isinstance(value, str | list) else ()
    return len(cells) >= 16 and BLANKS.isdisjoint(cells)


def is_collection(value: Any, options: ReadOptions) -> bool:
    """Is it no board itself, but holds some, or records that should?"""
    if not isinstance(value, dict | list) or is_board(value, options):
        return False
    if isinstance(value, dict):
        return True
    return bool(value) and (all(isinstance(item, dict) for item in value) or any(boards_in(value, options)))


def value_record(line: int, value: Any, options: ReadOptions) -> Record:
    """An object's fields are its own. Any other value stands where a board must."""
    if isinstance(value, dict) and _from_pandas(value) is None and not is_setters_puzzle(value):
        return Record(line, value, is_object=True, columns=columns_of(value))
    return Record(line, {options.column or "board": value}, is_object=True)


def _from_pandas(fields: dict[str, Any]) -> list[Any] | None:
    """The rows of a table that is split into `columns` and `data`, or the values of a column by its index."""
    names, rows = fields.get("columns"), fields.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        return [_named(names, row) for row in rows]
    return list(fields.values()) if "0" in fields and all(map(str.isdigit, fields)) else None


def items_of(collection: Any, options: ReadOptions) -> list[Any]:
    """An object is its own only item. The rows of a table become objects."""
    if isinstance(collection, dict):
        rows = _from_pandas(collection)
        if rows is None:
            return [collection]
        return rows or [None]
    if not all(_is_table_row(item, options) for item in collection[:_SAMPLE]):
        return list(collection)
    has_header = all(isinstance(name, str) and name[:1].isalpha() for name in collection[0])
    if has_header and not any(boards_in(collection[0], options)):
        return [_named(collection[0], row) for row in collection[1:]]
    return [_named([], row) for row in collection]


def _named(names: list[Any], row: Any) -> Any:
    if not isinstance(row, list):
        return row
    return {str(names[place]) if place < len(names) else unnamed(place): own for place, own in enumerate(row)}


def _is_table_row(row: Any, options: ReadOptions) -> bool:
    """As in [7, puzzle, solution]."""
    if not isinstance(row, list) or len(row) < 2 or is_board(row, options) or any(map(is_flat, row)):
        return False
    puzzles = sum(is_board(item, options) and not is_full(item) for item in row)
    is_pair = puzzles == 1 and len(row) == 2 and any(map(is_full, row))
    return is_pair or (puzzles <= 1 and any(isinstance(item, str) for item in row))
