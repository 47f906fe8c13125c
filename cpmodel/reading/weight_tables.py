"""Read a table of weights, or of values for each digit in each cell, from a file or from Python."""

import math
import os
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES, SIZE_OF_AREA, geometry_of
from cpmodel.game.values import DECIMAL_PLACES, MAX_WEIGHT, Number, WeightsOrValues

_MOST_DIMENSIONS = 3
_LONGEST_DIMENSION = max(SIZE_OF_AREA)
_LONGEST_SHOWN = 30  # characters
_MISSING_VALUES = ("nan", "None", "<NA>")  # These are how NumPy and pandas print an empty cell.


def read_weight_table(weights: Any) -> WeightsOrValues:
    """Return a weight for each cell, or for each cell a row with the value of each digit.

    The numbers are Python's own, rounded to six decimal places, and the whole ones are ints. Among values,
    `-math.inf` forbids a choice.

    Args:
        weights: The path of a text file or a `.npy` file, nested sequences, an array or a DataFrame. Weights
            have the shape n×n or n², and values have the shape n²×n or n×n×n.

    Raises:
        InputError: If the shape is another, or an entry is no number within the limit.
    """
    if not isinstance(weights, str | os.PathLike):
        return _checked_table(weights)
    if os.fspath(weights).lower().endswith(".npy"):
        return _read_array_file(os.fspath(weights))
    # These are imported here because weights from Python don't need them.
    from cpmodel.reading.text import source_name
    from cpmodel.reading.weight_files import read_weight_rows

    rows, lines = read_weight_rows(weights)
    return _checked_table(rows, source_name(weights), lines)


def _read_array_file(path: str) -> WeightsOrValues:
    import numpy

    try:
        # Mapping the file reads only its header, so its shape is checked before any memory is spent on it.
        array = numpy.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        raise InputError(f"can't read it: {error.strerror or error}", path) from error
    except Exception as error:  # A damaged header can raise anything that Python's parser does.
        raise InputError("it is no array of numbers as numpy.save writes one, or is cut off", path) from error
    if array.dtype.kind not in "biuf":
        raise InputError(f"the weights must be real numbers, not of the type {array.dtype}", path)
    return _checked_table(array, path)


