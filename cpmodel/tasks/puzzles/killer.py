"""Killer puzzles: cut a grid into cages, and move cells between them until the sums leave no other grid."""

from random import Random

from cpmodel.game.board import Board, empty_board, with_rules
from cpmodel.game.deadline import Deadline
from cpmodel.search.slices import listing
from cpmodel.tasks.finding import find_completions
from cpmodel.tasks.puzzles.shapes import is_connected, neighbours

_SIZES = (2, 2, 2, 3, 3, 3, 3, 4, 4, 5)  # of new cages, each as often as it stands here
_LARGEST = 6
_MOVES = 40
_CONFLICTS = 20_000  # cages that are harder than this are left to the clues

Cages = list[set[int]]


def with_cages(grid: Board, random: Random, deadline: Deadline) -> tuple[Board, bool]:
    """The grid under cages that cover it, and whether they are proved to need no clue."""
    cages = _random_cages(grid, random)
    for _ in range(_MOVES):
        caged = with_rules(grid, tuple(_cage_rule(grid, cage) for cage in sorted(map(sorted, cages))))
        _, finished, found = find_completions(listing(empty_board(caged.ruleset), 2), deadline, _CONFLICTS)
        rival = next((other for other in found if other.cells != grid.cells), None)
        if rival is None or not _move_against(rival, grid, cages, random):
            return caged, finished and rival is None
    return caged, False


def _cage_rule(grid: Board, cage: list[int]) -> str:
    return f"cage {sum(grid.cells[cell] for cell in cage)} {' '.join(map(grid.geometry.cell_name, cage))}"


def _can_join(grid: Board, cell: int, cage: set[int]) -> bool:
    touches = not cage.isdisjoint(neighbours(grid.geometry)[cell])
    return touches and len(cage) < _LARGEST and all(grid.cells[own] != grid.cells[cell] for own in cage)


def _random_cages(grid: Board, random: Random) -> Cages:
    """Each grows from the free cell that is most hemmed in, so few cells are left alone."""
    free, beside = set(grid.geometry.cells), neighbours(grid.geometry)
    cages: Cages = []
    while free:
        cage = {start := min(sorted(free), key=lambda cell: (len(free & beside[cell]), random.random()))}
        for _ in range(random.choice(_SIZES) - 1):
            if fitting := [cell for cell in sorted(free - cage) if _can_join(grid, cell, cage)]:
                cage.add(random.choice(fitting))
        free -= cage
        if len(cage) == 1 and (homes := [other for other in cages if _can_join(grid, start, other)]):
            min(homes, key=len).add(start)
        else:
            cages.append(cage)
    return cages


def _move_against(rival: Board, grid: Board, cages: Cages, random: Random) -> bool:
    """Give a cell where the rival differs to the next cage, whose sum the rival then misses."""
    moves = [
        (cell, old, new)
        for old in cages
        for cell in sorted(old)
        if rival.cells[cell] != grid.cells[cell] and is_connected(grid.geometry, old - {cell})
        for new in cages
        if new is not old and _can_join(grid, cell, new)
    ]
    if not moves:
        return False
    # A cage of one cell is a clue in all but name.
    cell, old, new = min(moves, key=lambda move: (len(move[1]) == 2, len(move[2]) > 3, random.random()))
    old.remove(cell)
    new.add(cell)
    if len(old) == 1 and (
        homes := [other for other in cages if other is not new and _can_join(grid, min(old), other)]
    ):
        min(homes, key=len).add(old.pop())
    cages[:] = filter(None, cages)
    return True
