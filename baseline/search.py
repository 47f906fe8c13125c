"""Solve a board by depth-first search."""

from collections.abc import Callable, Iterable, Sequence
from operator import index
from typing import NamedTuple

from baseline import fewest, rows
from baseline.incumbent import Incumbent, OutOfTime
from baseline.rules import rules_of, score, size_of, target_weights

ORDERS = {"fewest": fewest.search, "rows": rows.search}


class Answer(NamedTuple):
    """What the search found.

    Attributes:
        score: The score of `grid`, or None.
        grid: The cells of the best completion found, or None.
        proved: Whether no completion is better; with no grid, whether there is none.
        trace: The seconds and the score of each better grid.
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
    rules: Iterable[str] = (),
    on_node: Callable[[], object] = bool,  # does nothing; a released default, so it stays
) -> Answer:
    """Find the best completion by depth-first search.

    Args:
        board: The cells, row by row, with 0 for a blank.
        weights: A number for each cell. By default, the target's.
        minimize: Whether the lowest score is the best.
        order: "fewest" is branch and bound on the cell with the fewest candidates. "rows" is the classic
            contest method, which scores every completion.
        time_limit: Seconds, after which the answer is not proved. By default there is no limit.
        rules: Lines such as "diagonal" or "cage 15 r1c1 r1c2".
        on_node: Called at each node of the search. An exception from it ends the search.

    Returns:
        The best grid found, and whether it is proved.

    Raises:
        ValueError: If an argument is not valid.
    """
    board = list(map(index, board))  # NumPy's integers would overflow
    size = size_of(board)
    if isinstance(weights, str):
        raise ValueError("the weights are a sequence with a number for each cell, not a name")
    weights = target_weights(size) if weights is None else list(map(index, weights))
    if len(weights) != len(board):
        raise ValueError(f"there are {len(weights)} weights for {len(board)} cells")
    if not all(0 <= digit <= size for digit in board):
        raise ValueError(f"the cells of this board must be 0 to {size}")
    if order not in ORDERS:
        raise ValueError(f"the order is one of {', '.join(ORDERS)}, not {order!r}")
    meaning = rules_of(size, tuple(rules.splitlines() if isinstance(rules, str) else rules))
    best = Incumbent(time_limit, on_node)
    proved = True
    try:
        ORDERS[order](meaning, board, [-weight for weight in weights] if minimize else weights, best)
    except OutOfTime:
        proved = False
    trace = tuple((seconds, score(weights, grid)) for seconds, grid in best.history)
    return Answer(trace[-1][1] if trace else None, best.grid, proved, trace)
