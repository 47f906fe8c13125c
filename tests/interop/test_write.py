"""Links and ISS's strings: what we write, we read back as the same puzzle."""

import json
import re
from itertools import chain
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, reject, settings

from cpmodel import Board, InputError, completions, export, read_boards, render, render_booklet, solve
from cpmodel.interop.fpuzzles.lz_string import decompress
from tests.ruled import MEANINGS, board_under, ruled_boards, squares_under
from tests.samples import CONTEST, ROOT, UNIQUE, lines

EXAMPLES = list(read_boards(ROOT / "examples" / "rules.jsonl"))

# ISS has no form for these rules, or has one only for neighbours or for a whole row or column.
NOT_IN_ISS = ("where", "nabner", "slow-thermo", "negative white-dot")
ASKEW_FOR_ISS = ("white-dot", "black-dot", "greater", "less", "skyscraper 3", "numbered-room 2")
SAMPLES_NOT_IN_ISS = [sample for sample in MEANINGS if sample.startswith(NOT_IN_ISS + ASKEW_FOR_ISS)]
SAMPLES_IN_ISS = [sample for sample in MEANINGS if sample not in SAMPLES_NOT_IN_ISS]


def fields_of(link):
    packed = unquote(link.removeprefix("https://sudokupad.app/fpuzzles"))
    return json.loads(decompress(packed.rstrip("=")))


def read_back(board, form):
    return Board.parse(export(board, form))


def grids_of(board):
    return {grid.cells for grid in completions(board)}


@pytest.mark.parametrize(
    ("form", "sample"),
    [("sudokupad", sample) for sample in MEANINGS] + [("iss", sample) for sample in SAMPLES_IN_ISS],
)
def test_each_rule_keeps_its_meaning(form, sample):
    expected = {bytes(chain.from_iterable(rows)) for rows in squares_under(sample)}
    assert expected
    assert grids_of(read_back(board_under(sample), form)) == expected


@pytest.mark.parametrize("sample", SAMPLES_NOT_IN_ISS)
def test_a_rule_that_iss_lacks_is_refused_by_name(sample):
    with pytest.raises(InputError, match=re.escape(f"no form for the rule {sample!r}")):
        export(board_under(sample), "iss")


@pytest.mark.parametrize("form", ["sudokupad", "iss"])
@settings(max_examples=15)
@given(board=ruled_boards())
def test_mixtures_keep_their_meaning(board, form):
    expected = grids_of(board)
    assume(expected)  # A board with no completion would hide most faults.
    try:
        text = export(board, form)
    except InputError as error:
        assert "ISS's string has no form for the rule" in str(error)
        reject()
    assert grids_of(Board.parse(text)) == expected


@pytest.mark.parametrize("form", ["sudokupad", "fpuzzles", "iss"])
def test_the_examples_keep_their_solutions(form):
    boards = [UNIQUE, *EXAMPLES]
    if form == "iss":
        boards = [board for board in boards if not any(rule.startswith(NOT_IN_ISS) for rule in board.rules)]
    assert len(boards) > 20
    for board in boards:
        [solution] = grids_of(board)
        assert grids_of(read_back(board, form)) == {solution}


def test_a_link_has_the_solution_only_if_it_is_unique(cli):
    run = cli("export", "--format", "sudokupad", stdin=lines(UNIQUE, CONTEST))
    unique, several = map(fields_of, run.out.split())
    assert run.status == 0
    assert unique["grid"][0][:2] == [{"value": 4, "given": True}, {}]
    assert bytes(unique["solution"]) == solve(UNIQUE).grid.cells
    assert "solution" not in several
    assert "board 2: it has several completions" in run.err


def test_a_newer_line_has_its_key_and_a_drawing():
    fields = fields_of(export(Board.empty(4), "sudokupad", rules=["renban r1c1 r2c2"]))
    assert fields["renban"] == [{"lines": [["R1C1", "R2C2"]]}]
    [drawing] = fields["line"]
    assert drawing["lines"] == [["R1C1", "R2C2"]]
    assert drawing["fromConstraint"] == "renban"


def test_a_rule_with_no_key_is_put_in_words_and_noted(cli):
    rule = "where r1c1 * r2c2 % 7 == r3c3"
    run = cli("export", "--empty", "--format", "sudokupad", "--rule", rule)
    assert f"No checker enforces these: {rule}." in fields_of(run.out.strip())["ruleset"]
    assert "only people will enforce them: where" in run.err


def test_the_command_fails_on_a_rule_that_iss_lacks(cli):
    rule = "where r1c1 * r2c2 % 7 == r3c3"
    run = cli("export", "--empty", "--format", "iss", "--rule", rule)
    assert run.status == 2
    assert rule in run.err


def test_a_title_and_an_author_stay_text():
    title = "<b>第三</b> & 😀"
    author = "=1+1 </svg>"
    board = Board.parse(export(UNIQUE, "fpuzzles", title=title, author=author))
    assert dict(board.credits) == {"title": title, "author": author}
    assert fields_of(export(board, "sudokupad"))["title"] == title
    assert f"{title} by {author}" in ElementTree.fromstring(render(board)).itertext()
    assert "&lt;b&gt;第三&lt;/b&gt; &amp; 😀 by =1+1 &lt;/svg&gt;" in render_booklet([board])


@pytest.mark.parametrize(
    ("form", "options", "cause"),
    [
        ("iss", {"title": "A"}, "no place for"),
        ("sudokupad", {"minimize": True}, "has no score"),
        ("sudokupad", {"author": 5}, "author is text"),
    ],
)
def test_options_that_do_not_apply_are_refused(form, options, cause):
    with pytest.raises(InputError, match=cause):
        export(UNIQUE, form, **options)
