"""Jigsaw puzzles: regions that grow out of the boxes, as neighbouring ones trade cells."""

from collections.abc import Sequence
from math import exp
from random import Random

from cpmodel.completion.random_grids import random_grid_by_cp_sat
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.geometry import Geometry
from cpmodel.game.ruleset import ruleset_of
from cpmodel.tasks.puzzle.shapes import is_connected, neighbours, perimeter

_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXY"
_TRIES_A_CELL = 60
_SMOOTHING = 0.5  # a trade that adds p sides to the borders is made with the chance exp(-p × this)


def with_regions(grid: Board, random: Random, deadline: Deadline) -> Board | None:
    """A grid under connected regions, and the grid's other rules. None if this try fails.

    Free trades give the best shapes, but CP-SAT must then find a new grid, which it can't on a large board.
    There, boxes trade equal digits only, and so keep the grid valid.
    """
    geometry, boxes = grid.geometry, grid.ruleset.layout.regions
    start = boxes or geometry.rows
    if is_large := bool(boxes) and geometry.size > 9:
        regions = _traded(geometry, start, grid.cells, -_SMOOTHING, random)  # few are possible, so seek them
    else:
        regions = _traded(geometry, start, bytes(geometry.area), _SMOOTHING, random)
    if sum(region in map(set, start) for region in regions) > len(regions) / (2 if is_large else 4):
        return None
    names = {
        cell: _NAMES[number] for number, region in enumerate(sorted(regions, key=min)) for cell in region
    }
    layout = "regions " + "".join(names[cell] for cell in geometry.cells)
    ruleset = ruleset_of(geometry.size, (layout, *(rule.text for rule in grid.ruleset.rules)))
    if ruleset.is_valid(grid.cells):
        return board_of(ruleset, grid.cells)
    return random_grid_by_cp_sat(ruleset, random, deadline)


def _traded(
    geometry: Geometry, start: Sequence[Sequence[int]], labels: bytes, smoothing: float, random: Random
) -> list[set[int]]:
    """Only cells with equal labels are traded."""
    regions = list(map(set, start))
    region_of = {cell: region for region in regions for cell in region}
    for given in random.choices(geometry.cells, k=_TRIES_A_CELL * geometry.area):
        ours, theirs = region_of[given], region_of[random.choice(sorted(neighbours(geometry)[given]))]
        if ours is theirs:
            continue
        taken = random.choice([cell for cell in sorted(theirs) if labels[cell] == labels[given]])
        after = [ours ^ {given, taken}, theirs ^ {given, taken}]
        if all(is_connected(geometry, region) for region in after):
            growth = sum(perimeter(geometry, region) for region in after)
            growth -= perimeter(geometry, ours) + perimeter(geometry, theirs)
            if random.random() < exp(-smoothing * growth):
                ours ^= {given, taken}
                theirs ^= {given, taken}
                region_of[given], region_of[taken] = theirs, ours
    return regions
