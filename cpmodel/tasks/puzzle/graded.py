"""Puzzles of a stated grade: dig one that is hard enough, and then put clues back."""

from random import Random

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle.digging import unique_board
from cpmodel.tasks.puzzle.orbits import Orbit, cell_count, cut
from cpmodel.tasks.rate import grade_number

_MAX_DIGS = 20  # of one grid
_FAR = 0.1  # of the cells. If the clues stop so far short of their number, another dig won't reach it.


def graded_board(
    grid: Board,
    orbits: list[Orbit],
    count: int | None,
    wanted: int,
    tries: int,
    random: Random,
    deadline: Deadline,
) -> Board | None:
    """`wanted` is the grade's number. A board with too many clues is given as it is, for the report."""
    for _ in range(min(tries, _MAX_DIGS)):
        board = unique_board(grid, orbits, None, 1, random, deadline)
        if count is not None and board.clue_count > count:
            board = unique_board(grid, orbits, count, tries, random, deadline)
            if board.clue_count > count:
                return board
        grade = grade_number(board, grid, deadline, wanted)
        kept = [orbit for orbit in orbits if board.cells[orbit[0]]]
        for orbit in random.sample(orbits, len(orbits)):
            has_enough = grade == wanted if count is None else cell_count(kept) == count
            if grade < wanted or has_enough:
                break
            if orbit not in kept and (count is None or cell_count(kept) + len(orbit) <= count):
                lower = grade and grade_number(cut(grid, [*kept, orbit]), grid, deadline, wanted)
                if lower >= wanted:
                    grade = lower
                    kept.append(orbit)
        if grade == wanted and count in (None, cell_count(kept)):
            return cut(grid, kept)
        if count is not None and grade >= wanted and count - cell_count(kept) > _FAR * grid.geometry.area:
            break
    return None
