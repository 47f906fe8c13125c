"""The cages of a killer puzzle.

The grid is first cut into small random cages. Then we look for a *rival*: another grid with the same sums.
While there is one, a cell in which it differs moves to a neighbouring cage, whose sum the rival then misses.
If that doesn't rule out all rivals soon, the rest is left to the clues.
"""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board, empty_board, with_rules
from cpmodel.game.deadline import Deadline
from cpmodel.game.shapes import is_connected, neighbours_by_cell
from cpmodel.search.query import listing_query
from cpmodel.tasks.puzzle.orbits import image_of

_NEW_CAGE_SIZES = (2, 2, 2, 3, 3, 3, 3, 4, 4, 5)  # Each is drawn as often as it stands here.
_LARGE_CAGE_SIZE = 4  # A move avoids adding to a cage of this size or more.
_MAX_CAGE_SIZE = 6
_MAX_RIVALS = 40
_CONFLICT_LIMIT = 20_000  # If a rival is harder than this to find or refute, it is left to the clues.


def cages_for(grid: Board, symmetry: str, random: Random, deadline: Deadline) -> list[str]:
    """Cover the grid with cages that have this symmetry, and return their rules."""
    cages = _Cages(grid, symmetry, random)
    cages.grow()
    for _ in range(_MAX_RIVALS):
        two_grids = listing_query(empty_board(with_rules(grid, cages.rules()).ruleset), 2)
        grids = find_completions(two_grids, deadline, _CONFLICT_LIMIT).tally
        rivals = [other for other in grids if other.cells != grid.cells]
        if not rivals or not cages.move_against(rivals[0]):
            break
    return list(cages.rules())


class _Move(NamedTuple):
    """A cell leaves its cage, and joins that of a neighbour."""

    cell: int
    neighbour: int


class _Cages:
    """A partition of a grid into cages, which changes by moves.

    At first every cell is *lone*: it is a cage of its own. A move is always made together with its images
    under the symmetry, so the cages keep that symmetry.
    """

    def __init__(self, grid: Board, symmetry: str, random: Random) -> None:
        geometry = grid.geometry
        self._grid = grid
        self._random = random
        self._neighbours = neighbours_by_cell(geometry)
        self._image_of = [image_of(cell, geometry, symmetry) for cell in geometry.cells]
        self._cage_of = [frozenset([cell]) for cell in geometry.cells]

    def rules(self) -> tuple[str, ...]:
        """Return a line for each cage, such as "cage 7 r1c1 r1c2"."""
        lines = []
        for cage in sorted(sorted(cage) for cage in set(self._cage_of)):
            total = sum(self._grid.cells[cell] for cell in cage)
            cell_names = " ".join(map(self._grid.geometry.cell_name, cage))
            lines.append(f"cage {total} {cell_names}")
        return tuple(lines)

    def grow(self) -> None:
        """Gather the lone cells into cages of random sizes."""
        starts: set[int] = set()
        while untried := self._lone_cells() - starts:
            # Few cells stay lone if those with the fewest chances of a partner go first.
            start = self._most_hemmed_in(untried)
            starts.add(start)
            for _ in range(self._random.choice(_NEW_CAGE_SIZES) - 1):
                self._add_lone_neighbour(self._cage_of[start])
        self._absorb_lone_cells()

    def move_against(self, rival: Board) -> bool:
        """Move a cell in which the rival differs from the grid. Return whether any such move is allowed."""
        moves = []
        for cell, digit in enumerate(self._grid.cells):
            if rival.cells[cell] != digit:
                in_other_cages = self._neighbours[cell] - self._cage_of[cell]
                moves += [_Move(cell, neighbour) for neighbour in in_other_cages]
        has_moved = self._make_cheapest_move(moves, self._harm_to_cage_sizes)
        self._absorb_lone_cells()
        return has_moved

    def _cage_size(self, cell: int) -> int:
        return len(self._cage_of[cell])

    def _lone_cells(self) -> set[int]:
        return {cell for cell, cage in enumerate(self._cage_of) if len(cage) == 1}

    def _most_hemmed_in(self, cells: set[int]) -> int:
        """Return the cell with the fewest neighbours among these cells, with ties broken at random."""
        return min(
            sorted(cells), key=lambda cell: (len(cells & self._neighbours[cell]), self._random.random())
        )

    def _add_lone_neighbour(self, cage: frozenset[int]) -> None:
        """Let a random lone cell beside the cage join it, if any can."""
        lone_cells = self._lone_cells()
        moves = [_Move(cell, member) for member in cage for cell in lone_cells & self._neighbours[member]]
        self._make_cheapest_move(moves, cost=lambda move: 0)

    def _absorb_lone_cells(self) -> None:
        """Move each lone cell to the smallest cage that can take it, as it is a clue in all but name."""
        for cell in sorted(self._lone_cells()):
            if self._cage_size(cell) == 1:  # An earlier move may have given it a partner.
                moves = [_Move(cell, neighbour) for neighbour in self._neighbours[cell]]
                self._make_cheapest_move(moves, cost=lambda move: self._cage_size(move.neighbour))

    def _harm_to_cage_sizes(self, move: _Move) -> int:
        """Return a cost by which leaving a lone cell behind is worse than joining a large cage."""
        harm = 0
        if self._cage_size(move.cell) == 2:
            harm += 2
        if self._cage_size(move.neighbour) >= _LARGE_CAGE_SIZE:
            harm += 1
        return harm

    def _make_cheapest_move(self, moves: Iterable[_Move], cost: Callable[[_Move], int]) -> bool:
        """Make the cheapest move that is allowed, with ties broken at random. Return whether there is one."""
        # The moves come from sets. The first sort keeps a seed's result from depending on their order.
        cheapest_first = sorted(sorted(moves), key=lambda move: (cost(move), self._random.random()))
        for move in cheapest_first:
            cage_of = self._cages_after(move)
            new_cages = set(cage_of).difference(self._cage_of)
            if new_cages and all(map(self._is_allowed, new_cages)):
                self._cage_of = cage_of
                return True
        return False

    def _cages_after(self, move: _Move) -> list[frozenset[int]]:
        """Return the cage that each cell would have after the move and its images."""
        images = []
        while move not in images:
            images.append(move)
            move = _Move(self._image_of[move.cell], self._image_of[move.neighbour])

        # The cells first leave their old cages, and then join their new ones.
        moving = {image.cell for image in images}
        cage_of = [cage - moving for cage in self._cage_of]
        for cell in moving:
            cage_of[cell] = frozenset([cell])
        for cell, neighbour in images:
            joined = cage_of[cell] | cage_of[neighbour]
            for member in joined:
                cage_of[member] = joined
        return cage_of

    def _is_allowed(self, cage: frozenset[int]) -> bool:
        """Return whether the cage is small enough, has no digit twice, and is in one piece."""
        digits = {self._grid.cells[cell] for cell in cage}
        return (
            len(cage) <= _MAX_CAGE_SIZE
            and len(digits) == len(cage)
            and is_connected(self._grid.geometry, set(cage))
        )
