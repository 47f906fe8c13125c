"""`thermo`: the digits rise strictly from the first cell."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import GREY, Line, Mark, Spot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words


class Thermo(Rule):
    usage = "thermo CELLS"

    def read(self, words: Words) -> None:
        self.cells = words.cells(least=2)

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(digits[low] < digits[high] for low, high in pairwise(self.cells))

    def primitives(self) -> Iterable[Primitive]:
        return self.tables(pairwise(self.cells), lambda low, high: low < high)

    def caption(self) -> str:
        return "Digits rise along a thermometer, from its bulb."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), GREY, 0.3)
        yield Spot(self.centre(self.cells[0]), 0.38, GREY)
