"""`LinearComparison`: a condition that compares a weighted sum of digits with a number, and its primitives.

A `Linear` is all that a plain sum needs. With other coefficients its LP is weak: `10 * a + b == 39` is met by
mixtures of digits that no grid has, so a proof would branch almost without end. Such a sum gets a diagram of
its running total as well, if that is small. Very large numbers defeat the LP's floating point, so there the
diagram stands alone.
"""

from math import gcd
from typing import NamedTuple

from cpmodel.game.diagrams import MAX_STEPS, Diagram, accept_any, unroll
from cpmodel.game.language.operations import COMPARISONS, Kind
from cpmodel.game.language.terms import Term, operation, summands
from cpmodel.game.primitives import Linear

_LARGEST_SAFE_COEFFICIENT = 1_000
_MOST_STEPS_BESIDE_LINEAR = 5_000  # A diagram that only helps the LP may take this many steps.
_MOST_STEPS_IN_PLACE_OF_LINEAR = 200_000

# These are the least and the most that each comparison lets its left side minus its right side be. For `!=`
# they are those of `==`, and the comparison is marked as negated.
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
        self._to_come = _ranges_to_come([coefficient for _, coefficient in self._terms], size)
        whole = self._to_come[0]
        self._allowed = _Range(
            whole.least if linear.least is None else linear.least,
            whole.most if linear.most is None else linear.most,
        )

        self._first_state = self._state(0, place=0)
        self._is_settled = self._first_state in (None, _MET)  # All digits meet it, or none do.

        diagram_steps = self._steps_for_diagram()
        self._has_linear, self._has_diagram = self._choose_primitives(diagram_steps)
        self.steps = min(diagram_steps, MAX_STEPS) if self._has_diagram else 0

    def primitives(self) -> list[Linear | Diagram]:
        """Return the same condition as primitives. There are none if all digits meet it."""
        primitives: list[Linear | Diagram] = [self._linear] if self._has_linear else []
        if self._has_diagram and self._first_state != _MET:
            primitives.append(self._diagram())
        return primitives

    def _choose_primitives(self, diagram_steps: int) -> tuple[bool, bool]:
        """Return whether to state the condition as a `Linear`, and whether to state it as a diagram."""
        if self._is_negated or self._is_settled:
            return False, True
        largest = max(map(abs, self._linear.coefficients))
        if largest <= _LARGEST_SAFE_COEFFICIENT:
            return True, largest > 1 and diagram_steps <= _MOST_STEPS_BESIDE_LINEAR
        has_diagram = diagram_steps <= _MOST_STEPS_IN_PLACE_OF_LINEAR
        return not has_diagram, has_diagram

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
            _, coefficient = self._terms[place]
            return self._state(total + coefficient * digit, place + 1)

        start: list[int | str] = [0]
        return unroll([cell for cell, _ in self._terms], self._size, start, step, accept_any)

    def _steps_for_diagram(self) -> int:
        """Return a bound on the arcs that the diagram's machine will try."""
        if self._is_settled:
            return len(self._terms)
        whole = self._to_come[0]
        steps = 0
        states = 1
        spacing = 0  # The totals so far are multiples of this.
        for (_, coefficient), to_come in zip(self._terms, self._to_come[1:], strict=True):
            steps += (states + 1) * self._size  # The one more is `_MET`.
            spacing = gcd(spacing, coefficient)
            width_to_come = to_come.most - to_come.least
            width_so_far = whole.most - whole.least - width_to_come
            # A total is a state only if the terms so far can make it, and those to come can still matter.
            open_totals = min(width_so_far, width_to_come) // spacing + 1
            states = min(states * self._size, open_totals)
        return steps


def _ranges_to_come(coefficients: list[int], size: int) -> list[_Range]:
    """Return for each place, and then for the end, what the terms from there on can add to the total."""
    ranges = [_Range(0, 0)]
    for coefficient in reversed(coefficients):
        low, high = sorted([coefficient, coefficient * size])
        ranges.append(_Range(ranges[-1].least + low, ranges[-1].most + high))
    return ranges[::-1]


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
    difference = operation(Kind.ADD, (left, operation(Kind.NEGATE, (right,))))
    for summand, factor in summands(difference).items():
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
