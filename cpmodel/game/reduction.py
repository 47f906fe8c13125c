"""The reduced objective, which gives every grid the same total as the objective, from fewer cells.

Every house holds each digit once, so taking an amount off all the weights of one house lowers every grid's
total by the same constant. That can make most weights 0: of the 81 target weights of a classic board, 17
remain. A table of values is first split into weights and *bonuses*, which are what the weights leave out.
So `score - 10 * (r5c5 == 9)` also comes down to those 17 cells, with one bonus.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from cpmodel.game.board import Choice
from cpmodel.game.ruleset import RuleSet
from cpmodel.game.values import Table


class Reduction(NamedTuple):
    """A grid's total as  constant + Σ weights[cell] × digit + Σ the bonuses of its choices.

    Attributes:
        constant: What every grid gets.
        weights: A weight for each cell, with as many of them 0 as we can find.
        bonuses: A further value for some choices. None is 0, and an objective of weights has none.
        table: The weights and the bonuses together, as a value for each choice.
        spreads: For each cell, the greatest of those values less the least: how far it can move the total.
    """

    constant: int
    weights: tuple[int, ...]
    bonuses: dict[Choice, int]
    table: Table
    spreads: tuple[int, ...]


def split_table(table: Table) -> Reduction:
    """Split a table of whole values into weights and bonuses, with no use of the houses."""
    constant = 0
    weights = []
    bonuses: dict[Choice, int] = {}
    for cell, values in enumerate(table):
        weight = _usual_step(values)
        remainders = [value - weight * digit for digit, value in enumerate(values, 1)]
        base = _most_common(remainders)
        constant += base
        weights.append(weight)
        bonuses |= {(cell, digit): rest - base for digit, rest in enumerate(remainders, 1) if rest != base}
    return _reduction_of(constant, weights, bonuses)


def reduce_by_houses(split: Reduction, ruleset: RuleSet) -> Reduction:
    """Move as much of the weights into the constant as the houses of a rule set allow."""
    house_constant, weights = _reduce_weights(ruleset, list(split.weights))
    return _reduction_of(split.constant + house_constant, weights, split.bonuses)


def _reduction_of(constant: int, weights: list[int], bonuses: dict[Choice, int]) -> Reduction:
    digits = range(1, isqrt(len(weights)) + 1)
    table = [[weight * digit for digit in digits] for weight in weights]
    for (cell, digit), bonus in bonuses.items():
        table[cell][digit - 1] += bonus
    spreads = tuple(max(values) - min(values) for values in table)
    return Reduction(constant, tuple(weights), bonuses, table, spreads)


def _usual_step(values: Sequence[int]) -> int:
    """Return the step from one digit's value to the next, if most steps are the same, and otherwise 0."""
    steps = [following - value for value, following in pairwise(values)]
    step = _most_common(steps)
    return step if 2 * steps.count(step) > len(steps) else 0


def _reduce_weights(ruleset: RuleSet, weights: list[int]) -> tuple[int, list[int]]:
    """Try each pivot, and return the constant and the weights with the most zeros. That may be no change."""
    reductions = [(0, weights)]
    reductions += [_reduce_around(pivot, ruleset, weights) for pivot in range(ruleset.geometry.size)]
    return max(reductions, key=lambda reduction: reduction[1].count(0))


def _reduce_around(pivot: int, ruleset: RuleSet, weights: list[int]) -> tuple[int, list[int]]:
    """Make row and column number `pivot` all 0, and then as much of each other house as one amount can."""
    house_sum = sum(ruleset.geometry.digits)
    constant = 0
    remaining = list(weights)
    for house in ruleset.primitives.houses:  # The rows and the columns come first.
        if house.kind in ("row", "column"):
            amount = remaining[house.cells[pivot]]
        else:
            amount = _most_common([remaining[cell] for cell in house.cells])
        constant += amount * house_sum
        for cell in house.cells:
            remaining[cell] -= amount
    return constant, remaining


def _most_common(numbers: list[int]) -> int:
    [(number, _)] = Counter(numbers).most_common(1)
    return number
