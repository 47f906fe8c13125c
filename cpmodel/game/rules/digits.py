"""`digits`: each of some cells holds one of some digits. It covers odd, even and pencil marks."""

from collections.abc import Iterable, Sequence

from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.primitives import AllowedDigits, Primitive
from cpmodel.game.rules.marks import GREY, Label, Mark, Spot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words


class Digits(Rule):
    usage = "digits 2468 CELLS"

    def read(self, words: Words) -> None:
        self.allowed, self.cells = words.digits(), words.cells()
        self._is_odd = self.allowed == set(self.geometry.digits[::2])
        self._is_even = self.allowed == set(self.geometry.digits[1::2])

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(digits[cell] in self.allowed for cell in self.cells)

    def primitives(self) -> Iterable[Primitive]:
        return (AllowedDigits(cell, self.allowed) for cell in self.cells)

    def caption(self) -> str:
        if self._is_odd or self._is_even:
            return "A grey circle holds an odd digit, and a grey square an even one."
        return "A cell with small digits holds one of them."

    def marks(self) -> Iterable[Mark]:
        symbols = "".join(SYMBOLS[digit - 1] for digit in sorted(self.allowed))
        for x, y in self.path():
            if self._is_odd or self._is_even:
                yield Spot((x, y), 0.36, GREY, is_square=self._is_even)
            else:
                yield Label((x, y + 0.35), symbols, min(0.22, 1.4 / len(symbols)))
