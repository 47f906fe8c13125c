from pathlib import Path

import pytest

from cpmodel import rate, read_boards
from tests.samples import CONTEST, lines


@pytest.mark.parametrize(("level", "grade"), [(1, "easy"), (2, "medium"), (3, "hard")])
def test_levels(cli, level, grade):
    assert cli("-n", 3, "-m", level).status == 0
    assert [rate(board).grade for board in read_boards("sudoku.txt")] == [grade] * 3


@pytest.mark.parametrize(
    ("flags", "blanks"), [("-r 20~20", [20]), ("-r 54~55 -u", [54, 55]), ("-u", range(65))]
)
def test_blanks(cli, flags, blanks):
    assert cli("-n", 4, *flags.split()).status == 0 and "." not in Path("sudoku.txt").read_text()
    made = set(read_boards("sudoku.txt"))
    assert len(made) == 4 and all(board.cells.count(0) in blanks and rate(board).grade for board in made)


@pytest.mark.parametrize(
    "flags",
    [
        "-n 0",
        "-n 10001",
        "-n 1 -m 4",
        "-n 1 -m 1 -u",
        "-n 1 -m 1 -r 20~30",
        "-n 1 -r 19~30",
        "-n 1 -r 30~56",
        "-n 1 -r 40~30",
        "-n 1 -r 30",
        "-r 20~30",
        "-u",
        "-c 1 -m 1",
        "-c 1 -n 1",
        "-n 1 --first 2",
        "--crlf",
    ],
)
def test_bad_flags_leave_the_file_alone(cli, flags):
    Path("sudoku.txt").write_text("old")
    status, _, said = cli(*flags.split())
    assert status == 2 and said and Path("sudoku.txt").read_text() == "old"


@pytest.mark.parametrize("flags", ["-c 2", "-s two.txt", "-n 2"])
def test_crlf(cli, flags):
    Path("two.txt").write_text(lines(CONTEST, CONTEST))
    cli(*flags.split(), "--crlf")
    written = Path("sudoku.txt").read_bytes()
    assert written.count(b"\r\n") == written.count(b"\n") == 19
