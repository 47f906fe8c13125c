"""`where`, against Python's own value of the same expression."""

from itertools import product
from random import Random

import numpy
import pytest

import baseline
from baseline.rules import Rules
from cpmodel import Board, InputError, certify, count, solve
from cpmodel.propagation.validity import are_valid
from tests.ruled import latin_squares

CELLS = ["r1c1", "r2c2", "r3c3"]
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ["+", "-", "+", "*", "//", "%", "and", "or", "==", "!=", "<", ">="]),
    "{} - {} + {}", "-{}", "+{}", "(not {})", "abs({})", "min({}, {})", "max({}, {}, {})", "max([{}])",
    "({} if {} else {})", "({} in [{}, 2, 3])", "({} not in ({}, {}))", "({} <= {} < {})", "({} > {} != {})",
]  # fmt: skip


def expression(random, depth):
    if not depth or random.random() < 0.15:
        return random.choice([*CELLS, *CELLS, "0", "1", "2", "5"])
    form = random.choice(FORMS)
    return form.format(*(expression(random, depth - 1) for _ in range(form.count("{}"))))


def python_says(text, digits):
    try:
        return bool(eval(text, dict(zip(CELLS, digits, strict=True))))
    except ZeroDivisionError:
        return False


def test_every_reading_agrees_with_python():
    by_digits = {(g[0][0], g[1][1], g[2][2]): [digit for row in g for digit in row] for g in latin_squares()}
    assert set(by_digits) == set(product(range(1, 5), repeat=3))
    random, grids, mixed = Random(0), list(by_digits.values()), 0
    for number in range(600):
        if "r" not in (text := expression(random, 1 + number % 3)).replace("or", ""):
            continue
        rules, expected = ["boxes none", f"where {text}"], [python_says(text, own) for own in by_digits]
        board, second = Board.empty(4, rules=rules), Rules(4, rules)
        assert list(map(board.ruleset.is_valid, grids)) == expected, text
        assert are_valid(board.ruleset.primitives, numpy.array(grids, "u1")).tolist() == expected, text
        assert [second.completes(bytes(16), grid) for grid in grids] == expected, text
        if number % 10 == 0:
            assert baseline.verify(certify(solve(board))) is None
        mixed += len(set(expected)) == 2
    assert mixed > 100


def test_a_linear_comparison_may_be_long():
    cells = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)]
    assert count(Board.empty(rules=f"where {' + '.join(cells)} < 406"), limit=1).count == 1
    assert count(Board.empty(rules=f"where {' + '.join(cells[:9])} == 44")).count == 0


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
        (" * ".join(f"r1c{column}" for column in range(1, 8)) + " > 9", "6 cells at 9x9"),
    ],
    ids=lambda value: value[:20],
)
def test_both_packages_refuse_it_and_run_nothing(text, cause, folder):
    with pytest.raises(InputError, match=cause):
        Board.empty(rules=f"where {text}")
    with pytest.raises(ValueError):
        baseline.solve([0] * 81, rules=[f"where {text}"])
    assert not list(folder.iterdir())
