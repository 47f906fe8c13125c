"""`Objective`: what a grid scores, and which way is better."""

from collections import Counter
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA, Geometry
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet

MAX_WEIGHT = 1_000_000
RIM_WEIGHT = 6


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
        """Times a score, it gives a number that is better when higher."""
        return -1 if self.minimize else 1

    @property
    def gains(self) -> list[int]:
        """The weights, negated when minimising."""
        return [self.sign * weight for weight in self.weights]

    def score(self, grid: Board) -> int:
        """The sum of weight × digit over the cells of `grid`."""
        return sum(map(mul, self.weights, grid.cells))

    def reduced(self) -> tuple[int, tuple[int, ...]]:
        """A constant and weights, as many of them 0 as we can find, that give every grid the same score."""
        return _reduce(self.ruleset, self.weights)

    @property
    def weighted_cells(self) -> list[int]:
        """The cells of the reduced objective. Grids that agree on them have the same score."""
        return [cell for cell, weight in enumerate(self.reduced()[1]) if weight]

    @property
    def is_constant(self) -> bool:
        """Whether the houses alone show that all grids have the same score."""
        return not any(self.reduced()[1])


class Scoring(NamedTuple):
    """The objective as the user states it, before a board gives it a size and rules."""

    weights: str | tuple[int, ...] = "target"
    minimize: bool = False

    def on(self, ruleset: RuleSet) -> Objective:
        geometry = ruleset.geometry
        if isinstance(self.weights, str):
            return Objective(ruleset, _named_weights(self.weights, geometry), self.minimize)
        if len(self.weights) != geometry.area:
            size = SIZE_OF_AREA[len(self.weights)]
            raise InputError(f"the weights are {size}x{size}, but the board is {geometry}")
        return Objective(ruleset, self.weights, self.minimize)


@lru_cache
def _named_weights(name: str, geometry: Geometry) -> tuple[int, ...]:
    return tuple(RIM_WEIGHT + geometry.ring(cell) if name == "target" else 1 for cell in geometry.cells)


@lru_cache(CACHED_RULESETS)
def _reduce(ruleset: RuleSet, weights: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """Every house has the same sum, so any amount may be taken off its weights and kept as a constant."""
    house_sum = sum(ruleset.geometry.digits)

    def clear(pivot: int) -> tuple[int, tuple[int, ...]]:
        """Make row and column `pivot` all 0, and then as much of each other house as one amount can."""
        constant = 0
        rest = list(weights)
        for house in ruleset.primitives.houses:
            own = [rest[cell] for cell in house.cells]
            amount = own[pivot] if house.kind in ("row", "column") else Counter(own).most_common(1)[0][0]
            constant += amount * house_sum
            for cell in house.cells:
                rest[cell] -= amount
        return constant, tuple(rest)

    options = [(0, weights), *map(clear, range(ruleset.geometry.size))]
    return max(options, key=lambda option: option[1].count(0))
