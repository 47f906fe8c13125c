"""The totals of many grids at once, in NumPy."""

import numpy
from numpy.typing import NDArray

from cpmodel.game.objective import Objective


def as_grids(cells: bytes, objective: Objective) -> NDArray[numpy.uint8]:
    """Return grids that stand one after another in `cells` as an array, with a row for each grid."""
    return numpy.frombuffer(cells, numpy.uint8).reshape(-1, objective.ruleset.geometry.area)


def totals_of(grids: NDArray[numpy.uint8], objective: Objective) -> NDArray[numpy.int64]:
    """Return the total of each row of `grids`. It means nothing for a row that has a blank."""
    reduction = objective.reduction
    totals: NDArray[numpy.int64] = numpy.matmul(grids, reduction.weights, dtype=numpy.int64)
    totals += reduction.constant
    for (cell, digit), bonus in reduction.bonuses.items():
        totals += bonus * (grids[:, cell] == digit)
    return totals


def list_totals(objective: Objective, cells: bytes) -> list[int]:
    """Return the total of each grid in `cells`. With the objective bound, it serves as a query's `keys`."""
    totals: list[int] = totals_of(as_grids(cells, objective), objective).tolist()
    return totals
