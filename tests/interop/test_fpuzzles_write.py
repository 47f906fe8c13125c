"""Links: we read back the same puzzle, and a rule has a key only where f-puzzles means the same by it."""

import json
import re
from itertools import chain
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings

from cpmodel import Board, InputError, completions, export, read_boards, render, render_booklet, solve
from cpmodel.interop.fpuzzles.lz_string import decompress
from cpmodel.interop.fpuzzles.write import write_link
from tests.interop.links import fields_of, fields_under
from tests.ruled import MEANINGS, board_under, ruled_boards, squares_under
from tests.samples import CONTEST, ROOT, UNIQUE, lines


def read_back(board, site="sudokupad"):
    return Board.parse(write_link(board, site, None).url)


def grids_of(board):
    return {grid.cells for grid in completions(board)}


@pytest.mark.parametrize("sample", MEANINGS)
def test_each_rule_keeps_its_meaning(sample):
    expected = {bytes(chain.from_iterable(rows)) for rows in squares_under(sample)}
    assert expected
    assert grids_of(read_back(board_under(sample))) == expected


@settings(max_examples=15)
@given(board=ruled_boards())
def test_mixtures_keep_their_meaning(board):
    expected = grids_of(board)
    assume(expected)  # A board with no completion would hide most faults.
    assert grids_of(read_back(board)) == expected


def test_the_examples_keep_their_solutions_and_lose_nothing(caplog):
    boards = [UNIQUE, *read_boards(ROOT / "examples" / "rules.jsonl")]
    assert len(boards) > 20
    for board in boards:
        [solution] = grids_of(board)
        assert grids_of(read_back(board, "fpuzzles")) == {solution}
    assert "not read" not in caplog.text


def test_the_query_for_fpuzzles_is_plain_base64():
    query = export(UNIQUE, "fpuzzles").removeprefix("https://www.f-puzzles.com/?load=")
    assert re.fullmatch("[A-Za-z0-9+/]+=*", query)
    assert {"+", "/"} <= set(query)
    assert json.loads(decompress(query.rstrip("=")))["size"] == 9


def test_fpuzzles_takes_sizes_up_to_16():
    assert read_back(Board.empty(16), "fpuzzles") == Board.empty(16)
    with pytest.raises(InputError, match="up to 16"):
        write_link(Board([0] * 17**2, rules=["boxes none"]), "fpuzzles", None)


@pytest.mark.parametrize(
    ("size", "rules", "key", "has_key"),
    [
        (6, ["entropic r1c1-r1c3"], "entropicline", True),
        (4, ["entropic r1c1-r1c3"], "entropicline", False),
        (8, ["entropic r1c1-r1c3"], "entropicline", False),
        (6, ["boxes 2x3", "disjoint"], "disjointgroups", True),
        (6, ["boxes 3x2", "disjoint"], "disjointgroups", False),
        (4, ["regions AAABCABBCCDBCDDD", "disjoint"], "disjointgroups", False),
        (9, ["whisper 5 r1c1 r1c2"], "whispers", True),
        (9, ["whisper 4 r1c1 r1c2"], "whispers", True),
        (9, ["whisper 3 r1c1 r1c2"], "whispers", False),
        (9, ["whisper 6 r1c1 r1c2"], "whispers", False),
        (9, ["lockout 4 r1c1-r1c3"], "lockout", True),
        (9, ["lockout 3 r1c1-r1c3"], "lockout", False),
    ],
)
def test_a_rule_has_its_key_only_where_that_means_the_same(size, rules, key, has_key):
    fields = fields_under(*rules, size=size)
    assert (key in fields) == has_key
    assert fields["cpmodel"] == ([] if has_key else rules[-1:])


def test_allowed_digits_become_pencil_marks():
    fields = fields_under("digits 123 r1c1 r1c2", "digits 2356 r1c2")
    first, second, *_ = fields["grid"][0]
    assert first == {"givenPencilMarks": [1, 2, 3], "centerPencilMarks": [1, 2, 3]}
    assert second == {"givenPencilMarks": [2, 3], "centerPencilMarks": [2, 3]}
    assert "cage" not in fields


@pytest.mark.parametrize(
    ("clue", "rules"), [(0, ["digits 12 r1c1", "digits 34 r1c1"]), (4, ["digits 12 r1c1"])]
)
def test_allowed_digits_that_leave_no_completion_are_not_pencil_marks(clue, rules):
    link = write_link(Board([clue] + [0] * 15, rules=rules), "sudokupad", None)
    assert [rule.text for rule in link.unenforced_rules] == rules
    assert "cage" not in fields_of(link.url)


def test_a_link_has_the_solution_only_if_it_is_unique(cli):
    run = cli("export", "--format", "sudokupad", stdin=lines(UNIQUE, CONTEST))
    unique, several = map(fields_of, run.out.split())
    assert run.status == 0
    assert unique["grid"][0][:2] == [{"value": 4, "given": True}, {}]
    assert bytes(unique["solution"]) == solve(UNIQUE).grid.cells
    assert "solution" not in several
    assert "board 2: it has several completions" in run.err


def test_a_link_with_no_solution_says_that_the_weights_are_lost():
    target = write_link(CONTEST, "sudokupad", None)
    [note] = target.notes
    assert "weights are lost" in note
    assert "weights are lost" in fields_of(target.url)["ruleset"]
    unique = write_link(UNIQUE, "sudokupad", solve(UNIQUE).grid)
    assert not unique.notes
    assert "weights" not in fields_of(unique.url)["ruleset"]


@pytest.mark.parametrize(
    ("size", "rules", "site", "words"),
    [(12, [], "sudokupad", "digits above 9"), (4, ["lockout 2 r1c1-r1c3"], "fpuzzles", "lockout lines")],
)
def test_what_one_site_cannot_check_gets_a_note(size, rules, site, words):
    board = Board([0] * size**2, rules=rules)
    for other_site in ("sudokupad", "fpuzzles"):
        assert (words in "".join(write_link(board, other_site, None).notes)) == (other_site == site)


def test_a_rule_with_no_key_is_put_in_words_and_noted(cli):
    run = cli("export", "--empty", "--format", "sudokupad", "--rule", "where r1c1 * r2c2 % 7 == r3c3")
    words = fields_of(run.out.strip())["ruleset"]
    assert "no checker enforces them:\nIn the yellow cells, r1c1 * r2c2 % 7 == r3c3." in words
    assert "only people will enforce them: where" in run.err


def test_a_title_and_an_author_stay_text():
    title = "<b>第三</b> & 😀"
    author = "=1+1 </svg>"
    board = Board.parse(export(UNIQUE, "fpuzzles", title=title, author=author))
    assert dict(board.credits) == {"title": title, "author": author}
    assert fields_of(export(board, "sudokupad"))["title"] == title
    assert f"{title} by {author}" in ElementTree.fromstring(render(board)).itertext()
    assert "&lt;b&gt;第三&lt;/b&gt; &amp; 😀 by =1+1 &lt;/svg&gt;" in render_booklet([board])


@pytest.mark.parametrize(
    ("options", "cause"), [({"minimize": True}, "has no score"), ({"author": 5}, "author is text")]
)
def test_options_that_do_not_apply_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        export(UNIQUE, "sudokupad", **options)
