"""The objective as a table of whole numbers, with a value for each digit in each cell.

A user gives either a weight for each cell, so that a digit's value is weight × digit, or the table itself.
Either may have up to six decimal places. The solvers need whole numbers, so all values are multiplied by one
power of ten, the *denominator*. A grid's *total* is the sum of its whole values, and

    score = total / denominator.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from cpmodel.game.board import Choice

DECIMAL_PLACES = 6
MAX_WEIGHT = 1_000_000  # No weight or value that a user gives may be further from 0.
FORBIDDEN = -math.inf  # In a table, this value says that the cell may not hold the digit.

Number = int | float
CellWeights = tuple[Number, ...]
ValueRows = tuple[tuple[Number, ...], ...]  # `rows[cell][digit - 1]` is the value of that choice.
WeightsOrValues = CellWeights | ValueRows
Table = Sequence[Sequence[int]]  # `table[cell][digit - 1]` is a whole number for that choice.


class WholeValues(NamedTuple):
    """An objective's values as whole numbers.

    Attributes:
        table: Each choice's value times the denominator. A forbidden choice has its cell's lowest value.
        denominator: The least power of ten that makes every value whole.
        forbidden: The choices that no grid may have.
    """

    table: tuple[tuple[int, ...], ...]
    denominator: int
    forbidden: tuple[Choice, ...]


def is_table(weights: WeightsOrValues) -> TypeGuard[ValueRows]:
    """Say whether there is a row of values for each cell, and not a weight."""
    return isinstance(weights[0], tuple)


@lru_cache(maxsize=16)
def whole_values(weights: WeightsOrValues) -> WholeValues:
    """Return the table of whole values for some weights or values, which have six decimal places at most."""
    digits = range(1, math.isqrt(len(weights)) + 1)
    millionths: list[list[int]] = []
    forbidden: list[Choice] = []
    for cell, entry in enumerate(weights):
        if isinstance(entry, tuple):
            forbidden += [(cell, digit) for digit, value in enumerate(entry, 1) if value == FORBIDDEN]
            lowest = min((value for value in entry if value != FORBIDDEN), default=0)
            millionths.append([_in_millionths(max(value, lowest)) for value in entry])
        else:
            millionths.append([_in_millionths(entry) * digit for digit in digits])

    # The unit is the largest power of ten, up to a million, that divides every value.
    common_factor = math.gcd(*(value for row in millionths for value in row))
    unit = 10**DECIMAL_PLACES
    while common_factor % unit:
        unit //= 10
    table = tuple(tuple(value // unit for value in row) for row in millionths)
    return WholeValues(table, 10**DECIMAL_PLACES // unit, tuple(forbidden))


def as_weights_or_values(values: WholeValues) -> WeightsOrValues:
    """Return a table in the form that a user would give: as weights if there are any that make it."""
    table, denominator, forbidden = values
    is_linear = all(value == row[0] * digit for row in table for digit, value in enumerate(row, 1))
    if is_linear and not forbidden:
        return tuple(as_number(row[0], denominator) for row in table)
    rows = [[as_number(value, denominator) for value in row] for row in table]
    for cell, digit in forbidden:
        rows[cell][digit - 1] = FORBIDDEN
    return tuple(map(tuple, rows))


def as_number(whole: int, denominator: int) -> Number:
    """Return whole / denominator, as an int if it has no decimals."""
    return whole / denominator if whole % denominator else whole // denominator


def _in_millionths(value: Number) -> int:
    return round(value * 1_000_000)
