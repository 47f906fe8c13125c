import numpy
from hypothesis import given, strategies
from scipy.optimize import linear_sum_assignment

from cpmodel import Board, Status, bounds
from cpmodel.propagation.singles import fill_singles
from tests.samples import LP_GAP, UNSOLVABLE, boards, score_of, small_boards, small_completions, weight_tables


@given(
    strategies.sampled_from([4, 6, 9]).flatmap(
        lambda n: strategies.tuples(boards(n, n * n // 4, n * n // 2), weight_tables(n))
    )
)
def test_every_bound_holds_under_random_weights(case):
    found = bounds(case[0], weights=case[1])
    if found.status is Status.INFEASIBLE:
        assert {found.min, found.max, *found.lower.values(), *found.upper.values()} == {None}
        return
    for name in ("row", "column", "box"):
        ladder = [found.lower["cell"], found.lower[name], found.lower["lp"], found.min]
        ladder += [found.max, found.upper["lp"], found.upper[name], found.upper["cell"]]
        assert ladder == sorted(ladder)


def test_the_row_bound_is_the_best_assignment_of_each_row():
    candidates, total = fill_singles(LP_GAP), 0
    for r in range(9):
        weights = [6 + min(r, c, 8 - r, 8 - c) for c in range(9)]
        gains = numpy.array(
            [
                [w * d if d in candidates.digits(9 * r + c) else -9999 for d in range(1, 10)]
                for c, w in enumerate(weights)
            ]
        )
        total += gains[linear_sum_assignment(gains, maximize=True)].sum()
    assert bounds(LP_GAP).upper["row"] == total


def test_the_lp_is_not_always_tight():
    found = bounds(LP_GAP)
    assert found.upper["lp"] >= found.max + 1
    assert found.fractional.max(axis=2).min() < 1
    assert all(numpy.allclose(found.fractional.sum(axis=axis), 1) for axis in range(3))


@given(small_boards)
def test_the_range_and_the_digit_ranges_against_all_completions(board):
    found, grids = bounds(board, digit_ranges=True), small_completions(board)
    assert (found.min, found.max) == (
        min(map(score_of, grids), default=None),
        max(map(score_of, grids), default=None),
    )
    if best := [numpy.asarray(grid) for grid in grids if score_of(grid) == found.max]:
        assert (found.digit_ranges == numpy.stack([numpy.min(best, 0), numpy.max(best, 0)], axis=2)).all()


def test_nothing_unproved_is_called_the_maximum():
    assert bounds(UNSOLVABLE).status is Status.INFEASIBLE
    found = bounds(Board.empty(16), time_limit=0.01)
    assert (found.status, found.min, found.max) == (Status.UNKNOWN, None, None)
