"""What a player sees in a link, and the words that describe it."""

import re
from statistics import fmean

import pytest

from cpmodel import Board
from cpmodel.interop.fpuzzles.write import write_link
from tests.interop.links import fields_under

DRAWING_KEYS = ("line", "text", "circle", "rectangle", "cage")


def drawings_in(fields):
    return [drawing for key in DRAWING_KEYS for drawing in fields.get(key, [])]


def place_of(drawing):
    """Return the row and the column at which SudokuPad puts a drawing: the mean of its cells'."""
    rows, columns = zip(*(map(int, re.findall(r"\d+", cell)) for cell in drawing["cells"]), strict=True)
    return pytest.approx((fmean(rows), fmean(columns)))


@pytest.mark.parametrize(
    ("rule", "name", "colour", "words"),
    [
        ("renban r1c1-r1c3", "Renban", "#F067F0", "purple line"),
        ("whisper 3 r1c1-r1c3", "German Whispers", "#67F067", "green line"),
        ("whisper 2 r1c1-r1c3", "Dutch Whispers", "#FF9A00", "orange line"),
        ("entropic r1c1-r1c3", "Entropic Line", "#FFCCAA", "peach line"),
        ("region-sum r1c2-r1c5", "Region Sum Line", "#2ECBFF", "light blue line"),
        ("nabner r1c1-r1c3", "Nabner", "#C9C883", "khaki line"),
        ("double-arrow r1c1-r1c3", "Double Arrow", "#C54B8B", "dark pink line"),
        ("zipper r1c1-r1c3", "Zipper Line", "#CDB1EC", "lavender line"),
        ("slow-thermo r1c1-r1c3", "Slow Thermometer", "#6495ED", "blue thermometer"),
        ("index 2 r1c1-r6c1", "Row Indexer", "#7CC77C", "green outline"),
        ("index 2 r1c1-r1c6", "Column Indexer", "#C77C7C", "red outline"),
        ("x-sum 9 r1c1-r1c6", "X Sum", None, "circled clue"),
        ("skyscraper 2 r1c1-r1c6", "Skyscraper", None, "in a rectangle"),
    ],
)
def test_a_newer_rule_is_drawn_under_its_display_name(rule, name, colour, words):
    fields = fields_under(rule)
    drawings = drawings_in(fields)
    assert {drawing["fromConstraint"] for drawing in drawings} == {name}
    assert drawings[0].get("outlineC") == colour
    assert "rectangle" not in fields  # The user script would not remove one.
    assert words in fields["ruleset"]


def test_the_label_of_a_modular_line_outlasts_the_user_script():
    fields = fields_under("modular 3 r2c2-r2c4")
    [line], [label] = fields["line"], fields["text"]
    assert line["fromConstraint"] == "Modular Line"
    assert "fromConstraint" not in label
    assert (label["value"], place_of(label)) == ("%3", (5 / 3, 5 / 3))
    assert "marked %3" in fields["ruleset"]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("palindrome r1c1-r1c3", "A grey line with nothing at its ends"),
        ("windoku", "A shaded window"),
        ("different r1c1 r2c2 r3c3 r4c4", "The shaded cells r1c1, r2c2, r3c3 and r4c4 hold each digit"),
        ("greater r1c1 r1c2 r2c1", "A shaded cell whose chevrons point outward"),
        ("pill-arrow 1 r1c1-r1c3", "in its circle"),
    ],
)
def test_the_words_describe_what_the_page_draws_from_a_key(rule, words):
    fields = fields_under(rule, size=4)
    assert not drawings_in(fields)
    assert words in fields["ruleset"]


def test_the_words_name_the_entropic_classes():
    words = fields_under("entropic r1c1-r1c3", size=4)["ruleset"]
    assert "a low (1 to 2), a middle (3) and a high one (4)" in words


