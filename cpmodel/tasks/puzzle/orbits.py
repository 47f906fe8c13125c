"""The symmetries that a board's clues may have, and the orbits of cells under them.

An *orbit* is a set of cells that a symmetry maps onto each other, so they are all clues or all blank. These
are the orbits of a 4×4 board, each shown by a letter:

    rotate180    rotate90     mirror
    a b c d      a b c a      a b b a
    e f g h      c d d b      c d d c
    h g f e      b d d c      e f f e
    d c b a      a c b a      g h h g

All orbits of one symmetry have the same length, but for the *fixed points*, which are their own image: the
centre of a board of odd size, or the cells on its axis.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from random import Random

from cpmodel.game.board import Board, board_of
from cpmodel.game.geometry import Geometry

Orbit = tuple[int, ...]

# Where each symmetry takes a cell, given its row, its column, and the number of the last row and column.
SYMMETRIES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, column, last: (row, column),
    "rotate180": lambda row, column, last: (last - row, last - column),
    "rotate90": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
}


def image_of(cell: int, geometry: Geometry, symmetry: str) -> int:
    """Return the cell to which the symmetry takes this one."""
    row, column = geometry.position(cell)
    image_row, image_column = SYMMETRIES[symmetry](row, column, geometry.size - 1)
    return geometry.rows[image_row][image_column]


@cache
def orbits_of(geometry: Geometry, symmetry: str) -> list[Orbit]:
    """Return all the orbits, in the order of their first cells."""
    orbits = set()
    for cell in geometry.cells:
        orbit = []
        image = cell
        while image not in orbit:
            orbit.append(image)
            image = image_of(image, geometry, symmetry)
        orbits.add(tuple(sorted(orbit)))
    return sorted(orbits)


def cell_count(orbits: Iterable[Orbit]) -> int:
    return sum(map(len, orbits))


def allows_clue_count(orbits: list[Orbit], clue_count: int) -> bool:
    """Return whether some of the orbits have exactly `clue_count` cells in all.

    Whatever the orbits of full length leave over must be made up of fixed points.
    """
    full_length = max(map(len, orbits))
    return clue_count % full_length <= _fixed_point_count(orbits)


def _fixed_point_count(orbits: list[Orbit]) -> int:
    return sum(1 for orbit in orbits if len(orbit) == 1)


def cut_board(grid: Board, orbits: Iterable[Orbit]) -> Board:
    """Return the board whose clues are the grid's digits in these orbits."""
    cells = bytearray(grid.geometry.area)
    for orbit in orbits:
        for cell in orbit:
            cells[cell] = grid.cells[cell]
    return board_of(grid.ruleset, bytes(cells))


def orbits_with_clues(board: Board, orbits: list[Orbit]) -> list[Orbit]:
    """Return the orbits that hold the clues of a board with their symmetry. This undoes `cut_board`."""
    return [orbit for orbit in orbits if board.cells[orbit[0]]]


def choose_orbits(
    orbits: list[Orbit],
    clue_count: int,
    random: Random,
    *,
    include: Collection[int] = (),
    avoid: Collection[int] = (),
) -> list[Orbit] | None:
    """Choose random orbits with exactly `clue_count` cells in all, or return None if no choice fits.

    They cover every cell of `include`, and no cell of `avoid`.
    """
    chosen = [orbit for orbit in orbits if any(cell in include for cell in orbit)]
    if any(cell in avoid for orbit in chosen for cell in orbit):
        return None
    optional = [orbit for orbit in orbits if not any(cell in include or cell in avoid for cell in orbit)]
    random.shuffle(optional)

    full_length = max(map(len, orbits))
    missing = clue_count - cell_count(chosen)
    fixed_points_to_come = _fixed_point_count(optional)
    for orbit in optional:
        if len(orbit) == 1:
            fixed_points_to_come -= 1
        # Take the orbit only if the later ones can still make up the exact number.
        missing_after = missing - len(orbit)
        if missing_after >= 0 and missing_after % full_length <= fixed_points_to_come:
            chosen.append(orbit)
            missing = missing_after
    return chosen if missing == 0 else None
