"""Boards with one completion: take clues out of a grid for as long as it stays the only one."""

from random import Random

from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.finding import is_solvable
from cpmodel.tasks.puzzles.orbits import Orbit, cell_count, cut

# Above 16×16 one test can take hours. A clue whose test needs more stays, so the proof still stands.
_CONFLICTS_ABOVE_16 = 1000


def _sees_every_other_digit(board: Board, cell: int) -> bool:
    """It spares the search for a third of the clues."""
    return len({0, *map(board.cells.__getitem__, board.ruleset.primitives.peers[cell])}) == board.size


def _dig(grid: Board, orbits: list[Orbit], least: int, deadline: Deadline) -> list[Orbit]:
    """Try to remove each in turn, down to `least` clues. Only the grid may complete them all."""
    board, kept = cut(grid, orbits), []
    conflicts = _CONFLICTS_ABOVE_16 if grid.size > 16 else None
    for orbit in orbits:
        if deadline.passed:
            return orbits
        fewer = board
        for cell in orbit:
            fewer = with_clue(fewer, cell, 0)
        # A second completion would have to differ in the orbit, so prove that none does.
        if fewer.clue_count >= least and all(
            _sees_every_other_digit(fewer, cell)
            or is_solvable(fewer, deadline, conflicts, without=(cell, grid.cells[cell])) is False
            for cell in orbit
        ):
            board = fewer
        else:
            kept.append(orbit)
    return kept


def unique_board(
    grid: Board, orbits: list[Orbit], count: int | None, tries: int, random: Random, deadline: Deadline
) -> Board:
    """As near to `count` clues as it gets. Where digging stops short, put a few clues back and dig again."""
    kept = _dig(grid, random.sample(orbits, len(orbits)), count or 0, deadline)
    for _ in range(tries - 1):
        if count in (None, cell_count(kept)) or deadline.passed:
            break
        blank = sorted(set(orbits).difference(kept))
        put_back = random.sample(blank, min(2, len(blank)))
        again = _dig(grid, random.sample(kept, len(kept)) + put_back, count or 0, deadline)
        kept = min(again, kept, key=cell_count)  # an equal count is a step sideways, which helps
    return cut(grid, kept)