def test_two_equal_groups_can_be_told_apart():
    fields = fields_under("equal r1c1 r2c4", "equal r1c6 r4c1")
    assert [label["value"] for label in fields["text"]] == ["r1c1", "r1c1", "r1c6", "r1c6"]
    assert place_of(fields["text"][1]) == (7 / 3, 4)
    assert "cells r1c1 and r2c4 hold the same" in fields["ruleset"]
    assert "cells r1c6 and r4c1 hold the same" in fields["ruleset"]


def test_a_cage_whose_digits_may_repeat_is_unlike_a_killer_cage():
    fields = fields_under("sum 7 r1c1 r1c2", "cage 7 r2c1 r2c2")
    [cage] = fields["cage"]
    assert (cage["outlineC"], cage["unique"]) == ("#1f5fe0", False)
    assert "blue cage sum to its number, and may repeat" in fields["ruleset"]
    assert "black cage with a number differ" in fields["ruleset"]


@pytest.mark.parametrize(
    ("rule", "place", "angle"),
    [
        ("greater r2c2 r2c3", (2, 2.5), 0),
        ("greater r2c2 r3c3", (2.5, 2.5), 45),
        ("greater r2c2 r3c2", (2.5, 2), 90),
        ("less r2c2 r3c3", (2.5, 2.5), 225),
        ("less r2c2 r3c1", (2.5, 1.5), 315),
        ("greater r1c1 r2c3", (1.5, 2), 27),
    ],
)
def test_a_chevron_points_to_the_lower_digit(rule, place, angle):
    [chevron] = fields_under(rule)["text"]
    assert (chevron["value"], place_of(chevron), chevron["angle"]) == (">", place, angle)


def test_an_arrow_with_no_key_has_its_head():
    [head] = fields_under("index 2 r1c1 r1c2 r2c2")["text"]
    assert (head["cells"], head["angle"]) == (["R2C2"], 90)


@pytest.mark.parametrize(
    ("rules", "unclear"),
    [
        (["cage 5 r1c1 r3c3", "cage 5 r5c1 r5c2"], ["cage 5 r1c1 r3c3"]),
        (["thermo r1c1 r1c3"], ["thermo r1c1 r1c3"]),
        (["cage 5 r1c1 r1c2", "sum 7 r1c2 r1c3"], ["cage 5 r1c1 r1c2", "sum 7 r1c2 r1c3"]),
        (["x-sum 9 r1c1-r1c6", "sandwich 5 r1c1-r1c6"], ["x-sum 9 r1c1-r1c6", "sandwich 5 r1c1-r1c6"]),
        (["renban r1c1-r1c3", "nabner r1c2 r1c1"], ["renban r1c1-r1c3", "nabner r1c2 r1c1"]),
        (["white-dot r1c1 r1c2", "black-dot r1c1 r1c2"], ["white-dot r1c1 r1c2", "black-dot r1c1 r1c2"]),
        (["thermo r1c1-r1c3", "thermo r1c1-r3c1", "diagonal", "cage 5 r1c1 r1c2"], []),
    ],
)
def test_the_words_spell_out_a_rule_that_is_hard_to_see(rules, unclear):
    assert re.findall(r"hard to make out: (.*)\.\)", fields_under(*rules)["ruleset"]) == unclear


def test_digits_above_9_are_explained():
    words = fields_under("digits 1BC r1c1", "quad 2A r3c1 r3c2", size=12)["ruleset"]
    assert "allowed in r1c1 are 1, 11 and 12" in words
    assert "A stands for 10" in words


def test_a_sentence_stands_in_place_of_its_formula():
    rule = 'where all(a + b != 10 for a, b in neighbours), "No two neighbours sum to 10."'
    fields = fields_under(rule)
    assert "No two neighbours sum to 10." in fields["ruleset"]
    assert "a + b" not in fields["ruleset"]
    board = Board([0] * 36, rules=[rule])
    assert Board.parse(write_link(board, "fpuzzles", None).url) == board
