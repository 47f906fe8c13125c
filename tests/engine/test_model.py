"""Each family of constraints alone, with a case that it allows and one that it doesn't."""

import pytest

from cpmodel import Board
from cpmodel.engine.model import Model
from cpmodel.engine.runs import checked_grid, list_grids
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from tests.samples import all_small_grids, small_completions

EMPTY = Board.empty(4)


def grids_of(constrain=lambda model: None, board=EMPTY):
    model = Model(Candidates.of_clues(board))
    constrain(model)
    grids, finished = list_grids(model, 1000, Deadline())
    assert finished and len(set(grids)) == len(grids)
    return set(grids)


def those(is_allowed):
    return set(filter(is_allowed, all_small_grids()))


@pytest.mark.parametrize(
    "line", ["." * 16, "1..2" + "." * 12, "1..1" + "." * 12, "1...." * 2 + "." * 6, "1......." * 2]
)
def test_houses_and_clues(line):
    board = Board.parse(line)
    assert grids_of(board=board) == set(small_completions(board))


def test_ascending_cells():
    assert grids_of(lambda model: model.add_increasing([4, 8, 12])) == those(
        lambda g: g[1][0] < g[2][0] < g[3][0]
    )


def test_an_element_at_a_variable_place():
    found = grids_of(lambda model: model.add_element(model.new_variable([0, 2]), range(4), 3))
    assert found == those(lambda grid: 3 in (grid[0][0], grid[0][2]))


def test_fillings_that_are_ruled_out():
    found = grids_of(lambda model: model.add_forbidden_assignments([0, 15], [[1, 1], [2, 3]]))
    assert found == those(lambda grid: (grid[0][0], grid[3][3]) not in [(1, 1), (2, 3)])


def test_a_wrong_grid_from_the_solver_is_not_believed():
    with pytest.raises(RuntimeError, match="does not complete"):
        checked_grid([1, 2, 3, 4] * 4, EMPTY)
