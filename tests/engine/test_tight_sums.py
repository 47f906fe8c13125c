"""The candidates that sums and houses rule out together."""

from hypothesis import given

from cpmodel import Board
from cpmodel.engine.tight_sums import narrowed_by_sums
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from tests.samples import all_small_grids, randoms


def sum_in(grid, cells):
    return sum(grid.cells[cell] for cell in cells)


def sum_rule(grid, cells):
    names = " ".join(f"r{cell // 4 + 1}c{cell % 4 + 1}" for cell in cells)
    return f"sum {sum_in(grid, cells)} {names}"


@given(randoms)
def test_no_completion_is_lost(random):
    """The sums are read off a grid, so that there is always a completion to lose."""
    source = random.choice(all_small_grids())
    groups = [random.sample(range(16), random.randint(2, 3)) for _ in range(random.randint(2, 4))]
    board = Board.empty(4, rules=[sum_rule(source, cells) for cells in groups])
    remaining = narrowed_by_sums(Candidates.of_clues(board), Deadline())
    for grid in all_small_grids():
        if all(sum_in(grid, cells) == sum_in(source, cells) for cells in groups):
            assert all(digit in remaining.digits(cell) for cell, digit in enumerate(grid.cells))


def test_sums_that_are_tight_only_together_narrow_their_cells():
    """Alone, the second sum allows a 5. Together, in one row, they need all of 1 to 4."""
    board = Board.empty(rules=["sum 4 r1c1 r1c2", "sum 6 r1c5 r1c9"])
    remaining = narrowed_by_sums(Candidates.of_clues(board), Deadline())
    r1c3, r1c9 = 2, 8
    assert max(remaining.digits(r1c9)) == 4
    assert remaining.digits(r1c3) == (5, 6, 7, 8, 9)
