"""A draft: one board or none, with a title, an author and lines of rules."""

import io
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given

from cpmodel import Board, InputError, read_boards
from cpmodel.reading import text
from cpmodel.reading.rule_files import read_rules
from cpmodel.writing.draft import draft_text
from tests.reading.streams import read, read_with_gaps
from tests.ruled import ruled_boards
from tests.samples import UNIQUE

LINE = "1.3...1.2....3.1"
ROWS = "1 . 3 .\n. . 1 .\n2 . . .\n. 3 . 1\n"
RULES = ["thermo r1c2 r2c2", "diagonal"]
DRAFTS = {
    "below": f"{ROWS}thermo r1c2 r2c2\ndiagonal\n",
    "above": f"thermo r1c2 r2c2\ndiagonal\n{LINE}",
    "around": f"# Monday\nThermo R1C2, R2C2  # red\n\n{ROWS}\nDiagonal\n",
    "a list in code": "thermo r1c2 r2c2\nboard = [[1,0,3,0], [0,0,1,0],\n[2,0,0,0], [0,3,0,1]]\ndiagonal",
    "a sheet": '1,,3,\n,,1,\n2,,,\n,3,,1\n,,,\n"thermo r1c2, r2c2",,,\ndiagonal,,,\n',
    "a frame with spaces": "|1  |3  |\n|   |1  |\n|2  |   |\n|  3|  1|\nthermo r1c2 r2c2\ndiagonal",
}


@pytest.mark.parametrize("name", DRAFTS)
def test_the_rules_stand_above_or_below_a_board_in_any_dialect(name):
    assert read(DRAFTS[name]) == [Board.parse(LINE, rules=RULES)]


@given(ruled_boards(4) | ruled_boards(6))
def test_a_written_draft_reads_back(board):
    assert read(draft_text(board)) == [board]


@pytest.mark.parametrize("title", ["Puzzle #3, for r1c1", "Sudoku", '["a": 1]', "1 2 3 4", LINE, "“第一题”"])
@pytest.mark.parametrize("rules", ["", "diagonal\n"])
def test_a_title_and_an_author_stay_as_they_were_typed(title, rules):
    [board] = read(f"title: {title}\nAuthor: Class 5B\n{ROWS}{rules}")
    assert board == Board.parse(LINE, rules=rules)
    assert dict(board.credits) == {"title": title, "author": "Class 5B"}


