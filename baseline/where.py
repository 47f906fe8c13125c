"""Turn the condition of a `where` rule into constraints. `expressions.py` has its language.

The condition is split into conjuncts, which must all be true. A conjunct that is a linear comparison is
stated through its coefficients, and so may have any number of cells. Any other is evaluated on every tuple of
its cells' digits.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from baseline.board import parse_cell
from baseline.constraints import Constraints
from baseline.expressions import (
    COMPARISONS,
    cell_names,
    evaluator_of,
    parse_expression,
    single_comparisons,
    summands,
)

# These limit a conjunct that is not linear. Its work is its tuples times the nodes of its syntax tree.
MAX_TUPLES = 1_000_000
MAX_WORK = 10**9

# These are the degrees of an expression. All that is not linear counts as 2 or more.
_CONSTANT = 0
_LINEAR = 1
_NOT_LINEAR = 2


class _LinearComparison(NamedTuple):
    """A comparison such as `<` between the sum of coefficient × digit over some cells, and a limit."""

    coefficients: dict[int, int]
    comparison: ast.cmpop
    limit: int


def require_condition(constraints: Constraints, text: str) -> None:
    """Add the constraints under which the condition in this text is true.

    Raises:
        ValueError: If the text is not a valid condition on the board's cells, or passes a limit.
    """
    condition = parse_expression(text)
    names = cell_names(condition)
    if not names:
        raise ValueError("it names no cell")
    for name in names:
        parse_cell(name, constraints.size)  # This refuses a cell that is off the board.

    for conjunct in _conjuncts(condition):
        if linear := _as_linear_comparison(conjunct, constraints.size):
            _require_linear(constraints, linear)
        else:
            # A constraint needs a cell, so a constant such as `1 < 2` borrows one from the condition.
            _require_by_evaluation(constraints, conjunct, cell_names(conjunct) or names[:1])


def _conjuncts(node: ast.expr) -> Iterator[ast.expr]:
    """Yield the parts that must all be true: the operands of `and`, and the links of a chain like `a<b<c`."""
    match node:
        case ast.BoolOp(ast.And(), operands):
            for operand in operands:
                yield from _conjuncts(operand)
        case ast.Compare():
            yield from single_comparisons(node)
        case _:
            yield node


def _degree(node: ast.expr) -> int:
    """Return whether an expression is constant, linear or neither, as its degree. Nothing is simplified."""
    match node:
        case ast.Name():
            return _LINEAR
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return max(_degree(term) for term in summands(node))
        case ast.BinOp(left, ast.Mult(), right):
            return _degree(left) + _degree(right)
        case ast.UnaryOp(ast.UAdd() | ast.USub(), operand):
            return _degree(operand)
    return _NOT_LINEAR if cell_names(node) else _CONSTANT


def _as_linear_comparison(conjunct: ast.expr, size: int) -> _LinearComparison | None:
    """Return the conjunct with its cells on the left and its constant on the right, if it is linear.

    No algebra is needed. The difference of the two sides is evaluated with every cell at 0, which gives the
    constant. A cell's coefficient is then the change as that cell goes from 0 to 1.
    """
    match conjunct:
        case ast.Compare(left, [comparison], [right]) if type(comparison) in COMPARISONS:
            difference = ast.BinOp(left, ast.Sub(), right)
        case _:
            return None
    if _degree(difference) != _LINEAR:
        return None

    evaluate = evaluator_of(difference)
    try:
        constant = evaluate(defaultdict(int))
    except ZeroDivisionError:
        return None
    changes = {
        parse_cell(name, size): evaluate(defaultdict(int, {name: 1})) - constant
        for name in cell_names(conjunct)
    }
    coefficients = {cell: change for cell, change in changes.items() if change != 0}
    if not coefficients:  # The cells cancel out, as in `r1c1 - r1c1 == 0`.
        return None
    return _LinearComparison(coefficients, comparison, limit=-constant)


def _require_linear(constraints: Constraints, linear: _LinearComparison) -> None:
    """Add a linear comparison. Its sum is whole, so a strict comparison just moves the limit by 1."""
    coefficients, comparison, limit = linear
    match comparison:
        case ast.Eq():
            constraints.require_sum(coefficients, least=limit, most=limit)
        case ast.Lt():
            constraints.require_sum(coefficients, least=None, most=limit - 1)
        case ast.LtE():
            constraints.require_sum(coefficients, least=None, most=limit)
        case ast.Gt():
            constraints.require_sum(coefficients, least=limit + 1, most=None)
        case ast.GtE():
            constraints.require_sum(coefficients, least=limit, most=None)
        case ast.NotEq():
            _require_other_sum(constraints, coefficients, forbidden=limit)


def _require_other_sum(constraints: Constraints, coefficients: dict[int, int], forbidden: int) -> None:
    """Forbid one value of a weighted sum, with a machine whose state is the running total."""
    # With the small coefficients first, the running total takes few values for as long as possible.
    cells = sorted(coefficients, key=lambda cell: abs(coefficients[cell]))

    def step(total: int, position: int, digit: int) -> int:
        return total + coefficients[cells[position]] * digit

    constraints.require_accepted(cells, starts=[0], step=step, is_final=lambda total: total != forbidden)


def _require_by_evaluation(constraints: Constraints, conjunct: ast.expr, names: list[str]) -> None:
    """Add any conjunct on the named cells, as a machine that collects their digits and then evaluates it."""
    evaluate = evaluator_of(conjunct)
    tuple_count = constraints.size ** len(names)
    node_count = len([node for node in ast.walk(conjunct) if isinstance(node, ast.expr)])
    if tuple_count > MAX_TUPLES or tuple_count * node_count > MAX_WORK:
        raise ValueError(
            f"a part that is not linear passes the limit of {MAX_TUPLES:,} tuples, or is too long"
        )

    def step(digits: tuple[int, ...], position: int, digit: int) -> tuple[int, ...]:
        return (*digits, digit)

    def is_true(digits: tuple[int, ...]) -> bool:
        try:
            return bool(evaluate(dict(zip(names, digits, strict=True))))
        except ZeroDivisionError:  # A division by zero makes the rule false.
            return False

    cells = [parse_cell(name, constraints.size) for name in names]
    no_digits: tuple[int, ...] = ()
    constraints.require_accepted(cells, starts=[no_digits], step=step, is_final=is_true)
