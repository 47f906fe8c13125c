"""Recognise boards among the values of JSON or of code, and take their cells out.

A board may have any of these forms, and in a list a cell may be a number, a string, null or an object:

    a string            "1.3...1.2....3.1"
    a flat list         [1, 0, 3, 0, 0, 0, 1, 0, ...]
    a list of rows      [[1, 0, 3, 0], ...] or ["1.3.", ...]
    a setter's puzzle   a link, a string or an object, which `interop` reads

A damaged board must still be recognised, so that it gets an error. That is why a list is judged by what most
of its items are.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from cpmodel.game.geometry import ALL_SIZES
from cpmodel.reading.alphabets import BLANKS, is_number
from cpmodel.reading.cells import FEWEST_CELLS, LARGEST_SIZE, ROUNDED_NUMBER, looks_like_board, split_cells
from cpmodel.reading.options import LONGEST_ROW, ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle

SAMPLE_ITEMS = 30  # A list is judged by this many of its first items.
LONGEST_BOARD_TEXT = 9999  # No board needs as many characters, however it is spaced.
CELL_KEYS = frozenset(["given", "cell", "value", "style"])  # A cell that is an object has these, as in ipuz.

_SHORTEST_LIST = 3  # This is one item less than the smallest board has in a row, or has rows.
_LONGEST_CELL_WORD = 3
_LONGEST_CELL_NUMBER = 12  # NumPy writes 5 as 5.000000e+00.
_LONGEST_VALUE_SHOWN = 99
_SMALLEST_AREA = 16
_USUAL_AREA = 81
_BITS = {"0": 0, "0.": 0, "0.0": 0, "False": 0, "1": 1, "1.": 1, "1.0": 1, "True": 1}


def is_board(value: Any, options: ReadOptions) -> bool:
    """Tell whether a value is meant as one board, though it may be damaged."""
    if is_setters_puzzle(value):
        return True
    if isinstance(value, str):
        if len(value) >= LONGEST_BOARD_TEXT:
            return False
        if len(value) >= FEWEST_CELLS and looks_like_board(split_cells(value), options):
            return True
        return bool(ROUNDED_NUMBER.fullmatch(value.strip()))
    return isinstance(value, list) and len(value) >= _SHORTEST_LIST and _list_is_board(value, options)


def _list_is_board(items: list[Any], options: ReadOptions) -> bool:
    """Tell whether a list is the rows or the cells of one board, and not a list of boards or other things."""
    sample = items[:SAMPLE_ITEMS]
    rows = [row for item in sample if (row := _cells_if_row(item, options))]
    if len(rows) <= len(sample) / 2:
        has_enough_cells = is_flat_list(items) and len(items) >= FEWEST_CELLS
        return has_enough_cells and not any(is_board(item, options) for item in sample)

    # What looks like a row of 16 cells may be a whole 4×4 board.
    small_boards = sum(looks_like_board(row, options) for row in rows)
    if small_boards <= len(rows) / 2:
        return True
    # Even then, 16 lists of them are one 16×16 board with few clues, unless the user has given a size.
    return len(items) == 16 and not options.size and is_flat_list(items[0])


def _cells_if_row(item: Any, options: ReadOptions) -> Sequence[str]:
    """Return an item's cells if it can be a row of a board, and otherwise nothing."""
    if isinstance(item, str):
        cells = split_cells(item)
        if _SHORTEST_LIST <= len(cells) <= LONGEST_ROW:
            unknown_marks = set(cells).difference(options.alphabet.spellings(LARGEST_SIZE))
            if len(unknown_marks) <= 1:  # One may be a typing error, but more make a word.
                return cells
    elif is_flat_list(item) and len(item) <= LONGEST_ROW:
        return list(map(cell_text, item))
    return ()


def is_flat_list(value: Any) -> bool:
    """Tell whether a value is a list whose items are mostly single cells."""
    if not isinstance(value, list) or len(value) < _SHORTEST_LIST:
        return False
    sample = value[:SAMPLE_ITEMS]
    return sum(map(_is_cell, sample)) > len(sample) / 2


