from hypothesis import given, strategies

from cpmodel import Board, Status, completions, solve_top
from tests.samples import CLASH, CONTEST, score_of, small_boards, small_completions, weight_tables


@given(small_boards, strategies.none() | weight_tables(4), strategies.integers(1, 30), strategies.booleans())
def test_the_best_grids_come_in_order(board, weights, count, minimize):
    grids = small_completions(board)
    ranked = [r for r in solve_top(board, count, weights=weights or "target", minimize=minimize) if r.grid]
    expected = sorted((score_of(grid, weights) for grid in grids), reverse=not minimize)[:count]
    assert [result.score for result in ranked] == [score_of(r.grid, weights) for r in ranked] == expected
    assert len({result.grid for result in ranked} & set(grids)) == len(ranked)


def test_a_contest_board_against_all_its_completions():
    expected = sorted(map(score_of, completions(CONTEST)), reverse=True)[:25]
    assert [result.score for result in solve_top(CONTEST, 25)] == expected


def test_under_flat_weights_all_grids_tie():
    assert len({result.grid for result in solve_top(Board.empty(4), 300, weights="flat")}) == 288


def test_a_list_with_no_grid_or_cut_short_says_so():
    assert [result.status for result in solve_top(CLASH, 3)] == [Status.INFEASIBLE]
    assert not solve_top(Board.empty(), 10**7, time_limit=0.3)[-1].status.proved
