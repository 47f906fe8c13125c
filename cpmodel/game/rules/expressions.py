"""The expressions of `where`: a small part of Python, checked and then worked out by our own code.

Rules come in files from other people, so nothing here is ever handed to `eval`.
"""

from __future__ import annotations

import ast
import operator
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

from cpmodel.game.geometry import Geometry
from cpmodel.game.rules.words import cell_named

MAX_NUMBER = 1_000_000_000  # No number that is written may be higher.
MAX_VALUE = 10**15  # No part may pass this, whatever digits its cells hold.
MAX_DEPTH = 40  # This limits the nesting, in which a chain of + and - is one level.

# Operators go by the names of their classes in `ast`.
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
}
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "Mult": operator.mul,
    "FloorDiv": operator.floordiv,
    "Mod": operator.mod,
}
_SPELLINGS = {
    "Pow": "**", "Div": "/ (whole division is //)", "LShift": "<<", "RShift": ">>", "BitOr": "|",
    "BitAnd": "&", "BitXor": "^", "MatMult": "@", "Invert": "~", "Is": "is", "IsNot": "is not",
}  # fmt: skip
_TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"
_ALLOWED = (
    "it may hold cells, whole numbers, + - * // %, comparisons, and, or, not, if else, in, abs, min and max"
)


class Term(NamedTuple):
    """A node of an expression's tree.

    Attributes:
        kind: "cell", "number", or the name of an operation, such as "Add" or "abs".
        parts: The operands of an operation.
        value: The cell or the number.
    """

    kind: str
    parts: tuple[Term, ...] = ()
    value: int = 0

    def cells(self) -> Iterator[int]:
        """Yield the cells that the term names, from left to right, with repeats."""
        if self.kind == "cell":
            yield self.value
        for part in self.parts:
            yield from part.cells()


def parse(text: str, geometry: Geometry) -> Term:
    """Return the tree of an expression, or raise ValueError with the cause."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (RecursionError, MemoryError):
        raise ValueError(_TOO_DEEP) from None
    except SyntaxError as error:
        if "nested" in error.msg:
            raise ValueError(_TOO_DEEP) from None
        advice = "; equality is ==" if "=" in text[max(0, (error.offset or 1) - 1) :][:1] else ""
        raise ValueError(f"it is no expression: {error.msg.partition('. ')[0]}{advice}") from None
    term = _term(tree, geometry, MAX_DEPTH)
    _checked_bound(term, geometry.size)
    return term


def _term(node: ast.expr, geometry: Geometry, levels_left: int) -> Term:
    """Translate a node of Python's syntax tree, or raise ValueError if it is not allowed or too deep."""
    if levels_left == 0:
        raise ValueError(_TOO_DEEP)

    def of(kind: str, *nodes: ast.expr) -> Term:
        return Term(kind, tuple(_term(operand, geometry, levels_left - 1) for operand in nodes))

    match node:
        case ast.Name(name):
            return Term("cell", value=cell_named(name, geometry))
        case ast.Constant(int() as number) if not isinstance(number, bool):
            if number > MAX_NUMBER:
                raise ValueError(f"a number in it is above the limit of {MAX_NUMBER:,}")
            return Term("number", value=number)
        case ast.BinOp(_, ast.Add() | ast.Sub()):
            added = []
            while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
                added.append(
                    ast.UnaryOp(ast.USub(), node.right) if isinstance(node.op, ast.Sub) else node.right
                )
                node = node.left
            return of("Add", node, *reversed(added))
        case ast.BinOp(left, sign, right) if type(sign).__name__ in ARITHMETIC:
            return of(type(sign).__name__, left, right)
        case ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Not() as sign, operand):
            return of("Add" if isinstance(sign, ast.UAdd) else type(sign).__name__, operand)
        case ast.BoolOp(word, values):
            return of(type(word).__name__, *values)
        case ast.IfExp(test, body, otherwise):
            return of("If", test, body, otherwise)
        case ast.Compare(left, signs, others):
            links = [
                _link(of, sign, *pair) for sign, pair in zip(signs, pairwise([left, *others]), strict=True)
            ]
            return links[0] if len(links) == 1 else Term("And", tuple(links))
        case ast.Call(ast.Name("abs"), [argument], []):
            return of("abs", argument)
        case ast.Call(
            ast.Name("min" | "max" as name),
            [ast.List([_, *_] as items) | ast.Tuple([_, *_] as items)] | ([_, _, *_] as items),
            [],
        ):
            return of(name, *items)
    raise ValueError(f"{_describe(node)} is not allowed; {_ALLOWED}")


