"""Files that can be taken for other boards than they hold: each is read rightly, or refused by name."""

import json

import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError, solve
from tests.reading.dialects import cell_texts, framed
from tests.reading.streams import read, read_with_gaps
from tests.reading.structures import drawn, rows_of
from tests.samples import CONTEST, UNIQUE, random_board, randoms

PUZZLE = UNIQUE.line
SOLUTION = solve(UNIQUE).grid.line
FROM_ZERO = PUZZLE.translate(str.maketrans("123456789", "012345678"))
WITH_NULLS = [None if cell == "." else int(cell) for cell in FROM_ZERO]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(WITH_NULLS),
        str([WITH_NULLS[start : start + 9] for start in range(0, 81, 9)]),
        json.dumps({"board": [{"given": cell} for cell in WITH_NULLS]}),
        f"{FROM_ZERO}\n",
        drawn(FROM_ZERO, ",").replace(".", ""),
        drawn(FROM_ZERO).replace(".", "-1"),
    ],
    ids=["nulls", "rows with None", "objects", "dots", "empty cells", "minus ones"],
)
def test_a_zero_beside_another_blank_may_be_a_digit(content):
    with pytest.raises(InputError, match="symbols='012345678'"):
        read(content)
    assert read(content, symbols="012345678") == [UNIQUE]


def test_a_zero_is_a_blank_where_the_highest_digit_occurs():
    mixed = PUZZLE.replace(".", "0", 5)
    assert read_with_gaps(f"{mixed}\n" * 5 + f"{FROM_ZERO}\n") == [UNIQUE] * 5 + [None]


@pytest.mark.parametrize("board", [PUZZLE, drawn(PUZZLE.replace(".", "0")), str(rows_of(PUZZLE))])
@pytest.mark.parametrize("answer_key", ["ideal", "answer"])
def test_a_puzzle_in_a_longer_text_is_not_passed_over_for_its_answer(board, answer_key):
    prompt = f"Please fill in this grid, and send back only the digits that you find:\n{board}\nThank you."
    for fields in ({"content": prompt}, {"input": [{"role": "user", "content": prompt}]}):
        record = json.dumps(fields | {answer_key: SOLUTION})
        with pytest.raises(InputError, match=f"'content' may hold a puzzle.*'{answer_key}'"):
            read(record)
        assert read(record, ignore="content") == [Board.parse(SOLUTION)]


def test_a_remark_beside_a_grid_holds_no_puzzle():
    record = {"grid": "1234341221434321", "made": "2026-01-05T10:00:00.000Z by hand, in 20 minutes or so"}
    assert read(json.dumps(record)) == [Board.parse(record["grid"])]


BY_CELL = [[[int(cell == digit) for digit in range(1, 10)] for cell in row] for row in UNIQUE]
BY_DIGIT = [[[float(cell == digit) for cell in row] for row in UNIQUE] for digit in range(10)]


@pytest.mark.parametrize(
    "value",
    [BY_CELL, BY_DIGIT, BY_DIGIT[1:], [BY_CELL] * 2, {"puzzle": BY_CELL}, [sum(row, []) for row in BY_CELL]],  # noqa: RUF017
    ids=["by cell", "with blanks", "by digit", "two boards", "in a record", "in two dimensions"],
)
def test_a_one_hot_board_is_not_read_as_nine(value):
    with pytest.raises(InputError, match=r"one board in one-hot form, or several boards"):
        read(json.dumps(value))


@pytest.mark.parametrize("width", [9, 16, 81])
@pytest.mark.parametrize("mark", "-_*")
@pytest.mark.parametrize("heading", ["{0}\nMonday\n{0}\n", "{0}\nMonday\n", "Monday\n{0}\n"])
def test_a_line_of_dashes_beside_a_title_is_no_board(heading, mark, width):
    heading = heading.format(mark * width)
    for write in (drawn, "{}\n".format):
        assert read(heading + write(PUZZLE) + heading + write(CONTEST.line)) == [UNIQUE, CONTEST]


def test_dashes_around_a_title_are_no_board_even_where_blanks_are_dashes():
    dashes = "-" * 81
    assert read(f"{dashes}\nMonday\n{dashes}\n{PUZZLE.replace('.', '-')}\n{dashes}") == [
        UNIQUE,
        Board.empty(),
    ]


FRAMES = [
    framed("|", lambda width: "+" + "-" * (width + 2) + "+"),
    framed("│", lambda width: "├" + "─" * (width + 2) + "┤"),
    framed("|", lambda width: "+" + "-" * width + "+", space=""),
    framed("|", lambda width: "-" * width, has_outer_frame=False),
    framed("|", lambda width: ""),
]


@pytest.mark.parametrize("write", FRAMES, ids=["ASCII", "box drawing", "compact", "no edges", "no borders"])
@given(strategies.sampled_from([4, 6, 8, 9, 9, 12]), randoms)
def test_a_frame_may_leave_its_blanks_empty(write, size, random):
    boards = [random_board(size, random.randint(size * size // 2, size * size), random) for _ in range(2)]
    content = "\n".join(write(cell_texts(board, " ", as_symbols=True)) for board in boards)
    without_trailing_spaces = "\n".join(line.rstrip() for line in content.splitlines())
    assert read(without_trailing_spaces) == boards


def test_a_frame_with_empty_blanks_must_line_up():
    content = FRAMES[0](cell_texts(UNIQUE, " "))
    for damaged in (content.replace("  ", " ", 1), content.replace("\n|", "\n#", 1)):
        with pytest.raises(InputError, match="make no board that lines up"):
            read(damaged)


def test_a_first_row_in_groups_is_no_header_of_two_sizes():
    assert read("04 01\n00 00\n00 00\n20 00\n") == [Board.parse(".4.1........2...")]
