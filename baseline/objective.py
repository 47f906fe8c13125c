"""What a grid scores, in whole numbers so that the search is exact.

Each digit in each cell has a value. It is kept in two parts: the cell's weight times the digit, which has
strong bounds, and an extra for whatever is left. Most objectives have no extras at all.
"""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import gcd, inf, isfinite
from typing import Any, NamedTuple

from baseline.board import MAX_DENOMINATOR, score, size_of
from baseline.constraints import Constraints
from baseline.expressions import objective_terms

# The value of each digit that one cell may hold. A digit that is not in it is forbidden there.
DigitValues = dict[int, int]


class Objective(NamedTuple):
    """A value for each digit in each cell, in units of 1 / denominator.

    Attributes:
        weights: For each cell, the number that its digit is multiplied by.
        extras: For the cells that need it, what each digit is worth on top of that.
        denominator: 1 if all the values are whole.
    """

    weights: list[int]
    extras: dict[int, DigitValues]
    denominator: int = 1

    def values_of(self, cell: int) -> DigitValues:
        """Return the value of each digit that is not forbidden in this cell, in rising order of digits."""
        weight = self.weights[cell]
        if cell in self.extras:
            return {digit: weight * digit + extra for digit, extra in self.extras[cell].items()}
        return {digit: weight * digit for digit in range(1, size_of(self.weights) + 1)}

    def spreads(self) -> list[int]:
        """Return for each cell how far its best value is above its worst. Each must allow some digit."""
        size = size_of(self.weights)
        spreads = [abs(weight) * (size - 1) for weight in self.weights]
        for cell in self.extras:
            values = self.values_of(cell).values()
            spreads[cell] = max(values) - min(values)
        return spreads

    def total(self, grid: Sequence[int]) -> int:
        """Return the sum of the values of a grid that makes no forbidden choice."""
        return score(self.weights, grid) + sum(extras[grid[cell]] for cell, extras in self.extras.items())

    def score(self, grid: Sequence[int]) -> int | float:
        """Return the grid's score as the user counts it, which is an int if all the values are whole."""
        total = self.total(grid)
        return total if self.denominator == 1 else total / self.denominator

    def negated(self) -> "Objective":
        """Return the objective whose highest score is this one's lowest. It forbids the same choices."""
        extras = {
            cell: {digit: -extra for digit, extra in digit_extras.items()}
            for cell, digit_extras in self.extras.items()
        }
        return Objective([-weight for weight in self.weights], extras, self.denominator)

    def has_negative_value(self) -> bool:
        cells = range(len(self.weights))
        return any(value < 0 for cell in cells for value in self.values_of(cell).values())


def objective_of(weights: Iterable[Any], size: int) -> Objective:
    """Return the objective that a caller's weights or values state on a board of this size.

    Raises:
        ValueError: If their shape is not n², n×n, n²×n or n×n×n, or an entry is no valid number.
    """
    if isinstance(weights, str):
        raise ValueError("the weights are a sequence with a number for each cell, not a name")
    area = size * size
    entries = list(weights)
    if len(entries) == area and set(map(type, entries)) == {int}:  # The usual weights need no conversion.
        return Objective(entries, extras={})
    shape, entries = _flattened(entries)
    if shape in ((area,), (size, size)):
        if -inf in entries:
            raise ValueError("-inf is no weight; it forbids a choice in a table of values")
        return _in_lowest_terms(Objective([_in_millionths(entry) for entry in entries], {}, MAX_DENOMINATOR))
    if shape in ((area, size), (size, size, size)):
        rows = [entries[start : start + size] for start in range(0, len(entries), size)]
        table = [
            {digit: _in_millionths(entry) for digit, entry in enumerate(row, 1) if entry != -inf}
            for row in rows
        ]
        return _objective_of_table(table, MAX_DENOMINATOR)
    if len(shape) == 1:
        raise ValueError(f"there are {len(entries)} weights for {area} cells")
    raise ValueError(
        f"the weights are {'x'.join(map(str, shape))}, but this board takes {size}x{size} weights, "
        f"or {area}x{size} or {size}x{size}x{size} values"
    )


