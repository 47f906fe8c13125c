"""A rule's list of cells: runs that bend, orders that mean the same, and notes on cells that don't touch."""

from collections import defaultdict
from itertools import permutations, product

import pytest
from hypothesis import given, strategies

from baseline.rules import constraints_of
from cpmodel import Board, puzzle
from cpmodel.game.layout import Layout
from cpmodel.game.rules.families import FAMILIES
from cpmodel.game.rules.words import Words

KINGS_MOVES = [move for move in product([-1, 0, 1], repeat=2) if any(move)]


def rule_of(line, size=9):
    """Return a rule without building its primitives."""
    name, rest = line.split(maxsplit=1)
    layout = Layout.usual(size)
    return FAMILIES[name](layout, Words(rest, layout.geometry))


@given(strategies.lists(strategies.tuples(strategies.sampled_from(KINGS_MOVES), strategies.integers(1, 3))))
def test_a_run_that_bends_is_its_cells_in_both_packages(legs):
    places = [(5, 5)]
    corners = [(5, 5)]
    for (down, right), length in legs:
        row, column = places[-1]
        leg = [(row + step * down, column + step * right) for step in range(1, length + 1)]
        if all(1 <= min(place) <= max(place) <= 9 and place not in places for place in leg):
            places += leg
            corners.append(leg[-1])
    line = "x-sum 9 " + "-".join(f"r{row}c{column}" for row, column in corners)
    cells = [9 * (row - 1) + column - 1 for row, column in places]
    assert rule_of(line).text == line
    assert list(rule_of(line).cells) == cells
    assert constraints_of(9, [line]).rules[0].cells == cells


def test_a_run_may_be_typed_loosely_and_stand_among_cells():
    board = Board.empty(rules="Thermo R1C1 - r1c3–r3c1, r4c1")
    assert board.rules == ("thermo r1c1-r1c3-r3c1 r4c1",)
    assert board == Board.empty(rules="thermo r1c1 r1c2 r1c3 r2c2 r3c1 r4c1")


# Each has as many cells as it takes for its orders to differ, and an argument that many digits fit.
@pytest.mark.parametrize(
    ("start", "cell_count"),
    [
        *((start, 2) for start in ["white-dot", "black-dot"]),
        *((start, 3) for start in ["different", "cage 7", "sum 7", "renban", "nabner", "digits 13", "equal"]),
        *((start, 3) for start in ["quad 12", "counting-circles", "arrow", "greater", "less", "thermo"]),
        *((start, 3) for start in ["slow-thermo", "x-sum 5", "skyscraper 2", "numbered-room 3", "index 2"]),
        *((start, 3) for start in ["double-arrow", "sum-line 4", "modular 2"]),
        *((start, 4) for start in ["whisper 2", "palindrome", "between", "lockout 1", "zipper"]),
        *((start, 4) for start in ["sandwich 3", "pill-arrow 2"]),
    ],
)
def test_two_orders_of_the_cells_are_one_rule_just_if_they_allow_the_same_digits(start, cell_count):
    names = ["r1c1", "r1c2", "r1c3", "r1c4"][:cell_count]
    fillings = list(product(range(1, 7), repeat=cell_count))
    meanings_of_truths = defaultdict(set)
    for order in permutations(names):
        rule = rule_of(" ".join([start, *order]), size=6)
        truths = tuple(rule.is_kept(filling) for filling in fillings)
        meanings_of_truths[truths].add(rule.meaning)
    assert all(len(meanings) == 1 for meanings in meanings_of_truths.values())
    assert len(set.union(*meanings_of_truths.values())) == len(meanings_of_truths)


@pytest.mark.parametrize(
    ("first", "second", "are_equal"),
    [
        ("cage 9 r1c1-r1c3", "cage 09 r1c2 r1c3 r1c1", True),
        ("digits 2468 r1c1 r2c2", "digits 86422 r2c2 r1c1", True),
        ("quad 122 r1c1 r1c2 r2c1", "quad 212 r2c1 r1c2 r1c1", True),
        ("region-sum r1c2-r1c5", "region-sum r1c4 r1c5 r1c3 r1c2", True),
        ("region-sum r1c2-r1c5", "region-sum r1c2 r1c4 r1c3 r1c5", False),
        ("entropic r1c1-r1c5", "entropic r1c5-r1c1", True),
        ("thermo r1c1-r1c3", "thermo r1c3-r1c1", False),
    ],
)
def test_two_spellings_of_a_rule_give_equal_boards(first, second, are_equal):
    boards = {Board.empty(rules=first), Board.empty(rules=second)}
    assert len(boards) == (1 if are_equal else 2)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("thermo r1c1 r2c2 r2c4", "r2c2 and r2c4 don't touch"),
        ("whisper 5 r1c9 r2c1", "r1c9 and r2c1 don't touch"),
        ("entropic r1c1 r1c3 r1c2", "r1c1 and r1c3 don't touch"),
        ("sandwich 0 r1c1 r1c9", "r1c1 and r1c9 don't touch"),
        ("arrow r1c1 r1c3 r1c4", "its line is in pieces that don't touch"),
        ("cage 9 r1c1 r2c2", "its cage is in pieces that share no side"),
        ("black-dot r1c1 r2c2", "its cells share no side"),
        ("thermo r1c1-r3c3-r3c1", ""),
        ("renban r1c1 r3c3 r2c2", ""),
        ("pill-arrow 2 r1c2 r1c3 r2c1 r3c1", ""),
        ("cage 9 r1c1 r2c2 r1c2", ""),
        ("cage 9 r1c1", ""),
        ("sum 9 r1c1 r5c5", ""),
        ("different r2c2 r5c5", ""),
        ("equal r1c1 r5c5", ""),
    ],
)
def test_only_a_broken_line_or_cage_has_a_remark(line, remark):
    assert rule_of(line).remark == remark


def test_a_broken_line_is_noted_once_and_still_holds(cli):
    run = cli("count", "--rule", "thermo r1c1 r1c4", stdin="." * 16 + "\n" + "4" + "." * 15 + "\n")
    assert run.out.split() == ["144", "0"]
    assert run.err.count("r1c1 and r1c4 don't touch") == 1


def test_our_own_cages_get_no_note(caplog):
    [board] = puzzle(1, size=6, variant="killer", symmetry="rotate180", seed=1, jobs=1)
    assert board.rules
    assert not caplog.records
