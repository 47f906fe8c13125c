"""What a grid scores, and which way is better."""

from collections import Counter
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.shape import SIZE_OF_AREA, Shape

MAX_WEIGHT = 1_000_000
RIM_WEIGHT = 6


class Objective(NamedTuple):
    """A weight for each cell of one shape, and a direction."""

    shape: Shape
    weights: tuple[int, ...]
    minimize: bool = False

    @property
    def sign(self) -> int:
        """Times a score, it gives a number that is better when higher."""
        return -1 if self.minimize else 1

    def score(self, grid: Board) -> int:
        return sum(map(mul, self.weights, grid.cells))

    def reduced(self) -> tuple[int, tuple[int, ...]]:
        """A constant and weights, as many of them 0 as we can find, that give every grid the same score."""
        return _reduce(self.shape, self.weights)

    @property
    def is_constant(self) -> bool:
        return not any(self.reduced()[1])


class Scoring(NamedTuple):
    """The objective as the user states it, before a board gives it a shape."""

    weights: str | tuple[int, ...] = "target"
    minimize: bool = False

    def on(self, shape: Shape) -> Objective:
        if isinstance(self.weights, str):
            return Objective(shape, _named_weights(self.weights, shape), self.minimize)
        if len(self.weights) != shape.area:
            size = SIZE_OF_AREA[len(self.weights)]
            raise InputError(f"the weights are {size}x{size}, but the board is {shape}")
        return Objective(shape, self.weights, self.minimize)


def ring(shape: Shape, cell: int) -> int:
    """A cell's distance from the nearest edge."""
    row, column = divmod(cell, shape.size)
    return min(row, column, shape.size - 1 - row, shape.size - 1 - column)


@lru_cache
def _named_weights(name: str, shape: Shape) -> tuple[int, ...]:
    return tuple(RIM_WEIGHT + ring(shape, cell) if name == "target" else 1 for cell in shape.cells)


@lru_cache
def _reduce(shape: Shape, weights: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """Every unit has the same sum, so any amount may be taken off its weights and kept as a constant."""
    unit_sum = sum(shape.digits)

    def clear(pivot: int) -> tuple[int, tuple[int, ...]]:
        """Make row and column `pivot` all 0, and then as much of each box as one amount can."""
        constant, rest = 0, list(weights)
        for unit in shape.units:
            own = [rest[cell] for cell in unit.cells]
            amount = Counter(own).most_common(1)[0][0] if unit.kind == "box" else own[pivot]
            constant += amount * unit_sum
            for cell in unit.cells:
                rest[cell] -= amount
        return constant, tuple(rest)

    options = [(0, weights), *map(clear, range(shape.size))]
    return max(options, key=lambda option: option[1].count(0))
