"""Shrinking a board on which a program fails: adding clues, so that less is left to search.

The clues come from a best grid, so the right answer stays the same. As in delta debugging, they are tried all
at once, then by halves, and at last one by one.
"""

from collections.abc import Callable
from typing import NamedTuple

from cpmodel.game.board import Board, board_of, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Result
from cpmodel.game.scoring import Scoring
from cpmodel.tasks.solve.best import solve_board
from cpmodel.tasks.validate.report import Trial

# A program that is near its time limit could spend that limit on each of a hundred boards.
_TIME_LIMITS_TO_SPEND = 5
_LEAST_SECONDS_TO_SPEND = 10


class Shrunk(NamedTuple):
    """The trial of the fullest board that was seen to fail, and whether some clues were left untried."""

    trial: Trial
    timed_out: bool


def shrink(trial: Trial, try_board: Callable[[Board], Trial], time_limit: float) -> Shrunk:
    """Add clues for as long as `try_board` gives the outcome of `trial`, and there is time for another run.

    The time for all the runs follows from `time_limit`, which is the program's for one.
    """
    deadline = Deadline(max(_TIME_LIMITS_TO_SPEND * time_limit, _LEAST_SECONDS_TO_SPEND))
    board = trial.result.board
    digits = _digits_to_add(trial.result)
    fillable = [cell for cell, digit in enumerate(digits) if digit != board.cells[cell]]
    untried_groups = [fillable] if fillable else []
    while untried_groups and not deadline.passed:
        group = untried_groups.pop()
        fuller_trial = try_board(_with_clues(trial.result.board, group, digits))
        if fuller_trial.outcome is trial.outcome:
            trial = fuller_trial
        elif len(group) > 1:
            middle = len(group) // 2
            untried_groups.append(group[middle:])
            untried_groups.append(group[:middle])
    return Shrunk(trial, timed_out=bool(untried_groups))


def _with_clues(board: Board, new_cells: list[int], digits: bytes) -> Board:
    cells = bytearray(board.cells)
    for cell in new_cells:
        cells[cell] = digits[cell]
    return board_of(board.ruleset, bytes(cells))


def _digits_to_add(result: Result) -> bytes:
    """Return the cells of the fullest board that shrinking may reach, with 0 where it must leave a blank.

    On a board with no completion the new digits add no clash, which would be a new reason for its answer.
    """
    if result.grid is not None:
        return result.grid.cells
    return _fill_around_clash(result.board) or _fill_greedily(result.board)


def _fill_around_clash(board: Board) -> bytes | None:
    """Complete the board without one of its clashing clues, and put that back. Return None if that fails."""
    clash = board.clash()
    if clash is None:
        return None
    clashing_cells = [cell for cell in clash.house.cells if board.cells[cell] == clash.digit]
    for cell in clashing_cells:
        grid = solve_board(Scoring("flat"), None, with_clue(board, cell, 0)).grid
        if grid is not None:
            return with_clue(grid, cell, clash.digit).cells
    return None


def _fill_greedily(board: Board) -> bytes:
    """Give each blank in turn the lowest digit that none of its peers has, if there is one."""
    cells = bytearray(board.cells)
    for cell, peers in enumerate(board.ruleset.primitives.peers):
        if cells[cell] == 0:
            unused_digits = set(board.geometry.digits).difference(cells[peer] for peer in peers)
            cells[cell] = min(unused_digits, default=0)
    return bytes(cells)
