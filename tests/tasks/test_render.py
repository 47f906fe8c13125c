from pathlib import Path
from xml.etree import ElementTree

import pytest

from cpmodel import InputError, rate, render_booklet, solve
from tests.samples import CONTEST, UNIQUE, UNSOLVABLE, lines


def sheets(page):
    body = page[page.index("<section") : page.index("</html>")]
    return list(ElementTree.fromstring(f"<body>{body}</body>"))


def texts(figure):
    return [text.text for text in figure.iter("text")]


def test_puzzles_come_first_and_solutions_at_the_back():
    found = sheets(render_booklet([UNIQUE, CONTEST, UNSOLVABLE], per_page=2, title="<b>A & B"))
    assert [sheet.findtext("h1") for sheet in found] == ["<b>A & B"] * 2 + ["<b>A & B: solutions"] * 2
    figures = [figure for sheet in found for figure in sheet.iter("figure")]
    captions = ["".join(figure.find("figcaption").itertext()) for figure in figures]
    assert captions[:3] == [f"1. {rate(UNIQUE).grade}", "2. Target Sudoku", "3. no completion"]
    assert "2855" in captions[4] and texts(figures[3]) == list(solve(UNIQUE).grid.line)


def test_weights_are_printed_only_where_the_score_matters():
    [sheet] = sheets(render_booklet([UNIQUE, CONTEST], clues_only=True))
    plain, target = sheet.iter("figure")
    assert len(texts(plain)) == UNIQUE.clue_count and texts(target).count("10") == 1
    assert len(texts(target)) == CONTEST.clue_count + 81
    flat = render_booklet([CONTEST], weights="flat").replace("font-weight", "")
    assert "several completions" in flat and "weight" not in flat and "score" not in flat


def test_a_damaged_board_keeps_its_number(cli):
    text = lines(UNIQUE) + UNIQUE.line[:70] + "\n" + lines(CONTEST)
    assert cli("render", "--format", "html", "--keep-going", "-o", "a.html", stdin=text).status == 2
    assert [number.text for number in sheets(Path("a.html").read_text("utf-8"))[0].iter("b")] == ["1.", "3."]


@pytest.mark.parametrize(
    ("boards", "per_page"), [([], 4), ([UNIQUE] * 2001, 4), ([UNIQUE], 31)], ids=["none", "many", "small"]
)
def test_limits(boards, per_page):
    with pytest.raises(InputError, match="1 to"):
        render_booklet(boards, per_page=per_page)
