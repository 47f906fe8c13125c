"""Groups of cells as shapes, in which cells that share a side are joined."""

from functools import cache

from cpmodel.game.geometry import Geometry


@cache
def neighbours(geometry: Geometry) -> list[set[int]]:
    found: list[set[int]] = [set() for _ in geometry.cells]
    for first, second in geometry.pairs_apart([(0, 1), (1, 0)]):
        found[first].add(second)
        found[second].add(first)
    return found


def is_connected(geometry: Geometry, cells: set[int]) -> bool:
    reached = sorted(cells)[:1]
    for cell in reached:  # which grows meanwhile
        reached += (neighbours(geometry)[cell] & cells).difference(reached)
    return len(reached) == len(cells)


def perimeter(geometry: Geometry, cells: set[int]) -> int:
    return sum(4 - len(neighbours(geometry)[cell] & cells) for cell in cells)
