"""`windoku`: each window, a square one cell in from the rim and from the others, holds each digit once."""

from collections.abc import Iterable, Sequence
from math import isqrt

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Mark, Tint
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words


class Windoku(Rule):
    usage = "windoku"
    house_name = "the windoku window"

    def read(self, words: Words) -> None:
        size, side = self.geometry.size, isqrt(self.geometry.size)
        if side * side != size:
            raise ValueError(f"its windows are square, so the size must be 4, 9, 16 or 25, not {size}")
        starts = range(1, size - side, side + 1)
        self.windows = [
            tuple(cell for row in self.geometry.rows[top : top + side] for cell in row[left : left + side])
            for top in starts
            for left in starts
        ]

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(are_different(cells, digits) for cells in self.windows)

    def primitives(self) -> Iterable[Primitive]:
        return map(self.differ, self.windows)

    def caption(self) -> str:
        return "A blue window holds each digit once."

    def marks(self) -> Iterable[Mark]:
        return map(Tint, self.windows)
