"""The stages of a solve. Small boards are sent through those for large ones, where answers are known."""

from itertools import count
from random import Random

import pytest
from hypothesis import given, settings, strategies

import baseline
from cpmodel import Board, Status, bounds, certify, solve, solve_top
from cpmodel.engine import cheap_choices, parameters, stages
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.starts import Starts, relabelled
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Scoring
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import SCALE, find_multipliers
from cpmodel.propagation.singles import fill_singles
from tests.ruled import ruled_boards
from tests.samples import (
    LP_GAP,
    boards,
    random_board,
    score_of,
    small_boards,
    small_completions,
    weight_tables,
)


def as_if_large(patch):
    patch.setattr(parameters, "NO_PRESOLVE_MAX_CHOICES", 0)
    patch.setattr(stages, "suits_simplex", lambda size, purpose: False)
    patch.setattr(cheap_choices, "_CHOICES_WORTH_A_TRY", 100)


@pytest.mark.parametrize("cut_short", [[], ["NO_PRESOLVE"], ["NO_PRESOLVE", "LP_GUIDED"]])
@settings(max_examples=40)
@given(board=boards(least=26, most=34))
def test_whichever_stage_finishes_gives_the_best_score(cut_short, board):
    with pytest.MonkeyPatch.context() as patch:
        for name in cut_short:
            patch.setattr(parameters, name, {**getattr(parameters, name), "stop_after_first_solution": True})
        result = solve(board)
    assert result.status.proved and result.score == baseline.solve(board.cells).score


@given(small_boards, weight_tables(4), strategies.sampled_from([1, -1]))
def test_a_grid_gains_the_bound_less_its_costs(board, weights, sign):
    gains = [sign * weight for row in weights for weight in row]
    found = find_multipliers(Candidates.of_clues(board), gains, Deadline())
    cost_of = dict(zip(zip(found.cells, found.digits, strict=True), found.costs, strict=True))
    assert min(found.costs) == 0
    for grid in small_completions(board):
        assert found.bound - sum(map(cost_of.get, enumerate(grid.cells))) == SCALE * sign * score_of(
            grid, weights
        )


@settings(max_examples=40)
@given(
    strategies.sampled_from([4, 6, 9]).flatmap(
        lambda n: strategies.tuples(boards(n, n * n // 5, n * n // 3), weight_tables(n))
    ),
    strategies.booleans(),
)
def test_every_step_of_the_large_stages_is_true(case, minimize):
    (board, weights), steps, sign = case, [], -1 if minimize else 1
    known = solve(board, weights=weights, minimize=minimize)
    with pytest.MonkeyPatch.context() as patch:
        as_if_large(patch)
        result = solve(board, weights=weights, minimize=minimize, on_progress=steps.append)
    assert (result.status, result.score) == (known.status, known.score)
    for step in steps:
        assert step.grid is None or (
            step.grid.completes(board) and score_of(step.grid, weights) == step.score
        )
        assert None in (step.bound, known.score) or sign * step.bound >= sign * known.score


@pytest.mark.parametrize("is_large", [False, True])
def test_more_time_never_gives_a_worse_answer(monkeypatch, is_large):
    """Time runs out after so many looks at the clock."""
    if is_large:
        as_if_large(monkeypatch)
    results, looks = [], 1
    while not (results and results[-1].status.proved):
        clock, looks = count(looks, -1), looks + 1 + looks // 8
        monkeypatch.setattr(Deadline, "remaining", property(lambda _, clock=clock: 99.0 * (next(clock) > 0)))
        results.append(solve(LP_GAP, jobs=1))
    scores, bounds = [own.score for own in results], [own.bound for own in results]
    assert scores == sorted(scores) and bounds == sorted(bounds, reverse=True)
    assert scores[0] < scores[-1] == 2870 == bounds[-1] < bounds[0]
    assert all(own.grid.completes(LP_GAP) for own in results)


@settings(max_examples=60)
@given(ruled_boards(), weight_tables(4), strategies.booleans())
def test_the_search_s_starts_and_bounds_are_true(board, weights, minimize):
    known, steps = solve(board, weights=weights, minimize=minimize), []
    if candidates := fill_singles(board):
        best = Incumbent(candidates, known.objective, Deadline(), on_progress=steps.append)
        Starts(best).improve(10**9)
        assert (best.result().status, best.result().score) == (known.status, known.score)
        assert all(step.grid.completes(board) for step in steps if step.grid)


def test_cp_sat_ends_a_solve_in_which_it_lagged(monkeypatch):
    board = Board(random_board(9, 14, Random(1)).cells, rules=["thermo r1c1 r2c2"])
    known, offers, offer = solve(board), [], Incumbent.offer
    for name in "NO_PRESOLVE", "LP_GUIDED":
        monkeypatch.setattr(parameters, name, {**getattr(parameters, name), "max_deterministic_time": 0})
    monkeypatch.setattr(stages, "_FIRST_TURN", 1e-5)
    monkeypatch.setattr(stages, "_TICKS_A_SECOND", 10**13)
    monkeypatch.setattr(Incumbent, "offer", lambda best, grid: offers.append(grid) or offer(best, grid))
    result = solve(board)
    assert (result.status, result.score) == (Status.OPTIMAL, known.score) and result.grid in offers


def test_digits_that_no_clue_names_are_relabelled():
    grid = solve(Board.empty(rules=["anti-king"]), weights="flat").grid
    board = Board([grid.cells[0]] + [0] * 80, rules=grid.rules)
    objective = Scoring().on(board.ruleset)
    better = relabelled(grid, Candidates.of_clues(board), objective.gains)
    assert better.completes(board) and objective.score(better) > objective.score(grid)


def test_a_proved_grid_is_the_same_on_any_number_of_cores():
    board = random_board(12, 30, Random(3))
    assert solve(board, jobs=1) == solve(board, jobs=4) and solve(board).status is Status.OPTIMAL


@pytest.mark.parametrize(("size", "score"), [(16, 18312), (25, 81004)])
def test_large_empty_boards_are_proved_and_certified(size, score):
    result = solve(Board.empty(size))
    assert result.score == score and baseline.verify(certify(result)) is None


def test_ranking_and_bounds_on_large_boards():
    assert [result.score for result in solve_top(Board.empty(16), 3)] == [18312] * 3
    found = bounds(Board.empty(25))
    assert found.upper["row"] > found.upper["lp"] >= found.max == 81004 > found.upper["lp"] - 1
