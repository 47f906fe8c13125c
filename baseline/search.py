"""Solve a board by depth-first search: check the arguments, run one of the two searches, and report."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from baseline import fewest, rows
from baseline.board import size_of, target_weights
from baseline.constraints import Constraints
from baseline.incumbent import Incumbent, OutOfTime
from baseline.objective import Objective, objective_of, objective_of_expression
from baseline.rules import constraints_of

# A score is an int if all the values are whole, and otherwise a float. `Any` stands for the float, so that
# callers who know that their values are whole need no cast.
Score = int | Any

ORDERS = {"fewest": fewest.search, "rows": rows.search}

# The boards of a file often share their rules, and no search changes the constraints that it is given.
_cached_constraints = lru_cache(maxsize=16)(constraints_of)


class Answer(NamedTuple):
    """What the search found.

    Attributes:
        score: The score of `grid`, or None. It is an int if all the values are whole.
        grid: The cells of the best completion found, or None.
        proved: Whether no completion is better; with no grid, whether there is none.
        trace: The seconds and the score of each better grid.
    """

    score: Score | None
    grid: tuple[int, ...] | None
    proved: bool
    trace: tuple[tuple[float, Score], ...] = ()


def solve(
    board: Sequence[int],
    *,
    weights: Iterable[Any] | None = None,
    objective: str | None = None,
    minimize: bool = False,
    order: str = "fewest",
    time_limit: float | None = None,
    rules: Iterable[str] = (),
    on_node: Callable[[], object] | None = None,
) -> Answer:
    """Find the best completion by depth-first search.

    Args:
        board: The cells, row by row, with 0 for a blank.
        weights: A weight for each cell, in one sequence or in rows. Or the value of each digit in each cell,
            as n² rows of n or as n×n×n, where -inf forbids a choice. The numbers may be negative, and are
            rounded to six decimal places. By default, the target's weights.
        objective: The score as an expression, such as "score - 10 * (r5c5 == 9)", in which `score` is the
            score under the weights. It must be a sum of terms that each depend on one cell.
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
    board = [operator.index(digit) for digit in board]  # NumPy's integers would overflow in a score.
    size = size_of(board)
    if not all(0 <= digit <= size for digit in board):
        raise ValueError(f"the cells of this board must be 0 to {size}")
    if order not in ORDERS:
        raise ValueError(f"the order is one of {', '.join(ORDERS)}, not {order!r}")
    rule_lines = rules.splitlines() if isinstance(rules, str) else rules
    constraints = _cached_constraints(size, tuple(rule_lines))
    scoring = _scoring_of(weights, objective, constraints)

    search = ORDERS[order]
    best = Incumbent(time_limit, on_node)
    try:
        search(constraints, board, scoring.negated() if minimize else scoring, best)
        proved = True
    except OutOfTime:
        proved = False

    best_score = None if best.grid is None else scoring.score(best.grid)
    trace = tuple((seconds, scoring.score(grid)) for seconds, grid in best.history)
    return Answer(best_score, best.grid, proved, trace)


def has_negative_value(
    size: int, weights: Iterable[Any] | None, objective: str | None, rules: list[str]
) -> bool:
    """Return whether any choice on a board of this size has a negative value, given arguments of `solve`."""
    return _scoring_of(weights, objective, _cached_constraints(size, tuple(rules))).has_negative_value()


def _scoring_of(weights: Iterable[Any] | None, expression: str | None, constraints: Constraints) -> Objective:
    size = constraints.size
    weighted = objective_of(target_weights(size) if weights is None else weights, size)
    return weighted if expression is None else objective_of_expression(expression, weighted, constraints)