def _is_cell(value: Any) -> bool:
    text = cell_text(value)
    if len(text) <= _LONGEST_CELL_WORD or text in BLANKS:
        return True
    is_row = isinstance(value, str) and text.isdigit()  # An example is "1030".
    return not is_row and len(text) <= _LONGEST_CELL_NUMBER and is_number(text)


def cell_text(value: Any) -> str:
    """Return an item of a list as the text of a cell."""
    if isinstance(value, dict) and ("given" in value or "cell" in value or value.keys() <= CELL_KEYS):
        value = _clue_in(value)
    if value is None:
        return "null"  # Unlike "0", this is a blank whatever the symbols are.
    if isinstance(value, (list, dict)):
        return "a list"  # No alphabet has this, so the message will say "'a list' is neither a digit...".
    return str(value).strip()


def _clue_in(cell: dict[str, Any]) -> Any:
    """Return the clue of a cell that is an object, or None if it has none.

    {"given": 5}, {"cell": 5}, {"value": 5} and {"value": 5, "given": true} all have the clue 5. In
    {"value": 5, "given": false}, the 5 is a player's entry.
    """
    given = cell.get("given", cell.get("cell", True))
    if given is True:
        return cell.get("value")
    return None if given is False else given


def is_grid(value: Any) -> bool:
    """Tell whether a value is a board with no blank."""
    if isinstance(value, tuple):  # These are the numbers of a drawn board.
        return all(value)
    if isinstance(value, str) and len(value) == _USUAL_AREA:  # This shortcut serves a large table.
        return BLANKS.isdisjoint(value)
    if not isinstance(value, (str, list)):
        return False
    cells = cells_if_any(value)
    return len(cells) >= _SMALLEST_AREA and BLANKS.isdisjoint(cells)


def is_one_hot(value: Any) -> bool:
    """Tell whether a `value` is nested lists with a 0 or a 1 for each cell and digit, in any order of axes.

    There may be a further layer for the blanks.
    """
    if not isinstance(value, list) or not value or not isinstance(value[0], list):
        return False
    sizes = [size for size in ALL_SIZES if len(value) in (size, size + 1, size * size)]
    bits = []
    for leaf in _leaves_of(value):
        if str(leaf) not in _BITS:
            return False
        bits.append(_BITS[str(leaf)])
    return any(bits) and any(len(bits) in (size**3, size**2 * (size + 1)) for size in sizes)


def _leaves_of(items: list[Any]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, list):
            yield from _leaves_of(item)
        else:
            yield item


def cells_of(board: Any) -> Sequence[str]:
    """Return a board's cells, row by row, or raise a ValueError if its rows make no square."""
    if isinstance(board, str):
        return split_cells(board)
    # What is no board at all is returned as its text, for the message that refuses it.
    if board is None:
        return split_cells("null")
    if not isinstance(board, list):
        return split_cells(str(board)[:_LONGEST_VALUE_SHOWN])

    if is_flat_list(board):
        return list(map(cell_text, board))
    rows = [split_cells(row) if isinstance(row, str) else row for row in board]
    for number, row in enumerate(rows, 1):
        width = len(row) if isinstance(row, (list, str)) else 0
        if width != len(rows):
            raise ValueError(f"it has {len(rows)} rows, but row {number} has {width} cells")
    return [cell_text(cell) for row in rows for cell in row]


def cells_if_any(board: Any) -> Sequence[str]:
    """Return a board's cells, or nothing if it is a setter's puzzle or its rows make no square."""
    try:
        return () if is_setters_puzzle(board) else cells_of(board)
    except ValueError:
        return ()


def boards_in(value: Any, options: ReadOptions) -> Iterator[Any]:
    """Yield the value if it is a board, and otherwise the boards in it at any depth."""
    if is_board(value, options):
        yield value
    elif isinstance(value, (dict, list)):
        items = value.values() if isinstance(value, dict) else value
        for item in items:
            yield from boards_in(item, options)


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """Yield the value if it is an object, and otherwise the outermost objects in its lists."""
    if isinstance(value, dict):
        yield value
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, (dict, list)):  # This saves a call for every cell of a board.
                yield from objects_in(item)
