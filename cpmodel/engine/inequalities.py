"""The primitives as linear constraints on x[cell, digit], which is 1 if the cell holds the digit."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Diagram
from cpmodel.game.geometry import Geometry
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitives

_NAMED_HOUSES = ("row", "column", "box", "region")


class Constraint(NamedTuple):
    """The sum of coefficient × x[cell, digit] over `terms` equals `limit`, or is at most that."""

    terms: list[tuple[int, int, int]]
    limit: int
    is_equality: bool
    name: str


def one_digit_a_cell(geometry: Geometry) -> Iterator[Constraint]:
    for cell in geometry.cells:
        terms = [(cell, digit, 1) for digit in geometry.digits]
        yield Constraint(terms, 1, True, f"{geometry.cell_name(cell)}_filled")


def all_constraints(primitives: Primitives) -> Iterator[Constraint]:
    """The houses' come first, and within a house go digit by digit."""
    digits = primitives.geometry.digits
    names = Counter[str]()

    def numbered(kind: str) -> str:
        names[kind] += 1
        return f"{kind}{names[kind]}"

    def each_digit_once(cells: tuple[int, ...], name: str, *, exactly: bool) -> Iterator[Constraint]:
        for digit in digits:
            yield Constraint([(cell, digit, 1) for cell in cells], 1, exactly, f"{name}_digit{digit}")

    for primitive in primitives.all:
        match primitive:
            case House(cells=cells, kind=kind):
                name = numbered(kind if kind in _NAMED_HOUSES else "group")
                yield from each_digit_once(cells, name, exactly=True)
            case AllDifferent(cells):
                yield from each_digit_once(cells, numbered("group"), exactly=False)
            case Linear(cells, coefficients, least, most):
                name = numbered("sum")
                terms = [
                    (cell, d, k * d) for cell, k in zip(cells, coefficients, strict=True) for d in digits
                ]
                if most is not None:
                    yield Constraint(terms, most, least == most, name)
                if least is not None and least != most:
                    yield Constraint([(cell, d, -k) for cell, d, k in terms], -least, False, f"{name}_least")
            case Diagram((first, second)):
                name = numbered("pair")
                pairs = primitive.pairs()
                for d in digits:  # a digit, or one that the other cell can't have beside it
                    forth = [(first, d, 1), *((second, e, 1) for e in digits if (d, e) not in pairs)]
                    back = [(second, d, 1), *((first, e, 1) for e in digits if (e, d) not in pairs)]
                    yield Constraint(forth, 1, False, f"{name}_first{d}")
                    yield Constraint(back, 1, False, f"{name}_second{d}")
            case Diagram():
                pass  # a longer one needs variables of its own, which `Relaxation` adds
            case AllowedDigits():
                pass  # it narrows the candidates
            case _:
                assert_never(primitive)
