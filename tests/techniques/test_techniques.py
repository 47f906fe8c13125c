"""Each technique on an empty board, from which a few facts have removed candidates.

A fact has one of these forms:

    r1c1: 12                 The cell has only these candidates.
    5 in row 1: r1c1 r1c2    The digit has only these places in the house.
    =123                     The first cells of the board hold these digits, or are empty where there is a 0.
    cage 10 r1c1 r1c2        The board has this rule.
"""

from itertools import pairwise
from typing import NamedTuple

import pytest

from cpmodel import Board
from cpmodel.game.deadline import Deadline
from cpmodel.techniques.bit_sets import members
from cpmodel.techniques.catalogue import TECHNIQUES
from cpmodel.techniques.position import Deduction, Position
from tests.samples import EMPTY

CELL_NAMED = {EMPTY.geometry.cell_name(cell): cell for cell in range(81)}
TECHNIQUE_NAMED = {technique.name: technique for technique in TECHNIQUES}

# The techniques never assume the solution's digit, so this lets them assume any digit but 9.
ALL_NINES = Board([9] * 81)


class Case(NamedTuple):
    """A technique draws the `conclusion` from the `facts`, but not with `near_miss` as the last fact."""

    facts: list[str]
    near_miss: str
    conclusion: str


CASES = {
    "last cell of a house": Case(facts=["=12345678"], near_miss="=1234567", conclusion="r1c9=9"),
    "hidden single in a box": Case(
        facts=["5 in box 1: r2c2"], near_miss="5 in box 1: r2c2 r3c3", conclusion="r2c2=5"
    ),
    "hidden single in a line": Case(
        facts=["5 in column 4: r7c4"], near_miss="5 in column 4: r7c4 r1c4", conclusion="r7c4=5"
    ),
    "last cell of a rule": Case(
        facts=["=9", "cage 10 r1c1 r2c1"], near_miss="cage 15 r1c1 r2c1 r3c1", conclusion="r2c1=1"
    ),
    "direct pointing": Case(
        facts=["5 in box 2: r1c4 r2c5", "5 in box 1: r1c1 r1c2"],
        near_miss="5 in box 1: r1c1 r3c2",
        conclusion="r2c5=5",
    ),
    "no room under a rule": Case(
        facts=["cage 10 r1c1 r1c2", "r1c1: 1234"], near_miss="r1c1: 12346789", conclusion="r1c2≠3"
    ),
    "direct hidden pair": Case(
        facts=["3 in row 1: r1c1 r1c9", "1 in row 1: r1c1 r1c5", "2 in row 1: r1c1 r1c5"],
        near_miss="2 in row 1: r1c1 r1c5 r1c6",
        conclusion="r1c9=3",
    ),
    "naked single": Case(facts=["r4c4: 7"], near_miss="r4c4: 78", conclusion="r4c4=7"),
    "direct hidden triple": Case(
        facts=[
            "4 in row 1: r1c1 r1c9",
            "1 in row 1: r1c1 r1c4",
            "2 in row 1: r1c4 r1c7",
            "3 in row 1: r1c1 r1c7",
        ],
        near_miss="3 in row 1: r1c1 r1c7 r1c8",
        conclusion="r1c9=4",
    ),
    "pointing": Case(facts=["5 in box 1: r1c1 r1c2"], near_miss="5 in box 1: r1c1 r2c2", conclusion="r1c9≠5"),
    "claiming": Case(facts=["5 in row 1: r1c1 r1c2"], near_miss="5 in row 1: r1c1 r1c4", conclusion="r3c3≠5"),
    "digit required by a rule": Case(
        facts=["cage 8 r1c1 r1c2 r1c3"], near_miss="cage 9 r1c1 r1c2 r1c3", conclusion="r3c3≠1"
    ),
    "house less its cages": Case(
        facts=["sum 40 r1c1-r1c8"], near_miss="sum 40 r1c1-r1c4 r5c5 r6c6 r7c7 r8c8", conclusion="r1c9≠4"
    ),
    "naked pair": Case(facts=["r1c1: 12", "r1c5: 12"], near_miss="r1c5: 13", conclusion="r1c9≠2"),
    "X-wing": Case(
        facts=["5 in row 1: r1c1 r1c5", "5 in row 4: r4c1 r4c5"],
        near_miss="5 in row 4: r4c1 r4c6",
        conclusion="r9c5≠5",
    ),
    "hidden pair": Case(
        facts=["1 in row 1: r1c1 r1c5", "2 in row 1: r1c1 r1c5"],
        near_miss="2 in row 1: r1c1 r1c6",
        conclusion="r1c5≠9",
    ),
    "rule among its houses": Case(
        facts=["quad 44 r3c3 r3c4 r4c3 r4c4"], near_miss="quad 4 r3c3 r3c4 r4c3 r4c4", conclusion="r3c9≠4"
    ),
    "two rules together": Case(
        facts=["cage 5 r1c1 r1c2", "cage 6 r1c4 r1c5"], near_miss="cage 6 r2c4 r2c5", conclusion="r1c1≠4"
    ),
    "naked triple": Case(
        facts=["r1c1: 12", "r1c4: 23", "r1c7: 13"], near_miss="r1c7: 14", conclusion="r1c9≠3"
    ),
    "swordfish": Case(
        facts=["5 in column 1: r1c1 r4c1", "5 in column 4: r4c4 r7c4", "5 in column 7: r1c7 r7c7"],
        near_miss="5 in column 7: r1c7 r8c7",
        conclusion="r7c9≠5",
    ),
    "hidden triple": Case(
        facts=["1 in row 1: r1c1 r1c4", "2 in row 1: r1c4 r1c7", "3 in row 1: r1c1 r1c7"],
        near_miss="3 in row 1: r1c1 r1c8",
        conclusion="r1c7≠9",
    ),
    "skyscraper": Case(
        facts=["5 in row 1: r1c1 r1c5", "5 in row 4: r4c1 r4c6"],
        near_miss="5 in row 4: r4c2 r4c6",
        conclusion="r2c6≠5",
    ),
    "two-string kite": Case(
        facts=["5 in row 1: r1c2 r1c7", "5 in column 1: r2c1 r7c1"],
        near_miss="5 in column 1: r4c1 r7c1",
        conclusion="r7c7≠5",
    ),
    "turbot fish": Case(
        facts=["5 in box 1: r1c1 r2c2", "5 in row 7: r7c1 r7c7"],
        near_miss="5 in row 7: r7c3 r7c7",
        conclusion="r2c7≠5",
    ),
    "XY-wing": Case(facts=["r1c1: 12", "r1c5: 13", "r5c1: 23"], near_miss="r5c1: 24", conclusion="r5c5≠3"),
    "XYZ-wing": Case(facts=["r1c1: 123", "r1c5: 13", "r2c2: 23"], near_miss="r2c2: 24", conclusion="r1c3≠3"),
    "W-wing": Case(
        facts=["r1c1: 12", "r5c5: 12", "1 in row 9: r9c1 r9c5"],
        near_miss="1 in row 9: r9c1 r9c6",
        conclusion="r1c5≠2",
    ),
    "unique rectangle": Case(
        facts=["r1c1: 12", "r1c4: 12", "r2c1: 12"], near_miss="r4c1: 12", conclusion="r2c4≠1"
    ),
    "hidden rectangle": Case(
        facts=["r1c1: 12", "1 in row 2: r2c1 r2c4", "1 in column 4: r1c4 r2c4"],
        near_miss="1 in column 4: r1c4 r2c4 r9c4",
        conclusion="r2c4≠2",
    ),
    "naked quad": Case(
        facts=["r1c1: 12", "r1c4: 23", "r1c7: 34", "r1c8: 14"], near_miss="r1c8: 15", conclusion="r1c9≠4"
    ),
    "jellyfish": Case(
        facts=[
            "5 in row 1: r1c1 r1c4",
            "5 in row 4: r4c4 r4c7",
            "5 in row 7: r7c7 r7c2",
            "5 in row 5: r5c2 r5c1",
        ],
        near_miss="5 in row 5: r5c2 r5c3",
        conclusion="r9c4≠5",
    ),
    "hidden quad": Case(
        facts=[
            "1 in row 1: r1c1 r1c4",
            "2 in row 1: r1c4 r1c7",
            "3 in row 1: r1c7 r1c8",
            "4 in row 1: r1c8 r1c1",
        ],
        near_miss="4 in row 1: r1c8 r1c9",
        conclusion="r1c7≠9",
    ),
    "BUG+1": Case(
        facts=[
            "=243010769189763452576090381490301826810620934362900175954000613628139547731006298",
            "cage 6 r1c1 r1c2",
        ],
        near_miss="cage 13 r1c4 r1c6",
        conclusion="r7c6=8",
    ),
    "X-chain": Case(
        facts=["5 in row 1: r1c1 r1c4", "5 in row 4: r4c4 r4c7", "5 in row 7: r7c7 r7c2"],
        near_miss="5 in row 7: r7c8 r7c2",
        conclusion="r8c1≠5",
    ),
    "alternating chain": Case(
        facts=["r1c1: 12", "r1c5: 23", "r5c5: 34", "r5c9: 41"], near_miss="r5c9: 51", conclusion="r1c9≠1"
    ),
    "contradiction": Case(
        facts=["r1c1: 19", "r1c4: 12", "r1c7: 13", "r1c8: 123"], near_miss="r1c8: 1234", conclusion="r1c1≠1"
    ),
    "contradiction under rules": Case(
        facts=["equal r1c1 r5c5", "white-dot r5c5 r1c9", "r1c1: 19", "r1c9: 38"],
        near_miss="r1c9: 28",
        conclusion="r1c1≠1",
    ),
    "trial and error": Case(facts=["r1c1: 19"], near_miss="r1c1: 9", conclusion="r1c1≠1"),
}

