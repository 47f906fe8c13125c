"""The baseline's search under signed weights and tables of values, against a list of all the 4x4 grids."""

import math
from fractions import Fraction
from random import Random

import numpy
import pytest
from hypothesis import given, strategies

import baseline
from baseline.weight_files import read_array, read_weights
from tests.samples import CLASH, CONTEST, all_small_grids, lines, run_process

GRIDS = [[digit for row in grid for digit in row] for grid in all_small_grids()]
EMPTY = [0] * 16
DIGITS = range(1, 5)


def random_table(random):
    """Return values that mix weights with noise, fractions and forbidden choices, in random shares."""
    denominator = random.choice([1, 1, 8, 10**6])
    noisy_share = random.choice([0, 0.1, 1])
    forbidden_share = random.choice([0, 0.05, 0.3])

    def value(weight, digit):
        if random.random() < forbidden_share:
            return -math.inf
        noise = random.randint(-30, 30) if random.random() < noisy_share else 0
        return Fraction(weight * digit + noise, denominator)

    weights = [random.randint(-9, 9) for _ in range(16)]
    return [[value(weight, digit) for digit in DIGITS] for weight in weights]


@pytest.mark.parametrize("order", ["fewest", "rows"])
@pytest.mark.parametrize("seed", range(40))
def test_the_best_score_is_that_of_the_best_listed_grid(order, seed):
    random = Random(seed)
    table = random_table(random)
    board = [digit if random.random() < 0.1 else 0 for digit in random.choice(GRIDS)]
    scores = {
        tuple(grid): sum(row[digit - 1] for row, digit in zip(table, grid, strict=True))
        for grid in GRIDS
        if all(clue in (0, digit) for clue, digit in zip(board, grid, strict=True))
    }
    allowed_scores = [float(score) for score in scores.values() if score != -math.inf]
    for minimize, best in ((False, max), (True, min)):
        answer = baseline.solve(board, weights=table, minimize=minimize, order=order)
        assert (answer.score, answer.proved) == (best(allowed_scores, default=None), True)
        assert answer.grid is None or float(scores[answer.grid]) == answer.score == answer.trace[-1][1]


@given(strategies.lists(strategies.integers(-2000, 2000), min_size=16, max_size=16))
def test_weights_may_be_negative_and_have_decimals(hundredths):
    best = max(sum(weight * digit for weight, digit in zip(hundredths, grid, strict=True)) for grid in GRIDS)
    assert baseline.solve(EMPTY, weights=[weight / 100 for weight in hundredths]).score == best / 100


@pytest.mark.parametrize(
    ("weights", "score"),
    [
        ([2.0] * 16, "80"),
        ([0.5] * 16, "20.0"),
        (numpy.full((4, 4), 100, numpy.int8), "4000"),
        ([[0.1] * 4] * 16, "1.6"),
        (numpy.full((4, 4, 4), 1.0000004), "16"),
        (numpy.full((16, 4), -1.0000006), "-16.000016"),
    ],
)
def test_a_score_is_exact_and_an_int_if_all_values_are_whole(weights, score):
    assert repr(baseline.solve(EMPTY, weights=weights).score) == score


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1] * 15, "15 weights for 16 cells"),
        (numpy.ones((4, 16)), "are 4x16, but this board takes"),
        ([[1] * 4] * 3 + [[1]], "rows of one length"),
        ([-math.inf] * 16, "in a table of values"),
        (numpy.full((16, 4), numpy.inf), "^inf is no weight or value; -inf forbids"),
        (numpy.full(16, numpy.nan), "^nan is no weight"),
        (["1"] * 16, "not a number"),
        ("flat", "not a name"),
    ],
)
def test_faulty_weights_are_refused(weights, cause):
    with pytest.raises(ValueError, match=cause):
        baseline.solve(EMPTY, weights=weights)


