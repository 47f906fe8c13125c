"""Read NumPy's .npy files. Nothing is ever unpickled, since a pickle can run any code."""

import io
import math
from collections.abc import Iterator
from itertools import chain
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from cpmodel.game.errors import InputError
from cpmodel.reading.containers import record_of
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.text import TextBuffer

_MOST_BYTES = 1_000_000_000
_LONGEST_HEADER = 20_000  # NumPy itself refuses one of half this length.
_HEADER_READERS = {(1, 0): npy_format.read_array_header_1_0, (2, 0): npy_format.read_array_header_2_0}
_KINDS_OF_NUMBERS = "biuf"  # These are NumPy's codes for Booleans, signed and unsigned integers, and floats.
_KINDS_OF_TEXT = "US"
_MOST_VALUES_IN_ITEM = 50_000  # This is more than any board has, even one-hot beside its solution.
_ITEMS_AT_ONCE = 100


def _load_array(text: TextBuffer) -> NDArray[Any]:
    """Return the array of numbers or of texts in a .npy file.

    Args:
        text: The open file, whose `is_npy` is true, and of which nothing else has been read.

    Raises:
        InputError: If the file is damaged, too large, or holds anything else, such as Python objects.
    """
    chunks = text.raw_chunks()
    start = b""
    while len(start) < _LONGEST_HEADER and (chunk := next(chunks, b"")):
        start += chunk
    stream = io.BytesIO(start)
    shape, is_fortran_order, dtype = _read_header(stream, text.name)
    length = math.prod(shape) * dtype.itemsize
    if length > _MOST_BYTES:
        raise InputError(f"its array is larger than the limit of {_MOST_BYTES:,} bytes", text.name)
    if length == 0:
        raise InputError("its array is empty", text.name)

    content = bytearray()
    for chunk in chain([stream.read()], chunks):
        content += chunk
        if len(content) > length:
            raise InputError("more follows its array; save one array in each file", text.name)
    if len(content) < length:
        raise InputError("the .npy file is cut off", text.name)
    return np.frombuffer(content, dtype).reshape(shape, order="F" if is_fortran_order else "C")


def _read_header(stream: io.BytesIO, file: str | None) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    """Return an array's shape, whether it is in Fortran's order, and its type."""
    try:
        shape, is_fortran_order, dtype = _HEADER_READERS[npy_format.read_magic(stream)](stream)
        np.empty([min(length, 1) for length in shape])  # This refuses a negative length, or too many of them.
    except (ValueError, TypeError, LookupError, SyntaxError, TokenError, RecursionError, MemoryError):
        cause = "the .npy file's header is damaged, or of a version that is not read"
        raise InputError(cause, file) from None
    if dtype.hasobject:
        raise InputError("its array holds Python objects, which are never unpickled; save integers", file)
    if dtype.kind not in _KINDS_OF_NUMBERS + _KINDS_OF_TEXT:
        raise InputError(f"its array has the type {str(dtype)[:40]}; save integers", file)
    return shape, is_fortran_order, dtype


def npy_records(text: TextBuffer, options: ReadOptions) -> Iterator[Record]:
    """Yield the records of the .npy file `text`, whose array is read like a list in JSON, under `options`."""
    array = np.atleast_1d(_load_array(text).squeeze())
    if array.size <= _MOST_VALUES_IN_ITEM:
        pieces = [array]
    elif array[0].size <= _MOST_VALUES_IN_ITEM:
        # The pieces are even, since a short one at the end might look like a single board.
        pieces = np.array_split(array, max(1, len(array) // _ITEMS_AT_ONCE))
    else:
        raise InputError(
            f"its array has the shape {array.shape}, and not one such as (1000, 9, 9)", text.name
        )
    for piece in pieces:
        yield record_of(_as_lists(piece, text.name), 0, options)


def _as_lists(array: NDArray[Any], file: str | None) -> Any:
    """Return an array as nested lists, with integers for whole floats, and text for bytes."""
    if array.dtype.kind in _KINDS_OF_TEXT:
        try:
            return array.astype(str).tolist()
        except (ValueError, SystemError):
            cause = "the texts in its array are damaged, or are bytes that are not ASCII"
            raise InputError(cause, file) from None
    with np.errstate(invalid="ignore"):  # NaN has no integer, and then the arrays differ.
        integers = array.astype(np.int64)
    return (integers if np.array_equal(integers, array) else array).tolist()
