"""Boards with one completion: take clues out of a grid for as long as it stays the only one."""

from functools import reduce
from itertools import accumulate
from random import Random

from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.cover import cover_of
from cpmodel.tasks.existence import is_solvable
from cpmodel.tasks.puzzles.orbits import Orbit, cell_count, cut

# Above 16×16 one test can take hours. A clue whose test needs more stays, so the proof still stands.
_CONFLICTS_ABOVE_16 = 1000


class Digger:
    def __init__(self, grid: Board, orbits: list[Orbit], deadline: Deadline) -> None:
        self._grid = grid
        self._deadline = deadline
        cover = self._cover = cover_of(grid.ruleset)
        self._states = {
            orbit: reduce(cover.both, [cover.place(cover.start, cell, grid.cells[cell]) for cell in orbit])
            for orbit in orbits
        }

    def dig(self, orbits: list[Orbit], least: int) -> list[Orbit]:
        """Try to remove each in turn, down to `least` clues. Only the grid may complete them all."""
        cover, clues = self._cover, bytearray(cut(self._grid, orbits).cells)
        later = list(accumulate(map(self._states.__getitem__, orbits[::-1]), cover.both, initial=cover.start))
        later.pop()
        kept, earlier, count = [], cover.start, cell_count(orbits)
        for orbit in orbits:
            others = cover.both(earlier, later.pop())
            if count - len(orbit) >= least and self._remove(orbit, clues, others):
                count -= len(orbit)
            else:
                kept.append(orbit)
                earlier = cover.both(earlier, self._states[orbit])
        return kept

    def _remove(self, orbit: Orbit, clues: bytearray, others: int) -> bool:
        """A second completion would have to differ in the orbit, so prove that none does."""
        digits, conflicts = self._grid.cells, _CONFLICTS_ABOVE_16 if self._grid.size > 16 else None
        for cell in orbit:
            clues[cell] = 0
        board = board_of(self._grid.ruleset, bytes(clues))
        for cell in orbit:
            state = self._cover.forbid(others, cell, digits[cell])
            if is_solvable(board, self._deadline, conflicts, state) is not False:
                for kept in orbit:
                    clues[kept] = digits[kept]
                return False
        return True


def unique_board(
    grid: Board, orbits: list[Orbit], count: int | None, tries: int, random: Random, deadline: Deadline
) -> Board:
    """As near to `count` clues as it gets. Where digging stops short, put a few clues back and dig again."""
    digger = Digger(grid, orbits, deadline)
    kept = digger.dig(random.sample(orbits, len(orbits)), count or 0)
    for _ in range(tries - 1):
        if count in (None, cell_count(kept)) or deadline.passed:
            break
        blank = sorted(set(orbits).difference(kept))
        put_back = random.sample(blank, min(2, len(blank)))
        again = digger.dig(random.sample(kept, len(kept)) + put_back, count or 0)
        kept = min(again, kept, key=cell_count)  # an equal count is a step sideways, which helps
    return cut(grid, kept)
