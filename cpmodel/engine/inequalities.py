"""The primitives as linear constraints on x[cell, digit], which is 1 if the cell holds the digit."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Diagram
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitives


class Constraint(NamedTuple):
    """The sum of coefficient × x[cell, digit] over `terms` equals `limit`, or is at most that."""

    terms: list[tuple[int, int, int]]
    limit: int
    is_equality: bool


def all_constraints(primitives: Primitives) -> Iterator[Constraint]:
    """The houses' come first, and within a house go digit by digit."""
    digits = primitives.geometry.digits
    for primitive in primitives.all:
        match primitive:
            case House(cells=cells) | AllDifferent(cells):
                for digit in digits:
                    yield Constraint([(cell, digit, 1) for cell in cells], 1, isinstance(primitive, House))
            case Linear(cells, coefficients, least, most):
                terms = [
                    (cell, d, k * d) for cell, k in zip(cells, coefficients, strict=True) for d in digits
                ]
                if most is not None:
                    yield Constraint(terms, most, is_equality=least == most)
                if least is not None and least != most:
                    yield Constraint([(cell, d, -k) for cell, d, k in terms], -least, is_equality=False)
            case Diagram((first, second)):
                pairs = primitive.pairs()
                for d in digits:  # a digit, or one that the other cell can't have beside it
                    for terms in (
                        [(first, d, 1), *((second, e, 1) for e in digits if (d, e) not in pairs)],
                        [(second, d, 1), *((first, e, 1) for e in digits if (e, d) not in pairs)],
                    ):
                        yield Constraint(terms, 1, is_equality=False)
            case Diagram():
                pass  # a longer one needs variables of its own, which `Relaxation` adds
            case AllowedDigits():
                pass  # it narrows the candidates
            case _:
                assert_never(primitive)