# In the near misses of these techniques, the rules still remove other candidates.
STILL_REMOVE_OTHERS = {"no room under a rule", "contradiction under rules"}


def is_rule(fact):
    return ":" not in fact and not fact.startswith("=")


def as_deduction(fact, position):
    """Return the step that makes a fact true."""
    if fact.startswith("="):
        digits = map(int, fact.removeprefix("="))
        return Deduction(fact, place=tuple((cell, digit) for cell, digit in enumerate(digits) if digit))

    subject, kept = fact.split(": ")
    if subject in CELL_NAMED:
        lost_digits = [digit for digit in position.digits if str(digit) not in kept]
        return Deduction(fact, remove=tuple((CELL_NAMED[subject], digit) for digit in lost_digits))

    digit, house_name = subject.split(" in ")
    [house] = [house for house in position.houses.all if house.name == house_name]
    lost_places = [cell for cell in members(house.cells) if position.cell_name(cell) not in kept.split()]
    return Deduction(fact, remove=tuple((cell, int(digit)) for cell in lost_places))


def position_of(facts):
    rules = [fact for fact in facts if is_rule(fact)]
    position = Position(Board.empty(rules=rules), ALL_NINES, Deadline())
    for fact in facts:
        if not is_rule(fact):
            position.apply(as_deduction(fact, position))
    return position


