"""Rules between neighbours: the signs that stand between two cells, and what it means if there is none."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import dist

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.cell_lists import Figure, Order
from cpmodel.game.rules.marks import BLACK, WHITE, Line, Mark, Point, Spot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Sum
from cpmodel.game.rules.words import Words

# This is what each sign says of the digits on its two sides.
_CONDITION_OF_SIGN: dict[str, Callable[[int, int], bool]] = {
    "white-dot": lambda a, b: abs(a - b) == 1,
    "black-dot": lambda a, b: a == 2 * b or b == 2 * a,
    "xv": lambda a, b: a + b in (5, 10),
}

_CHEVRON_REACH = 0.08  # Its tip is this far ahead of its centre, and the ends of its wings this far behind.
_CHEVRON_SPREAD = 1.6  # Each wing reaches this many times as far to the side.


class WhiteDot(Rule):
    """The two digits differ by 1."""

    name = "white-dot"
    usage = "white-dot A B"
    most_cells = 2
    colour = WHITE
    order = Order.FREE
    figure = Figure.DOMINO

    def holds(self, digits: Sequence[int]) -> bool:
        return _CONDITION_OF_SIGN[self.name](*digits)

    def primitives(self) -> Iterable[Primitive]:
        return self.pair_diagrams(pairwise(self.cells), _CONDITION_OF_SIGN[self.name])

    def caption(self) -> str:
        return "Digits differ by 1 across a white dot."

    def marks(self) -> Iterable[Mark]:
        if dist(*self.path()) > 1:  # They share no side, so a thread shows which cells the dot belongs to.
            yield Line(self.path(), BLACK, width=0.02)
        yield Spot(self.centre(*self.cells), radius=0.12, fill=self.colour, rim=BLACK)


class BlackDot(WhiteDot):
    """One of the two digits is twice the other."""

    name = "black-dot"
    usage = "black-dot A B"
    colour = BLACK

    def caption(self) -> str:
        return "Across a black dot, one digit is twice the other."


class NonConsecutive(Rule):
    """Cells that share a side are not consecutive.

    Attributes:
        sign: The sign whose condition no pair may meet.
        pairs: The pairs of neighbours that the rule applies to.
    """

    name = "non-consecutive"
    usage = "non-consecutive"
    takes_cells = False
    is_switch = True
    sign = "white-dot"

    def read(self, words: Words) -> None:
        self.pairs = self.geometry.adjacent_pairs()

    def holds(self, digits: Sequence[int]) -> bool:
        condition = _CONDITION_OF_SIGN[self.sign]
        return not any(condition(digits[first], digits[second]) for first, second in self.pairs)

    def primitives(self) -> Iterable[Primitive]:
        condition = _CONDITION_OF_SIGN[self.sign]
        # Neighbours share a row or a column, so they differ. The diagram prunes more for knowing it.
        return self.pair_diagrams(self.pairs, lambda a, b: a != b and not condition(a, b))

    def caption(self) -> str:
        return "Cells that share a side are not consecutive."


class Negative(NonConsecutive):
    """Neighbours with no sign between them don't meet that sign's condition.

    It works as `non-consecutive` does, but for any sign, and without the pairs that other rules mark.
    """

    name = "negative"
    usage = "negative white-dot|black-dot|xv"
    options = tuple(_CONDITION_OF_SIGN)
    is_switch = False

    def read(self, words: Words) -> None:
        super().read(words)
        sign = words.take_option(self.options)
        if sign is None:
            raise ValueError("white-dot, black-dot or xv must come first")
        self.sign = sign

    def exempts(self, rule: Rule) -> bool:
        if self.sign == "xv":
            return isinstance(rule, Sum) and rule.is_x_or_v()
        return isinstance(rule, WhiteDot | BlackDot)

    def among(self, rules: Sequence[Rule]) -> Rule:
        exempt_pairs = {frozenset(rule.cells) for rule in rules if self.exempts(rule)}
        # Boards with other signs may share this object, so it must not change.
        restricted = Negative(self.layout, Words(self.sign, self.geometry))
        restricted.pairs = [pair for pair in self.pairs if frozenset(pair) not in exempt_pairs]
        return restricted

    def caption(self) -> str:
        if self.sign == "xv":
            return "With no X or V between them, neighbours sum to neither 10 nor 5."
        if self.sign == "white-dot":
            return "With no dot between them, neighbours are not consecutive."
        return "With no dot between them, neighbours are not in the ratio 1:2."


class Greater(Rule):
    """The first digit is greater than each of the others."""

    name = "greater"
    usage = "greater CELLS"
    order = Order.FIRST_AND_OTHERS

    def higher_and_lower(self, first: int, other: int) -> tuple[int, int]:
        """Order the first cell and another, so that the one with the higher digit comes first."""
        return first, other

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] > max(digits[1:])

    def primitives(self) -> Iterable[Primitive]:
        first, *others = self.cells
        pairs = [self.higher_and_lower(first, other) for other in others]
        return self.pair_diagrams(pairs, lambda high, low: high > low)

    def caption(self) -> str:
        return "A chevron points to the lower of two digits."

    def marks(self) -> Iterable[Mark]:
        first, *others = self.cells
        for other in others:
            higher, lower = self.higher_and_lower(first, other)
            yield _chevron(self.centre(higher), self.centre(lower))
            ends = [self.centre(first), self.centre(other)]
            if dist(*ends) > 1:  # They share no side, so a thread shows which cells the chevron belongs to.
                yield Line(ends, BLACK, width=0.01)


class Less(Greater):
    """The first digit is less than each of the others."""

    name = "less"
    usage = "less CELLS"

    def higher_and_lower(self, first: int, other: int) -> tuple[int, int]:
        return other, first

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] < min(digits[1:])


def _chevron(start: Point, goal: Point) -> Line:
    """Return a chevron that stands midway between two points, and points to the goal."""
    start_x, start_y = start
    goal_x, goal_y = goal
    x, y = (start_x + goal_x) / 2, (start_y + goal_y) / 2
    ahead_x = _CHEVRON_REACH * (goal_x - start_x) / dist(start, goal)
    ahead_y = _CHEVRON_REACH * (goal_y - start_y) / dist(start, goal)
    aside_x, aside_y = -_CHEVRON_SPREAD * ahead_y, _CHEVRON_SPREAD * ahead_x
    tip = (x + ahead_x, y + ahead_y)
    right_wing = (x - ahead_x + aside_x, y - ahead_y + aside_y)
    left_wing = (x - ahead_x - aside_x, y - ahead_y - aside_y)
    return Line([right_wing, tip, left_wing], BLACK, width=0.04)
