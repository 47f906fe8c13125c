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
    "rotate90": lambda geometry, cell: geometry.rows[cell % geometry.size][-1 - cell // geometry.size],
    "mirror": lambda geometry, cell: geometry.rows[cell // geometry.size][-1 - cell % geometry.size],
    "flip": lambda geometry, cell: geometry.rows[-1 - cell // geometry.size][cell % geometry.size],
}


@cache
def orbits_of(geometry: Geometry, symmetry: str) -> list[Orbit]:
    def orbit(cell: int) -> Orbit:
        cells = [cell]
        while (image := SYMMETRIES[symmetry](geometry, cells[-1])) != cell:
            cells.append(image)
        return tuple(sorted(cells))

    return sorted(set(map(orbit, geometry.cells)))


def can_make(count: int, orbits: list[Orbit]) -> bool:
    """Whether some orbits have `count` cells in all. Only single cells can fill what whole orbits leave."""
    return count % max(map(len, orbits)) <= sum(len(orbit) == 1 for orbit in orbits)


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
    room = count - cell_count(chosen)
    singles = sum(len(orbit) == 1 for orbit in rest)
    largest = max(map(len, orbits))
    for orbit in rest:
        singles -= len(orbit) == 1
        left = room - len(orbit)
        if left >= 0 and left % largest <= singles:
            chosen.append(orbit)
            room = left
    return None if room else chosen
