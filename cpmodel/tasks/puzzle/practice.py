"""Puzzles that need a stated technique, under rules that are the same for every puzzle."""

from random import Random

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle.fitting import Fitting
from cpmodel.tasks.puzzle.goals import Fit, Goal
from cpmodel.tasks.puzzle.orbits import Orbit


def practice_board(
    grid: Board,
    orbits: list[Orbit],
    clue_count: int | None,
    goal: Goal,
    max_digs: int,
    random: Random,
    deadline: Deadline,
) -> Board | None:
    """Dig the grid again and again, until a board meets the goal, with `clue_count` clues if that is given.

    Return None if none meets the goal. Otherwise, failing that number of clues, return one with another.

    Raises:
        LimitError: If time runs out while a board is solved.
    """
    board = None
    for _ in range(max_digs):
        fitting = Fitting(grid, (), orbits, goal, random, deadline)
        fitting.choose_clues()
        if fitting.fit is not Fit.RIGHT:
            continue
        fitting.remove_spare_clues()
        if clue_count is not None:
            fitting.add_clues(clue_count)
        board = fitting.board
        if clue_count in (None, board.clue_count):
            break
    return board
