"""`Objective`: what a grid scores, and which way is better.

A grid's score is the sum of weight × digit over its cells. Every house holds each digit once, so taking an
amount off all the weights of one house lowers every grid's score by the same constant. The *reduced*
objective uses this to make most weights 0: of the 81 target weights of a classic board, 17 remain.
"""

from collections import Counter
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA, Geometry
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet

MAX_WEIGHT = 1_000_000
RIM_WEIGHT = 6  # This is the target's weight in the outermost ring. Each ring further in weighs 1 more.

_Reduction = tuple[int, tuple[int, ...]]  # a constant, and the weights that remain


class Objective(NamedTuple):
    """What a grid scores, and which way is better.

    Attributes:
        ruleset: The board's rules. It is internal, and may change.
        weights: A number for each cell, row by row.
        minimize: Whether the lowest score is the best.
    """

    ruleset: RuleSet
    weights: tuple[int, ...]
    minimize: bool = False

    @property
    def sign(self) -> int:
        """-1 when minimising, and otherwise 1. So sign × score is always better when it is higher."""
        return -1 if self.minimize else 1

    @property
    def gains(self) -> list[int]:
        """The weights times `sign`, for code that always maximises."""
        return [self.sign * weight for weight in self.weights]

    def score(self, grid: Board) -> int:
        """Return the sum of weight × digit over the cells of `grid`."""
        return sum(map(mul, self.weights, grid.cells))

    def reduced(self) -> tuple[int, tuple[int, ...]]:
        """Return a constant and new weights, with as many of them 0 as we can find.

        Every grid's score is the constant plus its score under the new weights.
        """
        return _reduce(self.ruleset, self.weights)

    @property
    def weighted_cells(self) -> list[int]:
        """The cells whose reduced weight is not 0. Grids that agree on them have the same score."""
        _, reduced_weights = self.reduced()
        return [cell for cell, weight in enumerate(reduced_weights) if weight != 0]

    @property
    def is_constant(self) -> bool:
        """Whether the houses alone show that all grids have the same score."""
        _, reduced_weights = self.reduced()
        return not any(reduced_weights)


class Scoring(NamedTuple):
    """The objective as the user states it, before a board gives it a size and rules.

    Attributes:
        weights: "target", "flat", or a number for each cell, row by row.
        minimize: Whether the lowest score is the best.
    """

    weights: str | tuple[int, ...] = "target"
    minimize: bool = False

    def on(self, ruleset: RuleSet) -> Objective:
        """Return the objective for a rule set, or raise InputError if the weights are of another size."""
        geometry = ruleset.geometry
        if isinstance(self.weights, str):
            return Objective(ruleset, _named_weights(self.weights, geometry), self.minimize)
        if len(self.weights) != geometry.area:
            size = SIZE_OF_AREA[len(self.weights)]
            raise InputError(f"the weights are {size}x{size}, but the board is {geometry}")
        return Objective(ruleset, self.weights, self.minimize)


@lru_cache
def _named_weights(name: str, geometry: Geometry) -> tuple[int, ...]:
    """Return the weights that are called "target" or "flat"."""
    if name == "target":
        return tuple(RIM_WEIGHT + geometry.ring(cell) for cell in geometry.cells)
    return (1,) * geometry.area


@lru_cache(CACHED_RULESETS)
def _reduce(ruleset: RuleSet, weights: tuple[int, ...]) -> _Reduction:
    """Try each pivot, and return the reduction with the most zeros. That may be no reduction at all."""

    def count_zeros(reduction: _Reduction) -> int:
        _, remaining = reduction
        return remaining.count(0)

    unreduced = (0, weights)
    reductions = [_reduce_around(pivot, ruleset, weights) for pivot in range(ruleset.geometry.size)]
    return max([unreduced, *reductions], key=count_zeros)


def _reduce_around(pivot: int, ruleset: RuleSet, weights: tuple[int, ...]) -> _Reduction:
    """Make row and column number `pivot` all 0, and then as much of each other house as one amount can."""
    house_sum = sum(ruleset.geometry.digits)
    constant = 0
    remaining = list(weights)
    for house in ruleset.primitives.houses:  # The rows and the columns come first.
        if house.kind in ("row", "column"):
            amount = remaining[house.cells[pivot]]
        else:
            weight_counts = Counter([remaining[cell] for cell in house.cells])
            [(amount, _)] = weight_counts.most_common(1)
        constant += amount * house_sum
        for cell in house.cells:
            remaining[cell] -= amount
    return constant, tuple(remaining)
