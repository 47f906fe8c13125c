"""The expressions of `where`. Each allowed node becomes a function of a grid, and nothing is executed."""

from __future__ import annotations

import ast
import operator
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from baseline.rules import Rules

MAX_TUPLES = 1_000_000
_MAX_NUMBER = 10**9
_MAX_DEPTH = 50
_MAX_WORK = 10**9  # the tuples of a part that is not linear, times its nodes

Value = Callable[[Mapping[str, int]], Any]  # from the digits, by their cells' names

_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Mult: operator.mul, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.UAdd: operator.pos, ast.USub: operator.neg, ast.Not: operator.not_,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
# The limits on left - right.
_LIMITS = {ast.Eq: (0, 0), ast.Lt: (None, -1), ast.LtE: (None, 0), ast.Gt: (1, None), ast.GtE: (0, None)}


def add_condition(rules: Rules, text: str) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError("it is no expression, or is nested too deeply") from None
    _value(tree)  # which refuses what is not allowed
    if not (names := _names(tree)):
        raise ValueError("it names no cell")
    for name in names:
        rules.cell(name)
    for part in _parts(tree):
        if not _add_linear(rules, part):
            _add_listed(rules, part, _names(part) or names[:1])


def _parts(node: ast.expr) -> Iterator[ast.expr]:
    """Those that must all be true. A chain of comparisons is split too."""
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        for value in node.values:
            yield from _parts(value)
    elif isinstance(node, ast.Compare):
        for sign, (left, right) in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            yield ast.Compare(left, [sign], [right])
    else:
        yield node


def _names(node: ast.expr) -> list[str]:
    found = (own.id for own in ast.walk(node) if isinstance(own, ast.Name))
    return sorted({name for name in found if name not in ("abs", "min", "max")})


def _summands(node: ast.expr) -> list[ast.expr]:
    """A long sum is one level, and not a level for each term."""
    found = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        found.append(node.right if isinstance(node.op, ast.Add) else ast.UnaryOp(ast.USub(), node.right))
        node = node.left
    return [node, *found]


def _value(node: ast.expr, depth: int = 0) -> Value:
    def values(*nodes: ast.expr) -> list[Value]:
        if depth == _MAX_DEPTH:
            raise ValueError(f"it is nested deeper than the limit of {_MAX_DEPTH} levels")
        return [_value(own, depth + 1) for own in nodes]

    def applied(function: Callable[..., Any], *nodes: ast.expr) -> Value:
        arguments = values(*nodes)
        return lambda digits: function(*[argument(digits) for argument in arguments])

    match node:
        case ast.Name(name) if re.fullmatch("r[0-9]+c[0-9]+", name):
            return operator.itemgetter(name)
        case ast.Constant(number) if type(number) is int and number <= _MAX_NUMBER:
            return lambda digits: number
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return applied(lambda *terms: sum(terms), *_summands(node))
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if type(sign) in _OPERATIONS:
            return applied(_OPERATIONS[type(sign)], left, right)
        case ast.UnaryOp(prefix, operand) if type(prefix) in _OPERATIONS:
            return applied(_OPERATIONS[type(prefix)], operand)
        case ast.Compare(
            left, [ast.In() | ast.NotIn() as word], [ast.List(items) | ast.Tuple(items) | ast.Set(items)]
        ):
            return applied(lambda first, *rest: (first in rest) == isinstance(word, ast.In), left, *items)
        case ast.Compare(ops=[_, _, *_]):
            return _first_that_is(False, values(*_parts(node)))
        case ast.BoolOp(joint, parts):
            return _first_that_is(isinstance(joint, ast.Or), values(*parts))
        case ast.IfExp(test, body, otherwise):
            asked, yes, no = values(test, body, otherwise)
            return lambda digits: yes(digits) if asked(digits) else no(digits)
        case ast.Call(ast.Name("abs"), [argument], []):
            return applied(abs, argument)
        case ast.Call(
            ast.Name("min" | "max" as name), [ast.List(items) | ast.Tuple(items)] | ([_, _, *_] as items), []
        ) if items:
            return applied(lambda *own: min(own) if name == "min" else max(own), *items)
    raise ValueError(
        f"it holds something that is not allowed, at column {getattr(node, 'col_offset', 0) + 1}"
    )


def _first_that_is(truth: bool, parts: list[Value]) -> Value:
    """Or else the last, as with `and` and `or`."""

    def value(digits: Mapping[str, int]) -> Any:
        for part in parts:
            if bool(found := part(digits)) == truth:
                break
        return found

    return value


def _degree(node: ast.expr) -> int:
    """0 for a constant, 1 for what is linear, and more for anything else."""
    match node:
        case ast.Name():
            return 1
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return max(map(_degree, _summands(node)))
        case ast.BinOp(left, ast.Mult(), right):
            return _degree(left) + _degree(right)
        case ast.UnaryOp(ast.UAdd() | ast.USub(), operand):
            return _degree(operand)
    return 2 if _names(node) else 0


def _add_linear(rules: Rules, part: ast.expr) -> bool:
    """False if it is no linear comparison. A coefficient is the change as its cell goes from 0 to 1."""
    if not isinstance(part, ast.Compare) or type(sign := part.ops[0]) not in _OPERATIONS:
        return False
    if _degree(difference := ast.BinOp(part.left, ast.Sub(), part.comparators[0])) != 1:
        return False
    value = _value(difference)
    try:
        constant = value(defaultdict(int))
    except ZeroDivisionError:
        return False
    terms = {rules.cell(name): value(defaultdict(int, {name: 1})) - constant for name in _names(part)}
    if not (terms := {cell: k for cell, k in terms.items() if k}):
        return False
    if isinstance(sign, ast.NotEq):
        order = sorted(terms, key=lambda cell: abs(terms[cell]))
        rules.follow(
            order,
            [constant],
            lambda total, place, digit: total + terms[order[place]] * digit,
            lambda total: total != 0,
        )
    else:
        least, most = (None if limit is None else limit - constant for limit in _LIMITS[type(sign)])
        rules.sums.append((terms, least, most))
    return True


def _add_listed(rules: Rules, part: ast.expr, names: list[str]) -> None:
    value = _value(part)
    tuples = rules.size ** len(names)
    if tuples > MAX_TUPLES or tuples * sum(isinstance(own, ast.expr) for own in ast.walk(part)) > _MAX_WORK:
        raise ValueError(
            f"a part that is not linear passes the limit of {MAX_TUPLES:,} tuples, or is too long"
        )

    def holds(digits: tuple[int, ...]) -> bool:
        try:
            return bool(value(dict(zip(names, digits, strict=True))))
        except ZeroDivisionError:
            return False

    rules.follow(list(map(rules.cell, names)), [()], lambda seen, _, digit: (*seen, digit), holds)
