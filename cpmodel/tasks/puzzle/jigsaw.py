"""The regions of a jigsaw puzzle. They start as the boxes, or else the rows, and then trade cells at random.

In a *trade*, two neighbouring regions exchange one cell each, so they keep their sizes. It is allowed only if
both stay connected, and it is accepted by the Metropolis rule: one that lengthens their borders by p sides is
made with the chance exp(-p × smoothing).

Free trades give the best shapes, but CP-SAT must then find a new grid for them, which it can't on a large
board. So there, boxes trade only cells with equal digits, which keeps the grid valid.
"""

from collections.abc import Sequence
from math import exp
from random import Random

from cpmodel.completion.random_grids import random_grid_by_cp_sat
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.geometry import Geometry
from cpmodel.game.ruleset import ruleset_of
from cpmodel.game.shapes import is_connected, neighbours_by_cell, perimeter

_REGION_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXY"
_TRADES_TRIED_PER_CELL = 60
_SMOOTHING = 0.5
_LARGEST_SIZE_FOR_FREE_TRADES = 9


def with_regions(grid: Board, random: Random, deadline: Deadline) -> Board | None:
    """Draw connected regions, and return a grid under them and the other rules of `grid`.

    Return None if too many regions have kept their first shape, or no grid is found for them.
    """
    geometry = grid.geometry
    boxes = grid.ruleset.layout.regions
    first_regions = [set(region) for region in boxes or geometry.rows]
    if boxes and geometry.size > _LARGEST_SIZE_FOR_FREE_TRADES:
        # Few trades of equal digits are possible, so those that lengthen the borders are favoured.
        regions = _trade_cells(geometry, first_regions, -_SMOOTHING, random, digits_to_keep=grid.cells)
        max_unchanged = len(regions) / 2
    else:
        regions = _trade_cells(geometry, first_regions, _SMOOTHING, random)
        max_unchanged = len(regions) / 4
    unchanged = [region for region in regions if region in first_regions]
    if len(unchanged) > max_unchanged:
        return None

    other_rules = [rule.text for rule in grid.ruleset.rules]
    ruleset = ruleset_of(geometry.size, (_regions_rule(geometry, regions), *other_rules))
    if ruleset.is_valid(grid.cells):
        return board_of(ruleset, grid.cells)
    return random_grid_by_cp_sat(ruleset, random, deadline)


def _regions_rule(geometry: Geometry, regions: list[set[int]]) -> str:
    """Return the line of rules that states these regions, such as "regions AAABCABB..."."""
    name_of_cell = {}
    for number, region in enumerate(sorted(regions, key=min)):
        for cell in region:
            name_of_cell[cell] = _REGION_NAMES[number]
    return "regions " + "".join(name_of_cell[cell] for cell in geometry.cells)


def _trade_cells(
    geometry: Geometry,
    first_regions: Sequence[set[int]],
    smoothing: float,
    random: Random,
    digits_to_keep: bytes | None = None,
) -> list[set[int]]:
    """Return the regions after many random trades.

    If `digits_to_keep` has the cells of a grid, only cells with equal digits in it are traded.
    """
    neighbours = neighbours_by_cell(geometry)
    regions = [set(region) for region in first_regions]
    region_of = {cell: region for region in regions for cell in region}
    for our_cell in random.choices(geometry.cells, k=_TRADES_TRIED_PER_CELL * geometry.area):
        neighbour = random.choice(sorted(neighbours[our_cell]))
        ours = region_of[our_cell]
        theirs = region_of[neighbour]
        if ours is theirs:
            continue
        on_offer = sorted(theirs)
        if digits_to_keep is not None:
            on_offer = [cell for cell in on_offer if digits_to_keep[cell] == digits_to_keep[our_cell]]
        their_cell = random.choice(on_offer)

        # Each region has one of the two cells, so the symmetric difference exchanges it for the other.
        traded = {our_cell, their_cell}
        ours_after = ours ^ traded
        theirs_after = theirs ^ traded
        if not (is_connected(geometry, ours_after) and is_connected(geometry, theirs_after)):
            continue
        borders_before = perimeter(geometry, ours) + perimeter(geometry, theirs)
        borders_after = perimeter(geometry, ours_after) + perimeter(geometry, theirs_after)
        if random.random() < exp(-smoothing * (borders_after - borders_before)):
            # The sets change in place, since `regions` and `region_of` share them.
            ours.symmetric_difference_update(traded)
            theirs.symmetric_difference_update(traded)
            region_of[our_cell] = theirs
            region_of[their_cell] = ours
    return regions
