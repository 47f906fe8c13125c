"""`renban`: the digits differ, and are consecutive in some order."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from cpmodel.game.digit_sets import mask_of
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Line, Mark
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words


class Renban(Rule):
    usage = "renban CELLS"

    def read(self, words: Words) -> None:
        self.cells = words.cells()

    def is_kept(self, digits: Sequence[int]) -> bool:
        own = sorted(digits[cell] for cell in self.cells)
        return all(high == low + 1 for low, high in pairwise(own))

    def primitives(self) -> Iterable[Primitive]:
        size, length = self.geometry.size, len(self.cells)
        yield self.differ(
            self.cells, (mask_of(range(low, low + length)) for low in range(1, size - length + 2))
        )
        if length < size:
            yield from self.tables(combinations(self.cells, 2), lambda a, b: 0 < abs(a - b) < length)

    def caption(self) -> str:
        return "A purple line holds consecutive digits, in any order."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#dba0f0", 0.26)
