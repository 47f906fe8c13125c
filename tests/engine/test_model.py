"""Each family of constraints alone, against the 288 grids of size 4."""

import pytest

from cpmodel import Board
from cpmodel.engine.model import Model
from cpmodel.engine.runs import checked_grid, list_grids
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from tests.samples import all_small_grids, small_completions

EMPTY = Board.empty(4)


def model_of(board):
    return Model(Candidates.of_clues(board))


def grids_of(model):
    grids, finished = list_grids(model, 1000, Deadline())
    assert finished
    assert len(set(grids)) == len(grids)
    return set(grids)


def grids_where(is_allowed):
    """Return the grids that meet a condition, which must allow some of them and not all."""
    grids = {grid for grid in all_small_grids() if is_allowed(grid)}
    assert 0 < len(grids) < len(all_small_grids())
    return grids


@pytest.mark.parametrize(("line", "grid_count"), [("................", 288), ("1..2............", 24)])
def test_houses_and_clues_leave_just_the_completions(line, grid_count):
    board = Board.parse(line)
    grids = grids_of(model_of(board))
    assert grids == set(small_completions(board))
    assert len(grids) == grid_count


@pytest.mark.parametrize(
    "line", ["1..1............", "1.......1.......", "1....1.........."], ids=["row", "column", "box"]
)
def test_a_digit_twice_in_one_house_leaves_no_grid(line):
    assert grids_of(model_of(Board.parse(line))) == set()


def test_increasing_cells():
    model = model_of(EMPTY)
    model.add_increasing([4, 8, 12])
    assert grids_of(model) == grids_where(lambda grid: grid[1][0] < grid[2][0] < grid[3][0])


def test_an_element_at_a_variable_index():
    model = model_of(EMPTY)
    index = model.new_variable([0, 2])
    model.add_element(index, variables=range(4), value=3)
    assert grids_of(model) == grids_where(lambda grid: 3 in (grid[0][0], grid[0][2]))


def test_forbidden_assignments():
    forbidden = [(1, 1), (2, 3)]
    model = model_of(EMPTY)
    model.add_forbidden_assignments([0, 15], forbidden)
    assert grids_of(model) == grids_where(lambda grid: (grid[0][0], grid[3][3]) not in forbidden)


def test_a_wrong_grid_from_the_solver_is_not_believed():
    with pytest.raises(RuntimeError, match="does not complete"):
        checked_grid([1, 2, 3, 4] * 4, EMPTY)
