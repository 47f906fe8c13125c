from hypothesis import given

from cpmodel import Board, completions
from cpmodel.engine.tight_sums import narrowed_by_sums
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from tests.ruled import ruled_boards


@given(ruled_boards())
def test_no_completion_is_lost(board):
    left = narrowed_by_sums(Candidates.of_clues(board), Deadline())
    for grid in completions(board):
        assert all(digit in left.digits(cell) for cell, digit in enumerate(grid.cells))


def test_sums_that_are_tight_only_together_narrow_their_cells():
    """Alone, the second allows a 5. Together, in one row, they need all of 1 to 4."""
    board = Board.empty(rules=["sum 4 r1c1 r1c2", "sum 6 r1c5 r1c9"])
    left = narrowed_by_sums(Candidates.of_clues(board), Deadline())
    assert max(left.digits(8)) == 4 and left.digits(2) == (5, 6, 7, 8, 9)
