"""Signed weights, decimals, tables of values and expressions, through every task, against brute force."""

import json
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy
import pytest
from hypothesis import assume, given, settings, strategies

import baseline
import cpmodel
from cpmodel import Board, InputError, Status
from cpmodel.tasks import candidates as candidates_task
from tests.samples import (
    CLASH,
    CONTEST,
    EMPTY,
    UNIQUE,
    boards,
    lines,
    random_board,
    randoms,
    score_of,
    small_completions,
)


def random_values(size, random, kind):
    """Return a row of values for each cell."""
    cells, digits = range(size * size), range(1, size + 1)
    if kind == "signed weights":
        weights = [Fraction(random.randint(-300, 300), 100) for _ in cells]
        return [[float(weight * digit) for digit in digits] for weight in weights]
    if kind == "whole":
        return [[random.randint(-9, 9) for _ in digits] for _ in cells]
    if kind == "a few bonuses":
        return [[7 * digit + 5 * (random.random() < 0.05) for digit in digits] for _ in cells]
    share_forbidden = 0.05 if kind == "forbidden" else 0
    return [
        [-math.inf if random.random() < share_forbidden else round(random.gauss(0, 2), 6) for _ in digits]
        for _ in cells
    ]


@strategies.composite
def problems(draw):
    """A small board, its values, and the exact score of each completion that the values allow."""
    board = draw(boards(4, 0, 4))
    kind = draw(
        strategies.sampled_from(["signed weights", "whole", "a few bonuses", "decimals", "forbidden"])
    )
    values = random_values(4, draw(randoms), kind)
    scores = {}
    for grid in small_completions(board):
        chosen = [values[cell][digit - 1] for cell, digit in enumerate(grid.cells)]
        if -math.inf not in chosen:
            scores[grid] = float(sum(Fraction(str(value)) for value in chosen))
    assume(len(scores) > 1)
    return board, values, scores


def best_of(scores, minimize):
    return min(scores, default=None) if minimize else max(scores, default=None)


@settings(max_examples=30)
@given(problems(), strategies.booleans())
def test_the_best_grids_and_their_certificate(problem, minimize):
    board, values, scores = problem
    options = {"weights": values, "minimize": minimize}
    result = cpmodel.solve(board, **options)
    assert (result.board, result.status) == (board, Status.OPTIMAL)
    assert result.score == result.bound == scores[result.grid] == best_of(scores.values(), minimize)
    assert baseline.solve(board.cells, **options).score == result.score
    assert cpmodel.build_model(board, **options).solve().score == result.score
    baseline.verify(json.loads(json.dumps(cpmodel.certify(result))))

    ranked = cpmodel.solve_top(board, 5, **options)
    expected = sorted(scores.values(), reverse=not minimize)[:5]
    assert [result.score for result in ranked] == [scores[result.grid] for result in ranked] == expected


@settings(max_examples=30)
@given(problems(), strategies.booleans(), strategies.sampled_from([0, 0.3, 2, 7.5]))
def test_counting_near_the_best(problem, minimize, within):
    board, values, scores = problem
    best = best_of(scores.values(), minimize)
    near = {grid: score for grid, score in scores.items() if round(abs(score - best), 6) <= within}
    options = {"weights": values, "minimize": minimize, "within": within}
    assert cpmodel.count(board, scores=True, **options).scores == Counter(near.values())
    assert set(cpmodel.completions(board, **options)) == set(near)
    assert cpmodel.count(board, scores=True, weights=values).scores == Counter(scores.values())


@pytest.mark.parametrize("listed", [5000, 2], ids=["by listing", "by solving"])
@settings(max_examples=12)
@given(problem=problems())
def test_candidates_and_bounds(monkeypatch, listed, problem):
    monkeypatch.setattr(candidates_task, "_COMPLETIONS_WORTH_LISTING", listed)
    board, values, scores = problem
    marks = cpmodel.candidates(board, weights=values)
    for cell, best_scores in enumerate(marks.best):
        for digit, best in enumerate(best_scores, 1):
            with_choice = [score for grid, score in scores.items() if grid.cells[cell] == digit]
            assert best == max(with_choice, default=None)
    reweighted = [
        score - values[5][grid.cells[5] - 1] - 0.5 * grid.cells[5] for grid, score in scores.items()
    ]
    assert marks.score_with(1, 1, -0.5) == pytest.approx(max(reweighted))

    found = cpmodel.bounds(board, weights=values)
    assert (found.min, found.max) == (min(scores.values()), max(scores.values()))
    ladder = [found.lower["cell"], found.lower["row"], found.lower["lp"], found.min]
    ladder += [found.max, found.upper["lp"], found.upper["row"], found.upper["cell"]]
    assert ladder == sorted(ladder)


@pytest.mark.parametrize("kind", ["whole", "decimals", "forbidden"])
@pytest.mark.parametrize(("size", "clues"), [(9, 24), (12, 66)])
def test_larger_boards_are_certified(kind, size, clues):
    random = Random(1)
    board = random_board(size, clues, random)
    values = random_values(size, random, kind)
    for cell, clue in enumerate(board.cells):
        if clue:
            values[cell][clue - 1] = 1
    result = cpmodel.solve(board, weights=values)
    certificate = cpmodel.certify(result)
    assert result.status.proved and certificate["version"] == 4
    baseline.verify(certificate)


