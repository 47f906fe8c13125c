"""Turn the values of JSON or of code into records, and take apart the containers that hold several.

A container is an object, or a list that holds boards or objects. A table may be written as one, too:

    rows with no header           [[7, "0390...", "7395..."], ...]
    rows under a header           [["id", "puzzle"], [7, "0390..."], ...]
    pandas' orient="split"        {"columns": ["id", "puzzle"], "data": [[7, "0390..."], ...]}
    one column, as pandas has it  {"0": "0390...", "1": "8090...", ...}
"""

from typing import Any

from cpmodel.reading.nested import SAMPLE_ITEMS, boards_in, is_board, is_flat_list, is_grid
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.pasted import is_setters_puzzle
from cpmodel.reading.records import Record, columns_of, unnamed


def record_of(value: Any, line: int, options: ReadOptions) -> Record:
    """Make a record of an object's fields. Any other value becomes the field where the board must be."""
    if isinstance(value, dict) and _pandas_items(value) is None and not is_setters_puzzle(value):
        return Record(line, value, is_object=True, columns=columns_of(value))
    return Record(line, {options.column or "board": value}, is_object=True)


def is_container(value: Any, options: ReadOptions) -> bool:
    """Tell whether a value is no board itself, but holds boards, or objects that should."""
    if not isinstance(value, (dict, list)) or is_board(value, options):
        return False
    if isinstance(value, dict):
        return True
    is_list_of_objects = bool(value) and all(isinstance(item, dict) for item in value)
    return is_list_of_objects or any(boards_in(value, options))


def items_of(container: dict[str, Any] | list[Any], options: ReadOptions) -> list[Any]:
    """Return the values in a container that each make a record. The rows of a table become objects."""
    if isinstance(container, dict):
        items = _pandas_items(container)
        if items is None:
            return [container]  # An ordinary object is one record.
        return items or [None]  # An empty table gets the error of a missing board.

    is_table = all(_is_table_row(item, options) for item in container[:SAMPLE_ITEMS])
    if not is_table:
        return container
    first_row, *other_rows = container
    is_all_words = all(isinstance(name, str) and name[:1].isalpha() for name in first_row)
    if is_all_words and not any(boards_in(first_row, options)):
        return [_row_as_object(row, names=first_row) for row in other_rows]
    return [_row_as_object(row, names=[]) for row in container]


def _pandas_items(fields: dict[str, Any]) -> list[Any] | None:
    """Return the rows of a table or the values of a column that pandas wrote, or None for another object."""
    names = fields.get("columns")
    rows = fields.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        return [_row_as_object(row, names) for row in rows]
    if "0" in fields and all(map(str.isdigit, fields)):
        return list(fields.values())
    return None


def _row_as_object(row: Any, names: list[Any]) -> Any:
    if not isinstance(row, list):
        return row  # It is damaged, and gets its error as a board.
    keys = [str(names[place]) if place < len(names) else unnamed(place) for place in range(len(row))]
    return dict(zip(keys, row, strict=True))


def _is_table_row(item: Any, options: ReadOptions) -> bool:
    """Tell whether an item is the fields of one puzzle, such as [7, puzzle, solution], or a header."""
    if not isinstance(item, list) or len(item) < 2:
        return False
    if is_board(item, options) or any(map(is_flat_list, item)):
        return False
    puzzle_count = sum(is_board(field, options) and not is_grid(field) for field in item)
    if puzzle_count > 1:
        return False
    is_puzzle_and_solution = puzzle_count == 1 and len(item) == 2 and any(map(is_grid, item))
    return is_puzzle_and_solution or any(isinstance(field, str) for field in item)
