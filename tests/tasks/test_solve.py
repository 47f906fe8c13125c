from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice, repeat
from multiprocessing import get_context
from random import Random

import numpy
import pytest
from hypothesis import given, strategies

import baseline
from cpmodel import Board, InputError, Status, solve, solve_many
from tests import samples
from tests.samples import CLASH, CONTEST, EMPTY, SPARSE, UNIQUE, UNSOLVABLE, boards, randoms, score_of


def by_cpsat(board, weights=None, minimize=False):
    result = solve(board, weights=weights or "target", minimize=minimize)
    assert result.status is (Status.INFEASIBLE if result.grid is None else Status.OPTIMAL)
    assert result.bound == result.score
    return result.score, result.grid


def by_baseline(order):
    def engine(board, weights=None, minimize=False):
        flat = weights and numpy.ravel(weights).tolist()
        answer = baseline.solve(board.cells, weights=flat, minimize=minimize, order=order)
        assert answer.proved
        return answer.score, answer.grid and samples.board_from(answer.grid)

    return engine


engines = pytest.mark.parametrize(
    "engine", [by_cpsat, by_baseline("fewest"), by_baseline("rows")], ids=["cp-sat", "fewest", "rows"]
)


def check(engine, board, expected, **options):
    score, grid = engine(board, **options)
    assert score == expected
    if score is not None:
        assert samples.keeps_the_rules(list(grid)) and samples.keeps_clues(grid, board)
        assert score_of(grid, options.get("weights")) == score


@engines
@pytest.mark.parametrize(("board", "highest", "lowest"), samples.KNOWN_SCORES)
def test_known_scores(engine, board, highest, lowest):
    check(engine, board, highest)
    check(engine, board, lowest, minimize=True)


@engines
@given(samples.small_boards, samples.weight_tables(4), strategies.booleans())
def test_small_boards_against_all_288_grids(engine, board, weights, minimize):
    scores = [score_of(grid, weights) for grid in samples.small_completions(board)]
    check(engine, board, (min if minimize else max)(scores, default=None), weights=weights, minimize=minimize)


@given(boards() | boards(6, 6, 20) | boards(8, 24, 40) | boards(12, 75, 100), strategies.booleans())
def test_the_engines_agree(board, minimize):
    check(by_cpsat, board, by_baseline("fewest")(board, minimize=minimize)[0], minimize=minimize)


@given(boards(9, 0, 30))
def test_rotating_or_mirroring_keeps_the_score(board):
    assert (
        solve(Board(numpy.rot90(board))).score
        == solve(Board(numpy.fliplr(board))).score
        == solve(board).score
    )


@given(boards(9, 0, 30), randoms)
def test_one_more_clue_never_raises_the_score(board, random):
    cells = list(board.cells)
    cells[random.choice([cell for cell in range(81) if not cells[cell]])] = random.randint(1, 9)
    assert (solve(samples.board_from(cells)).score or -1) <= (solve(board).score or -1)


def test_the_empty_board():
    check(by_cpsat, EMPTY, 2906)


@pytest.mark.parametrize("size", samples.BOXES)
def test_flat_weights_give_any_completion(size):
    result = solve(Board.empty(size), weights="flat")
    assert result.status is Status.OPTIMAL and samples.keeps_the_rules(list(result.grid))


def test_a_time_limit_leaves_the_answer_unproved():
    assert solve(Board.empty(25), time_limit=0.01).status in (Status.UNKNOWN, Status.FEASIBLE)


@pytest.mark.parametrize(
    "options", [{"time_limit": 0}, {"weights": [[1] * 4] * 4}, {"weights": [[10**7] * 9] * 9}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        solve(CONTEST, **options)


def answers(results):
    return [(result.board, result.status, result.score, result.grid) for result in results]


def test_a_large_batch_is_answered_like_its_boards_alone():
    random = Random(1)
    batch = [samples.random_board(size, size * size * 3 // 5, random) for size in [4, 9, 9, 6] * 150]
    batch[500:500] = [CLASH, CONTEST, UNSOLVABLE]
    assert answers(solve_many(batch, jobs=3)) == answers(map(solve, batch))


def test_solve_many_is_lazy():
    taken = count()
    endless = (board for board, _ in zip(repeat(UNIQUE), taken))
    assert len(list(islice(solve_many(endless, jobs=2), 3))) == 3
    assert next(taken) < 100


def test_any_executor_will_do():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert answers(solve_many([SPARSE, CLASH], executor=pool)) == answers(map(solve, [SPARSE, CLASH]))
