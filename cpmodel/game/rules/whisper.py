"""`whisper`: neighbours along a line differ by a given amount or more."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Line, Mark
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words


class Whisper(Rule):
    usage = "whisper 5 CELLS"

    def read(self, words: Words) -> None:
        self.gap, self.cells = words.number(), words.cells(least=2)

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(abs(digits[a] - digits[b]) >= self.gap for a, b in pairwise(self.cells))

    def primitives(self) -> Iterable[Primitive]:
        return self.tables(pairwise(self.cells), lambda a, b: abs(a - b) >= self.gap)

    def caption(self) -> str:
        start = self.geometry.cell_name(self.cells[0])
        which = "a green line" if self._is_usual() else f"the teal line from {start}"
        return f"Neighbours on {which} differ by {self.gap} or more."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#6fd36f" if self._is_usual() else "#4fd0c8", 0.2)

    def _is_usual(self) -> bool:
        return self.gap == (self.geometry.size + 1) // 2
