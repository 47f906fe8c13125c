"""Write the primitives of a rule as items of ISS, if the rule has no item of its own there.

ISS can state any condition on one or two cells. On more, it takes an all-different, or an equation with small
coefficients.
"""

from collections.abc import Iterable
from math import gcd
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive
from cpmodel.game.rules.rule import Rule
from cpmodel.interop.iss.items import cell_names, given, item, joined, pair_item
from cpmodel.interop.iss.pair_keys import DigitPair, all_pairs

_LARGEST_COEFFICIENT = 100
_TOO_MANY_CELLS = "a condition for which ISS has no item can be on two cells at most"


class _Relation(NamedTuple):
    """A condition on two cells. Those that allow the same digits share one `Pair`."""

    cells: tuple[int, ...]
    allowed_pairs: frozenset[DigitPair]


def items_of_primitives(rule: Rule) -> list[str]:
    """Return items for the primitives of a `rule`, or raise ValueError with the reason why ISS has none."""
    items = []
    pairs_with_relation: dict[frozenset[DigitPair], list[tuple[int, ...]]] = {}
    for primitive in rule.built_primitives:
        written = _written(primitive, rule)
        if isinstance(written, str):
            items.append(written)
        else:
            pairs_with_relation.setdefault(written.allowed_pairs, []).append(written.cells)
    return items + [pair_item("Pair", allowed, pairs, rule) for allowed, pairs in pairs_with_relation.items()]


def _written(primitive: Primitive, rule: Rule) -> str | _Relation:
    """Return a primitive's item, or its relation if it is to be part of a `Pair`."""
    size = rule.size
    match primitive:
        case House(cells=cells) | AllDifferent(cells):
            return item("AllDifferent", *cell_names(cells, size))
        case AllowedDigits(cell, digits):
            return given(cell, sorted(digits), size)
        case Linear():
            return _written_linear(primitive, rule)
        case Diagram((cell,), (arcs,)):
            return given(cell, [digit for arc in arcs for digit in digits_in(arc.digits)], size)
        case Diagram(cells) if len(cells) == 2:
            return _Relation(cells, frozenset(primitive.allowed_pairs()))
        case Diagram():
            raise ValueError(_TOO_MANY_CELLS)
        case _:
            assert_never(primitive)


def _written_linear(linear: Linear, rule: Rule) -> str | _Relation:
    """Return a `Sum` if ISS takes one, and otherwise list the digits that one or two cells may hold."""
    try:
        return _sum_item(linear, rule.size)
    except ValueError:
        if len(linear.cells) > 2:
            raise
    if len(linear.cells) == 1:
        digits = [digit for digit in rule.geometry.digits if _holds_for(linear, [digit])]
        return given(linear.cells[0], digits, rule.size)
    return _Relation(
        linear.cells, frozenset(pair for pair in all_pairs(rule.size) if _holds_for(linear, pair))
    )


def _sum_item(linear: Linear, size: int) -> str:
    """Return the `Sum` for an equation in its lowest terms, or raise ValueError if ISS would not take it."""
    if linear.total is None:
        raise ValueError(_TOO_MANY_CELLS)
    if abs(linear.total) > size * sum(map(abs, linear.coefficients)):
        # No digits can reach the total, which may be too large a number to be read again.
        return given(linear.cells[0], [], size)
    divisor = gcd(linear.total, *linear.coefficients)
    coefficients = [coefficient // divisor for coefficient in linear.coefficients]
    if max(map(abs, coefficients)) > _LARGEST_COEFFICIENT:
        raise ValueError(f"ISS takes coefficients up to {_LARGEST_COEFFICIENT}")
    return item("Sum", f"{linear.total // divisor}_=_{joined(coefficients)}", *cell_names(linear.cells, size))


def _holds_for(linear: Linear, digits: Iterable[int]) -> bool:
    """Return whether a linear condition holds for these digits, one for each of its cells."""
    total = sum(coefficient * digit for coefficient, digit in zip(linear.coefficients, digits, strict=True))
    return (linear.least is None or linear.least <= total) and (linear.most is None or total <= linear.most)
