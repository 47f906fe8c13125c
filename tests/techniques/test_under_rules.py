"""The steps under rules: each is true in every completion, and gives a reason that a person can follow."""

import json
import re
from itertools import combinations, product
from random import Random

import pytest

from cpmodel import Board, rate, review
from cpmodel.cli import candidates_command
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.primitives import Linear
from cpmodel.tasks import candidates as candidates_task
from cpmodel.tasks.rate import step_of
from cpmodel.techniques.catalogue import TECHNIQUES, easiest_steps
from cpmodel.techniques.filters import DiagramFilter, SumFilter
from cpmodel.techniques.position import Position
from cpmodel.techniques.refutations import small_cover
from tests.ruled import BOXES, latin_squares, random_rule, regions_hold
from tests.samples import UNIQUE
from tests.techniques.test_techniques import TECHNIQUE_NAMED, position_of

GRIDS = [square.digits for square in latin_squares(4) if regions_hold(square, BOXES)]
TRIED_ALONE = ["rule among its houses", "two rules together", "contradiction", "contradiction under rules"]


def random_draft(seed):
    """Return a 4×4 board with random rules that some grid keeps, and all its completions by brute force."""
    random = Random(seed)
    grid = random.choice(GRIDS)
    rules = []
    while len(rules) < 2 + seed % 3:
        rule = random_rule(4, random)
        if Board([0] * 16, rules=[rule]).ruleset.is_valid(grid):
            rules.append(rule)
    board = Board([0] * 16, rules=rules)
    return board, [grid for grid in GRIDS if board.ruleset.is_valid(grid)]


@pytest.mark.parametrize("names", [None, *([name] for name in TRIED_ALONE)], ids=str)
def test_no_step_removes_a_digit_of_any_completion(names):
    """A technique alone has to do the work of the easier ones too, and so is tried far more often."""
    techniques = [TECHNIQUE_NAMED[name] for name in names] if names else TECHNIQUES[:-1]
    step_count = 0
    for seed in range(40):
        board, completions = random_draft(seed)
        position = Position(board, Board(completions[0]), Deadline())
        for technique, deduction in easiest_steps(position, techniques):
            step = step_of(position, technique, deduction)
            for grid in completions:
                assert all(grid[cell] != digit for cell, digit in deduction.remove), (board.rules, step)
                assert all(grid[cell] == digit for cell, digit in deduction.place), (board.rules, step)
            assert not re.search(r": none\b|makes - r|a house of|\(\d+, \d+\)", step.reason), step
            step_count += 1
    assert step_count > 50


def first_reason(technique, facts):
    position = position_of(facts)
    return next(TECHNIQUE_NAMED[technique].find(position)).sentence()


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        (["cage 24 r9c1-r9c3"], "The cage of 24 at r9c1 has three cells, which must hold 7, 8 and 9"),
        (["cage 8 r1c1-r1c3"], "They can only hold 1+2+5 or 1+3+4"),
        (["cage 10 r1c1 r1c2", "r1c1: 1234", "r1c2: 46789"], "r1c2 is at least 6, as r1c1 is at most 4"),
        (["thermo r1c1-r1c3"], "r1c2 and r1c3 are at least 2 and 3, as one and two cells lie before them"),
        (["thermo r1c1 r1c2", "r1c1: 5678"], "r1c2 is at least 6, as r1c1 is at least 5"),
        (["arrow r1c1-r1c4"], "r1c1 is at least 6, as the other three cells total at least 6"),
        (["whisper 5 r1c1 r1c2"], "r1c1 and r1c2 differ by 5 or more. No digit goes with 5"),
        (["white-dot r1c1 r1c2", "r1c1: 38"], "r1c1 is 3 or 8, which goes only with 2, 4, 7 or 9 in r1c2"),
        (["renban r1c1-r1c3", "r1c1: 2"], "can only be 1 to 3 or 2 to 4, as r1c1 is 2"),
        (["sandwich 35 r1c1-r1c9"], "let 1 and 9 stand only in r1c1 and r1c9 around 2+3+4+5+6+7+8"),
        (["sandwich 26 r1c1-r1c9"], "An 8 in r1c1 or r1c9 could only lie outside the crusts"),
        (["sandwich 33 r1c1-r9c1"], "sandwich of 33 in column 1"),
        (["quad 1234 r1c1 r1c2 r2c1 r2c2"], "needs all its cells for 1, 2, 3 and 4"),
        (["skyscraper 8 r1c1-r1c9"], "never allows 3 to 9 in r1c1"),
        (["where r1c1 * r2c4 == r3c7", "r1c1: 45", "r2c4: 1", "r3c7: 457"], "with 7 in r3c7, the rule"),
    ],
)
def test_a_rule_says_why_it_leaves_no_room(facts, words):
    reason = first_reason("no room under a rule", facts)
    assert words.lower() in reason.lower()


def test_innies_and_outies_are_stated_without_minus_signs():
    reason = first_reason("house less its cages", ["sum 51 r1c1-r1c8 r2c8"])
    assert "cover all of it but r1c9, and stick out into r2c8. That makes r2c8 = r1c9 + 6" in reason


