"""The stages of a solve. Small boards, whose answers are known, also go through those for large ones."""

from itertools import count
from random import Random

import pytest
from hypothesis import given, settings, strategies

import baseline
from cpmodel import Board, Status, bounds, certify, solve, solve_top
from cpmodel.engine import alternation, improvement, stages
from cpmodel.engine.incumbent import Incumbent
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Gains
from cpmodel.game.scoring import Scoring
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import find_multipliers
from tests.samples import (
    LP_GAP,
    UNSOLVABLE,
    boards,
    random_board,
    randoms,
    score_of,
    small_completions,
    weight_tables,
)


def use_stages(patch, *stage_list):
    patch.setattr(stages, "_choose_stages", lambda incumbent: stage_list)


def treat_boards_as_large(patch):
    use_stages(patch, stages._search_by_reduced_costs)
    patch.setattr(improvement, "_CANDIDATES_WORTH_ONE_SUBPROBLEM", 100)


@strategies.composite
def sparse_boards_with_weights(draw):
    size = draw(strategies.sampled_from([4, 6, 9]))
    area = size * size
    return draw(boards(size, least=area // 5, most=area // 3)), draw(weight_tables(size))


@pytest.mark.parametrize("last_stage", [stages._plain_search, stages._lp_guided_search, stages._exact_search])
@settings(max_examples=30)
@given(board=boards(least=26, most=34))
def test_a_stage_goes_on_from_an_earlier_grid_to_the_best_score(last_stage, board):
    with pytest.MonkeyPatch.context() as patch:
        use_stages(patch, stages._search_without_objective, last_stage)
        result = solve(board)
    assert result.status.proved
    assert result.score == baseline.solve(board.cells).score


@given(randoms, weight_tables(4), strategies.sampled_from([1, -1]))
def test_a_grid_gains_the_bound_less_its_reduced_costs(random, weights, sign):
    board = random_board(4, random.randint(0, 8), random)
    gains = Gains(
        [[sign * weight * digit for digit in board.geometry.digits] for row in weights for weight in row]
    )
    multipliers = find_multipliers(Candidates.of_clues(board), gains, Deadline())
    choices = zip(multipliers.cells, multipliers.digits, strict=True)
    reduced_cost_of = dict(zip(choices, multipliers.reduced_costs, strict=True))
    assert min(multipliers.reduced_costs) == 0

    grids = small_completions(board)
    assert grids
    for grid in grids:
        total_cost = sum(reduced_cost_of[choice] for choice in enumerate(grid.cells))
        assert multipliers.bound - total_cost == multipliers.scale * sign * score_of(grid, weights)


@settings(max_examples=30)
@given(sparse_boards_with_weights(), strategies.booleans())
def test_every_report_of_the_large_stages_is_true(board_and_weights, minimize):
    """Each reported grid is valid and has its score, and no reported bound cuts off the optimum."""
    board, weights = board_and_weights
    expected = solve(board, weights=weights, minimize=minimize)
    reports = []
    with pytest.MonkeyPatch.context() as patch:
        treat_boards_as_large(patch)
        result = solve(board, weights=weights, minimize=minimize, on_progress=reports.append)
    assert (result.status, result.score) == (expected.status, expected.score)

    sign = -1 if minimize else 1
    for report in reports:
        if report.grid is not None:
            assert report.grid.completes(board)
            assert report.score == score_of(report.grid, weights)
        if expected.score is not None and report.bound is not None:  # The first grids come before any bound.
            assert sign * report.bound >= sign * expected.score


@pytest.mark.parametrize("weights", ["target", "flat"])
def test_the_stages_prove_that_a_board_has_no_completion(monkeypatch, weights):
    """In a solve, the depth-first search would answer this board before any stage."""
    if weights == "target":
        treat_boards_as_large(monkeypatch)
    objective = Scoring(weights).on(UNSOLVABLE.ruleset)
    incumbent = Incumbent(Candidates.of_clues(UNSOLVABLE), objective, Deadline())
    assert stages.solve_in_stages(incumbent).status is Status.INFEASIBLE


@pytest.mark.parametrize("is_large", [False, True])
def test_more_time_never_gives_a_worse_answer(monkeypatch, is_large):
    """The clock is counted and not timed, so time runs out at ever later points of the same solve."""

    def solve_until_reading(last_reading):
        """Let time run out once the clock has been read so often."""
        readings = count()
        remaining = property(lambda deadline: 99.0 if next(readings) < last_reading else 0.0)
        monkeypatch.setattr(Deadline, "remaining", remaining)
        return solve(LP_GAP, jobs=1)

    if is_large:
        treat_boards_as_large(monkeypatch)
    last_reading = 1
    results = [solve_until_reading(last_reading)]
    while not results[-1].status.proved:
        last_reading += 1 + last_reading // 8
        results.append(solve_until_reading(last_reading))

    scores = [result.score for result in results]
    dual_bounds = [result.bound for result in results]
    assert scores == sorted(scores)
    assert dual_bounds == sorted(dual_bounds, reverse=True)
    assert scores[0] < scores[-1] == 2870 == dual_bounds[-1] < dual_bounds[0]
    assert all(result.grid.completes(LP_GAP) for result in results)


def test_cp_sat_must_match_a_grid_that_the_depth_first_search_proved_best(monkeypatch):
    """CP-SAT gets almost no time in a turn, and the search gets plenty, so the search finishes first."""
    board = Board(random_board(9, 14, Random(1)).cells, rules=["thermo r1c1 r2c2"])
    expected = solve(board)
    use_stages(monkeypatch, stages._alternating_search, stages._exact_search)
    monkeypatch.setattr(alternation, "_FIRST_TURN_SECONDS", 1e-5)
    monkeypatch.setattr(alternation, "_SEARCH_WORK_PER_SECOND", 10**13)

    was_ahead_of_cp_sat = []

    def note_progress(report):
        was_ahead_of_cp_sat.append(report.status is Status.OPTIMAL and incumbent.is_cp_sat_behind)

    incumbent = Incumbent(Candidates.of_clues(board), expected.objective, Deadline(), None, note_progress)
    result = stages.solve_in_stages(incumbent)
    assert any(was_ahead_of_cp_sat)
    assert (result.status, result.score) == (Status.OPTIMAL, expected.score)
    assert result.grid is incumbent.cp_sat_grid


def test_a_proved_result_is_the_same_on_any_number_of_cores(monkeypatch):
    """Even CP-SAT's counts agree, so the same subproblems were solved."""
    improvement_subproblems = []
    all_subproblems = improvement._subproblems

    def recorded_subproblems(*arguments):
        for subproblem in all_subproblems(*arguments):
            improvement_subproblems.append(subproblem)
            yield subproblem

    monkeypatch.setattr(improvement, "_subproblems", recorded_subproblems)
    monkeypatch.setattr(improvement, "_patience", lambda fixing: 6)
    board = random_board(12, 40, Random(1))
    on_one_core = solve(board, jobs=1)
    assert len(improvement_subproblems) > 4, "later subproblems must depend on the results of earlier ones"
    on_four_cores = solve(board, jobs=4)
    assert on_one_core.status is Status.OPTIMAL
    assert on_one_core == on_four_cores
    assert on_one_core.stats == on_four_cores.stats


@pytest.mark.parametrize(("size", "score"), [(16, 18312), (25, 81004)])
def test_large_empty_boards_are_proved_and_certified(size, score):
    result = solve(Board.empty(size))
    assert result.score == score
    baseline.verify(certify(result))  # It raises unless the certificate is a proof.


def test_the_best_grids_of_a_large_board_are_ranked():
    assert [result.score for result in solve_top(Board.empty(16), 3)] == [18312] * 3


def test_sinkhorn_scaling_bounds_a_large_board_within_a_point():
    board_bounds = bounds(Board.empty(25))
    assert board_bounds.max == 81004
    assert 81004 <= board_bounds.upper["lp"] < 81005 < board_bounds.upper["row"]
