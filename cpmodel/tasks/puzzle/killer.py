"""Killer puzzles: cut a grid into cages, and move cells between them until the sums leave no other grid."""

from collections.abc import Callable, Iterable
from random import Random

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board, empty_board, with_rules
from cpmodel.game.deadline import Deadline
from cpmodel.search.slices import listing
from cpmodel.tasks.puzzle.orbits import SYMMETRIES
from cpmodel.tasks.puzzle.shapes import is_connected, neighbours

_SIZES = (2, 2, 2, 3, 3, 3, 3, 4, 4, 5)  # of new cages, each as often as it stands here
_LARGEST = 6
_MOVES = 40
_CONFLICTS = 20_000  # cages that are harder than this are left to the clues

Move = tuple[int, int]  # a cell, and the neighbour whose cage it joins


def with_cages(grid: Board, symmetry: str, random: Random, deadline: Deadline) -> tuple[Board, bool]:
    """The grid under cages that cover it, and whether they are proved to need no clue."""
    cages = _Cages(grid, symmetry, random)
    cages.grow()
    for _ in range(_MOVES):
        caged = with_rules(grid, cages.rules())
        _, finished, found = find_completions(listing(empty_board(caged.ruleset), 2), deadline, _CONFLICTS)
        rival = next((other for other in found if other.cells != grid.cells), None)
        if rival is None or not cages.move_against(rival):
            return caged, finished and rival is None
    return caged, False


class _Cages:
    """Each cell starts as a cage of its own. A move takes its images under the symmetry along."""

    def __init__(self, grid: Board, symmetry: str, random: Random) -> None:
        self._grid = grid
        self._image = SYMMETRIES[symmetry]
        self._random = random
        self._beside = neighbours(grid.geometry)
        self._cage_of = [frozenset([cell]) for cell in grid.geometry.cells]

    def rules(self) -> tuple[str, ...]:
        digits, name = self._grid.cells, self._grid.geometry.cell_name
        cages = sorted(map(sorted, set(self._cage_of)))
        return tuple(f"cage {sum(digits[cell] for cell in own)} {' '.join(map(name, own))}" for own in cages)

    def grow(self) -> None:
        """Each grows from the lone cell that is most hemmed in, so few stay alone."""
        tried: set[int] = set()
        while lone := self._lone() - tried:
            start = min(
                sorted(lone), key=lambda cell: (len(lone & self._beside[cell]), self._random.random())
            )
            tried.add(start)
            for _ in range(self._random.choice(_SIZES) - 1):
                lone = self._lone()
                moves = [(cell, own) for own in self._cage_of[start] for cell in lone & self._beside[own]]
                self._make_one(moves, lambda move: 0)
        self._house_the_lone()

    def move_against(self, rival: Board) -> bool:
        """Give a cell where the rival differs to the next cage, whose sum the rival then misses."""
        cage_of, grid = self._cage_of, self._grid
        differing = (cell for cell in grid.geometry.cells if rival.cells[cell] != grid.cells[cell])
        moves = [(cell, other) for cell in differing for other in self._beside[cell] - cage_of[cell]]

        def cost(move: Move) -> int:
            """Leaving a lone cell behind is worse than joining a large cage."""
            cell, neighbour = move
            return 2 * (len(cage_of[cell]) == 2) + (len(cage_of[neighbour]) > 3)

        has_moved = self._make_one(moves, cost)
        self._house_the_lone()
        return has_moved

    def _lone(self) -> set[int]:
        return {cell for cell, cage in enumerate(self._cage_of) if len(cage) == 1}

    def _house_the_lone(self) -> None:
        """A cage of one cell is a clue in all but name."""
        for cell in sorted(self._lone()):
            if len(self._cage_of[cell]) == 1:
                self._make_one(
                    [(cell, own) for own in self._beside[cell]], lambda move: len(self._cage_of[move[1]])
                )

    def _make_one(self, moves: Iterable[Move], cost: Callable[[Move], int]) -> bool:
        """The cheapest that can be made, with ties broken at random. False if none can."""
        cheapest_first = sorted(sorted(moves), key=lambda move: (cost(move), self._random.random()))
        return any(map(self._make, cheapest_first))

    def _make(self, move: Move) -> bool:
        """Unless it leaves a cage that is torn, too large, or has a digit twice."""
        geometry = self._grid.geometry
        images = [move]
        while (image := tuple(self._image(geometry, cell) for cell in images[-1])) != move:
            images.append((image[0], image[1]))
        moved = {cell for cell, _ in images}
        cage_of = [
            frozenset([cell]) if cell in moved else cage - moved for cell, cage in enumerate(self._cage_of)
        ]
        for cell, neighbour in images:
            for own in (joined := cage_of[cell] | cage_of[neighbour]):
                cage_of[own] = joined
        changed = set(cage_of).difference(self._cage_of)
        for cage in changed:
            digits = {self._grid.cells[cell] for cell in cage}
            if not (len(digits) == len(cage) <= _LARGEST and is_connected(geometry, set(cage))):
                return False
        self._cage_of = cage_of
        return bool(changed)