@pytest.mark.parametrize("dtype", ["<f8", ">f4", "i1", "<i8"])
@pytest.mark.parametrize("order", "CF")
def test_an_array_is_read_as_numpy_wrote_it(tmp_path, dtype, order):
    array = numpy.arange(-30, 30).reshape(3, 4, 5).astype(dtype, order=order)
    numpy.save(tmp_path / "values.npy", array)
    with open(tmp_path / "values.npy", "rb") as stream:
        assert read_array(stream) == array.tolist()


@pytest.mark.parametrize("array", [numpy.ones(16, object), numpy.ones(16, complex), numpy.ones(20_000)])
def test_another_array_is_refused(tmp_path, array):
    numpy.save(tmp_path / "values.npy", array)
    with open(tmp_path / "values.npy", "rb") as stream, pytest.raises(ValueError, match="not an array of"):
        read_array(stream)


def test_text_may_have_signs_exponents_and_comments():
    assert read_weights(["# Values", "-1.5e+00 +2.125", "", "-inf .5"]) == [[-1.5, 2.125], [-math.inf, 0.5]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1 2.000", "2.000 may have decimals or thousands"),
        ("1 1,5", "line 2: '1,5' is not a number"),
        ("1 nan", "line 2: nan is not a number"),
        ("1 -1000001", "line 2: -1000001 is not a number from -1,000,000"),
        ("1 inf", "line 2: .*-inf forbids"),
        ("1", "line 2: the row has 1 cells, not 2"),
    ],
)
def test_faulty_text_is_refused(row, cause):
    with pytest.raises(ValueError, match=cause):
        read_weights(["1 1", row])


@pytest.mark.parametrize(
    ("name", "value", "output"),
    [("values.txt", 0.25, "20.25\n-1\n"), ("values.npy", -1, "-81\ninfeasible\n")],
)
def test_no_completion_is_a_word_where_a_score_may_be_negative(tmp_path, name, value, output):
    save = numpy.save if name.endswith(".npy") else numpy.savetxt
    save(tmp_path / name, numpy.full((81, 9), value))
    process = run_process(
        "solve", "--weights", tmp_path / name, module="baseline", stdin=lines(CONTEST, CLASH)
    )
    assert (process.stdout, process.returncode) == (output, 0)


@pytest.mark.parametrize("order", ["fewest", "rows"])
@pytest.mark.parametrize(
    "expression",
    ["-score", "3 * score - 10 * (r2c2 == 4) + 7", "sum(x % 2 for x in [r1c1, r2c2, r3c4]) - r4c4 * r4c4"],
)
def test_an_objective_has_the_value_that_python_gives_it(expression, order):
    weights = [Fraction(cell * cell % 11 - 4, 4) for cell in range(16)]

    def value(grid):
        names = {f"r{cell // 4 + 1}c{cell % 4 + 1}": digit for cell, digit in enumerate(grid)}
        score = sum(weight * digit for weight, digit in zip(weights, grid, strict=True))
        return eval(expression, names | {"score": score})

    for minimize, best in ((False, max), (True, min)):
        answer = baseline.solve(EMPTY, weights=weights, objective=expression, minimize=minimize, order=order)
        assert answer.score == value(answer.grid) == best(map(value, GRIDS))


def test_an_objective_keeps_what_the_values_forbid_and_may_make_them_whole():
    values = [[0.5, 0.5, 0.5, -math.inf]] + [[0.5] * 4] * 15
    assert repr(baseline.solve(EMPTY, weights=values, objective="r1c1 - 2 * score").score) == "-13"


@pytest.mark.parametrize(("objective", "cause"), [("r1c1 * r2c2", "one cell each"), ([1] * 16, "as text")])
def test_another_objective_is_refused(objective, cause):
    with pytest.raises(ValueError, match=f"the objective.*{cause}"):
        baseline.solve(EMPTY, objective=objective)


@pytest.mark.parametrize("words", [["--objective=-score"], ["--objective", "-score"]])
def test_an_objective_may_start_with_a_minus(words):
    process = run_process("solve", *words, module="baseline", stdin=lines(CONTEST, CLASH))
    assert (process.stdout, process.returncode) == ("-2833\ninfeasible\n", 0)
