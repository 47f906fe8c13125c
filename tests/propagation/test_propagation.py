from hypothesis import given, strategies

from cpmodel.propagation.bulk import BulkSingles
from cpmodel.propagation.singles import fill_singles
from tests.samples import BOXES, boards, small_boards, small_completions


@given(small_boards)
def test_singles_lose_no_completion(board):
    candidates = fill_singles(board)
    for grid in small_completions(board):
        assert all(digit in candidates.digits(cell) for cell, digit in enumerate(grid.cells))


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
    assert {index: bytes(grid) for index, grid in enumerate(grids) if closed[index]} == one_by_one