def _link(of: Callable[..., Term], sign: ast.cmpop, left: ast.expr, right: ast.expr) -> Term:
    """Translate one comparison of a chain. `of` makes a term of a kind and its nodes."""
    if isinstance(sign, ast.In | ast.NotIn) and isinstance(right, ast.List | ast.Tuple | ast.Set):
        return of(type(sign).__name__, left, *right.elts)
    if type(sign).__name__ not in COMPARISONS:
        raise ValueError(
            f"{_SPELLINGS.get(type(sign).__name__, 'in with no list')} is not allowed; {_ALLOWED}"
        )
    return of(type(sign).__name__, left, right)


def _describe(node: ast.expr) -> str:
    """Return words for a node that is not allowed, by which its author would recognise it."""
    if isinstance(node, ast.BinOp | ast.UnaryOp):
        return _SPELLINGS[type(node.op).__name__]
    names = [inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)]
    if isinstance(node, ast.Constant):
        return repr(node.value)[:20]
    noun = {ast.Call: "this call", ast.Attribute: "an attribute", ast.List: "a list", ast.Tuple: "a list"}
    return noun.get(type(node), "that part") + (f" of {names[0][:20]}" if names else "")


def _checked_bound(term: Term, size: int) -> int:
    """Return a bound on the term's absolute value, or raise ValueError if any part may pass `MAX_VALUE`."""
    of_parts = [_checked_bound(part, size) for part in term.parts]
    if not of_parts:
        bound = size if term.kind == "cell" else term.value
    elif term.kind in (*COMPARISONS, "In", "NotIn", "Not"):
        bound = 1
    elif term.kind == "Add":
        bound = sum(of_parts)
    elif term.kind == "Mult":
        bound = prod(of_parts)
    else:
        bound = max(of_parts)
    if bound > MAX_VALUE:
        raise ValueError(f"a part of it may pass the limit of {MAX_VALUE:,}")
    return bound


def value_of(term: Term, digits: Sequence[int] | dict[int, int]) -> int:
    """Return the value that Python would give the term, with `digits[cell]` in each cell.

    Raises:
        ZeroDivisionError: Where Python would.
    """
    kind = term.kind
    if not term.parts:
        return digits[term.value] if kind == "cell" else term.value
    # The parts are worked out lazily, because `and`, `or` and `if` skip some.
    values = (value_of(part, digits) for part in term.parts)
    if kind in ("And", "Or"):
        for value in values:
            if bool(value) == (kind == "Or"):
                break
        return value
    if kind == "If":
        return value_of(term.parts[1 if next(values) else 2], digits)
    first, *rest = values
    match kind:
        case "In":
            return first in rest
        case "NotIn":
            return first not in rest
        case "Add":
            return sum(rest, first)
        case "min":
            return min([first, *rest])
        case "max":
            return max([first, *rest])
        case "USub":
            return -first
        case "abs":
            return abs(first)
        case "Not":
            return not first
        case _:
            return int((COMPARISONS | ARITHMETIC)[kind](first, *rest))


def conjuncts(term: Term) -> Iterator[Term]:
    """Yield the parts that the term's top `and`s join, which must all be true."""
    if term.kind == "And":
        for part in term.parts:
            yield from conjuncts(part)
    else:
        yield term


def linear_form(term: Term) -> dict[int | None, int] | None:
    """Return each cell's coefficient, and the constant under the key None. Return None if not linear."""
    if term.kind == "cell":
        return {term.value: 1}
    if not any(True for _ in term.cells()):
        try:
            return {None: int(value_of(term, ()))}
        except ZeroDivisionError:
            return None
    if term.kind not in ("Add", "USub", "Mult"):
        return None
    forms = [form for part in term.parts if (form := linear_form(part))]
    if len(forms) < len(term.parts):
        return None
    factor = -1 if term.kind == "USub" else 1
    if term.kind == "Mult":
        constant, *forms = sorted(forms, key=lambda form: form.keys() != {None})
        if constant.keys() != {None}:
            return None
        factor = constant[None]
    total: dict[int | None, int] = {}
    for form in forms:
        for cell, coefficient in form.items():
            total[cell] = total.get(cell, 0) + factor * coefficient
    return total