def conclusions(name, facts):
    """Return all that the technique of this name concludes from the facts, such as "r1c1=5" and "r1c2≠5"."""
    position = position_of(facts)
    statements = []
    for deduction in TECHNIQUE_NAMED[name].find(position):
        statements += [f"{position.cell_name(cell)}={digit}" for cell, digit in deduction.place]
        statements += [f"{position.cell_name(cell)}≠{digit}" for cell, digit in deduction.remove]
    return statements


@pytest.mark.parametrize("name", TECHNIQUE_NAMED)
def test_a_technique_finds_its_pattern(name):
    case = CASES[name]
    assert case.conclusion in conclusions(name, case.facts)


@pytest.mark.parametrize("name", TECHNIQUE_NAMED)
def test_a_technique_passes_over_a_near_miss(name):
    case = CASES[name]
    drawn = conclusions(name, [*case.facts[:-1], case.near_miss])
    if name in STILL_REMOVE_OTHERS:
        assert case.conclusion not in drawn
    else:
        assert drawn == []


@pytest.mark.parametrize("name", TECHNIQUE_NAMED)
def test_a_technique_is_said_to_need_rules_if_it_finds_nothing_without_them(name):
    classic_facts = [fact for fact in CASES[name].facts if not is_rule(fact)]
    assert TECHNIQUE_NAMED[name].needs_rules == (conclusions(name, classic_facts) == [])


def test_two_singles_that_clash_are_named_as_that():
    position = position_of(["r1c1: 19", "r1c4: 12", "r1c7: 12"])
    deduction = next(TECHNIQUE_NAMED["contradiction"].find(position))
    assert "can't be that both r1c7 is 2 and r1c4 is 2" in deduction.sentence()


def test_a_chain_is_told_link_by_link():
    position = position_of(["r1c1: 12", "r1c5: 23", "r5c5: 13"])
    deduction = next(TECHNIQUE_NAMED["alternating chain"].find(position))
    assert deduction.sentence() == (
        "If r1c1 is not 1, then r1c1 is 2, then r1c5 is not 2, then r1c5 is 3, then r5c5 is not 3, "
        "then r5c5 is 1. Either r1c1 is 1 or r5c5 is 1"
    )
    assert deduction.remove == ((CELL_NAMED["r5c1"], 1),)
    assert deduction.length == 3


@pytest.mark.parametrize(
    ("name", "facts", "words"),
    [
        (
            "alternating chain",
            ["white-dot r1c5 r2c5", "r1c1: 12", "r1c5: 27", "r2c5: 13"],
            "then r1c5 is 7, then r2c5 is not 3 (by the white dot between r1c5 and r2c5), then r2c5 is 1.",
        ),
        (
            "X-chain",
            ["anti-knight", "5 in row 3: r3c3 r3c9", "5 in row 5: r5c4 r5c8"],
            "then r3c3 is 5, then r5c4 is not 5 (by the anti-knight rule), then r5c8 is 5.",
        ),
        (
            "alternating chain",
            ["anti-knight", "r3c1: 12", "r3c5: 12"],
            "then r3c5 is not 2, then r3c5 is 1. Either r3c1 is 1 or r3c5 is 1, and the anti-knight rule",
        ),
    ],
)
def test_a_chain_names_the_rules_that_make_its_links(name, facts, words):
    sentences = [deduction.sentence() for deduction in TECHNIQUE_NAMED[name].find(position_of(facts))]
    assert any(words in sentence for sentence in sentences), sentences


@pytest.mark.parametrize(("length", "rating"), [(2, 6.6), (3, 6.7), (4, 6.8), (5, 6.9), (6, 6.9), (7, 7.0)])
def test_a_longer_chain_is_rated_higher(length, rating):
    assert TECHNIQUE_NAMED["X-chain"].rating_of(Deduction("", length=length)) == rating


def test_no_technique_is_ever_rated_above_the_next():
    longest = Deduction("", length=1000)
    for easier, harder in pairwise(TECHNIQUES):
        assert easier.rating_of(longest) <= harder.rating