def objective_of_expression(text: str, weighted: Objective, constraints: Constraints) -> Objective:
    """Return the objective that an expression states on a board with these constraints.

    In the `text`, `score` stands for the score under `weighted`. What that forbids stays forbidden.
    """
    if not isinstance(text, str):
        raise ValueError(f"the objective is an expression as text, not {type(text).__name__}")
    score_factor, terms = _parsed(text, constraints)
    table = [
        {
            digit: score_factor * value + weighted.denominator * cell_terms[digit - 1]
            for digit, value in weighted.values_of(cell).items()
        }
        for cell, cell_terms in enumerate(terms)
    ]
    return _objective_of_table(table, weighted.denominator)


@lru_cache(maxsize=16)  # The boards of a file share the expression, and often their constraints.
def _parsed(text: str, constraints: Constraints) -> tuple[int, list[list[int]]]:
    try:
        return objective_terms(text, constraints.size, constraints.regions)
    except ValueError as error:
        raise ValueError(f"the objective: {error}") from None


def _flattened(table: Iterable[Any]) -> tuple[tuple[int, ...], list[Any]]:
    """Return the length of each dimension of nested sequences, and their entries in reading order."""
    entries = list(table)
    shape: tuple[int, ...] = (len(entries),)
    while entries and _is_row(entries[0]):
        rows = [list(entry) if _is_row(entry) else [entry] for entry in entries]
        if len(shape) == 3 or len({len(row) for row in rows}) > 1:
            raise ValueError("the weights must be rows of one length, in at most three dimensions")
        shape += (len(rows[0]),)
        entries = [entry for row in rows for entry in row]
    return shape, entries


def _is_row(entry: Any) -> bool:
    return isinstance(entry, Iterable) and not isinstance(entry, str)


def _in_millionths(number: Any) -> int:
    """Return the number rounded to six places, as one of Python's own integers, which can't overflow."""
    if not hasattr(number, "__float__") or isinstance(number, str) or _is_row(number):
        raise ValueError(f"{str(number)[:20]!r} among the weights is not a number")
    if hasattr(number, "__index__"):
        return operator.index(number) * MAX_DENOMINATOR
    if not isfinite(number):
        raise ValueError(
            f"{float(number)} is no weight or value; -inf forbids a choice, also when minimising"
        )
    return round(Fraction(float(number)) * MAX_DENOMINATOR)


def _objective_of_table(table: list[DigitValues], denominator: int) -> Objective:
    """Split each cell's values into a weight and extras."""
    size = size_of(table)
    weights = [_slope_of(values) for values in table]
    extras = {}
    for cell, (weight, values) in enumerate(zip(weights, table, strict=True)):
        digit_extras = {digit: value - weight * digit for digit, value in values.items()}
        if len(values) < size or any(digit_extras.values()):
            extras[cell] = digit_extras
    return _in_lowest_terms(Objective(weights, extras, denominator))


def _slope_of(values: DigitValues) -> int:
    """Return the step from one digit's value to the next if most steps are alike, and otherwise 0."""
    steps = Counter(values[high] - values[low] for low, high in pairwise(values) if high == low + 1)
    return next((step for step, count in steps.items() if count > steps.total() / 2), 0)


def _in_lowest_terms(objective: Objective) -> Objective:
    """Return the same objective with the least denominator, which is 1 if all the values are whole."""
    weights, extras, denominator = objective
    divisor = gcd(denominator, *weights, *(extra for row in extras.values() for extra in row.values()))
    return Objective(
        [weight // divisor for weight in weights],
        {cell: {digit: extra // divisor for digit, extra in row.items()} for cell, row in extras.items()},
        denominator // divisor,
    )
