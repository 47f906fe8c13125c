"""`white-dot`: two digits differ by 1. `black-dot`: one is twice the other."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import BLACK, WHITE, Line, Mark, Spot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words


class WhiteDot(Rule):
    usage = "white-dot A B"
    colour = WHITE

    def read(self, words: Words) -> None:
        self.cells = words.cells(least=2, most=2)

    def fits(self, a: int, b: int) -> bool:
        return abs(a - b) == 1

    def is_kept(self, digits: Sequence[int]) -> bool:
        return self.fits(*(digits[cell] for cell in self.cells))

    def primitives(self) -> Iterable[Primitive]:
        return self.tables(pairwise(self.cells), self.fits)

    def caption(self) -> str:
        return "Digits differ by 1 across a white dot."

    def marks(self) -> Iterable[Mark]:
        if dist(*self.path()) > 1:  # the cells share no side for the dot to stand on
            yield Line(self.path(), BLACK, 0.02)
        yield Spot(self.centre(*self.cells), 0.12, self.colour, rim=BLACK)


class BlackDot(WhiteDot):
    usage = "black-dot A B"
    colour = BLACK

    def fits(self, a: int, b: int) -> bool:
        return a == 2 * b or b == 2 * a

    def caption(self) -> str:
        return "Across a black dot, one digit is twice the other."
