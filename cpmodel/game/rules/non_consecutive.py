"""`non-consecutive`: cells that share a side are not consecutive."""

from collections.abc import Iterable, Sequence

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words


class NonConsecutive(Rule):
    usage = "non-consecutive"

    def read(self, words: Words) -> None:
        self.pairs = self.geometry.pairs_apart([(0, 1), (1, 0)])

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(abs(digits[first] - digits[second]) != 1 for first, second in self.pairs)

    def primitives(self) -> Iterable[Primitive]:
        return self.tables(self.pairs, lambda a, b: abs(a - b) > 1)

    def caption(self) -> str:
        return "Cells that share a side are not consecutive."
