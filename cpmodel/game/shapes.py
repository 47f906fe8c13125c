"""Groups of cells as shapes, in which cells that share a side are joined."""

from functools import cache

from cpmodel.game.geometry import Geometry

_SIDES_OF_A_CELL = 4


@cache
def neighbours_by_cell(geometry: Geometry, *, at_corners: bool = False) -> list[set[int]]:
    """Return, for each cell, the cells that share a side with it, and `at_corners` also just a corner."""
    pairs = geometry.adjacent_pairs()
    if at_corners:
        pairs += geometry.pairs_apart([(1, -1), (1, 1)])
    neighbours: list[set[int]] = [set() for _ in geometry.cells]
    for first, second in pairs:
        neighbours[first].add(second)
        neighbours[second].add(first)
    return neighbours


def is_connected(geometry: Geometry, cells: set[int], *, at_corners: bool = False) -> bool:
    """Return whether the cells, of which there must be at least one, form a single piece.

    With `at_corners`, cells that share only a corner are joined too.
    """
    neighbours = neighbours_by_cell(geometry, at_corners=at_corners)
    unreached = set(cells)
    frontier = [unreached.pop()]
    while frontier:
        newly_reached = neighbours[frontier.pop()] & unreached
        unreached -= newly_reached
        frontier += newly_reached
    return not unreached


def perimeter(geometry: Geometry, cells: set[int]) -> int:
    """Count the sides of these cells that they don't share with each other."""
    neighbours = neighbours_by_cell(geometry)
    return sum(_SIDES_OF_A_CELL - len(neighbours[cell] & cells) for cell in cells)