def test_a_sandwich_s_column_is_called_a_column():
    names = {house.name for house in position_of(["sandwich 10 r9c3-r1c3"]).houses.all}
    assert names == {f"{kind} {number}" for kind in ("row", "column", "box") for number in range(1, 10)}


def test_a_contradiction_without_singles_names_its_rule():
    reason = first_reason("contradiction", ["white-dot r1c1 r1c2", "r1c1: 19", "r1c2: 9"])
    assert reason == "If r1c1 is 1, then r1c2 has no digit left, by the white dot between r1c1 and r1c2"


def test_a_contradiction_under_rules_names_each_rule_that_it_uses():
    position = position_of(["sum 10 r1c1 r5c5", "sum 11 r5c5 r1c9", "r1c1: 18", "r1c4: 12"])
    deductions = TECHNIQUE_NAMED["contradiction under rules"].find(position)
    reason = next(found for found in deductions if found.remove == ((0, 1),)).sentence()
    assert "the sum of 10 from r1c1 to r5c5" in reason and "the sum of 11 from r5c5 to r1c9" in reason


def test_a_quad_s_doubled_digit_is_in_both_its_rows():
    position = position_of(["quad 44 r3c3 r3c4 r4c3 r4c4"])
    reason = next(TECHNIQUE_NAMED["rule among its houses"].find(position)).sentence()
    assert "in r3c3 or r3c4" in reason and "in r4c3 or r4c4" in reason


def test_a_cover_has_no_set_to_spare():
    random = Random(1)
    for _ in range(100):
        sets = [random.getrandbits(10) & random.getrandbits(10) for _ in range(8)]

        def union(indices, sets=sets):
            return mask_of({digit for index in indices for digit in digits_in(sets[index])})

        target = union(range(8))
        picked = small_cover(target, sets)
        assert union(picked) == target
        assert all(union(fewer) != target for fewer in combinations(picked, len(picked) - 1))


@pytest.mark.parametrize("seed", range(10))
def test_filters_agree_with_brute_force(seed):
    random = Random(seed)
    ruleset = Board.empty(rules=["between r1c1 r2c4 r3c7 r4c2"]).ruleset
    masks = [mask_of(random.sample(range(1, 10), 3)) for _ in range(81)]

    def left(cells, holds):
        ways = [way for way in product(*(digits_in(masks[cell]) for cell in cells)) if holds(way)]
        return (
            {cell: mask_of({way[place] for way in ways}) for place, cell in enumerate(cells)}
            if ways
            else None
        )

    [line] = ruleset.rules
    assert DiagramFilter(*line.built_primitives).supported_digits(masks) == left(line.cells, line.holds)
    linear = Linear.equation({0: 1, 1: 1, 40: 1, 80: -2}, 3)
    expected = left(linear.cells, lambda way: way[0] != way[1] and sum(way[:3]) - 2 * way[3] == 3)
    assert SumFilter(linear, ruleset.primitives).supported_digits(masks) == expected


def test_a_review_s_steps_hold_in_every_completion_and_end_in_its_pencil_marks():
    statuses = set()
    for seed in range(15):
        board, completions = random_draft(seed)
        found = review(board, steps=True)
        statuses.add(found.status)
        for grid in completions:
            assert all(digit in marks for digit, marks in zip(grid, found.pencil_marks, strict=True))
        for step in found.steps:
            for cell, digit in (re.fullmatch(r"(.*)=(.)", choice).groups() for choice in step.remove):
                assert int(digit) not in found.pencil_marks[4 * (int(cell[1]) - 1) + int(cell[3]) - 1]
    assert "several" in statuses
    assert review(UNIQUE, steps=True).steps == rate(UNIQUE).steps


def test_review_shows_steps_only_if_asked(cli):
    draft = ["review", "--empty", "--size", 4, "--rule", "cage 3 r1c1 r1c2"]
    assert "Logic fills 0 of 16 empty cells" in cli(*draft, "--steps").out
    assert "steps" not in json.loads(cli(*draft, "--format", "json").out)
    assert json.loads(cli(*draft, "--steps", "--format", "json").out)["pencil_marks"][:3] == [
        [1, 2],
        [1, 2],
        [3, 4],
    ]


def test_a_draft_gets_no_steps_without_a_completion_or_time():
    impossible = review(Board.empty(size=4, rules=["cage 2 r1c1 r1c2"]), steps=True)
    assert impossible.steps is None and impossible.finished
    assert not review(UNIQUE, steps=True, time_limit=1e-9).finished


def test_slow_candidates_say_how_to_leave_the_scores_out(cli, monkeypatch):
    class InstantTimer:
        """Stands for a timer whose time is up at once."""

        def __init__(self, seconds, action):
            self.start = action

        def cancel(self):
            pass

    monkeypatch.setattr(candidates_command, "Timer", InstantTimer)
    monkeypatch.setattr(candidates_task, "_COMPLETIONS_WORTH_LISTING", 2)
    monkeypatch.setattr(candidates_task, "_COMPLETIONS_WORTH_LISTING_IF_TIED", 2)
    boards = "1234341221......\n1234............\n"
    *_, said = cli("candidates", "--objective", "r4c4", stdin=boards)
    assert said.count("--weights flat without --objective leaves the scores out") == 1
    *_, said = cli("candidates", "--weights", "flat", stdin=boards)
    assert said == ""
