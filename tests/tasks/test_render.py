"""Booklets: their sheets, headings, weights and limits."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from cpmodel import InputError, rate, render_booklet, solve
from tests.samples import CONTEST, UNIQUE, UNSOLVABLE, lines


def sheets_of(page):
    body = page[page.index("<section") : page.index("</html>")]
    return list(ElementTree.fromstring(f"<body>{body}</body>"))


def caption_of(figure):
    return "".join(figure.find("figcaption").itertext())


def numbers_in(figure):
    """Return the digits and the weights that are printed on a figure's board."""
    return [element.text for element in figure.iter("text")]


def test_puzzles_come_first_and_solutions_at_the_back():
    sheets = sheets_of(render_booklet([UNIQUE, CONTEST, UNSOLVABLE], per_page=2, title="<b>A & B"))
    assert [sheet.findtext("h1") for sheet in sheets] == ["<b>A & B"] * 2 + ["<b>A & B: solutions"] * 2
    figures = [figure for sheet in sheets for figure in sheet.iter("figure")]
    puzzles, solutions = figures[:3], figures[3:]
    assert list(map(caption_of, puzzles)) == [
        f"1. {rate(UNIQUE).grade}",
        "2. Target Sudoku",
        "3. no completion",
    ]
    assert list(map(caption_of, solutions)) == ["1. ", "2. score 2855", "3. no completion"]
    assert numbers_in(solutions[0]) == list(solve(UNIQUE).grid.line)


def test_weights_are_printed_only_where_the_score_matters():
    [sheet] = sheets_of(render_booklet([UNIQUE, CONTEST], clues_only=True))
    unique, target = sheet.iter("figure")
    assert len(numbers_in(unique)) == UNIQUE.clue_count
    assert len(numbers_in(target)) == CONTEST.clue_count + 81
    assert numbers_in(target).count("10") == 1  # This is the weight of the centre.


def test_flat_weights_make_no_mention_of_a_score():
    page = render_booklet([CONTEST], weights="flat").replace("font-weight", "")
    assert "several completions" in page
    assert "weight" not in page
    assert "score" not in page


def test_a_damaged_board_keeps_its_number(cli):
    text = lines(UNIQUE) + UNIQUE.line[:70] + "\n" + lines(CONTEST)
    assert cli("render", "--format", "html", "--keep-going", "-o", "a.html", stdin=text).status == 2
    puzzles, _solutions = sheets_of(Path("a.html").read_text("utf-8"))
    assert [number.text for number in puzzles.iter("b")] == ["1.", "3."]


@pytest.mark.parametrize(
    ("boards", "per_page", "cause"),
    [([], 4, "1 to 2,000 boards"), ([UNIQUE] * 2001, 4, "1 to 2,000 boards"), ([UNIQUE], 31, "1 to 30")],
    ids=["no boards", "too many boards", "too many on a sheet"],
)
def test_a_refusal_names_the_limit(boards, per_page, cause):
    with pytest.raises(InputError, match=cause):
        render_booklet(boards, per_page=per_page)
