"""Formulas: expressions on cells, with no generator or group left in them. `expressions.py` makes them.

A formula is a whole number or a `Node`. It has Python's meaning, and a truth counts as 0 or 1. Several nodes
may share an argument, so whatever walks a formula remembers the nodes that it has been to.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

Formula: TypeAlias = "int | Node"

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# These operations need the values of all their arguments. The others are "if", "and", "or", "all" and "any".
_EAGER_OPERATIONS: dict[str, Callable[..., Any]] = {
    **COMPARISONS,
    "sum": lambda *values: sum(values),
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "not": operator.not_,
    "in": lambda value, *listed: value in listed,
}


class Node:
    """An operation on some formulas, or else "cell" or "error", which have no arguments.

    Attributes:
        name: The operation. The arguments of "if" are the test, and the values if it is true and false.
        arguments: The formulas that it works on.
        cells: The cells that it names, as a bitset with bit c for cell c.
        low: No value of it is lower.
        high: No value of it is higher.
        is_safe: Whether it is certain to have a value, with no division by zero.
        height: The length of the longest chain of nodes below it.
    """

    __slots__ = ("arguments", "cells", "height", "high", "is_safe", "low", "name")

    def __init__(self, name: str, arguments: tuple[Formula, ...] = ()) -> None:
        self.name = name
        self.arguments = arguments
        self.cells = 0
        self.height = 0
        self.is_safe = name != "error"
        self.low = self.high = 0
        ranges = []
        for argument in arguments:
            if isinstance(argument, int):
                ranges.append((argument, argument))
                continue
            ranges.append((argument.low, argument.high))
            self.cells |= argument.cells
            self.height = max(self.height, argument.height + 1)
            self.is_safe = self.is_safe and argument.is_safe
        if arguments:
            self.low, self.high = _range_of_values(name, ranges)
        if name in ("//", "%") and ranges[1][0] <= 0 <= ranges[1][1]:
            self.is_safe = False


ERROR = Node("error")  # This stands for whatever is certain to raise an exception in Python.


def cell_node(cell: int, size: int) -> Node:
    """Return a node for the digit of a cell, on a board of this size."""
    node = Node("cell")
    node.cells = 1 << cell
    node.low, node.high = 1, size
    return node


def cell_of(node: Node) -> int:
    """Return the cell of a node that names only one."""
    return node.cells.bit_length() - 1


def range_of(formula: Formula) -> tuple[int, int]:
    """Return a lower and an upper bound on a formula's value."""
    return (formula, formula) if isinstance(formula, int) else (formula.low, formula.high)


def is_safe(formula: Formula) -> bool:
    """Return whether a formula is certain to have a value."""
    return isinstance(formula, int) or formula.is_safe


def formula_of(name: str, arguments: tuple[Formula, ...]) -> Formula:
    """Return an operation on these arguments. If they name no cell, that is its value, or `ERROR`."""
    for argument in arguments:
        if not isinstance(argument, int) and argument.cells:
            return Node(name, arguments)
    try:
        return _apply(name, arguments, _constant_value)
    except ZeroDivisionError:
        return ERROR


def value_of(formula: Formula, digits: Mapping[int, int] | Sequence[int]) -> int:
    """Return a formula's value with `digits[cell]` in each cell, or raise ZeroDivisionError."""
    known: dict[Node, int] = {}

    def evaluate(part: Formula) -> int:
        if isinstance(part, int) or part is ERROR:
            return _constant_value(part)
        if part.name == "cell":
            return digits[cell_of(part)]
        if part not in known:
            known[part] = _apply(part.name, part.arguments, evaluate)
        return known[part]

    return evaluate(formula)


def is_true(formula: Formula, digits: Mapping[int, int] | Sequence[int]) -> bool:
    """Return whether a formula is true with these digits. A division by zero makes it false."""
    try:
        return value_of(formula, digits) != 0
    except ZeroDivisionError:
        return False


def nodes_of(formula: Formula) -> list[Node]:
    """Return each node of a formula once, with the arguments of a node before it."""
    found: dict[Node, None] = {}

    def gather(parts: Iterable[Formula]) -> None:
        for part in parts:
            if isinstance(part, Node) and part not in found:
                gather(part.arguments)
                found[part] = None

    gather([formula])
    return list(found)


def cells_of(formula: Formula) -> list[int]:
    """Return the cells that a formula names, in the order in which they first come."""
    return [cell_of(node) for node in nodes_of(formula) if node.name == "cell"]


def as_weighted_sum(formula: Formula) -> tuple[int, dict[Node, int]]:
    """Return a formula as a constant, and a coefficient for each node that is no sum or constant multiple."""
    if isinstance(formula, int):
        return formula, {}
    constant = 0
    coefficients = {formula: 1}
    for node in reversed(nodes_of(formula)):  # A node's coefficient is complete by the time that it comes.
        match node.name, node.arguments:
            case "sum", added if node in coefficients:
                factor = coefficients.pop(node)
            case "*", (int(multiple), other) | (other, int(multiple)) if node in coefficients:
                factor = coefficients.pop(node) * multiple
                added = (other,)
            case _:
                continue
        for part in added:
            if isinstance(part, int):
                constant += factor * part
            else:
                coefficients[part] = coefficients.get(part, 0) + factor
    return constant, coefficients


def _constant_value(formula: Formula) -> int:
    if isinstance(formula, int):
        return formula
    raise ZeroDivisionError


def _apply(name: str, arguments: Sequence[Formula], evaluate: Callable[[Formula], int]) -> int:
    """Return the value of an operation. Only the arguments that Python would evaluate are evaluated."""
    if name in _EAGER_OPERATIONS:
        return int(_EAGER_OPERATIONS[name](*map(evaluate, arguments)))
    if name == "if":
        test, if_true, if_false = arguments
        return evaluate(if_true if evaluate(test) else if_false)
    for argument in arguments:
        value = evaluate(argument)
        if bool(value) == (name in ("or", "any")):
            break
    return value if name in ("and", "or") else int(bool(value))


def _range_of_values(name: str, ranges: list[tuple[int, int]]) -> tuple[int, int]:
    """Return a lower and an upper bound on the value of an operation, given those of its arguments."""
    lows, highs = zip(*ranges, strict=True)
    match name, ranges:
        case "sum", _:
            return sum(lows), sum(highs)
        case "*", [left, right]:
            products = [a * b for a in left for b in right]
            return min(products), max(products)
        case "//", [(low, high), _]:
            magnitude = max(abs(low), abs(high))
            return (0, magnitude) if min(lows) >= 0 else (-magnitude, magnitude)
        case "%", [_, (low, high)]:
            return min(low + 1, 0), max(high - 1, 0)
        case "abs", [(low, high)]:
            return max(low, -high, 0), max(abs(low), abs(high))
        case "min", _:
            return min(lows), min(highs)
        case "max", _:
            return max(lows), max(highs)
        case "if", _:
            return min(lows[1:]), max(highs[1:])
        case "and" | "or", _:
            return min(lows), max(highs)
        case _, [(low, high), (other_low, other_high)] if name in COMPARISONS:
            # The two sides are furthest apart at the ends of their ranges, and can be equal if those overlap.
            pairs = [(low, other_high), (high, other_low)]
            if low <= other_high and other_low <= high:
                pairs.append((0, 0))
            truths = [int(COMPARISONS[name](a, b)) for a, b in pairs]
            return min(truths), max(truths)
    return 0, 1
