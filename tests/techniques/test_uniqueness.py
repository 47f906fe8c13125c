"""The techniques that assume one completion: their types, where they must hold back, and their soundness."""

import pytest

import baseline
from cpmodel import Board, hint, puzzle, rate, review
from cpmodel.game.deadline import Deadline
from cpmodel.techniques.catalogue import GRADES, TECHNIQUES, easiest_steps
from cpmodel.techniques.position import Position
from tests.techniques.test_techniques import CASES, TECHNIQUE_NAMED, conclusions, position_of

ASSUMING_UNIQUENESS = {technique.name for technique in TECHNIQUES if technique.assumes_uniqueness}
BELOW_CHAINS = [technique for technique in TECHNIQUES if GRADES["hard"] < technique.rating < 6.6]

FLOOR = ["r1c1: 12", "r1c4: 12"]
THREAT = "If r1c1, r1c4, r2c1 and r2c4 held only 1 and 2, swapping those would give a second solution"

# A BUG+1 is the easiest step here, and places the 8 in r7c6.
NEARLY_A_BUG = Board.parse(
    "243010769189763452576090381490301826810620934362900175954000613628139547731006298"
)

# For each type of unique rectangle: the facts beside the floor, the rest of its reason, and what it removes.
TYPES = {
    1: (["r2c1: 12"], "Only r2c4 can hold another digit", ["r2c4≠1", "r2c4≠2"]),
    2: (
        ["r2c1: 123", "r2c4: 123"],
        "That means r2c1 or r2c4 is 3",
        [f"r2c{column}≠3" for column in (2, 3, 5, 6, 7, 8, 9)],
    ),
    3: (
        ["r2c1: 123", "r2c4: 124", "r2c9: 34"],
        "That means r2c1 or r2c4 is 3 or 4. In row 2, that cell and r2c9 take up 3 and 4",
        [f"r2c{column}≠{digit}" for digit in (3, 4) for column in (2, 3, 5, 6, 7, 8)],
    ),
    4: (
        ["1 in row 2: r2c1 r2c4"],
        "In row 2, 1 can go only in r2c1 and r2c4, and 2 in either would complete that pattern",
        ["r2c1≠2", "r2c4≠2"],
    ),
}


@pytest.mark.parametrize("number", TYPES)
def test_each_type_of_unique_rectangle(number):
    facts, reason, removed = TYPES[number]
    assert conclusions("unique rectangle", FLOOR + facts) == removed
    [deduction] = TECHNIQUE_NAMED["unique rectangle"].find(position_of(FLOOR + facts))
    assert deduction.reason == f"{THREAT}. {reason}"


def test_type_5_has_its_extra_digit_in_opposite_corners():
    facts = ["r1c1: 12", "r2c4: 12", "r1c4: 123", "r2c1: 123"]
    assert conclusions("unique rectangle", facts) == ["r1c2≠3", "r1c3≠3", "r2c5≠3", "r2c6≠3"]


def regions_with_exchange(first, second):
    """Return the rule of a jigsaw whose regions are the boxes, but for two cells that change theirs."""
    letters = ["ABCDEFGHI"[row // 3 * 3 + column // 3] for row in range(9) for column in range(9)]
    letters[first], letters[second] = letters[second], letters[first]
    return f"regions {''.join(letters)}"


@pytest.mark.parametrize("name", ["unique rectangle", "hidden rectangle"])
@pytest.mark.parametrize(
    ("rule", "is_usable"),
    [
        ("diagonal down", False),
        ("diagonal up", True),
        ("windoku", False),
        ("anti-knight", False),
        ("non-consecutive", False),
        ("negative xv", False),
        ("cage 12 r2c4 r3c4", False),
        ("cage 12 r2c5 r3c5", True),
        ("digits 1239 r2c4", False),
        ("where r1c1 < r9c9", False),
        (regions_with_exchange(3, 20), False),
        (regions_with_exchange(57, 74), True),
    ],
)
def test_a_rectangle_is_used_only_where_no_rule_notices_a_swap(name, rule, is_usable):
    case = CASES[name]
    assert (case.conclusion in conclusions(name, [rule, *case.facts])) == is_usable


def test_uniqueness_is_assumed_only_when_asked_for():
    solution = Board(baseline.solve(NEARLY_A_BUG.cells).grid)
    techniques = [TECHNIQUE_NAMED["BUG+1"]]
    assert not list(easiest_steps(Position(NEARLY_A_BUG, solution, Deadline()), techniques))
    assert list(easiest_steps(Position(NEARLY_A_BUG, solution, Deadline()), techniques, assume_unique=True))


def test_a_hint_toward_the_best_grid_never_assumes_uniqueness():
    assert rate(NEARLY_A_BUG).steps[0].technique == hint(NEARLY_A_BUG).steps[0].technique == "BUG+1"
    assert not ASSUMING_UNIQUENESS & {step.technique for step in hint(NEARLY_A_BUG, best=True).steps}


def test_a_draft_with_several_completions_keeps_its_rectangles():
    # Three of r3c3, r3c5, r4c3 and r4c5 can be only 1 or 2.
    draft = Board.parse(".13.6..26.3.35.6..64.3.5.64.53.35..6")
    position = Position(draft, Board(baseline.solve(draft.cells).grid), Deadline())
    assert list(TECHNIQUE_NAMED["unique rectangle"].find(position))
    found = review(draft, steps=True)
    assert found.status == "several" and not ASSUMING_UNIQUENESS & {step.technique for step in found.steps}


def check_every_deduction(boards):
    """Compare all that the techniques find with the baseline's grids, and name those that found something.

    They are tried in every position on the way, and not only where the easier ones have failed.
    """
    found = set()
    for board in boards:
        grid = baseline.solve(board.cells, rules=board.rules).grid
        position = Position(board, Board(grid, rules=board.rules), Deadline())
        for _ in easiest_steps(position, assume_unique=True):
            position.note_changes_since([0] * len(position.places))
            for technique in BELOW_CHAINS:
                for deduction in technique.find(position):
                    found.add(technique.name)
                    assert deduction.place or deduction.remove, deduction
                    assert all(grid[cell] == digit for cell, digit in deduction.place), (board, deduction)
                    assert all(grid[cell] != digit for cell, digit in deduction.remove), (board, deduction)
    return found


@pytest.mark.parametrize(
    ("count", "options", "expected"),
    [
        (
            12,
            {"difficulty": "expert"},
            ["W-wing", "unique rectangle", "hidden rectangle", "naked quad", "jellyfish"],
        ),
        (25, {"size": 6, "rules": ["diagonal"]}, ["W-wing", "hidden rectangle"]),
        (25, {"size": 6, "variant": "jigsaw"}, ["W-wing", "unique rectangle"]),
        (25, {"size": 6, "rules": ["anti-king"]}, ["W-wing"]),
        (25, {"size": 6, "rules": ["cage 7 r2c2 r3c2", "thermo r4c4 r5c5 r5c6"]}, ["unique rectangle"]),
    ],
    ids=str,
)
def test_every_deduction_on_the_way_agrees_with_the_baseline(count, options, expected):
    assert check_every_deduction(puzzle(count, seed=1, **options)) >= set(expected)


def test_the_rare_techniques_agree_with_the_baseline():
    with_hidden_quad = Board.parse(
        "4.6..2......8.9.46.........7.3.5....2...731..8....4..5..4......3.......2.12...6.9"
    )
    assert check_every_deduction([with_hidden_quad, NEARLY_A_BUG]) >= {"hidden quad", "BUG+1"}
