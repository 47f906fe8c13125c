from pathlib import Path

import pytest

from cpmodel import count, rate, read_boards
from tests.samples import CONTEST, lines


@pytest.mark.parametrize(("level", "grade"), [(1, "easy"), (2, "medium"), (3, "hard")])
def test_each_level_is_a_grade(cli, level, grade):
    assert cli("-n", 3, "-m", level).status == 0
    assert [rate(board).grade for board in read_boards("sudoku.txt")] == [grade] * 3


@pytest.mark.parametrize(
    ("flags", "fewest_blanks", "most_blanks"),
    [
        ("-r 20~20", 20, 20),
        ("-r 54~55 -u", 54, 55),
        ("-u", 41, 64),  # A random puzzle with no clue to spare has 17 clues or more, and far fewer than 40.
    ],
)
def test_puzzles_are_unique_and_have_their_blanks(cli, flags, fewest_blanks, most_blanks):
    assert cli("-n", 4, *flags.split()).status == 0
    assert "." not in Path("sudoku.txt").read_text()
    boards = set(read_boards("sudoku.txt"))
    assert len(boards) == 4
    for board in boards:
        assert fewest_blanks <= board.cells.count(0) <= most_blanks
        assert count(board, limit=2).count == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-n 0", "not a whole number above 0"),
        ("-n 10001", "1 to 10,000 boards"),
        ("-n 1 -m 4", "invalid choice"),
        ("-n 1 -m 1 -u", "-m goes without -r and -u"),
        ("-n 1 -m 1 -r 20~30", "-m goes without -r and -u"),
        ("-n 1 -r 19~30", "not a rising range within 20~55"),
        ("-n 1 -r 30~56", "not a rising range within 20~55"),
        ("-n 1 -r 40~30", "not a rising range within 20~55"),
        ("-n 1 -r 30", "not a rising range within 20~55"),
        ("-r 20~30", "go with -n N"),
        ("-u", "go with -n N"),
        ("-c 1 -m 1", "go with -n N"),
        ("-c 1 -n 1", "not allowed with"),
        ("-n 1 --first 2", "--first goes with -c"),
        ("--crlf", "--crlf goes with"),
    ],
)
def test_bad_flags_are_named_and_leave_the_file_alone(cli, flags, cause):
    Path("sudoku.txt").write_text("old")
    run = cli(*flags.split())
    assert run.status == 2
    assert cause in run.err
    assert Path("sudoku.txt").read_text() == "old"


@pytest.mark.parametrize("flags", ["-c 2", "-s two.txt", "-n 2"])
def test_crlf_ends_every_line(cli, flags):
    Path("two.txt").write_text(lines(CONTEST, CONTEST))
    assert cli(*flags.split(), "--crlf").status == 0
    written = Path("sudoku.txt").read_bytes()
    line_count = 9 + 1 + 9  # An empty line parts the two boards.
    assert written.count(b"\r\n") == written.count(b"\n") == line_count
