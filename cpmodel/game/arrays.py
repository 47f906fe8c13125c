"""Checks on the squares of numbers that a Python caller passes as a board."""

import os
from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, SIZE_OF_AREA, Geometry, geometry_of

_MISSING_VALUES = ("nan", "None", "<NA>")  # These are how NumPy and pandas print an empty cell.


def square_of_numbers(rows: Any) -> tuple[Geometry, list[int]]:
    """Check a square of whole numbers, and return its geometry and its numbers, row by row.

    Args:
        rows: Nested lists, a NumPy array, a pandas DataFrame or a flat sequence.

    Raises:
        InputError: If it is no square of a known size, or holds anything but such numbers.
    """
    table = _list_of_rows(rows)
    size = len(table)
    if size not in ALL_SIZES:
        raise InputError(f"the board must have {ALL_SIZES[0]} to {ALL_SIZES[-1]} rows, not {size}")
    for row_number, row in enumerate(table, 1):
        if len(row) != size:
            raise InputError(f"row {row_number} of the board has {len(row)} cells, not {size}")

    geometry = geometry_of(size)
    values = [value for row in table for value in row]
    for cell, value in enumerate(values):
        if not _is_whole_number_up_to(size, value):
            raise InputError(_why_refused(value, geometry.cell_name(cell), size))
    return geometry, [int(value) for value in values]


def _list_of_rows(square: Any) -> list[list[Any]]:
    """Return the square as a list of lists. A flat one, such as `Board.cells`, is cut into rows."""
    if isinstance(square, os.PathLike):
        raise InputError("the board must be rows of numbers, not a path; use read_boards(path)")
    try:
        if hasattr(square, "to_numpy"):  # Iterating over a DataFrame would give the names of its columns.
            square = square.to_numpy()
        items = _ordered_list(square, "the board")
        is_flat = len(items) in SIZE_OF_AREA and not isinstance(items[0], Iterable)
        if is_flat:
            size = SIZE_OF_AREA[len(items)]
            return [items[start : start + size] for start in range(0, len(items), size)]
        return [_ordered_list(row, "a row of the board") for row in items]
    except TypeError:
        raise InputError("the board must be rows of numbers, such as a list of lists") from None


def _ordered_list(items: Any, what: str) -> list[Any]:
    """Return the items as a list. Refuse a mapping, which would give its keys, and an unordered set."""
    if isinstance(items, Mapping | Set):
        raise InputError(f"{what} can't be a {type(items).__name__}; pass a list of its values, in order")
    return list(items)


def _is_whole_number_up_to(highest: int, value: Any) -> bool:
    """Return whether the value is a whole number from 0 to `highest`, of any type, such as 3.0."""
    if isinstance(value, int):
        return 0 <= value <= highest
    # NumPy would compare an array cell by cell, and a complex number by its real part.
    if _is_nested(value) or str(getattr(value, "dtype", "")).startswith("complex"):
        return False
    try:
        return bool(0 <= value <= highest and value == int(value))
    except (TypeError, ArithmeticError):  # It has no order, as None, 1j and Decimal("nan") have none.
        return False


def _is_nested(value: Any) -> bool:
    """Return whether the value is a list or an array itself. An array with no dimensions is a number."""
    return isinstance(value, Sized) and not isinstance(value, str) and getattr(value, "shape", None) != ()


def _why_refused(value: Any, cell_name: str, highest: int) -> str:
    if _is_nested(value):
        return "the board must be rows of numbers, with two dimensions, not more"
    shown = repr(value) if isinstance(value, str) else value  # The repr of a NumPy number names its type.
    cause = f"{cell_name} of the board is {shown}, not a whole number from 0 to {highest}"
    if str(value) in _MISSING_VALUES:
        cause += "; put 0 for a blank, as fillna(0) does"
    return cause
