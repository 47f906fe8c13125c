"""`Board` and `Objective`, as values."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, strategies

from cpmodel import Board, InputError
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import ruleset_of
from cpmodel.game.scoring import Scoring
from tests.samples import BOXES, CLASH, CONTEST, random_board, randoms, score_of, shuffled_grid, weight_tables

sizes = strategies.sampled_from(list(BOXES))


@given(sizes, randoms)
def test_a_board_survives_every_form(size, random):
    board = random_board(size, size * size // 2, random)
    copies = [
        Board(list(board)),
        Board(numpy.asarray(board)),
        Board.parse(str(board)),
        Board.parse(board.line),
        pickle.loads(pickle.dumps(board)),
        eval(repr(board)),
    ]
    assert set(copies) == {board}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[0] * 5] * 5, "5x5 board has no usual boxes"),
        ([[0] * 4] * 3 + [[0] * 3], "row 4"),
        ([[0, 0, 0, 5]] * 4, "r1c4"),
        ([[0, 0, 1.5, 0]] * 4, "1.5"),
        ([0] * 80, "rows of numbers"),
        ([[0] * 3] * 3, "4 to 25 rows"),
        ("." * 81, "Board.parse"),
    ],
)
def test_bad_rows_are_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        Board(rows)


@pytest.mark.parametrize(
    "value",
    [
        *(1j, 2 + 0j, numpy.complex64(2), numpy.inf, numpy.float32("nan"), Fraction(3, 2), None, "2", b"2"),
        *map(Decimal, ["inf", "nan", "snan", "1e99", "1.5"]),
    ],
    ids=repr,
)
def test_a_value_that_is_no_digit_is_refused_with_its_cell(value):
    with pytest.raises(InputError, match=r"r1c2 of the board|two dimensions"):
        Board([[0, value, 0, 0]] * 4)


@pytest.mark.parametrize(
    "two", [2.0, Decimal("2.0"), Fraction(2), numpy.uint8(2), numpy.array(2.0)], ids=repr
)
def test_a_digit_may_have_any_type_of_real_number(two):
    assert Board([[two, 0, 0, 0]] * 4).line == "2..." * 4


def test_a_clash_names_both_cells():
    assert str(CLASH.clash()) == "row 1 holds 5 twice, at r1c1 and r1c8"
    assert CONTEST.clash() is None


@given(sizes, randoms)
def test_the_target_weights_are_rings(size, random):
    grid = shuffled_grid(size, random)
    assert Scoring().on(grid.ruleset).score(grid) == score_of(grid)


@given(sizes.flatmap(weight_tables), randoms)
def test_the_reduced_objective_gives_the_same_score(weights, random):
    grid = shuffled_grid(len(weights), random)
    flat_weights = tuple(weight for row in weights for weight in row)
    constant, reduced_weights = Objective(grid.ruleset, flat_weights).reduced()
    assert constant + numpy.dot(reduced_weights, list(grid.cells)) == score_of(grid, weights)


def test_only_17_cells_matter_under_the_target_weights():
    constant, reduced_weights = Scoring().on(ruleset_of(9)).reduced()
    assert constant == 2745
    assert numpy.count_nonzero(reduced_weights) == 17


def test_numpy_sees_a_board_s_shape():
    assert numpy.shape(CONTEST) == (9, 9)


def test_an_array_is_always_a_copy():
    with pytest.raises(ValueError, match="copy"):
        numpy.array(Board.empty(), copy=False)
