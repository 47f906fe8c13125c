"""Boards with one completion: take clues out of a grid for as long as it stays the only one."""

from random import Random

from cpmodel.completion.finding import is_solvable
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle.orbits import Orbit, cell_count, cut
from cpmodel.tasks.puzzle.quick_tests import QuickTests

# Above 16×16 one test can take hours. A clue whose test needs more stays, so the proof still stands.
_CONFLICTS_ABOVE_16 = 1000


def _dig(grid: Board, orbits: list[Orbit], least: int, deadline: Deadline) -> list[Orbit]:
    """Try to remove each in turn, down to `least` clues. Only the grid may complete them all."""
    tests = QuickTests(grid)
    cells = bytearray(cut(grid, orbits).cells)
    clues = sum(1 << cell for orbit in orbits for cell in orbit)
    conflicts = _CONFLICTS_ABOVE_16 if grid.size > 16 else None

    def is_forced(cell: int) -> bool:
        if tests.is_a_single(cell, clues):
            return True
        if tests.can_swap(cell, clues) or deadline.passed:
            return False
        board = board_of(grid.ruleset, bytes(cells))
        return is_solvable(board, deadline, conflicts, without=(cell, grid.cells[cell])) is False

    kept = []
    for orbit in orbits:
        for cell in orbit:
            clues ^= 1 << cell
            cells[cell] = 0
        # A second completion would have to differ in the orbit, so prove that none does.
        if clues.bit_count() < least or not all(map(is_forced, orbit)):
            kept.append(orbit)
            for cell in orbit:
                clues |= 1 << cell
                cells[cell] = grid.cells[cell]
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
