import json
from collections import Counter
from itertools import islice

import numpy
import pytest
from hypothesis import given, settings, strategies

from cpmodel import Board, InputError, Status, bounds, candidates, completions, count, solve, solve_top
from cpmodel.completion import listing, near_best
from tests.ruled import ruled_boards
from tests.samples import CONTEST, EMPTY, UNSOLVABLE, boards, lines, score_of, weight_tables


def near(board, weights, minimize, within):
    """By scoring every completion."""
    scores = {grid: score_of(grid, weights) for grid in completions(board)}
    best = (min if minimize else max)(scores.values(), default=None)
    return best, {grid: score for grid, score in scores.items() if abs(score - best) <= within}


@settings(max_examples=30)
@given(ruled_boards(), weight_tables(4), strategies.booleans(), strategies.integers(0, 30))
def test_under_any_rules_weights_and_direction(either_engine, board, weights, minimize, within):
    best, grids = near(board, weights, minimize, within)
    options = {"within": within, "weights": weights, "minimize": minimize}
    found = count(board, scores=True, **options)
    assert (found.score, found.count, found.exact) == (best, len(grids), True)
    assert found.scores == Counter(grids.values())
    assert Counter(completions(board, **options)) == Counter(grids.keys())


@settings(max_examples=25)
@given(boards(9, 27, 31), strategies.booleans(), strategies.integers(0, 12))
def test_by_filling_the_few_weighted_cells(monkeypatch, board, minimize, within):
    monkeypatch.setattr(near_best, "_FILLINGS_ON_FIRST_PAGE", 2)
    monkeypatch.setattr(listing, "_GRIDS_PER_PAGE", 3)
    every = count(board, scores=True).scores
    best = (min if minimize else max)(every, default=None)
    expected = {score: number for score, number in every.items() if abs(score - best) <= within}
    assert count(board, within=within, minimize=minimize, scores=True).scores == expected
    assert len(set(completions(board, within=min(within, 1), minimize=minimize))) == sum(
        number for score, number in expected.items() if abs(score - best) <= 1
    )


def test_the_best_grids_of_the_empty_board_come_lazily():
    assert str(count(EMPTY, within=0)) == ">=100000"
    grids = set(islice(completions(EMPTY, within=0), 20))
    assert len(grids) == 20 and set(map(solve(EMPTY).objective.score, grids)) == {2906}


def test_all_are_within_a_wide_margin():
    assert count(CONTEST, within=10**30).count == count(CONTEST, within=0, weights="flat").count == 120


def test_the_command(cli):
    out = cli("count", "--best", "--format", "json", stdin=lines(CONTEST, UNSOLVABLE)).out
    tied = sum(result.score == 2855 for result in solve_top(CONTEST, 120))
    assert [(record["score"], record["count"]) for record in map(json.loads, out.splitlines())] == [
        (2855, tied),
        (None, 0),
    ]
    assert (
        "within 2 of the best score, 2855"
        in cli("count", "--within", 2, "--scores", stdin=lines(CONTEST)).out
    )
    assert cli("count", "--empty", "--best", "--time-limit", 1e-6)[:2] == (3, ">=0\n")
    for words in (["--minimize"], ["--best", "--estimate"], ["--within", -1], ["--best", "--within", 1]):
        assert cli("count", *words, stdin=lines(CONTEST)).status == 2
    with pytest.raises(InputError, match="go with `within=`"):
        completions(CONTEST, minimize=True)


@settings(max_examples=30)
@given(ruled_boards(), weight_tables(4))
def test_no_grid_beats_the_bound_less_the_cost_of_any_of_its_digits(board, weights):
    found = bounds(board, weights=weights)
    for grid in completions(board):
        costs = found.reduced_costs.reshape(16, 4)[range(16), numpy.array(list(grid.cells)) - 1]
        assert costs.min() >= 0 and score_of(grid, weights) <= found.upper["lp"] - costs.sum() + 0.01


@pytest.mark.parametrize("size", [9, 25])
def test_the_duals_give_the_reduced_costs(size):
    found, digits = bounds(Board.empty(size)), numpy.arange(1, size + 1)
    worth = 6 * digits - [
        sum(found.duals[f"{kind}1_digit{d}"] for kind in ("row", "column", "box")) for d in digits
    ]
    assert numpy.allclose(worth.max() - worth, found.reduced_costs[0, 0]) and len(found.duals) == 3 * size**2


@settings(max_examples=30)
@given(ruled_boards(), strategies.integers(0, 15), strategies.integers(0, 40), strategies.booleans())
def test_a_changed_weight_needs_no_solving(board, cell, weight, minimize):
    marks = candidates(board, minimize=minimize)
    weights = [weight if at == cell else old_weight for at, old_weight in enumerate(marks.objective.weights)]
    assert (
        marks.score_with(*divmod(cell, 4), weight) == solve(board, weights=weights, minimize=minimize).score
    )


def test_a_changed_weight_is_refused_where_it_would_be_a_guess():
    unproved = candidates(EMPTY, time_limit=1e-6)
    assert unproved.status is Status.UNKNOWN
    for marks, arguments in [(unproved, (0, 0, 1)), (candidates(CONTEST), (9, 0, 1))]:
        with pytest.raises(InputError, match=r"unproved|the row"):
            marks.score_with(*arguments)
