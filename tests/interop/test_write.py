"""Links and ISS's strings: what we write, we read back as the same puzzle."""

import json
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies

from cpmodel import Board, InputError, completions, export, read_boards, render, render_booklet, solve
from cpmodel.interop.fpuzzles.lz_string import compress, decompress
from tests.ruled import MEANINGS, board_under, ruled_boards, squares_under
from tests.samples import CONTEST, ROOT, UNIQUE, lines

EXAMPLES = list(read_boards(ROOT / "examples" / "rules.jsonl"))
FORMATS = ["sudokupad", "fpuzzles", "iss"]
NOT_IN_ISS = {"where", "nabner", "slow-thermo", "negative"}
NOT_IN_ISS |= {
    "skyscraper",
    "sandwich",
    "numbered-room",
    "white-dot",
    "black-dot",
    "greater",
    "less",
}  # askew


def fields_of(link):
    return json.loads(decompress(unquote(link.removeprefix("https://sudokupad.app/fpuzzles")).rstrip("=")))


def read_back(board, form):
    """None if ISS's string refuses it, which it does by name."""
    try:
        text = export(board, form)
    except InputError as error:
        assert form == "iss" and any(rule[:60] in str(error) for rule in board.rules)
        return None
    return Board.parse(text)


def grids_of(board):
    return {grid.cells for grid in completions(board)}


@pytest.mark.parametrize("form", ["sudokupad", "iss"])
@pytest.mark.parametrize("sample", MEANINGS)
def test_each_rule_keeps_its_meaning(sample, form):
    if back := read_back(board_under(sample), form):
        assert grids_of(back) == {bytes(sum(own, ())) for own in squares_under(sample)}
    else:
        assert sample.split()[0] in NOT_IN_ISS


@settings(max_examples=60)
@given(ruled_boards(), strategies.sampled_from(FORMATS))
def test_mixtures_keep_their_meaning(board, form):
    back = read_back(board, form)
    assert back is None or grids_of(back) == grids_of(board)


@pytest.mark.parametrize("form", FORMATS)
def test_the_examples_keep_their_solutions(form):
    for board in [UNIQUE, *EXAMPLES]:
        back = read_back(board, form)
        assert back is None or grids_of(back) == grids_of(board)


def test_a_link_has_the_solution_only_if_it_is_unique(cli):
    status, out, said = cli("export", "--format", "sudokupad", stdin=lines(UNIQUE, CONTEST))
    unique, several = map(fields_of, out.split())
    assert status == 0 and bytes(unique["solution"]) == solve(UNIQUE).grid.cells
    assert unique["grid"][0][:2] == [{"value": 4, "given": True}, {}]
    assert "solution" not in several and "board 2: it has several completions" in said


def test_a_newer_line_has_its_key_and_a_drawing():
    fields = fields_of(export(Board.empty(4), "sudokupad", rules=["renban r1c1 r2c2"]))
    [key] = [key for key in fields if "renban" in key]
    assert fields[key] == [{"lines": [["R1C1", "R2C2"]]}]
    assert [(own["lines"], own["fromConstraint"]) for own in fields["line"]] == [([["R1C1", "R2C2"]], key)]


def test_a_rule_with_no_key_is_put_in_words_and_noted(cli):
    rule = "where r1c1 * r2c2 % 7 == r3c3"
    _, out, said = cli("export", "--empty", "--format", "sudokupad", "--rule", rule)
    assert rule in fields_of(out.strip())["ruleset"] and "only people will enforce them: where" in said
    status, _, said = cli("export", "--empty", "--format", "iss", "--rule", rule)
    assert status == 2 and rule in said


def test_a_title_and_an_author_stay_text():
    title, author = "<b>第三</b> & 😀", "=1+1 </svg>"
    board = Board.parse(export(UNIQUE, "fpuzzles", title=title, author=author))
    assert dict(board.credits) == {"title": title, "author": author}
    assert fields_of(export(board, "sudokupad"))["title"] == title
    words = " ".join(ElementTree.fromstring(render(board)).itertext())
    assert title in words and author in words and "<b>第" not in render_booklet([board])


@pytest.mark.parametrize(
    ("form", "options", "cause"),
    [
        ("iss", {"title": "A"}, "no place for"),
        ("sudokupad", {"minimize": True}, "has no score"),
        ("sudokupad", {"author": 5}, "author is text"),
    ],
)
def test_options_that_don_t_apply_are_refused(form, options, cause):
    with pytest.raises(InputError, match=cause):
        export(UNIQUE, form, **options)


@given(strategies.text('ab{"1', min_size=1, max_size=300))
def test_lz_string(text):
    assert decompress(compress(text).rstrip("=")) == text
