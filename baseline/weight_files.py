"""Read weights, or a value for each digit in each cell, from text or from NumPy's `.npy` format.

Only the numbers are checked here. Whether their shape fits a board is left to `objective.py`.
"""

import ast
import re
import struct
from collections.abc import Iterable
from itertools import product
from math import inf, prod
from typing import Any, BinaryIO

from baseline.board import MAX_WEIGHT, SIZES
from baseline.reading import parse_line

_MOST_ENTRIES = max(SIZES) ** 3
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|[-+]?inf(inity)?|nan", re.IGNORECASE)
_LONGEST_NUMBER = 100  # characters
_DECIMALS_OR_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")

_NPY_START = b"\x93NUMPY\x01\x00"  # NumPy needs a later version only for arrays of records.
# For each of NumPy's types of number, its code in `struct`.
_STRUCT_CODES = {"b1": "?", "f2": "e", "f4": "f", "f8": "d"}
_STRUCT_CODES |= {"i1": "b", "i2": "h", "i4": "i", "i8": "q", "u1": "B", "u2": "H", "u4": "I", "u8": "Q"}


def read_weights(lines: Iterable[str]) -> list[Any]:
    """Return the rows of a text that has numbers with spaces between them, and perhaps `#` comments.

    A single word is read as a board in the `line` format, and gives a flat list.
    """
    rows: dict[int, list[str]] = {}  # These are the fields of each line, by its number.
    entry_count = 0
    for line_number, line in enumerate(lines, 1):
        content, _, _ = line.partition("#")
        if fields := content.split(maxsplit=_MOST_ENTRIES):
            rows[line_number] = fields
            entry_count += len(fields)
        if entry_count > _MOST_ENTRIES:
            raise ValueError(f"it has more than the limit of {_MOST_ENTRIES:,} numbers")
    all_fields = [field for fields in rows.values() for field in fields]
    if not all_fields:
        raise ValueError("there is no table of weights in it")
    if len(all_fields) == 1:
        return parse_line(all_fields[0])

    with_point = [field for field in all_fields if "." in field]
    if with_point and all(map(_DECIMALS_OR_THOUSANDS.fullmatch, with_point)):
        example = with_point[0]
        raise ValueError(
            f"{example} may have decimals or thousands; write {example}0, or leave the point out"
        )
    width = len(next(iter(rows.values())))
    table = []
    for line_number, fields in rows.items():
        try:
            if len(fields) != width:
                raise ValueError(f"the row has {len(fields)} cells, not {width}")
            table.append([_parse_number(field) for field in fields])
        except ValueError as error:
            raise ValueError(f"line {line_number}: {error}") from None
    return table


def _parse_number(field: str) -> float:
    if len(field) > _LONGEST_NUMBER or not _NUMBER.fullmatch(field):
        raise ValueError(f"{field[:20]!r} is not a number")
    return _checked(float(field))


def _checked(number: float) -> float:
    if number == inf:
        raise ValueError("inf is no weight or value; -inf forbids a choice, also when minimising")
    if not (abs(number) <= MAX_WEIGHT or number == -inf):
        raise ValueError(f"{number:.15g} is not a number from -{MAX_WEIGHT:,} to {MAX_WEIGHT:,}")
    return number


def read_array(stream: BinaryIO) -> list[Any]:
    """Return the array in a `.npy` file as nested lists."""
    try:
        if stream.read(len(_NPY_START)) != _NPY_START:
            raise ValueError
        [header_length] = struct.unpack("<H", stream.read(2))
        header = ast.literal_eval(stream.read(header_length).decode("ascii"))
        byte_order, code = header["descr"][0], _STRUCT_CODES[header["descr"][1:]]
        shape = header["shape"]
        if not (1 <= len(shape) <= 3 and min(shape) > 0 and prod(shape) <= _MOST_ENTRIES):
            raise ValueError
        layout = struct.Struct(f"{'>' if byte_order == '>' else '<'}{prod(shape)}{code}")
        numbers = layout.unpack(stream.read(layout.size))
        is_by_columns = header["fortran_order"]
    except (ValueError, SyntaxError, LookupError, TypeError, RecursionError, MemoryError, struct.error):
        cause = f"it is not an array of 1 to {_MOST_ENTRIES:,} numbers, as numpy.save writes one"
        raise ValueError(cause) from None

    entries: list[Any] = [_checked(number) for number in numbers]
    if is_by_columns:  # The first index changes fastest, and not the last.
        indexes = [index[::-1] for index in product(*map(range, reversed(shape)))]
        entries = [entry for _index, entry in sorted(zip(indexes, entries, strict=True))]
    for length in reversed(shape[1:]):
        entries = [entries[start : start + length] for start in range(0, len(entries), length)]
    return entries
