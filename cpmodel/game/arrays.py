"""The check of a square of numbers that a Python caller passes as a board or as weights."""

import os
from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, SIZE_OF_AREA, Geometry, geometry_of


def _in_order(items: Any, what: str) -> list[Any]:
    if isinstance(items, Mapping | Set):  # which would be read by its keys, or in no order
        raise InputError(f"{what} can't be a {type(items).__name__}; pass a list of its values, in order")
    return list(items)


def square_of_numbers(rows: Any, what: str, most: int | None = None) -> tuple[Geometry, list[int]]:
    """Check nested lists or an array of numbers from 0 to `most` (by default, the size), and flatten it."""
    if isinstance(rows, os.PathLike):
        raise InputError(f"{what} must be rows of numbers, not a path; use read_boards(path)")
    try:
        rows = _in_order(rows.to_numpy() if hasattr(rows, "to_numpy") else rows, what)
        if len(rows) in SIZE_OF_AREA and not isinstance(rows[0], Iterable):  # flat, as `Board.cells` is
            size = SIZE_OF_AREA[len(rows)]
            rows = [rows[start : start + size] for start in range(0, len(rows), size)]
        table = [_in_order(row, f"a row of {what}") for row in rows]
    except TypeError:
        raise InputError(f"{what} must be rows of numbers, such as a list of lists") from None
    if len(table) not in ALL_SIZES:
        raise InputError(f"{what} must have {ALL_SIZES[0]} to {ALL_SIZES[-1]} rows, not {len(table)}")
    geometry = geometry_of(len(table))
    allowed = range((most or geometry.size) + 1)
    for number, row in enumerate(table, 1):
        if len(row) != geometry.size:
            raise InputError(f"row {number} of {what} has {len(row)} cells, not {geometry.size}")
    values = [value for row in table for value in row]
    for cell, value in enumerate(values):
        if isinstance(value, Sized) and getattr(value, "shape", None) != () and not isinstance(value, str):
            raise InputError(f"{what} must be rows of numbers, with two dimensions, not more")
        if (
            isinstance(value, str)
            or not hasattr(value, "__float__")
            or value % 1
            or int(value) not in allowed
        ):
            name = geometry.cell_name(cell)
            cause = f"{name} of {what} is {value!r}, not a whole number from 0 to {allowed[-1]}"
            if str(value) in ("nan", "None", "<NA>"):
                cause += "; put 0 for a blank, as fillna(0) does"
            raise InputError(cause)
    return geometry, [int(value) for value in values]
