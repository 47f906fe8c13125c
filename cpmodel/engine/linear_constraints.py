"""The primitives as linear constraints on x[cell, digit], which is 1 if the cell holds the digit.

The LP, the exported models and the certificates all use these constraints. Their order is part of the format
of certificates, and users see their names in exported models and in `Bounds.duals`.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Diagram
from cpmodel.game.geometry import Geometry
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitives

Term = tuple[int, int, int]  # These are a cell, a digit, and the coefficient of x[cell, digit].

_NAMED_HOUSES = ("row", "column", "box", "region")  # Any other house is called a "group".


class LinearConstraint(NamedTuple):
    """A linear constraint: its `terms` sum to exactly `limit` if `is_equality`, or else to at most that."""

    terms: list[Term]
    limit: int
    is_equality: bool
    name: str


def one_digit_per_cell(geometry: Geometry) -> Iterator[LinearConstraint]:
    """Yield for each cell the constraint that it holds exactly one digit."""
    for cell in geometry.cells:
        terms = [(cell, digit, 1) for digit in geometry.digits]
        yield LinearConstraint(terms, limit=1, is_equality=True, name=f"{geometry.cell_name(cell)}_filled")


def linear_constraints_of(primitives: Primitives) -> Iterator[LinearConstraint]:
    """Yield the constraints of the houses, each digit by digit, and then those of the other primitives.

    Three things are left to the caller: `one_digit_per_cell`, allowed digits, and diagrams of over two cells.
    """
    geometry = primitives.geometry
    count_of_kind = Counter[str]()

    def next_name(kind: str) -> str:
        count_of_kind[kind] += 1
        return f"{kind}{count_of_kind[kind]}"

    for primitive in primitives.all:
        match primitive:
            case House(cells=cells, kind=kind):
                name = next_name(kind if kind in _NAMED_HOUSES else "group")
                yield from _each_digit_once(cells, geometry, name, exactly=True)
            case AllDifferent(cells):
                yield from _each_digit_once(cells, geometry, next_name("group"), exactly=False)
            case Linear():
                yield from _limits_of_sum(primitive, geometry, next_name("sum"))
            case Diagram(cells) if len(cells) == 2:
                yield from _forbidden_pairs(primitive, geometry, next_name("pair"))
            case Diagram():
                pass  # It needs flow variables of its own, which `Relaxation` adds.
            case AllowedDigits():
                pass  # The candidates keep to it already.
            case _:
                assert_never(primitive)


def _each_digit_once(
    cells: tuple[int, ...], geometry: Geometry, name: str, *, exactly: bool
) -> Iterator[LinearConstraint]:
    """Yield for each digit that it stands in these cells exactly once, or at most once."""
    for digit in geometry.digits:
        terms = [(cell, digit, 1) for cell in cells]
        yield LinearConstraint(terms, limit=1, is_equality=exactly, name=f"{name}_digit{digit}")


def _limits_of_sum(linear: Linear, geometry: Geometry, name: str) -> Iterator[LinearConstraint]:
    """Yield one equality for a sum with a fixed total, or else an inequality for each of its limits."""
    terms = []
    for cell, coefficient in zip(linear.cells, linear.coefficients, strict=True):
        terms += [(cell, digit, coefficient * digit) for digit in geometry.digits]
    if linear.total is not None:
        yield LinearConstraint(terms, linear.total, is_equality=True, name=name)
        return
    if linear.most is not None:
        yield LinearConstraint(terms, linear.most, is_equality=False, name=name)
    if linear.least is not None:
        negated_terms = [(cell, digit, -coefficient) for cell, digit, coefficient in terms]
        yield LinearConstraint(negated_terms, -linear.least, is_equality=False, name=f"{name}_least")


def _forbidden_pairs(diagram: Diagram, geometry: Geometry, name: str) -> Iterator[LinearConstraint]:
    """Yield the clique inequalities of a diagram on two cells: one for each digit of each cell.

    Each allows at most one of these: the cell holds that digit, or the other cell holds one of the digits
    that may not stand beside it.
    """
    first, second = diagram.cells
    allowed_pairs = diagram.allowed_pairs()
    for digit in geometry.digits:
        clashes = [(second, other, 1) for other in geometry.digits if (digit, other) not in allowed_pairs]
        yield LinearConstraint(
            [(first, digit, 1), *clashes], 1, is_equality=False, name=f"{name}_first{digit}"
        )
        clashes = [(first, other, 1) for other in geometry.digits if (other, digit) not in allowed_pairs]
        yield LinearConstraint(
            [(second, digit, 1), *clashes], 1, is_equality=False, name=f"{name}_second{digit}"
        )