def _checked_table(table: Any, file: str | None = None, lines: list[int] | None = None) -> WeightsOrValues:
    """Check a table's shape and entries. Errors name the `file`, and the one of `lines` that has the row."""
    try:
        shape, entries = _flattened(table)
        size, has_values = _meaning_of(shape)
    except InputError as error:
        raise InputError(error.cause, file) from None

    numbers = []
    for index, entry in enumerate(entries):
        try:
            numbers.append(_checked_number(entry, may_forbid=has_values))
        except ValueError as error:
            line = lines[index // shape[-1]] if lines else None
            raise InputError(f"{_name_of_entry(index, size, has_values)} {error}", file, line) from None
    if not has_values:
        return tuple(numbers)
    return tuple(tuple(numbers[start : start + size]) for start in range(0, len(numbers), size))


def _flattened(table: Any) -> tuple[tuple[int, ...], list[Any]]:
    """Return the length of each dimension of a table, and its entries in reading order."""
    if hasattr(table, "to_numpy"):  # Iterating over a DataFrame would give the names of its columns.
        table = table.to_numpy()
    if not _is_sequence(table):
        raise InputError("the weights must be rows of numbers, such as a list of lists")
    if hasattr(table, "shape") and hasattr(table, "tolist"):
        if math.prod(table.shape) > max(ALL_SIZES) ** _MOST_DIMENSIONS:
            raise _shape_error(tuple(table.shape))
        table = table.tolist()

    shape: tuple[int, ...] = ()
    entries = [table]
    while entries and _is_sequence(entries[0]):
        is_past_any_table = len(shape) == _MOST_DIMENSIONS or len(entries) > _LONGEST_DIMENSION
        if is_past_any_table:
            raise _shape_error((*shape, len(_items_of(entries[0]))))
        rows = [_items_of(entry) if _is_sequence(entry) else [entry] for entry in entries]
        length = len(rows[0])
        for number, row in enumerate(rows, 1):
            if len(row) != length:
                raise InputError(
                    f"row {number} of the weights has {len(row)} entries, but row 1 has {length}"
                )
        shape += (length,)
        entries = [entry for row in rows for entry in row]
    return shape, entries


def _is_sequence(entry: Any) -> bool:
    """Tell whether the entry holds further entries. An array with no dimensions is a number."""
    return isinstance(entry, Iterable) and not isinstance(entry, str) and getattr(entry, "shape", None) != ()


def _items_of(sequence: Any) -> list[Any]:
    """Return the items as a list. Refuse a mapping, which would give its keys, and an unordered set."""
    if isinstance(sequence, Mapping | Set):
        kind = type(sequence).__name__
        raise InputError(f"the weights can't be in a {kind}; pass a list of its values, in order")
    items = list(islice(sequence, _LONGEST_DIMENSION + 1))
    if len(items) > _LONGEST_DIMENSION:
        count = len(sequence) if hasattr(sequence, "__len__") else "more"
        raise InputError(
            f"a row or a column of the weights has at most {_LONGEST_DIMENSION} entries, not {count}"
        )
    return items


def _meaning_of(shape: tuple[int, ...]) -> tuple[int, bool]:
    """Return the size of the board that a table of this shape is for, and whether it has values."""
    for size in ALL_SIZES:
        area = size * size
        if shape in ((size, size), (area,), (area, 1), (1, area)):
            return size, False
        if shape in ((area, size), (size, size, size)):
            return size, True
    raise _shape_error(shape)


def _shape_error(shape: tuple[int, ...]) -> InputError:
    """Return the refusal of a shape, with the right shapes for the size that it suggests."""
    if len(shape) == 1:
        found = f"are one list of {shape[0]} numbers"
    elif len(shape) == 2:
        found = f"have {shape[0]} rows of {shape[1]} numbers"
    else:
        found = f"have {len(shape)} dimensions, {'x'.join(map(str, shape))}"
    size = next((length for length in reversed(shape) if length in ALL_SIZES), 9)
    return InputError(
        f"the weights {found}; a {size}x{size} board takes {size} rows of {size} weights, or a value for "
        f"each digit in each cell, as {size * size} rows of {size} or as {size}x{size}x{size}"
    )


def _name_of_entry(index: int, size: int, has_values: bool) -> str:
    if not has_values:
        return f"the weight of {geometry_of(size).cell_name(index)}"
    cell, digit_index = divmod(index, size)
    return f"the value of the digit {digit_index + 1} in {geometry_of(size).cell_name(cell)}"


def _checked_number(entry: Any, may_forbid: bool) -> Number:
    """Return the entry rounded, or raise a ValueError with the rest of a sentence on what is wrong."""
    number = round(_as_float(entry), DECIMAL_PLACES)
    if math.isnan(number):
        raise ValueError("is nan, not a number; put a number in each empty cell, as fillna(0) does")
    if number == -math.inf and may_forbid:
        return -math.inf
    if math.isinf(number):
        advice = "-inf forbids a choice, also when minimising"
        if not may_forbid:
            advice += ", but only in a table with a value for each digit in each cell"
        raise ValueError(f"is {number}; {advice}")
    if abs(number) > MAX_WEIGHT:
        raise ValueError(f"is {number:.15g}, but the limits are -{MAX_WEIGHT:,} and {MAX_WEIGHT:,}")
    return int(number) if number.is_integer() else number


def _as_float(entry: Any) -> float:
    if _is_sequence(entry):
        raise ValueError("is a sequence, but the first entry is a number")
    if hasattr(entry, "item"):  # NumPy's scalars become Python's, which print plainly.
        entry = entry.item()
    if hasattr(entry, "__float__"):
        try:
            return float(entry)
        except OverflowError:
            raise ValueError(f"is far past the limits of -{MAX_WEIGHT:,} and {MAX_WEIGHT:,}") from None
    if not isinstance(entry, str) and str(entry) in _MISSING_VALUES:
        return math.nan
    raise ValueError(f"is {repr(entry)[:_LONGEST_SHOWN]}, not a number")
