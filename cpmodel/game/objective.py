"""`Objective`: what a grid scores, and which way is better.

Users see *scores*, which may have decimals. The solvers work with the whole *totals* of `values.py`. They
always maximise, so they compare *gains*: a gain is a total, negated when minimising.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from cpmodel.game.board import Board, with_rules
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.reduction import Reduction, reduce_by_houses, split_table
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.game.values import (
    CellWeights,
    Number,
    Table,
    WeightsOrValues,
    WholeValues,
    as_number,
    as_weights_or_values,
    whole_values,
)

_LARGEST_TARGET_VALUE = 90  # This is a 9 in the centre of the target, to which the solvers are tuned.


class Gains(NamedTuple):
    """An objective as the solvers see it: whole numbers to maximise.

    Attributes:
        table: The gain of each choice, as `table[cell][digit - 1]`.
        point: The gain that tolerances and step sizes treat as they treat one point of the target's score.
            It is a power of ten, and 1 unless the values have decimals.
    """

    table: Table
    point: int = 1

    @property
    def largest(self) -> int:
        """The distance from 0 of the gain that is furthest from it."""
        return max(max(map(abs, gains)) for gains in self.table)

    @property
    def limit(self) -> int:
        """A number that no grid's gain is further from 0 than."""
        return sum(max(map(abs, gains)) for gains in self.table)


class Objective(NamedTuple):
    """What a grid scores, and which way is better.

    Attributes:
        ruleset: The board's rules. It is internal, and may change.
        weights: A number for each cell, row by row. Where the score is no sum of weight × digit, each cell
            has instead a tuple with the value of each digit.
        minimize: Whether the lowest score is the best.
        expression: The `objective=` that the weights come from, or None.
    """

    ruleset: RuleSet
    weights: WeightsOrValues
    minimize: bool = False
    expression: str | None = None

    def score(self, grid: Board) -> Number:
        """Return the score of `grid`. It is an int if all the values are whole."""
        return self.score_of(self.total(grid))

    def reduced(self) -> tuple[Number, WeightsOrValues]:
        """Return a constant and new weights, with as many of them 0 as we can find.

        Every grid's score is the constant plus its score under the new weights.
        """
        _, denominator, forbidden = self.values
        reduction = self.reduction
        remaining = WholeValues(tuple(map(tuple, reduction.table)), denominator, forbidden)
        return as_number(reduction.constant, denominator), as_weights_or_values(remaining)

    # The rest is for the solvers.

    @property
    def values(self) -> WholeValues:
        """The table of whole values."""
        return whole_values(self.weights)

    @property
    def cell_weights(self) -> CellWeights:
        """The weight of each cell, or none at all if the score is no sum of weight × digit."""
        return tuple(weight for weight in self.weights if not isinstance(weight, tuple))

    @property
    def sign(self) -> int:
        """-1 when minimising, and otherwise 1. So sign × total is a gain."""
        return -1 if self.minimize else 1

    @property
    def gains(self) -> Gains:
        """The whole values times `sign`."""
        table, denominator, _ = self.values
        gains = Gains([[self.sign * value for value in values] for values in table])
        times_the_target = max(1, gains.largest // _LARGEST_TARGET_VALUE)
        power_of_ten = 10 ** math.floor(math.log10(times_the_target))
        # Counted in points, the gains are about as large as the target's. But no point is above a score of 1.
        return gains._replace(point=min(power_of_ten, denominator))

    @property
    def reduction(self) -> Reduction:
        """The reduced objective, in whole values."""
        return _cached_reduction(self.ruleset, self.weights)

    @property
    def weighted_cells(self) -> list[int]:
        """The cells of the reduced objective. Grids that agree on them have the same score."""
        return [cell for cell, spread in enumerate(self.reduction.spreads) if spread]

    @property
    def is_constant(self) -> bool:
        """Whether the houses alone show that all grids have the same score."""
        return not any(self.reduction.spreads)

    @property
    def has_negative_values(self) -> bool:
        """Whether any value is negative, so that -1 can't stand for a board with no completion."""
        return any(min(values) < 0 for values in self.values.table)

    def total(self, grid: Board) -> int:
        """Return the sum of the whole values of the digits of `grid`. A blank adds nothing."""
        rows_and_digits = zip(self.values.table, grid.cells, strict=False)
        return sum(values[digit - 1] for values, digit in rows_and_digits if digit)

    def gain(self, grid: Board) -> int:
        """Return the total of `grid`, negated when minimising."""
        return self.sign * self.total(grid)

    def score_of(self, total: int) -> Number:
        """Return the score that a `total` stands for."""
        denominator = self.values.denominator
        return total if denominator == 1 else total / denominator

    def without_forbidden(self, board: Board) -> Board:
        """Return `board` with rules that keep out the forbidden choices, or itself if there are none."""
        allowed_symbols: dict[int, str] = {}
        for cell, digit in self.values.forbidden:
            symbols = allowed_symbols.get(cell, SYMBOLS[: board.size])
            allowed_symbols[cell] = symbols.replace(SYMBOLS[digit - 1], "")
        rules = []
        for cell, symbols in allowed_symbols.items():
            name = board.geometry.cell_name(cell)
            # No rule can list no digits, so two that contradict each other say that.
            rules += [f"digits {symbols} {name}"] if symbols else [f"digits 1 {name}", f"digits 2 {name}"]
        return with_rules(board, tuple(rules))


@lru_cache(CACHED_RULESETS)
def _cached_reduction(ruleset: RuleSet, weights: WeightsOrValues) -> Reduction:
    return reduce_by_houses(_cached_split(weights), ruleset)


@lru_cache(maxsize=16)
def _cached_split(weights: WeightsOrValues) -> Reduction:
    """Split the table once for all boards, as a file may have another rule set on every line."""
    return split_table(whole_values(weights).table)
