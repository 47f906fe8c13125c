"""The language of `where` and of objectives: a small part of Python's expressions, with Python's meaning.

Python's own parser makes the syntax tree, but nothing is ever executed. Each allowed kind of node is turned
into a formula or a list of formulas, and any other kind is refused. A generator is written out in full.
"""

import ast
import re
import threading
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from baseline.board import parse_cell
from baseline.formulas import (
    ERROR,
    Formula,
    Node,
    as_weighted_sum,
    cell_node,
    cell_of,
    formula_of,
    is_safe,
    nodes_of,
    range_of,
    value_of,
)
from baseline.groups import named_groups, straight_run

MAX_LENGTH = 10_000
MAX_NUMBER = 10**9
MAX_VALUE = 10**1000
MAX_DEPTH = 50
MAX_HEIGHT = 250  # This limits the nesting once every name of a `for` is replaced by what it stands for.
MAX_PIECES = 3_000_000  # This limits the size of a board's expressions, once they are written out.

_PIECES_PER_NODE = 8  # A node of the syntax takes as long as this many members of a group.
# Python would print a warning of its own for a number like that of "1if", or a backslash in a string.
_NUMBER_TOUCHING_KEYWORD = r"\b(0x[0-9a-f_]++|[0-9]\w*?\.?)(?=i[fns]|and|or|not|else|for)"
_PARSING = threading.Lock()  # Python 3.11's parser is not safe in two threads at once.
_OPERATION_NAMES: dict[type[ast.AST], str] = {
    ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.And: "and", ast.Or: "or", ast.Not: "not",
    ast.UAdd: "sum", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_PLURALS = {"row": "rows", "column": "columns", "box": "boxes"}


class _Items(NamedTuple):
    """A list or a generator.

    Attributes:
        values: Its formulas, or its smaller `_Items`.
        filters: For each value, the formulas that must all be true for it to be there.
        is_generator: Whether Python evaluates a value only on reaching it, and can go through them only once.
    """

    values: list[Any]
    filters: list[tuple[Formula, ...]]
    is_generator: bool = False


_Value = int | Node | _Items
_Names = dict[str, _Value]


class Reader:
    """Reads the expressions of one board, and raises ValueError for any that the language doesn't allow.

    Args:
        size: The number of cells in a row.
        regions: The cells of each box or region.
    """

    def __init__(self, size: int, regions: list[list[int]]) -> None:
        self._size = size
        self._regions = regions
        self._cells = [cell_node(cell, size) for cell in range(size * size)]
        self._pieces = 0

    def read(self, text: str, names: _Names | None = None) -> Formula:
        """Return the formula of a text, which may also use these `names`."""
        if len(text) > MAX_LENGTH or "\\" in text:
            raise ValueError(f"it has a backslash, or passes the limit of {MAX_LENGTH:,} characters")
        spaced = re.sub(_NUMBER_TOUCHING_KEYWORD, r"\1 ", " ".join(text.lower().split()))
        try:
            with _PARSING:
                tree = ast.parse(spaced, mode="eval").body
        except (SyntaxError, RecursionError, MemoryError):
            raise ValueError("it is no expression, or is nested too deeply") from None
        return _single(self._translate(tree, names or {}, depth=0))

    def count_pieces(self, count: int) -> None:
        """Note that the board's expressions have grown by so many pieces."""
        self._pieces += count
        if self._pieces > MAX_PIECES:
            raise ValueError(
                f"written out, the expressions pass the limit of {MAX_PIECES:,} pieces; "
                "use fewer `for` clauses, or smaller groups"
            )

    @cached_property
    def _groups(self) -> dict[str, _Items]:
        groups = {"cells": _list_of(self._cells)}
        for name, members in named_groups(self._size, self._regions).items():
            groups[name] = _list_of([self._cell_list(cells) for cells in members])
        return groups

    def _cell_list(self, cells: list[int]) -> _Items:
        return _list_of([self._cells[cell] for cell in cells])

    def _translate(self, node: ast.expr, names: _Names, depth: int) -> _Value:
        """Return the formula or the items of a node, which stands `depth` levels deep in its expression."""
        if depth > MAX_DEPTH:
            raise ValueError(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
        self.count_pieces(_PIECES_PER_NODE)

        def values(*children: ast.expr) -> list[_Value]:
            return [self._translate(child, names, depth + 1) for child in children]

        match node:
            case ast.Name(name) if name in names:
                return names[name]
            case ast.Name(name) if re.fullmatch("r[0-9]+c[0-9]+", name):
                return self._cells[parse_cell(name, self._size)]
            case ast.Name(name) if name in self._groups:
                return self._groups[name]
            case ast.Constant(number) if type(number) is int and number <= MAX_NUMBER:
                return number

            case ast.BinOp(op=ast.Add() | ast.Sub()):
                return self._formula("sum", *values(*_summands(node)))
            case ast.BinOp(left, binary, right) if type(binary) in _OPERATION_NAMES:
                return self._formula(_OPERATION_NAMES[type(binary)], *values(left, right))
            case ast.UnaryOp(ast.USub(), operand):
                return self._formula("*", -1, *values(operand))
            case ast.UnaryOp(unary, operand) if type(unary) in _OPERATION_NAMES:
                return self._formula(_OPERATION_NAMES[type(unary)], *values(operand))
            case ast.BoolOp(word, operands):
                return self._formula(_OPERATION_NAMES[type(word)], *values(*operands))
            case ast.IfExp(test, body, orelse):
                return self._formula("if", *values(test, body, orelse))
            case ast.Compare(left, signs, others):
                # Each operand is translated once, though two comparisons may use it.
                sides = pairwise(values(left, *map(_set_as_list, others)))
                links = [self._comparison(sign, *pair) for sign, pair in zip(signs, sides, strict=True)]
                return self._formula("and", *links) if len(links) > 1 else links[0]

            case ast.List(members) | ast.Tuple(members):
                return _list_of([_reusable(value) for value in values(*members)])
            case ast.GeneratorExp(element, clauses) | ast.ListComp(element, clauses):
                items = _Items([], [], is_generator=isinstance(node, ast.GeneratorExp))
                for inner_names, filters in self._passes(clauses, names, (), depth + 1):
                    items.values.append(_reusable(self._translate(element, inner_names, depth + 1)))
                    items.filters.append(filters)
                return items
            case ast.Call(ast.Name(name), arguments, keywords=[]) if name not in names:
                return self._call(name, values(*arguments))

        raise ValueError(f"it holds something that is not allowed, at column {node.col_offset + 1}")

    def _formula(self, name: str, *arguments: _Value) -> Formula:
        self.count_pieces(len(arguments))
        formula = formula_of(name, tuple(map(_single, arguments)))
        is_too_high = isinstance(formula, Node) and formula.height > MAX_HEIGHT
        if is_too_high or max(map(abs, range_of(formula))) > MAX_VALUE:
            raise ValueError("a part of it is nested too deeply, or may be too large a number")
        return formula

    def _call(self, name: str, arguments: list[_Value]) -> _Value:
        """Return the formula or the items that a function gives for these arguments."""
        match name, arguments:
            case ("abs", [_]) | ("min" | "max", [_, _, *_]):
                return self._formula(name, *arguments)
            case "sum" | "all" | "any" | "min" | "max", [_Items() as items]:
                return self._aggregate(name, items)
            case _, [int(number)] if _PLURALS.get(name) in self._groups and 1 <= number <= self._size:
                house: _Items = self._groups[_PLURALS[name]].values[number - 1]
                return house
            case "run", [Node(name="cell") as first, Node(name="cell") as last]:
                return self._cell_list(straight_run(cell_of(first), cell_of(last), self._size))
            case "pairwise", [_Items() as items] if not any(items.filters):
                self._check_safe(items)
                pairs = [_list_of(list(pair)) for pair in pairwise(items.values)]
                return _list_of(pairs)._replace(is_generator=True)
        raise ValueError(
            f"the function {name[:20]} is not allowed, or not with these arguments on this board"
        )

    def _comparison(self, sign: ast.cmpop, left: _Value, right: _Value) -> Formula:
        if type(sign) in _OPERATION_NAMES:
            return self._formula(_OPERATION_NAMES[type(sign)], left, right)
        if not isinstance(sign, ast.In | ast.NotIn) or not isinstance(right, _Items):
            raise ValueError("`is` is not allowed, and `in` needs a group")
        if right.is_generator or any(right.filters):
            # The first test is false. It is there as the left side is evaluated whatever the filters say.
            tests = [self._formula("in", left), *[self._formula("==", left, item) for item in right.values]]
            is_member = self._aggregate("any", _Items(tests, [(), *right.filters], right.is_generator))
        else:
            is_member = self._formula("in", left, *right.values)
        return self._formula("not", is_member) if isinstance(sign, ast.NotIn) else is_member

    def _aggregate(self, name: str, items: _Items) -> Formula:
        """Return `sum`, `all`, `any`, `min` or `max` of some items."""
        if name in ("all", "any") and not items.is_generator:
            self._check_safe(items)
        if not items.values:
            return ERROR if name in ("min", "max") else int(name == "all")
        # An item that is filtered out gives way to a number that can't change the result.
        bounds = [bound for value in items.values for bound in range_of(_single(value))]
        stand_in = {"sum": 0, "all": 1, "any": 0, "min": max(bounds), "max": min(bounds)}[name]
        presences = [self._formula("all", *filters) if filters else 1 for filters in items.filters]
        arguments = [
            self._formula("if", presence, value, stand_in) if filters else value
            for presence, value, filters in zip(presences, items.values, items.filters, strict=True)
        ]
        result = self._formula(name, *arguments)
        if name in ("min", "max") and all(items.filters):  # Python fails if no item is left.
            return self._formula("if", self._formula("any", *presences), result, ERROR)
        return result

    def _passes(
        self, clauses: list[ast.comprehension], names: _Names, filters: tuple[Formula, ...], depth: int
    ) -> Iterator[tuple[_Names, tuple[Formula, ...]]]:
        """Yield the names and the filters for each pass through the innermost of these `for` clauses."""
        if not clauses:
            yield names, filters
            return
        clause = clauses[0]
        items = self._translate(clause.iter, names, depth)
        if clause.is_async or not isinstance(items, _Items):
            raise ValueError("a `for` needs a group, such as row(1), and may not be async")
        self._check_safe(items)
        for value, item_filters in zip(items.values, items.filters, strict=True):
            self.count_pieces(_PIECES_PER_NODE + len(names) + len(filters))
            inner_names = names | self._bindings(clause.target, value)
            inner_filters = filters + item_filters
            for test_node in clause.ifs:
                test = _single(self._translate(test_node, inner_names, depth))
                if test == 0:  # The pass is left out, though Python has evaluated the filters before this.
                    self._check_safe(_list_of(list(inner_filters)))
                    break
                if isinstance(test, Node):
                    inner_filters += (test,)
            else:  # No filter is certain to be false.
                yield from self._passes(clauses[1:], inner_names, inner_filters, depth + 1)

    def _bindings(self, target: ast.expr, value: _Value) -> _Names:
        """Return what each name in the target of a `for` stands for."""
        self.count_pieces(1)
        match target, value:
            case ast.Name(name), _:
                return {name: value}
            case ast.Tuple(targets) | ast.List(targets), _Items(values, filters):
                if len(targets) == len(values) and not any(filters):
                    bound = map(self._bindings, targets, values)
                    return {name: meaning for names in bound for name, meaning in names.items()}
        raise ValueError("the names of a `for` don't fit the members of its group")

    def _check_safe(self, items: _Items) -> None:
        """Refuse items that may divide by zero. Python would fail even on one that the formula leaves out."""
        self.count_pieces(len(items.values))
        for value, filters in zip(items.values, items.filters, strict=True):
            if isinstance(value, _Items):
                self._check_safe(value)
            if not all(is_safe(part) for part in (value, *filters) if not isinstance(part, _Items)):
                raise ValueError("a list in it may divide by zero")


def objective_terms(text: str, size: int, regions: list[list[int]]) -> tuple[int, list[list[int]]]:
    """Read an objective, in which `score` stands for the score under the weights.

    Args:
        text: An expression that is a sum of a multiple of `score` and of terms on one cell each.
        size: The number of cells in a row.
        regions: The cells of each box or region, as in `Constraints.regions`.

    Returns:
        A factor and a table. The objective is factor × score, plus `table[cell][digit - 1]` for every cell.

    Raises:
        ValueError: If the text is not such an expression, or may divide by zero.
    """
    score = cell_node(size * size, size)  # It is treated as one more cell.
    score.name = "score"
    reader = Reader(size, regions)
    constant, coefficients = as_weighted_sum(reader.read(text, {"score": score}))
    score_factor = coefficients.pop(score, 0)
    table = [[constant if cell == 0 else 0] * size for cell in range(size * size)]
    for node, coefficient in coefficients.items():
        if node.cells.bit_count() > 1 or node.cells == score.cells:
            raise ValueError("it must be a sum of a multiple of score, and of terms on one cell each")
        reader.count_pieces(size * len(nodes_of(node)))
        cell = cell_of(node)
        for digit in range(1, size + 1):
            try:
                table[cell][digit - 1] += coefficient * value_of(node, {cell: digit})
            except ZeroDivisionError:
                raise ValueError("a term of it can divide by zero") from None
    return score_factor, table


def _list_of(values: list[Any]) -> _Items:
    return _Items(values, filters=[()] * len(values))


def _single(value: _Value) -> Formula:
    if isinstance(value, _Items):
        raise ValueError("it has a group where a number must stand")
    return value


def _reusable(value: _Value) -> _Value:
    if isinstance(value, _Items) and value.is_generator:
        raise ValueError("a generator may not be a member of a group")
    return value


def _set_as_list(node: ast.expr) -> ast.expr:
    """Return a set such as that of `x in {1, 2}` as a list. Any other node stays as it is."""
    return ast.List(node.elts) if isinstance(node, ast.Set) else node


def _summands(node: ast.expr) -> list[ast.expr]:
    """Return the terms of a chain of + and -: `a + b - c` has `a`, `b` and `-c`.

    Python nests such a chain one level deeper for each term. As a list, a long sum counts as one level.
    """
    terms = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        is_added = isinstance(node.op, ast.Add)
        terms.append(node.right if is_added else ast.UnaryOp(ast.USub(), node.right))
        node = node.left
    return [node, *terms[::-1]]
