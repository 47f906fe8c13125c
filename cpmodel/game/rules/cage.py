"""`cage`: the digits of some cells differ, and have a given sum."""

from collections.abc import Iterable, Sequence

from cpmodel.game.primitives import Linear, Primitive
from cpmodel.game.rules.marks import Mark, Outline
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words


class Cage(Rule):
    usage = "cage 15 CELLS"

    def read(self, words: Words) -> None:
        self.total, self.cells = words.number(), words.cells()

    def is_kept(self, digits: Sequence[int]) -> bool:
        return are_different(self.cells, digits) and sum(digits[cell] for cell in self.cells) == self.total

    def primitives(self) -> Iterable[Primitive]:
        yield self.differ(self.cells)
        yield Linear.of_sum(self.cells, self.total)

    def caption(self) -> str:
        return "The digits in a dashed cage differ, and sum to its number."

    def marks(self) -> Iterable[Mark]:
        yield Outline(self.cells, str(self.total))
