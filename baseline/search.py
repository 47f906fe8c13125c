"""Solve a board by depth-first search: check the arguments, run one of the two searches, and report."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from baseline import fewest, rows
from baseline.board import score, size_of, target_weights
from baseline.incumbent import Incumbent, OutOfTime
from baseline.rules import constraints_of

ORDERS = {"fewest": fewest.search, "rows": rows.search}

# The boards of a file often share their rules, and no search changes the constraints that it is given.
_cached_constraints = lru_cache(maxsize=16)(constraints_of)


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
    on_node: Callable[[], object] | None = None,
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
        on_node: A function to call at each node of the search. An exception from it ends the search.

    Returns:
        The best grid found, and whether it is proved.

    Raises:
        ValueError: If an argument is not valid.
    """
    board = _as_python_integers(board)
    size = size_of(board)
    if isinstance(weights, str):
        raise ValueError("the weights are a sequence with a number for each cell, not a name")
    weights = target_weights(size) if weights is None else _as_python_integers(weights)
    if len(weights) != len(board):
        raise ValueError(f"there are {len(weights)} weights for {len(board)} cells")
    if not all(0 <= digit <= size for digit in board):
        raise ValueError(f"the cells of this board must be 0 to {size}")
    if order not in ORDERS:
        raise ValueError(f"the order is one of {', '.join(ORDERS)}, not {order!r}")
    rule_lines = rules.splitlines() if isinstance(rules, str) else rules
    constraints = _cached_constraints(size, tuple(rule_lines))

    search = ORDERS[order]
    weights_to_maximize = [-weight for weight in weights] if minimize else weights
    best = Incumbent(time_limit, on_node)
    try:
        search(constraints, board, weights_to_maximize, best)
        proved = True
    except OutOfTime:
        proved = False

    best_score = None if best.grid is None else score(weights, best.grid)
    trace = tuple((seconds, score(weights, grid)) for seconds, grid in best.history)
    return Answer(best_score, best.grid, proved, trace)


def _as_python_integers(numbers: Iterable[int]) -> list[int]:
    """Return the numbers as Python's own integers, since NumPy's would overflow in a score."""
    return [operator.index(number) for number in numbers]