def test_a_score_is_an_int_only_if_all_values_are_whole():
    assert type(cpmodel.solve(UNIQUE, weights=numpy.full((9, 9), -2.0)).score) is int
    assert repr(cpmodel.solve(UNIQUE, weights=[0.2] * 81).score) == "81.0"
    assert cpmodel.solve(UNIQUE, weights=[0.1234564] * 81).score == 405 * 123456 / 10**6


def test_many_easy_boards_get_the_scores_of_single_ones():
    values = random_values(9, Random(1), "decimals")
    scores = {result.score for result in cpmodel.solve_many([UNIQUE] * 600, weights=values)}
    assert scores == {cpmodel.solve(UNIQUE, weights=values).score}


def test_a_cell_with_every_digit_forbidden_leaves_no_completion():
    values = numpy.ones((16, 4))
    values[3] = -numpy.inf
    result = cpmodel.solve(Board.empty(4), weights=values)
    assert result.status is Status.INFEASIBLE
    baseline.verify(cpmodel.certify(result))


def test_objectives_that_older_certificates_can_state_keep_their_version():
    as_table = numpy.outer(cpmodel.solve(CONTEST).objective.weights, range(1, 10))
    for options in ({}, {"objective": "2 * score"}, {"weights": as_table}):
        assert cpmodel.certify(cpmodel.solve(CONTEST, **options))["version"] == 1


def test_a_bonus_keeps_the_reduction_to_17_cells():
    objective = cpmodel.solve(CONTEST, objective="score - 10 * (r5c5 == 9)").objective
    assert len(objective.weighted_cells) == 17
    constant, values = objective.reduced()
    grid = cpmodel.solve(CONTEST).grid
    assert constant + sum(
        values[cell][digit - 1] for cell, digit in enumerate(grid.cells)
    ) == objective.score(grid)


@pytest.mark.parametrize(
    ("expression", "value_of"),
    [
        ("-score", lambda grid: -score_of(grid)),
        ("score - 30 * (r1c3 == 3) + 5", lambda grid: score_of(grid) - 30 * (grid[0][2] == 3) + 5),
        ("sum(x * x for x in run(r1c1, r9c9))", lambda grid: sum(grid[at][at] ** 2 for at in range(9))),
    ],
)
def test_an_expression_is_the_score(cli, expression, value_of):
    scores = [value_of(grid) for grid in cpmodel.completions(CONTEST)]
    assert cli("solve", f"--objective={expression}", stdin=lines(CONTEST)).out == f"{max(scores)}\n"
    assert cpmodel.count(CONTEST, within=0, objective=expression).count == scores.count(max(scores))
    assert cpmodel.bounds(CONTEST, objective=expression).min == min(scores)
    assert cpmodel.validate([CONTEST], objective=expression, time_limit=60).ok


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"objective": "r1c1 * r2c2"}, "build_model"),
        ({"objective": 5}, "as text"),
        ({"objective": "1000000 * score"}, "r1c1 would be worth more than the limit"),
        ({"weights": numpy.ones((16, 4))}, "4x4, but the board is 9x9"),
    ],
)
def test_a_bad_objective_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        cpmodel.solve(CONTEST, **options)


def test_a_score_that_a_float_could_not_hold_is_refused():
    with pytest.raises(InputError, match="15 figures"):
        cpmodel.solve(Board.empty(25), weights=[999_999.000001] * 625)


def test_minus_one_is_never_printed_where_it_could_be_a_score(cli):
    for form in ("score", "grid", "line"):
        assert cli("solve", "--objective=-score", "--format", form, stdin=lines(CLASH)).out == "infeasible\n"
    status, _, err = cli("solve", "--objective=-score", "--cases", "data", stdin=lines(CONTEST))
    assert status == 2 and "judge case" in err and not list(Path("data").iterdir())
    cli("solve", "--cases", "data", stdin=lines(CONTEST))
    assert "judge case" in cli("validate", "data", "--objective=-score", "--jobs", 1).err


def test_cases_hold_scores_with_decimals(cli):
    numpy.savetxt("weights.txt", numpy.full((9, 9), 0.25))
    cli("solve", "--weights", "weights.txt", "--cases", "data", stdin=lines(UNIQUE))
    assert Path("data/001.out").read_text() == "101.25\n"
    assert cli("validate", "data", "--weights", "weights.txt", "--jobs", 1).status == 0


def test_a_chart_of_scores_with_decimals_has_every_grid(cli):
    numpy.save("values.npy", random_values(9, Random(1), "decimals"))
    _, *bars = cli("count", "--scores", "--weights", "values.npy", stdin=lines(CONTEST)).out.splitlines()
    assert sum(int(bar.rstrip("# ").split()[-1]) for bar in bars) == 120


def test_a_picture_shades_each_digit_that_is_not_forbidden():
    values = numpy.arange(64.0).reshape(16, 4)
    values[0, 0] = -numpy.inf
    picture = ElementTree.fromstring(cpmodel.render(Board.empty(4), weights=values))
    assert [title.text for title in picture.findall("{*}g/{*}g/{*}title")] == list(map(str, range(1, 64)))
    assert "value of -r1c1 * r1c1." in cpmodel.render_booklet([EMPTY], objective="-r1c1 * r1c1")


def test_a_table_reaches_other_processes():
    values = random_values(9, Random(2), "decimals")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        [result] = cpmodel.solve_many([CONTEST], weights=values, executor=pool)
    assert result == cpmodel.solve(CONTEST, weights=values)


def test_a_certificate_of_values_is_read_back_as_its_board():
    certificate = cpmodel.certify(cpmodel.solve(CONTEST, objective="-score"))
    assert Board.parse(json.dumps(certificate)) == CONTEST