@pytest.mark.parametrize(
    ("content", "size", "expected"),
    [
        ("diagonal", None, Board.empty(9, rules="diagonal")),
        ("# no clues\ncage 3 r1c1 r1c2\n", 4, Board.empty(4, rules="cage 3 r1c1 r1c2")),
        ("where any(c == 1 for c in cells)", 4, Board.empty(4, rules="where any(c == 1 for c in cells)")),
        ("title: Six\nboxes 3x2", None, Board.empty(rules="boxes 3x2")),
        ("regions AABB AABB CCDD CCDD", None, Board.empty(rules="regions AABBAABBCCDDCCDD")),
        ("0 0 0 0 0 0 0 0 0 0\n" * 10 + "boxes 2x5", None, Board.empty(rules="boxes 2x5")),
        (". . | . . | . .\n" * 6 + "Boxes 3x2", None, Board.empty(rules="boxes 3x2")),
        (".....\n" * 5 + "boxes none", None, Board.empty(5, rules="boxes none")),
        ("." * 16 + "\nregions AAABACBBCCDBCDDD", None, Board.empty(rules="regions AAABACBBCCDBCDDD")),
    ],
)
def test_the_size_comes_from_the_option_the_layout_or_the_board(content, size, expected):
    assert read(content, size=size) == [expected]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (f"{ROWS}termo r1c2 r2c2", 5, "the nearest is 'thermo'"),
        (f"{ROWS}diagonl", 5, "the nearest is 'diagonal'"),
        (f"{ROWS}anti knight", 5, "the nearest is 'anti-knight'"),
        (f"{ROWS}r1c1 == 2", 5, "starts with the word 'where'"),
        (f"{ROWS}wher any(c == 1 for c in cells)", 5, "the nearest is 'where'"),
        (f'{ROWS}where r1c1 > 1, "Cell #1', 5, "its sentence"),
        (f"{ROWS}cage 15", 5, "usage: cage"),
        (f"{ROWS}boxs 2x2", 5, "the nearest is 'boxes'"),
        (f"{ROWS}regoins AAABACBBCCDBCDDD", 5, "the nearest is 'regions'"),
        (f"{ROWS}\ncage 3 r1c1 r9c9", 6, "r9c9"),
        (f"{ROWS}sandwich 10 0 35 4", 5, "usage: sandwich"),
        (f"{ROWS}all(a * b != 12 for a, b in neighbours)", 5, "starts with the word 'where'"),
        (f"{ROWS}boxes 2 by 2", 5, r"is written 'boxes 3x2\|none'"),
        (f"{ROWS}negative kropki", 5, "is written 'negative white-dot"),
        (f"{ROWS}diagonal // main", 5, "is written 'diagonal"),
        (f"{ROWS}disjoint groups", 5, "is written 'disjoint'"),
        (f"{ROWS}anti-knight, diagonal", 5, "on a line of its own"),
        (f"{ROWS}- diagonal", 5, "no bullet or number"),
        (f"{ROWS}1. Diagonal", 5, "no bullet or number"),
        (f"{ROWS}- thermo r1c2 r1c3", 5, "no bullet or number"),
        (f"title: Monday\n{ROWS}knights move", 6, "'knights move' is no rule"),
        (f"Monday\n{ROWS}diagonal", 1, "a title starts with 'title:'"),
        (f"Windoku\n{ROWS}", 1, "may be a title or a rule"),
        (f"antiknight\n{ROWS}", 1, "'anti-knight' for the rule"),
        (f"title: A\ntitle: B\n{ROWS}", 2, "one title"),
        (f"{ROWS}Variant: killer", 5, "looks like a rule"),
        (f"diagonal\n{ROWS[:-8]}", 2, "cut off"),
        (f"{ROWS}diagonal\n{ROWS}", 5, "only in a draft"),
        (f"{LINE}\ndiagonal\n" + f"{LINE}\n" * 200, 2, "only in a draft"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_a_fault_is_refused_before_any_board_is_given(content, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        next(read_boards(io.StringIO(content)))
    assert raised.value.line == line


@pytest.mark.parametrize(
    "content",
    [
        f"{ROWS}Good luck!",
        f"{ROWS}- from the weekend paper",
        f"Week 1\nboxes of fun\n{ROWS}",
        f"{ROWS}boxes of fun\n{ROWS}",
    ],
    ids=["a greeting", "a bullet", "above the board", "between boards"],
)
def test_other_words_beside_a_board_are_still_titles(content):
    assert set(read_boards(io.StringIO(content))) == {Board.parse(LINE)}


def test_a_row_of_a_large_board_is_no_rule_though_it_seems_to_name_cells():
    rows = ["A.C2 D4.. 1.3. ..5."] + [".... .... .... ...."] * 15
    assert Board.parse("\n".join(rows)).line == "A.C2D4..1.3...5." + "." * 240


def test_what_is_no_draft_is_read_as_before():
    board = Board.parse(LINE)
    assert read(f"Author: Class 5B\nDate: Monday\n{ROWS}") == [board]
    assert read(f"Windoku\n{ROWS}", rules="windoku") == [Board.parse(LINE, rules="windoku")]
    assert read(f"{ROWS}moat r1c1 r1c2", ignore="moat") == [board]
    assert read_with_gaps(f"title: A\n{ROWS}title: B\n{ROWS[:-8]}") == [board, None]
    table = f'puzzle,rules\n{LINE},"diagonal\nthermo r1c2 r2c2\n"\n'
    assert read(table) == [Board.parse(LINE, rules=RULES)]


@pytest.mark.parametrize("mode", ["rb", "r"])
@pytest.mark.parametrize(
    ("start", "patience"),
    [(f"title: Monday\n{UNIQUE}\n", 0), (f"{UNIQUE}\n", 60), (f"{UNIQUE}\n".replace(" ", ","), 60)],
    ids=["a title", "the grid format", "commas"],
)
def test_a_rule_that_comes_later_through_a_pipe_is_waited_for(monkeypatch, mode, start, patience):
    monkeypatch.setattr(text, "_SECONDS_OF_PATIENCE", patience)
    reading_end, writing_end = os.pipe()
    with open(reading_end, mode) as pipe, ThreadPoolExecutor() as threads:
        with open(writing_end, "w") as writer:
            print(start, end="", file=writer, flush=True)
            first_board = threads.submit(next, read_boards(pipe))
            with pytest.raises(TimeoutError):
                first_board.result(0.05)
            print("digits 12 r1c1", file=writer)
        assert first_board.result() == Board(UNIQUE, rules="digits 12 r1c1")


def test_a_rule_that_comes_after_the_answer_is_refused(monkeypatch):
    monkeypatch.setattr(text, "_SECONDS_OF_PATIENCE", 0)
    reading_end, writing_end = os.pipe()
    with open(reading_end, "rb") as pipe:
        with open(writing_end, "w") as writer:
            print(UNIQUE, file=writer, flush=True)
            boards = read_boards(pipe)
            assert next(boards) == UNIQUE
            print("diagonal", file=writer)
        with pytest.raises(InputError, match=r"line 10: 'diagonal' looks like a rule.*no pause"):
            next(boards)


@pytest.mark.parametrize(
    "line",
    [
        'where r1c1 > 1, "Cell #1; it’s not 1"',
        'where r1c1 > 1, "Cell #1; it’s not 1"  # the "first" one',
        '"where r1c1 > 1, ""Cell #1; it’s not 1""",,,',
    ],
)
def test_a_hash_in_a_sentence_starts_no_comment(line):
    rule = 'where r1c1 > 1, "Cell #1; it’s not 1"'
    assert read_rules(io.StringIO(line)) == [rule]
    assert Board.parse(f"{ROWS}{line}").rules == (rule,)
    assert Board.parse(json.dumps({"board": LINE, "rules": f"{rule}; diagonal"})).rules == (rule, "diagonal")
