"""`different`: the digits of some cells differ."""

from collections.abc import Iterable, Sequence

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Mark, Outline
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words


class Different(Rule):
    usage = "different CELLS"

    def read(self, words: Words) -> None:
        self.cells = words.cells()

    def is_kept(self, digits: Sequence[int]) -> bool:
        return are_different(self.cells, digits)

    def primitives(self) -> Iterable[Primitive]:
        yield self.differ(self.cells)

    def caption(self) -> str:
        return "The digits in a dashed cage differ."

    def marks(self) -> Iterable[Mark]:
        yield Outline(self.cells)
