"""The primitives as linear constraints on x[cell, digit], which is 1 if the cell holds the digit."""

from collections.abc import Iterator
from typing import NamedTuple

from cpmodel.game.primitives import Primitives


class Constraint(NamedTuple):
    """The sum of coefficient × x[cell, digit] over `terms` equals `limit`, or is at most that."""

    terms: list[tuple[int, int, int]]
    limit: int
    is_equality: bool


def all_constraints(primitives: Primitives) -> Iterator[Constraint]:
    """The houses' come first, and within a house go digit by digit.

    Allowed digits need none, as they narrow the candidates.
    """
    digits = primitives.geometry.digits
    for house in primitives.houses:
        for digit in digits:
            yield Constraint([(cell, digit, 1) for cell in house.cells], 1, is_equality=True)
    for cells, _ in primitives.all_different:
        for digit in digits:
            yield Constraint([(cell, digit, 1) for cell in cells], 1, is_equality=False)
    for cells, coefficients, total in primitives.linear:
        terms = [(cell, d, k * d) for cell, k in zip(cells, coefficients, strict=True) for d in digits]
        yield Constraint(terms, total, is_equality=True)
    for (first, second), pairs in primitives.tables:
        for d in digits:  # a digit, or one that the other cell can't have beside it
            for terms in (
                [(first, d, 1), *((second, e, 1) for e in digits if (d, e) not in pairs)],
                [(second, d, 1), *((first, e, 1) for e in digits if (e, d) not in pairs)],
            ):
                yield Constraint(terms, 1, is_equality=False)
