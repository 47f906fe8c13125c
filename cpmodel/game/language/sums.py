"""`LinearComparison`: a condition that compares a weighted sum of digits with a number, and its primitives.

A `Linear` is all that a plain sum needs. With other coefficients its LP is weak: `10 * a + b == 39` is met by
mixtures of digits that no grid has, so a proof would branch almost without end. Such a sum gets a diagram of
its running total as well, if that is small. Very large numbers defeat the LP's floating point, so there the
diagram stands alone.
"""

from itertools import accumulate
from math import gcd
from typing import NamedTuple

from cpmodel.game.diagrams import MAX_STEPS, Diagram, accept_any, unroll
from cpmodel.game.language.operations import COMPARISONS, Kind
from cpmodel.game.language.terms import Term, operation, summands
from cpmodel.game.primitives import Linear

_LARGEST_SAFE_COEFFICIENT = 1_000
_MOST_STEPS_BESIDE_LINEAR = 5_000  # A diagram that only helps the LP may take this many steps.
_MOST_STEPS_IN_PLACE_OF_LINEAR = 200_000

# These are the least and the most that each comparison lets its left side minus its right side be.
_LIMITS = {
    Kind.EQUAL: (0, 0),
    Kind.UNEQUAL: (0, 0),
    Kind.LESS: (None, -1),
    Kind.AT_MOST: (None, 0),
    Kind.GREATER: (1, None),
    Kind.AT_LEAST: (0, None),
}
_MET = "met"  # This is the state of a machine once no digits can break the comparison.


class _Range(NamedTuple):
    least: int
    most: int


class LinearComparison:
    """The condition that a weighted sum keeps to the limits of a `Linear` or, for `!=`, that it doesn't.

    Attributes:
        steps: The most work that `primitives` will take.
        as_written: The whole condition as one `Linear`, with the user's own numbers. It is None for `!=`.
    """

    def __init__(self, as_written: Linear, is_negated: bool, size: int) -> None:
        self.as_written = None if is_negated else as_written
        self._linear = linear = _in_lowest_terms(as_written)
        self._is_negated = is_negated
        self._size = size
        # With the large coefficients first, the comparison is settled early for most totals.
        self._terms = sorted(
            zip(linear.cells, linear.coefficients, strict=True), key=lambda term: -abs(term[1])
        )
        lows = [min(coefficient, coefficient * size) for _, coefficient in reversed(self._terms)]
        highs = [max(coefficient, coefficient * size) for _, coefficient in reversed(self._terms)]
        # For each place, and for the end, this is what the terms from there on can add.
        self._to_come = list(map(_Range, accumulate(lows, initial=0), accumulate(highs, initial=0)))[::-1]
        whole = self._to_come[0]
        self._allowed = _Range(
            whole.least if linear.least is None else linear.least,
            whole.most if linear.most is None else linear.most,
        )

        largest = max(map(abs, linear.coefficients))
        is_safe = largest <= _LARGEST_SAFE_COEFFICIENT
        steps = self._steps_for_diagram()
        if is_negated or self._state(0, place=0) in (None, _MET):
            self._has_diagram, self._has_linear = True, False
        elif is_safe:
            self._has_diagram, self._has_linear = largest > 1 and steps <= _MOST_STEPS_BESIDE_LINEAR, True
        else:
            self._has_diagram = steps <= _MOST_STEPS_IN_PLACE_OF_LINEAR
            self._has_linear = not self._has_diagram
        self.steps = min(steps, MAX_STEPS) if self._has_diagram else 0

    def primitives(self) -> list[Linear | Diagram]:
        """Return the same condition as primitives."""
        primitives: list[Linear | Diagram] = [self._linear] if self._has_linear else []
        if self._has_diagram and self._state(0, place=0) != _MET:
            primitives.append(self._diagram())
        return primitives

    def _state(self, total: int, place: int) -> int | str | None:
        """Return the state for the total before a place: the total, `_MET`, or None if it can't be met."""
        low, high = total + self._to_come[place].least, total + self._to_come[place].most
        least, most = self._allowed
        if least > most or high < least or low > most:
            return _MET if self._is_negated else None
        if least <= low and high <= most:
            return None if self._is_negated else _MET
        return total

    def _diagram(self) -> Diagram:
        def step(total: int | str, place: int, digit: int) -> int | str | None:
            if isinstance(total, str):
                return _MET
            return self._state(total + self._terms[place][1] * digit, place + 1)

        start: list[int | str] = [0]
        return unroll([cell for cell, _ in self._terms], self._size, start, step, accept_any)

    def _steps_for_diagram(self) -> int:
        """Return a bound on the arcs that the diagram's machine will try."""
        whole = self._to_come[0]
        steps = 0
        states = 1
        spacing = 0  # The totals so far are multiples of this.
        for (_, coefficient), to_come in zip(self._terms, self._to_come[1:], strict=True):
            steps += (states + 1) * self._size
            spacing = gcd(spacing, coefficient)
            width_to_come = to_come.most - to_come.least
            width_so_far = whole.most - whole.least - width_to_come
            states = min(states * self._size, min(width_so_far, width_to_come) // spacing + 1)
        return steps if self._state(0, place=0) == 0 else len(self._terms)


def linear_comparison(part: Term, cells: tuple[int, ...], size: int) -> LinearComparison | None:
    """Return a condition as a linear comparison, or None if it is not written as one.

    Args:
        part: The condition.
        cells: Its cells, in the order that the `Linear` is to have.
        size: The board's size.
    """
    if part.kind not in COMPARISONS:
        return None
    left, right = part.operands
    coefficients = dict.fromkeys(cells, 0)
    constant = 0
    for summand, factor in summands(operation(Kind.ADD, (left, operation(Kind.NEGATE, (right,))))).items():
        if summand.kind is Kind.CELL:
            coefficients[summand.cell] += factor
        elif summand.is_constant:
            constant += factor * summand.least
        else:
            return None
    terms = {cell: coefficient for cell, coefficient in coefficients.items() if coefficient}
    if not terms:  # The cells cancel out, as in `r1c1 - r1c1 == 0`.
        return None
    least, most = (None if limit is None else limit - constant for limit in _LIMITS[part.kind])
    linear = Linear(tuple(terms), tuple(terms.values()), least, most)
    return LinearComparison(linear, part.kind is Kind.UNEQUAL, size)


def _in_lowest_terms(linear: Linear) -> Linear:
    """Divide by the coefficients' common divisor. The sum is a multiple of it, so the limits round inward."""
    divisor = gcd(*linear.coefficients)
    return Linear(
        linear.cells,
        tuple(coefficient // divisor for coefficient in linear.coefficients),
        least=None if linear.least is None else -(-linear.least // divisor),
        most=None if linear.most is None else linear.most // divisor,
    )
