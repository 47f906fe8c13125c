"""`IntegerProgram`: a model as plain data, on its way from the engine to an MPS or LP file."""

from decimal import Decimal
from typing import NamedTuple


class Row(NamedTuple):
    """A constraint, whose terms sum to exactly `limit` if `is_equality`, or else to at most that.

    `terms` maps the name of each variable to its coefficient.
    """

    name: str
    terms: dict[str, int]
    limit: int
    is_equality: bool


class IntegerProgram(NamedTuple):
    """A mixed-integer program. Every number in it is exact, and every variable is 0 or more.

    Attributes:
        score: The objective, as a coefficient for the name of each variable that it has.
        minimize: Whether the lowest score is the best.
        rows: The constraints.
        integer_bounds: The upper bound of each integer variable. Any other variable is continuous, and has
            no upper bound.
    """

    score: dict[str, Decimal]
    minimize: bool
    rows: list[Row]
    integer_bounds: dict[str, int]
