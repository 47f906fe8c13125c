"""The language of `where`: a small part of Python's expressions, with Python's meaning.

Python's own parser makes the syntax tree, but nothing is ever executed. Each allowed kind of node is turned
into an evaluator, which is a function from the cells' digits to the node's value. Any other kind is refused.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

MAX_NUMBER = 10**9
MAX_DEPTH = 50

# It takes each cell's digit under the cell's name, as in {"r1c1": 5}. A truth counts as 0 or 1.
Evaluator = Callable[[Mapping[str, int]], int]

# A chain of + and - is evaluated as one sum, so those two are not among the binary operators.
_BINARY_OPERATORS: dict[type[ast.operator], Callable[..., Any]] = {
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_UNARY_OPERATORS: dict[type[ast.unaryop], Callable[..., Any]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
}
COMPARISONS: dict[type[ast.cmpop], Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTION_NAMES = ("abs", "min", "max")


def parse_expression(text: str) -> ast.expr:
    """Return the syntax tree of an expression, or raise a ValueError if the language doesn't allow it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Python would print its own on some texts.
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError("it is no expression, or is nested too deeply") from None
    evaluator_of(tree)  # This refuses whatever is not allowed.
    return tree


def cell_names(node: ast.expr) -> list[str]:
    """Return the names of the cells in an expression, sorted and each once."""
    names = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
    return sorted(names.difference(_FUNCTION_NAMES))


def single_comparisons(chain: ast.Compare) -> Iterator[ast.Compare]:
    """Yield the links of a chain of comparisons: `a < b <= c` has `a < b` and `b <= c`."""
    operands = [chain.left, *chain.comparators]
    for comparison, (left, right) in zip(chain.ops, pairwise(operands), strict=True):
        yield ast.Compare(left, [comparison], [right])


def summands(node: ast.expr) -> list[ast.expr]:
    """Return the terms of a chain of + and -, in no fixed order: `a + b - c` has `a`, `b` and `-c`.

    Python nests such a chain one level deeper for each term. As a list, a long sum counts as one level.
    """
    terms = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        is_added = isinstance(node.op, ast.Add)
        terms.append(node.right if is_added else ast.UnaryOp(ast.USub(), node.right))
        node = node.left
    return [node, *terms]


def evaluator_of(node: ast.expr, depth: int = 0) -> Evaluator:
    """Return a function that evaluates this node, which stands `depth` levels deep in its expression.

    The function raises ZeroDivisionError where Python would.

    Raises:
        ValueError: If the node holds anything that is not allowed, or is nested too deeply.
    """

    def evaluators_of(*children: ast.expr) -> list[Evaluator]:
        if depth == MAX_DEPTH:
            raise ValueError(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
        return [evaluator_of(child, depth + 1) for child in children]

    match node:
        case ast.Name(name) if re.fullmatch("r[0-9]+c[0-9]+", name):
            return operator.itemgetter(name)
        case ast.Constant(number) if type(number) is int and number <= MAX_NUMBER:
            return lambda digits: number

        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return _aggregate(sum, evaluators_of(*summands(node)))
        case ast.BinOp(left, binary, right) if type(binary) in _BINARY_OPERATORS:
            return _call(_BINARY_OPERATORS[type(binary)], evaluators_of(left, right))
        case ast.UnaryOp(unary, operand) if type(unary) in _UNARY_OPERATORS:
            return _call(_UNARY_OPERATORS[type(unary)], evaluators_of(operand))

        case ast.Compare(ops=comparisons) if len(comparisons) > 1:
            return _and(evaluators_of(*single_comparisons(node)))
        case ast.Compare(left, [comparison], [right]) if type(comparison) in COMPARISONS:
            return _call(COMPARISONS[type(comparison)], evaluators_of(left, right))
        case ast.Compare(left, [ast.In()], [ast.List(members) | ast.Tuple(members) | ast.Set(members)]):
            return _call(lambda value, *listed: value in listed, evaluators_of(left, *members))
        case ast.Compare(left, [ast.NotIn()], [ast.List(members) | ast.Tuple(members) | ast.Set(members)]):
            return _call(lambda value, *listed: value not in listed, evaluators_of(left, *members))

        case ast.BoolOp(ast.And(), operands):
            return _and(evaluators_of(*operands))
        case ast.BoolOp(ast.Or(), operands):
            return _or(evaluators_of(*operands))
        case ast.IfExp(test, body, orelse):
            condition, if_true, if_false = evaluators_of(test, body, orelse)
            return lambda digits: if_true(digits) if condition(digits) else if_false(digits)

        case ast.Call(ast.Name("abs"), [argument], keywords=[]):
            return _call(abs, evaluators_of(argument))
        case ast.Call(ast.Name("min"), arguments, keywords=[]) if _compared_values(arguments):
            return _aggregate(min, evaluators_of(*_compared_values(arguments)))
        case ast.Call(ast.Name("max"), arguments, keywords=[]) if _compared_values(arguments):
            return _aggregate(max, evaluators_of(*_compared_values(arguments)))

    column = getattr(node, "col_offset", 0) + 1  # A link from `single_comparisons` has no position.
    raise ValueError(f"it holds something that is not allowed, at column {column}")


def _compared_values(arguments: list[ast.expr]) -> list[ast.expr]:
    """Return what a call of `min` or `max` compares, or an empty list if the call is not valid."""
    match arguments:
        case [ast.List(members) | ast.Tuple(members)]:
            return members
        case [_]:
            return []
    return arguments


def _call(function: Callable[..., int], arguments: list[Evaluator]) -> Evaluator:
    """Return an evaluator that calls the function with the value of each argument."""
    return lambda digits: function(*[argument(digits) for argument in arguments])


def _aggregate(function: Callable[[list[int]], int], members: list[Evaluator]) -> Evaluator:
    """Return an evaluator that calls the function with one list, of the members' values."""
    return lambda digits: function([member(digits) for member in members])


def _and(operands: list[Evaluator]) -> Evaluator:
    """Return an evaluator that stops at the first false operand and gives its value, or else the last's."""

    def evaluate(digits: Mapping[str, int]) -> int:
        for operand in operands:
            value = operand(digits)
            if not value:
                break
        return value

    return evaluate


def _or(operands: list[Evaluator]) -> Evaluator:
    """Return an evaluator that stops at the first true operand and gives its value, or else the last's."""

    def evaluate(digits: Mapping[str, int]) -> int:
        for operand in operands:
            value = operand(digits)
            if value:
                break
        return value

    return evaluate
