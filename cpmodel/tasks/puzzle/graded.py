"""Puzzles of a stated grade: dig one that is at least hard enough, and then put clues back.

A grade is a number here: its place in `GRADES`, from the easiest up.
"""

from random import Random

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle.digging import minimal_board, unique_board
from cpmodel.tasks.puzzle.orbits import Orbit, cell_count, cut_board, orbits_with_clues
from cpmodel.tasks.rate import grade_number
from cpmodel.techniques.catalogue import GRADES

_EASIEST_GRADE = 0
_MAX_STARTS = 20  # How often we start again from the full grid, at most.
# If the clues that can be put back fall short by this share of the cells, another start won't do either.
_HOPELESS_SHORTFALL = 0.1


def graded_board(
    grid: Board,
    orbits: list[Orbit],
    clue_count: int | None,
    difficulty: str,
    max_digs: int,
    random: Random,
    deadline: Deadline,
) -> Board | None:
    """Cut a unique board of this difficulty from the grid, with `clue_count` clues unless that is None.

    Return None if none is found. If digging can't get down to `clue_count`, return the board with too many
    clues instead, whatever its grade, so that the caller can report how near it came.

    Raises:
        LimitError: If time runs out while a board is graded.
    """
    wanted_grade = list(GRADES).index(difficulty)
    for _ in range(min(max_digs, _MAX_STARTS)):
        board = minimal_board(grid, orbits, random, deadline)
        if clue_count is not None and board.clue_count > clue_count:
            board = unique_board(grid, orbits, clue_count, max_digs, random, deadline)
            if board.clue_count > clue_count:
                return board

        board, grade = _put_clues_back(board, grid, orbits, clue_count, wanted_grade, random, deadline)
        shortfall = 0 if clue_count is None else clue_count - board.clue_count
        if grade == wanted_grade and shortfall == 0:
            return board
        if grade >= wanted_grade and shortfall > _HOPELESS_SHORTFALL * grid.geometry.area:
            break
    return None


def _put_clues_back(
    board: Board,
    grid: Board,
    orbits: list[Orbit],
    clue_count: int | None,
    wanted_grade: int,
    random: Random,
    deadline: Deadline,
) -> tuple[Board, int]:
    """Add random clues from the grid, but none that makes the board too easy. Return it and its grade.

    This stops at `clue_count` clues or, if that is None, at the wanted grade.
    """
    grade = grade_number(board, grid, deadline, wanted_grade)
    kept = orbits_with_clues(board, orbits)
    for orbit in random.sample(orbits, len(orbits)):
        has_enough_clues = (grade == wanted_grade) if clue_count is None else (cell_count(kept) == clue_count)
        if grade < wanted_grade or has_enough_clues:
            break
        is_too_many = clue_count is not None and cell_count(kept) + len(orbit) > clue_count
        if orbit in kept or is_too_many:
            continue
        if grade == _EASIEST_GRADE:  # More clues can't make it harder, so it needn't be graded again.
            new_grade = grade
        else:
            new_grade = grade_number(cut_board(grid, [*kept, orbit]), grid, deadline, wanted_grade)
        if new_grade >= wanted_grade:
            kept.append(orbit)
            grade = new_grade
    return cut_board(grid, kept), grade
