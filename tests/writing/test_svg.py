"""What a picture holds."""

from unicodedata import category
from xml.etree import ElementTree

from hypothesis import example, given, strategies

from cpmodel import render, solve
from tests.samples import CLASH, CONTEST

NAMESPACE = "{http://www.w3.org/2000/svg}"


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(NAMESPACE + tag))


def test_a_picture_has_the_grid_the_clues_and_the_score():
    result = solve(CONTEST)
    svg = render(result)
    *digits, caption = [element.text for element in elements(svg, "text")]
    assert "".join(digits) == result.grid.line
    assert f"score {result.score}" in caption
    assert len(elements(svg, "circle")) == CONTEST.clue_count


def test_a_picture_says_if_there_is_no_completion():
    assert "no completion" in render(solve(CLASH))


def test_jupyter_shows_the_same_pictures():
    result = solve(CONTEST)
    assert result._repr_svg_() == render(result)
    assert CONTEST._repr_svg_() == render(CONTEST)


@given(strategies.text(strategies.characters(codec=None), min_size=1))
@example("第三\u3000週\u00a0!")
@example("</text><script>&amp;]]>")
def test_a_title_stays_text(title):
    picture = ElementTree.fromstring(render(CONTEST, title=title).encode())
    tags = {element.tag.removeprefix(NAMESPACE) for element in picture.iter()}
    assert tags == {"svg", "title", "g", "rect", "circle", "path", "text"}
    for given_character, shown_character in zip(title, picture.findtext(NAMESPACE + "title"), strict=True):
        is_text = category(given_character) not in ("Cc", "Cs") and given_character not in "\ufffe\uffff"
        assert shown_character == (given_character if is_text else "\ufffd")
