"""Solve a board by depth-first search."""

from collections.abc import Sequence
from operator import index
from typing import NamedTuple

from baseline import fewest, rows
from baseline.incumbent import Incumbent, OutOfTime
from baseline.rules import score, size_of, target_weights

ORDERS = {"fewest": fewest.search, "rows": rows.search}


class Answer(NamedTuple):
    """The best grid found and its score, or None. If `proved`, no completion is better.

    `trace` has the seconds and the score of each better grid.
    """

    score: int | None
    grid: tuple[int, ...] | None
    proved: bool
    trace: tuple[tuple[float, int], ...] = ()


def solve(
    board: Sequence[int],
    *,
    weights: Sequence[int] | None = None,
    minimize: bool = False,
    order: str = "fewest",
    time_limit: float | None = None,
) -> Answer:
    """`weights` has one number for each cell, and is the target's by default."""
    board, size = list(map(index, board)), size_of(board)  # NumPy's integers would overflow
    if isinstance(weights, str):
        raise ValueError("the weights are a sequence with a number for each cell, not a name")
    weights = target_weights(size) if weights is None else list(map(index, weights))
    if len(weights) != len(board):
        raise ValueError(f"there are {len(weights)} weights for {len(board)} cells")
    if not all(0 <= digit <= size for digit in board):
        raise ValueError(f"the cells of this board must be 0 to {size}")
    if order not in ORDERS:
        raise ValueError(f"the order is one of {', '.join(ORDERS)}, not {order!r}")
    best, proved = Incumbent(time_limit), True
    try:
        ORDERS[order](board, [-weight for weight in weights] if minimize else weights, best)
    except OutOfTime:
        proved = False
    trace = tuple((seconds, score(weights, grid)) for seconds, grid in best.history)
    return Answer(trace[-1][1] if trace else None, best.grid, proved, trace)
