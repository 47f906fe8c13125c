"""Drawn boards as people save them, and the message for each kind of fault."""

from itertools import islice
from random import Random

import pytest

from cpmodel import Board, InputError, read_boards, solve
from cpmodel.reading.text import MAX_LINE_LENGTH
from tests.reading.dialects import cell_texts, joined
from tests.reading.streams import EndlessStream, read
from tests.samples import CONTEST, SPARSE, UNIQUE, lines, shuffled_grid

DRAWN = f"{CONTEST}\n"
ROWS = DRAWN.splitlines()
ROW_4 = ROWS[3]
TOP_BAND = Board.parse(CONTEST.line[:27] + "." * 54)
SOLUTION = solve(UNIQUE).grid


def sheet(board):
    return joined(",")(cell_texts(board, ""))


FILES = {
    "a count first": (f"2\n{DRAWN}\n{SPARSE}\n", [CONTEST, SPARSE]),
    "a title in GBK": ("靶形数独\n".encode("gbk") + DRAWN.encode(), [CONTEST]),
    "big-endian UTF-16": (f"\ufeff{DRAWN}".encode("utf-16-be"), [CONTEST]),
    "quizzes and solutions": (f"quizzes,solutions\n{UNIQUE.line},{SOLUTION.line}\n", [UNIQUE]),
    "a bank with a hash and a rating": (f"00ab12cd34ef {UNIQUE.line.replace('.', '0')}  2.5\n", [UNIQUE]),
    "sdk": ("#A someone\n#D a board\n[Puzzle]\n" + joined("")(cell_texts(CONTEST, ".")), [CONTEST]),
    "a comment after a line": (f"{CONTEST.line} # the first\n{SPARSE.line}", [CONTEST, SPARSE]),
    "a sheet with empty rows of cells": (sheet(TOP_BAND), [TOP_BAND]),
    "a sheet with a row between boards": (sheet(CONTEST) + ",,,,,,,,\n" + sheet(UNIQUE), [CONTEST, UNIQUE]),
    "JSON with nulls": (str([list(row) for row in CONTEST]).replace("0", "null"), [CONTEST]),
    "lists with None": ("\n".join(str(list(row)) for row in CONTEST).replace("0", "None"), [CONTEST]),
    "middle dots": (DRAWN.replace("0", "·"), [CONTEST]),
    "a wrong solution beside its puzzle": (f"{CONTEST.line},{SOLUTION.line}\n", [CONTEST]),
    "a NumPy array": (f"array({[list(row) for row in CONTEST]}, dtype=int8)", [CONTEST]),
    "a list of boards": (
        str([[list(row) for row in board] for board in (CONTEST, SPARSE)]),
        [CONTEST, SPARSE],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_save_them(name):
    content, expected = FILES[name]
    assert read(content) == expected


def with_row_4(row):
    return "\n".join([*ROWS[:3], row, *ROWS[4:]])


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", None, "no board"),
        ("\n".join(ROWS[:8]), 1, "cut off after 8 of 9"),
        (with_row_4(ROW_4[:-2]), 4, "8 cells"),
        (with_row_4("12" + ROW_4[1:]), 4, "'12' is out of range"),
        (with_row_4("q" + ROW_4[1:]), 4, "'q'"),
        (with_row_4("Some words\n" + ROW_4), 4, "inside a board"),
        ("#DIV/0!" + DRAWN[1:].replace(" ", ","), 1, "'#DIV/0"),
        ("0,0,0,0,0,0,0,9,\n" * 9, 1, "size=9"),
        (f"{CONTEST.line} {SPARSE.line} {UNIQUE.line}", 1, "more than one board"),
        (f"{SOLUTION.line},{SOLUTION.line[::-1]}", 1, "more than one board"),
        ("0,1,2,3,4,5,6,7,8\n" + DRAWN.replace(" ", ","), 1, "numbers the columns"),
        ("0,0,0,0,0,0,0,0,\n" * 9, 1, "size=9"),
        ("." * 80, 1, "80 cells"),
        (f"3\n{DRAWN}", 1, "number of boards"),
        (lines(CONTEST) + "unknown\n", 2, "'unknown'"),
        (b"PK\x03\x04\x14\x00", None, "save a workbook as CSV"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(tmp_path, content, line, cause):
    path = tmp_path / "in.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=cause) as raised:
        list(read_boards(path))
    assert (raised.value.file, raised.value.line) == (str(path), line)


def test_hexadecimal_is_not_guessed():
    grid = shuffled_grid(16, Random(1))
    text = "".join("0123456789ABCDEF"[digit - 1] for digit in grid.cells)
    with pytest.raises(InputError, match="symbols='0123456789ABCDEF'"):
        read(text)
    assert read(text, symbols="0123456789ABCDEF") == [grid]


def test_an_endless_line_is_refused_soon_after_the_limit():
    stream = EndlessStream(b"1" * 500_000)
    with pytest.raises(InputError, match="longer than the limit"):
        next(read_boards(stream))
    assert stream.bytes_given < 1.2 * MAX_LINE_LENGTH


def test_reading_is_lazy():
    stream = EndlessStream(lines(CONTEST).encode())
    assert list(islice(read_boards(stream), 3)) == [CONTEST] * 3
