"""`arrow`: the first cell's digit is the sum of the others."""

from collections.abc import Iterable, Sequence
from math import dist

from cpmodel.game.primitives import Linear, Primitive
from cpmodel.game.rules.marks import Line, Mark, Spot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words

_RADIUS = 0.38


class Arrow(Rule):
    usage = "arrow CELLS"

    def read(self, words: Words) -> None:
        self.cells = words.cells(least=2)

    def is_kept(self, digits: Sequence[int]) -> bool:
        circle, *shaft = self.cells
        return digits[circle] == sum(digits[cell] for cell in shaft)

    def primitives(self) -> Iterable[Primitive]:
        yield Linear(self.cells, (-1, *[1] * len(self.cells[1:])), 0)

    def caption(self) -> str:
        return "The digits on an arrow sum to the one in its circle."

    def marks(self) -> Iterable[Mark]:
        (x, y), *shaft = self.path()
        share = _RADIUS / dist((x, y), shaft[0])
        start = x + share * (shaft[0][0] - x), y + share * (shaft[0][1] - y)
        yield Line([start, *shaft], "#70707a", 0.05, has_arrowhead=True)
        yield Spot((x, y), _RADIUS, "none", rim="#70707a")
