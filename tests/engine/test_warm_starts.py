"""The depth-first search's grids for CP-SAT to start from."""

from itertools import permutations
from random import Random

from hypothesis import given, settings, strategies

from cpmodel import Board, Status, solve
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.warm_starts import WarmStartSearch, relabel_free_digits
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles
from tests.ruled import ruled_boards
from tests.samples import all_small_grids, score_of, weight_tables


@settings(max_examples=30)
@given(ruled_boards(), weight_tables(4), strategies.booleans())
def test_with_enough_work_the_search_alone_proves_the_best_score(board, weights, minimize):
    expected = solve(board, weights=weights, minimize=minimize)
    candidates = fill_singles(board)
    if candidates is None:
        assert expected.status is Status.INFEASIBLE
        return
    reports = []
    incumbent = Incumbent(candidates, expected.objective, Deadline(), on_progress=reports.append)
    WarmStartSearch(incumbent).improve(work=10**9)
    result = incumbent.result()
    assert (result.status, result.score) == (expected.status, expected.score)
    assert all(report.grid.completes(board) for report in reports if report.grid)


def relabellings_that_keep_the_first_cell(grid):
    for labels in permutations([1, 2, 3, 4]):
        cells = [labels[digit - 1] for digit in grid.cells]
        if cells[0] == grid.cells[0]:
            yield Board(cells)


def test_the_digits_that_no_clue_names_get_their_best_labels():
    random = Random(0)
    for grid in random.sample(all_small_grids(), 20):
        weights = [random.choices(range(10), k=4) for _ in range(4)]
        gains = [[weight * digit for digit in range(1, 5)] for row in weights for weight in row]
        board = Board([grid.cells[0]] + [0] * 15)
        relabelled = relabel_free_digits(grid, Candidates.of_clues(board), gains)
        best_score = max(score_of(other, weights) for other in relabellings_that_keep_the_first_cell(grid))
        assert relabelled.completes(board)
        assert score_of(relabelled, weights) == best_score


def test_relabelling_keeps_to_the_candidates():
    grid = Board.parse("1234341221434321")
    only_the_first_cell_gains = [[1, 2, 3, 4]] + [[0] * 4] * 15
    candidates = Candidates.of_clues(Board.empty(4))
    assert relabel_free_digits(grid, candidates, only_the_first_cell_gains).cells[0] == 4
    assert relabel_free_digits(grid, candidates.with_domain(0, [1, 2]), only_the_first_cell_gains) == grid
