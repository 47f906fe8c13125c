"""NumPy's .npy files of boards."""

import io

import numpy as np
import pytest

from cpmodel import InputError
from tests.reading.streams import read
from tests.samples import CONTEST, UNIQUE

BOARDS = [CONTEST, UNIQUE]
ARRAY = np.array([list(board) for board in BOARDS])


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def header_of(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": shape})
    return file.getvalue()


@pytest.mark.parametrize(
    ("array", "expected"),
    [
        (ARRAY[0], BOARDS[:1]),
        (ARRAY[0].ravel(), BOARDS[:1]),
        (ARRAY.astype(">i2"), BOARDS),
        (np.asfortranarray(ARRAY), BOARDS),
        (ARRAY.reshape(2, 81).astype(np.float32), BOARDS),
        (ARRAY.reshape(2, 9, 9, 1), BOARDS),
        (np.array([board.line for board in BOARDS]), BOARDS),
        (np.array([board.line.encode() for board in BOARDS]), BOARDS),
        (np.tile(ARRAY, (310, 1, 1)), BOARDS * 310),
    ],
    ids=["one", "flat", "big-endian", "Fortran", "floats", "a channel", "texts", "bytes", "in pieces"],
)
def test_an_array_of_boards_is_read(array, expected):
    assert read(saved(array)) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(np.array([{"board": 1}])), "never unpickled"),
        (saved(ARRAY.astype(complex)), "the type complex128"),
        (saved(ARRAY)[:-1], "cut off"),
        (saved(ARRAY) * 2, "more follows its array"),
        (saved(ARRAY)[:20], "header is damaged"),
        (saved(ARRAY).replace(b"(2,", b"((,"), "header is damaged"),
        (header_of((-9, -9)) + bytes(81), "header is damaged"),
        (header_of((10**12, 9, 9)), "larger than the limit"),
        (header_of((10**12, 0)), "empty"),
        (saved(ARRAY + 0.5), "out of range"),
        (saved(ARRAY[0, :, :, None] == np.arange(1, 10)), "one-hot"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_array_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
