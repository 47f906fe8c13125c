"""`where`, against Python's own value of the same expression."""

from itertools import product
from random import Random

import numpy
import pytest

import baseline
from baseline.rules import constraints_of
from cpmodel import Board, InputError, certify, count, solve
from cpmodel.propagation.validity import are_valid
from tests.expressions import CELLS, random_expression
from tests.ruled import latin_squares


def is_true_in_python(text, digits):
    try:
        return bool(eval(text, dict(zip(CELLS, digits, strict=True))))
    except ZeroDivisionError:
        return False


def test_the_direct_test_the_primitives_and_the_baseline_agree_with_python():
    """Try random expressions on a Latin square for each way to fill their three cells."""
    grid_with = {(square.r1c1, square.r2c2, square.r3c3): square.digits for square in latin_squares(4)}
    assert set(grid_with) == set(product(range(1, 5), repeat=3))
    grids = list(grid_with.values())
    random = Random(0)
    sometimes_true = 0
    for draw in range(300):
        text = random_expression(random, depth=1 + draw % 3)
        if not any(cell in text for cell in CELLS):
            continue
        expected = [is_true_in_python(text, digits) for digits in grid_with]
        rules = ["boxes none", f"where {text}"]
        board = Board.empty(4, rules=rules)
        baseline_rules = constraints_of(4, rules)
        assert [board.ruleset.is_valid(grid) for grid in grids] == expected, text
        assert are_valid(board.ruleset.primitives, numpy.array(grids, "u1")).tolist() == expected, text
        assert [baseline_rules.completes(board.cells, grid) for grid in grids] == expected, text
        if draw % 10 == 0:  # Certificates are too slow to make for all.
            assert baseline.verify(certify(solve(board))) is None
        if any(expected) and not all(expected):
            sometimes_true += 1
    assert sometimes_true > 50, "too few expressions tell the grids apart"


def test_a_linear_comparison_may_be_long():
    cells = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)]
    # Every row sums to 45, and so every grid to 405.
    sum_of_all = " + ".join(cells)
    sum_of_first_row = " + ".join(cells[:9])
    assert count(Board.empty(rules=f"where {sum_of_all} < 406"), limit=1).count == 1
    assert count(Board.empty(rules=f"where {sum_of_first_row} == 44")).count == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('pathlib').Path('ran').touch() == r1c1", "__import__"),
        ("r1c1.real", "an attribute"),
        ("r1c1 ** 9 ** 9 > 0", r"\*\* is not allowed"),
        ("r1c1 / 2 == 1", "whole division is //"),
        ("r1c1 == 1.5", "1.5 is not allowed"),
        ("r1c1 = 3", "equality is =="),
        ("r1c1 > x", "'x' is not a cell"),
        ("r1c1 > r10c1", "r10c1 is off"),
        ("1 < 2", "names no cell"),
        ("r1c1 < 99999999999", "limit of 1,000,000,000"),
        ("-(" * 90 + "r1c1" + ")" * 90, "limit of 40 levels"),
        ("-(" * 2000 + "r1c1" + ")" * 2000, "limit of 40 levels"),
        ("r1c1 + " * 2000 + "1", "limit of 10,000 characters"),
        (" * ".join(f"r1c{column}" for column in range(1, 8)) + " > 9", "limit of 6 cells"),
        ("sum(x for x in range(9)) > r1c1", "this call of range"),
        ("[x for x in cells].pop() == 1", "this call of x"),
        ("all(x.real for x in cells)", "an attribute of x"),
        ("sum(row(10)) == 45", r"row\(10\) is off the 9x9 board"),
        ("sum(row(r1c1)) == 45", "depends on no cell"),
        ("sum(run(r1c1, r2c3)) == 5", "does not run along"),
        ("row(1) == 45", "a group stands where a number must"),
        ("sum(r1c1, r1c2) == 4", "put its members in brackets"),
        ("sum(col(1)) == 10", "write column"),
        ("0.5 * r1c1 == 1", "scale it to a whole number"),
        ("sum(r1c1) == 4", "a number stands where a group must"),
        ("all(a < b for a, b in squares)", "2 names for a group of 4"),
        ("all(a < b for a, b in pairwise(x for x in row(1) if x > 2))", "pairwise can't take"),
        ("any([r1c1, 1 // (r1c2 - 1)])", "may divide by zero"),
        ("all(sum(g) for g in [(x for x in row(1))])", "can't be a member"),
        ("score > r1c1", "only in an objective"),
        ('r1c1 > 1, "It is "high"."', "a quote within it"),
    ],
    ids=lambda value: value[:20],
)
def test_both_packages_refuse_it_and_run_nothing(text, cause, folder):
    with pytest.raises(InputError, match=cause):
        Board.empty(rules=f"where {text}")
    with pytest.raises(ValueError):
        baseline.solve([0] * 81, rules=[f"where {text}"])
    assert not list(folder.iterdir())
