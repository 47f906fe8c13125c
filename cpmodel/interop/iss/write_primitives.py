"""Write a primitive as an item of ISS, for a rule that has no item of its own there.

ISS can state any condition on one or two cells. On more, it takes an all-different, or an equation with small
coefficients.
"""

from collections.abc import Iterable
from math import gcd
from typing import assert_never

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive
from cpmodel.game.rules.rule import Rule
from cpmodel.interop.iss.items import cell_names, given, item, joined, pair_item
from cpmodel.interop.iss.pair_keys import all_pairs

_LARGEST_COEFFICIENT = 100
_TOO_MANY_CELLS = "a condition for which ISS has no item can be on two cells at most"


def item_of_primitive(primitive: Primitive, rule: Rule) -> str:
    """Return the item for a `primitive` of a `rule`, or raise ValueError with the reason why ISS has none."""
    size = rule.size
    match primitive:
        case House(cells=cells) | AllDifferent(cells):
            return item("AllDifferent", *cell_names(cells, size))
        case AllowedDigits(cell, digits):
            return given(cell, sorted(digits), size)
        case Linear():
            return _item_of_linear(primitive, rule)
        case Diagram((cell,), (arcs,)):
            return given(cell, [digit for arc in arcs for digit in digits_in(arc.digits)], size)
        case Diagram(cells) if len(cells) == 2:
            return pair_item("Pair", primitive.allowed_pairs(), cells, rule)
        case Diagram():
            raise ValueError(_TOO_MANY_CELLS)
        case _:
            assert_never(primitive)


def _item_of_linear(linear: Linear, rule: Rule) -> str:
    """Return a `Sum` if ISS takes one, and otherwise list the digits that one or two cells may hold."""
    try:
        return _sum_item(linear, rule.size)
    except ValueError:
        if len(linear.cells) > 2:
            raise
    if len(linear.cells) == 1:
        digits = [digit for digit in rule.geometry.digits if _meet([digit], linear)]
        return given(linear.cells[0], digits, rule.size)
    allowed_pairs = {pair for pair in all_pairs(rule.size) if _meet(pair, linear)}
    return pair_item("Pair", allowed_pairs, linear.cells, rule)


def _sum_item(linear: Linear, size: int) -> str:
    """Return the `Sum` for an equation in its lowest terms, or raise ValueError if ISS would not take it."""
    if linear.total is None:
        raise ValueError(_TOO_MANY_CELLS)
    if abs(linear.total) > size * sum(map(abs, linear.coefficients)):  # It may be too large to write.
        raise ValueError("no digits can reach its total")
    divisor = gcd(linear.total, *linear.coefficients)
    coefficients = [coefficient // divisor for coefficient in linear.coefficients]
    if max(map(abs, coefficients)) > _LARGEST_COEFFICIENT:
        raise ValueError(f"ISS takes coefficients up to {_LARGEST_COEFFICIENT}")
    argument = f"{linear.total // divisor}_=_{joined(coefficients)}"
    return item("Sum", argument, *cell_names(linear.cells, size))


def _meet(digits: Iterable[int], linear: Linear) -> bool:
    """Return whether these digits, one for each of its cells, meet a linear condition."""
    total = sum(coefficient * digit for coefficient, digit in zip(linear.coefficients, digits, strict=True))
    return (linear.least is None or linear.least <= total) and (linear.most is None or total <= linear.most)
