"""`sum`: the digits of some cells have a given sum, and may repeat. It covers X, V and little killers."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from cpmodel.game.primitives import Linear, Primitive
from cpmodel.game.rules.marks import BLACK, Label, Line, Mark, Outline, Point
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words

_LETTERS = {5: "V", 10: "X"}


class Sum(Rule):
    usage = "sum 15 CELLS"

    def read(self, words: Words) -> None:
        self.total, self.cells = words.number(), words.cells()

    def is_kept(self, digits: Sequence[int]) -> bool:
        return sum(digits[cell] for cell in self.cells) == self.total

    def primitives(self) -> Iterable[Primitive]:
        yield Linear.of_sum(self.cells, self.total)

    def caption(self) -> str:
        if self._is_lettered():
            return "Digits sum to 10 across an X, and to 5 across a V."
        if self._diagonal_step():
            return "A number outside is the sum of the diagonal that it points to."
        return "The digits in a dotted cage sum to its number, and may repeat."

    def marks(self) -> Iterable[Mark]:
        if self._is_lettered():
            yield Label(self.centre(*self.cells), _LETTERS[self.total], 0.34)
        elif step := self._diagonal_step():
            x, y = self.centre(self.cells[0])
            number, tail, head = ((x - back * step[0], y - back * step[1]) for back in (1.05, 0.8, 0.56))
            yield Label(number, str(self.total), 0.34)
            yield Line([tail, head], BLACK, 0.03, has_arrowhead=True)
        else:
            yield Outline(self.cells, str(self.total), is_dotted=True)

    def _is_lettered(self) -> bool:
        return len(self.cells) == 2 and self.total in _LETTERS and dist(*self.path()) == 1

    def _diagonal_step(self) -> Point | None:
        """From each cell to the next, if they run diagonally from rim to rim."""
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(self.path())}
        if len(steps) != 1 or dist(step := steps.pop(), (0, 0)) != dist((1, 1), (0, 0)):
            return None
        ends = [(self.cells[0], -1), (self.cells[-1], 1)]
        beyond = [
            [at + sign * by for at, by in zip(self.centre(end), step, strict=True)] for end, sign in ends
        ]
        return step if all(min(point) < 0 or max(point) > self.geometry.size for point in beyond) else None
