"""`build_model`: the model that a user can extend and solve."""

import pytest
from hypothesis import given
from ortools.sat.python import cp_model

from cpmodel import Board, InputError, Status, build_model, completions, solve, solve_top
from cpmodel.writing.pretty import result_summary
from tests.samples import CLASH, CONTEST, EMPTY, LP_GAP, all_small_grids, boards, score_of


@pytest.mark.parametrize("minimize", [False, True])
@pytest.mark.parametrize("simplify", [False, True])
def test_a_users_own_solver_gets_the_true_score(minimize, simplify):
    built = build_model(CONTEST, minimize=minimize, simplify=simplify)
    solver = cp_model.CpSolver()
    assert solver.solve(built.model) == cp_model.OPTIMAL
    grid = Board([[solver.value(cell) for cell in row] for row in built.cells])
    assert solver.objective_value == score_of(grid) == solve(CONTEST, minimize=minimize).score


def test_a_users_own_constraint_binds():
    built = build_model(Board.empty(4))
    built.model.add(built.cells[1][1] + built.cells[2][2] <= 3)
    allowed = [grid for grid in all_small_grids() if grid[1][1] + grid[2][2] <= 3]
    assert built.solve().score == max(map(score_of, allowed))
    built.model.add(built.cells[0][0] == built.cells[0][1])
    assert built.solve().status is Status.INFEASIBLE


def test_a_clash_builds_an_infeasible_model():
    assert build_model(CLASH).solve().status is Status.INFEASIBLE


@given(boards(9, 8, 32))
def test_presolve_on_and_off_agree(board):
    without_presolve = build_model(board).solve(parameters={"cp_model_presolve": False})
    assert without_presolve.status.proved
    assert without_presolve.score == solve(board).score


@pytest.mark.parametrize("minimize", [False, True])
@pytest.mark.parametrize("tuned", [False, True])
def test_the_trace_closes_in_on_the_optimum(minimize, tuned):
    result = build_model(LP_GAP, minimize=minimize).solve(trace=True, tuned=tuned)
    seconds = [point.seconds for point in result.trace]
    assert len(seconds) > 2
    assert seconds == sorted(seconds)

    sign = -1 if minimize else 1
    gains = [sign * point.score for point in result.trace if point.score is not None]
    dual_bounds = [sign * point.bound for point in result.trace if point.bound is not None]
    assert gains == sorted(gains)
    assert dual_bounds == sorted(dual_bounds, reverse=True)
    assert gains[-1] == dual_bounds[-1] == sign * result.score
    assert result.stats["branches"] > 0


def test_a_search_that_is_cut_short_is_not_called_optimal():
    result = build_model(EMPTY).solve(parameters={"linearization_level": 0, "absolute_gap_limit": 500})
    assert result.status is Status.FEASIBLE
    assert result.score <= 2906 < result.bound


@pytest.mark.parametrize(
    ("name", "value"), [("no_such_thing", 1), ("cut_level", "high"), ("max_presolve_iterations", 0)]
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(InputError, match=name):
        build_model(CONTEST).solve(parameters={name: value})


def test_the_old_name_for_the_workers_is_taken():
    assert build_model(CONTEST).solve(parameters={"num_search_workers": 2}).score == 2855


def test_captions_say_what_a_restricted_result_is():
    built = build_model(CONTEST)
    built.model.add(built.cells[0][0] == 4)
    assert "under added constraints" in result_summary(built.solve())
    built.model.add(built.cells[0][1] == 4)
    assert result_summary(built.solve()) == "no completion under added constraints (infeasible)"


def test_captions_tell_a_runner_up_from_the_best_grids():
    *best, runner_up = map(result_summary, solve_top(CONTEST, 7))
    assert len(best) == 6
    assert all("(optimal)" in caption for caption in best)
    assert runner_up == "score 2853 (runner-up at rank 7)"


def test_a_digit_s_boolean_restricts_nothing_until_it_is_used():
    built = build_model(CONTEST)
    best = built.solve()
    has_best_digit = built.has_digit(0, 2, best.grid[0][2])
    assert built.has_digit(0, 2, best.grid[0][2]) is has_best_digit
    assert not built.solve().restricted
    built.model.add(has_best_digit == 0)
    changed = built.solve()
    assert changed.restricted and changed.grid[0][2] != best.grid[0][2]
    with pytest.raises(InputError, match="the digit must be"):
        built.has_digit(0, 0, 10)


@pytest.mark.parametrize("factor", [1, 0.25])
@pytest.mark.parametrize("direction", ["maximize", "minimize"])
def test_an_objective_of_the_user_s_own(direction, factor):
    built = build_model(CONTEST)
    getattr(built.model, direction)(factor * (built.cells[0][2] - 20 * built.has_digit(0, 4, 2)))
    values = [factor * (grid[0][2] - 20 * (grid[0][4] == 2)) for grid in completions(CONTEST)]
    best = max(values) if direction == "maximize" else min(values)
    result = built.solve(trace=True)
    assert len(set(values)) > 2
    assert (result.status, result.score, result.bound) == (Status.OPTIMAL, best, best)
    assert result.restricted and result.objective.minimize == (direction == "minimize")
