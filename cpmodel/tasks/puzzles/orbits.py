"""An *orbit* is the cells that a symmetry ties together: all are clues, or all are blank."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from random import Random

from cpmodel.game.board import Board, board_of
from cpmodel.game.geometry import Geometry

Orbit = tuple[int, ...]

SYMMETRIES: dict[str, Callable[[Geometry, int], int]] = {
    "none": lambda geometry, cell: cell,
    "rotate180": lambda geometry, cell: geometry.area - 1 - cell,
    "mirror": lambda geometry, cell: cell + geometry.size - 1 - 2 * (cell % geometry.size),
}


@cache
def orbits_of(geometry: Geometry, symmetry: str) -> list[Orbit]:
    return sorted({tuple(sorted({cell, SYMMETRIES[symmetry](geometry, cell)})) for cell in geometry.cells})


def cell_count(orbits: Iterable[Orbit]) -> int:
    return sum(map(len, orbits))


def cut(grid: Board, orbits: Iterable[Orbit]) -> Board:
    """The board whose clues are the grid's digits in these orbits."""
    cells = bytearray(grid.geometry.area)
    for orbit in orbits:
        for cell in orbit:
            cells[cell] = grid.cells[cell]
    return board_of(grid.ruleset, bytes(cells))


def choose(
    orbits: list[Orbit], count: int, random: Random, keep: Collection[int] = (), avoid: Collection[int] = ()
) -> list[Orbit] | None:
    """Random orbits with `count` cells in all, among them `keep` and none of `avoid`. None if none fit."""
    chosen = [orbit for orbit in orbits if any(cell in keep for cell in orbit)]
    if any(cell in avoid for orbit in chosen for cell in orbit):
        return None
    rest = [orbit for orbit in orbits if not any(cell in keep or cell in avoid for cell in orbit)]
    random.shuffle(rest)
    room, singles = count - cell_count(chosen), sum(len(orbit) == 1 for orbit in rest)
    for orbit in rest:
        singles -= len(orbit) == 1
        left = room - len(orbit)
        if left >= 0 and (singles or left % 2 == 0):  # only a single cell can fill an odd room
            chosen.append(orbit)
            room = left
    return None if room else chosen
