from hypothesis import given, strategies

import baseline
from cpmodel.propagation.bulk import BulkSingles
from cpmodel.propagation.cover import cover_of
from cpmodel.propagation.singles import fill_singles
from tests.samples import BOXES, EMPTY, boards, small_boards, small_completions


@given(small_boards)
def test_singles_lose_no_completion(board):
    candidates = fill_singles(board)
    for grid in small_completions(board):
        assert all(digit in candidates.digits(cell) for cell, digit in enumerate(grid.cells))


@given(small_boards | boards(9, 24, 34))
def test_the_search_knows_whether_there_is_a_completion(board):
    cover = cover_of(board.ruleset)
    expected = baseline.solve(board.cells, weights=[1] * len(board.cells)).grid is not None
    assert cover.has_completion(cover.place_clues(board), board.cells, 10**6) is expected


def test_the_search_admits_running_out_of_steps():
    cover = cover_of(EMPTY.ruleset)
    assert cover.has_completion(cover.start, EMPTY.cells, 3) is None


@given(
    strategies.sampled_from(list(BOXES)).flatmap(
        lambda n: strategies.lists(boards(n, n * n // 3, n * n), min_size=1)
    )
)
def test_singles_in_bulk_close_the_same_boards_as_one_by_one(batch):
    one_by_one = {
        index: candidates.settled().cells
        for index, candidates in enumerate(map(fill_singles, batch))
        if candidates and 0 not in candidates.settled().cells
    }
    closed, grids = BulkSingles(batch[0].ruleset.primitives).close(b"".join(board.cells for board in batch))
    assert dict(zip(closed, map(bytes, grids), strict=True)) == one_by_one
