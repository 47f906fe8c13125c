"""`palindrome`: the digits along a line read the same backwards."""

from collections.abc import Iterable, Sequence

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Line, Mark
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words


class Palindrome(Rule):
    usage = "palindrome CELLS"

    def read(self, words: Words) -> None:
        self.cells = words.cells(least=2)

    def is_kept(self, digits: Sequence[int]) -> bool:
        own = [digits[cell] for cell in self.cells]
        return own == own[::-1]

    def primitives(self) -> Iterable[Primitive]:
        first_half = self.cells[: len(self.cells) // 2]
        return self.tables(zip(first_half, reversed(self.cells), strict=False), lambda a, b: a == b)

    def caption(self) -> str:
        return "A light blue line reads the same backwards."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#9cc4f0", 0.16)
