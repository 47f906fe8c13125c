"""Rules between neighbours."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import pairwise
from math import dist

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import BLACK, WHITE, Line, Mark, Spot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Sum
from cpmodel.game.rules.words import Words

_SIGNS: dict[str, Callable[[int, int], bool]] = {
    "white-dot": lambda a, b: abs(a - b) == 1,
    "black-dot": lambda a, b: a == 2 * b or b == 2 * a,
    "xv": lambda a, b: a + b in (5, 10),
}


class WhiteDot(Rule):
    usage = "white-dot A B"
    colour = WHITE

    def read(self, words: Words) -> None:
        self.cells = words.cells(least=2, most=2)
        if dist(*self.path()) > 1:
            self.remark = "its cells share no side"

    def holds(self, digits: Sequence[int]) -> bool:
        return _SIGNS[self.name](*digits)

    def primitives(self) -> Iterable[Primitive]:
        return self.relate(pairwise(self.cells), _SIGNS[self.name])

    def caption(self) -> str:
        return "Digits differ by 1 across a white dot."

    def marks(self) -> Iterable[Mark]:
        if self.remark:
            yield Line(self.path(), BLACK, 0.02)
        yield Spot(self.centre(*self.cells), 0.12, self.colour, rim=BLACK)


class BlackDot(WhiteDot):
    usage = "black-dot A B"
    colour = BLACK

    def caption(self) -> str:
        return "Across a black dot, one digit is twice the other."


class NonConsecutive(Rule):
    usage = "non-consecutive"
    sign = "white-dot"

    def read(self, words: Words) -> None:
        self.pairs = self.geometry.sides()

    def holds(self, digits: Sequence[int]) -> bool:
        return not any(_SIGNS[self.sign](digits[first], digits[second]) for first, second in self.pairs)

    def primitives(self) -> Iterable[Primitive]:
        return self.relate(self.pairs, lambda a, b: a != b and not _SIGNS[self.sign](a, b))

    def caption(self) -> str:
        return "Cells that share a side are not consecutive."


class Negative(NonConsecutive):
    """Neighbours with no sign between them don't meet the sign's condition."""

    usage = "negative white-dot|black-dot|xv"

    def read(self, words: Words) -> None:
        super().read(words)
        if not (sign := words.option(*_SIGNS)):
            raise ValueError("white-dot, black-dot or xv must come first")
        self.sign = sign

    def exempts(self, rule: Rule) -> bool:
        if self.sign == "xv":
            return isinstance(rule, Sum) and rule.is_lettered()
        return isinstance(rule, WhiteDot)

    def beside(self, rules: Sequence[Rule]) -> Rule:
        exempt = {frozenset(rule.cells) for rule in rules if self.exempts(rule)}
        narrowed = copy(self)
        narrowed.pairs = [pair for pair in self.pairs if frozenset(pair) not in exempt]
        return narrowed

    def caption(self) -> str:
        if self.sign == "xv":
            return "With no X or V between them, neighbours sum to neither 10 nor 5."
        what = "are not consecutive" if self.sign == "white-dot" else "are not in the ratio 1:2"
        return f"With no dot between them, neighbours {what}."


class Greater(Rule):
    usage = "greater CELLS"
    sign = 1

    def holds(self, digits: Sequence[int]) -> bool:
        return all(self.sign * (digits[0] - digit) > 0 for digit in digits[1:])

    def primitives(self) -> Iterable[Primitive]:
        first, *others = self.cells
        pairs = [(first, other) if self.sign > 0 else (other, first) for other in others]
        return self.relate(pairs, lambda high, low: high > low)

    def caption(self) -> str:
        return "A chevron points to the lower of two digits."

    def marks(self) -> Iterable[Mark]:
        first, *others = self.path()
        for other in others:
            x, y = (first[0] + other[0]) / 2, (first[1] + other[1]) / 2
            across, down = (
                0.08 * self.sign * (b - a) / dist(first, other) for a, b in zip(first, other, strict=True)
            )
            wings = [(x - across + side * down, y - down - side * across) for side in (-1.6, 1.6)]
            yield Line([wings[0], (x + across, y + down), wings[1]], BLACK, 0.04)
            if dist(first, other) > 1:
                yield Line([first, other], BLACK, 0.01)


class Less(Greater):
    usage = "less CELLS"
    sign = -1
