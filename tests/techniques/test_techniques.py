"""Each technique on an empty board, from which a few facts have removed pencil marks."""

import pytest

from cpmodel import Board
from cpmodel.game.deadline import Deadline
from cpmodel.techniques.catalogue import TECHNIQUES
from cpmodel.techniques.position import Deduction, Position, members
from tests.samples import EMPTY

CELLS = {EMPTY.geometry.cell_name(cell): cell for cell in range(81)}

# The facts, the last of them as it is in the near miss, and what the technique must conclude.
# "r1c1: 12" leaves a cell those digits, "5 in row 1: r1c1 r1c2" leaves a digit those places, and
# "=123" fills the first cells. A fact without a colon is a rule.
CASES = {
    "last cell of a house": ("=12345678", "=1234567", "r1c9=9"),
    "hidden single in a box": ("5 in box 1: r2c2", "5 in box 1: r2c2 r3c3", "r2c2=5"),
    "hidden single in a line": ("5 in column 4: r7c4", "5 in column 4: r7c4 r1c4", "r7c4=5"),
    "direct pointing": ("5 in box 2: r1c4 r2c5; 5 in box 1: r1c1 r1c2", "5 in box 1: r1c1 r3c2", "r2c5=5"),
    "no room under a rule": ("cage 10 r1c1 r1c2; r1c1: 1234", "r1c1: 12346789", "r1c2!3"),
    "direct hidden pair": (
        "3 in row 1: r1c1 r1c9; 1 in row 1: r1c1 r1c5; 2 in row 1: r1c1 r1c5",
        "2 in row 1: r1c1 r1c5 r1c6",
        "r1c9=3",
    ),
    "naked single": ("r4c4: 7", "r4c4: 78", "r4c4=7"),
    "direct hidden triple": (
        "4 in row 1: r1c1 r1c9; 1 in row 1: r1c1 r1c4; 2 in row 1: r1c4 r1c7; 3 in row 1: r1c1 r1c7",
        "3 in row 1: r1c1 r1c7 r1c8",
        "r1c9=4",
    ),
    "pointing": ("5 in box 1: r1c1 r1c2", "5 in box 1: r1c1 r2c2", "r1c9!5"),
    "claiming": ("5 in row 1: r1c1 r1c2", "5 in row 1: r1c1 r1c4", "r3c3!5"),
    "digit required by a rule": ("cage 8 r1c1 r1c2 r1c3", "cage 9 r1c1 r1c2 r1c3", "r3c3!1"),
    "house less its cages": ("sum 40 r1c1-r1c8", "sum 40 r1c1-r1c4 r5c5 r6c6 r7c7 r8c8", "r1c9!4"),
    "naked pair": ("r1c1: 12; r1c5: 12", "r1c5: 13", "r1c9!2"),
    "X-wing": ("5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c5", "5 in row 4: r4c1 r4c6", "r9c5!5"),
    "hidden pair": ("1 in row 1: r1c1 r1c5; 2 in row 1: r1c1 r1c5", "2 in row 1: r1c1 r1c6", "r1c5!9"),
    "naked triple": ("r1c1: 12; r1c4: 23; r1c7: 13", "r1c7: 14", "r1c9!3"),
    "swordfish": (
        "5 in column 1: r1c1 r4c1; 5 in column 4: r4c4 r7c4; 5 in column 7: r1c7 r7c7",
        "5 in column 7: r1c7 r8c7",
        "r7c9!5",
    ),
    "hidden triple": (
        "1 in row 1: r1c1 r1c4; 2 in row 1: r1c4 r1c7; 3 in row 1: r1c1 r1c7",
        "3 in row 1: r1c1 r1c8",
        "r1c7!9",
    ),
    "skyscraper": ("5 in row 1: r1c1 r1c5; 5 in row 4: r4c1 r4c6", "5 in row 4: r4c2 r4c6", "r2c6!5"),
    "two-string kite": (
        "5 in row 1: r1c2 r1c7; 5 in column 1: r2c1 r7c1",
        "5 in column 1: r4c1 r7c1",
        "r7c7!5",
    ),
    "turbot fish": ("5 in box 1: r1c1 r2c2; 5 in row 7: r7c1 r7c7", "5 in row 7: r7c3 r7c7", "r2c7!5"),
    "XY-wing": ("r1c1: 12; r1c5: 13; r5c1: 23", "r5c1: 24", "r5c5!3"),
    "XYZ-wing": ("r1c1: 123; r1c5: 13; r2c2: 23", "r2c2: 24", "r1c3!3"),
    "X-chain": (
        "5 in row 1: r1c1 r1c4; 5 in row 4: r4c4 r4c7; 5 in row 7: r7c7 r7c2",
        "5 in row 7: r7c8 r7c2",
        "r8c1!5",
    ),
    "alternating chain": ("r1c1: 12; r1c5: 23; r5c5: 34; r5c9: 41", "r5c9: 51", "r1c9!1"),
    "contradiction": ("r1c1: 19; r1c4: 12; r1c7: 13; r1c8: 123", "r1c8: 1234", "r1c1!1"),
    "contradiction under rules": (
        "equal r1c1 r5c5; white-dot r5c5 r1c9; r1c1: 19; r1c9: 38",
        "r1c9: 28",
        "r1c1!1",
    ),
    "trial and error": ("r1c1: 19", "r1c1: 9", "r1c1!1"),
}


def position_of(facts):
    rules = [fact for fact in facts if ":" not in fact and not fact.startswith("=")]
    solution = Board([9] * 81)  # which lets any other digit be assumed
    position = Position(Board.empty(rules=rules), solution, Deadline())
    for fact in (fact for fact in facts if fact not in rules):
        subject, _, left = fact.partition(": ")
        if fact.startswith("="):
            change = Deduction("", place=tuple(enumerate(map(int, fact[1:]))))
        elif subject in CELLS:
            change = Deduction(
                "", (), [(CELLS[subject], digit) for digit in range(1, 10) if str(digit) not in left]
            )
        else:
            [house] = [house for house in position.houses if house.name == subject[5:]]
            gone = set(members(house.cells)) - {CELLS[name] for name in left.split()}
            change = Deduction("", (), [(cell, int(subject[0])) for cell in gone])
        position.apply(change)
    return position


def conclusions(technique, facts):
    return [
        f"{EMPTY.geometry.cell_name(cell)}{sign}{digit}"
        for found in technique.find(position_of(facts))
        for sign, choices in [("=", found.place), ("!", found.remove)]
        for cell, digit in choices
    ]


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
def test_it_applies_but_not_to_a_near_miss(technique):
    facts, near_miss, expected = CASES[technique.name]
    assert expected in conclusions(technique, facts.split("; "))
    missed = conclusions(technique, [*facts.split("; ")[:-1], near_miss])
    assert (
        expected not in missed if "rule" in technique.name else missed == []
    )  # a rule always says something


def test_two_singles_that_clash_are_named_as_that():
    [technique] = [own for own in TECHNIQUES if own.name == "contradiction"]
    found = next(technique.find(position_of(["r1c1: 19", "r1c4: 12", "r1c7: 12"])))
    assert "can't be that both r1c7 is 2 and r1c4 is 2" in found.reason


def test_the_ladder_rises():
    spans = [(technique.rating, technique.rating + len(technique.lengths) / 10) for technique in TECHNIQUES]
    ends = [end for span in spans for end in span]
    assert ends == sorted(ends)
