"""Rules that compare the digits along a line. They hold even if the line's cells don't touch."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from cpmodel.game.diagrams import unroll
from cpmodel.game.digit_sets import mask_of
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.cell_lists import Figure, Order
from cpmodel.game.rules.marks import (
    DARK_GREY,
    GREY,
    RING_RADIUS,
    Line,
    Mark,
    Point,
    Spot,
    corner_label,
    line_between_rings,
)
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words

_PINK = "#f2b3c6"
_GREEN = "#6fd36f"
_TEAL = "#4fd0c8"
_PURPLE = "#dba0f0"
_GOLD = "#e6c23c"
_LIGHT_BLUE = "#9cc4f0"
_DARK_BLUE = "#4a6fd8"
_TURQUOISE = "#7fd6d0"
_PEACH = "#f7b584"


def _thermometer(points: list[Point], colour: str) -> list[Mark]:
    """Return a thick line with a bulb at its first point."""
    return [Line(points, colour, width=0.3), Spot(points[0], RING_RADIUS, fill=colour)]


class Thermo(Rule):
    """The digits rise strictly from the first cell to the last."""

    name = "thermo"
    usage = "thermo CELLS"
    figure = Figure.LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return list(digits) == sorted(set(digits))

    def primitives(self) -> Iterable[Primitive]:
        return self.pair_diagrams(pairwise(self.cells), lambda low, high: low < high)

    def caption(self) -> str:
        return "Digits rise along a thermometer, from its bulb."

    def marks(self) -> Iterable[Mark]:
        return _thermometer(self.path(), GREY)


class SlowThermo(Rule):
    """The digits never fall from the first cell to the last."""

    name = "slow-thermo"
    usage = "slow-thermo CELLS"
    figure = Figure.LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return list(digits) == sorted(digits)

    def primitives(self) -> Iterable[Primitive]:
        return self.pair_diagrams(pairwise(self.cells), lambda low, high: low <= high)

    def caption(self) -> str:
        return "Digits never fall along a pink thermometer, from its bulb."

    def marks(self) -> Iterable[Mark]:
        return _thermometer(self.path(), _PINK)


class Whisper(Rule):
    """Neighbours on the line differ by the number or more."""

    name = "whisper"
    usage = "whisper 5 CELLS"
    takes_number = True
    order = Order.REVERSIBLE
    figure = Figure.LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return all(abs(a - b) >= self.number for a, b in pairwise(digits))

    def primitives(self) -> Iterable[Primitive]:
        return self.pair_diagrams(pairwise(self.cells), lambda a, b: abs(a - b) >= self.number)

    def caption(self) -> str:
        which_line = (
            "a green line" if self._has_usual_gap() else f"the teal line from {self.first_cell_name()}"
        )
        return f"Neighbours on {which_line} differ by {self.number} or more."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _GREEN if self._has_usual_gap() else _TEAL, width=0.2)

    def _has_usual_gap(self) -> bool:
        """Return whether the number is half the size, rounded up, as the 5 of a German whisper is."""
        return self.number == (self.size + 1) // 2


class Renban(Rule):
    """The digits differ, and are consecutive in some order."""

    name = "renban"
    usage = "renban CELLS"
    least_cells = 1
    order = Order.FREE
    figure = Figure.BRANCHING_LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return all(high == low + 1 for low, high in pairwise(sorted(digits)))

    def primitives(self) -> Iterable[Primitive]:
        length = len(self.cells)
        highest_start = self.size - length + 1
        consecutive_sets = (mask_of(range(low, low + length)) for low in range(1, highest_start + 1))
        yield self.all_different(self.cells, consecutive_sets)
        if length < self.size:  # On a longer line, any two digits are near enough to each other.
            yield from self.pair_diagrams(combinations(self.cells, 2), lambda a, b: 0 < abs(a - b) < length)

    def caption(self) -> str:
        return "A purple line holds consecutive digits, in any order."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _PURPLE, width=0.26)


class Nabner(Rule):
    """No two of the digits are equal or consecutive."""

    name = "nabner"
    usage = "nabner CELLS"
    order = Order.FREE
    figure = Figure.BRANCHING_LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return all(high > low + 1 for low, high in pairwise(sorted(digits)))

    def primitives(self) -> Iterable[Primitive]:
        yield self.all_different(self.cells)
        if len(self.cells) <= self.size:  # The digits of a longer line can't even differ.
            yield from self.pair_diagrams(combinations(self.cells, 2), lambda a, b: abs(a - b) > 1)

    def caption(self) -> str:
        return "No two digits on a gold line are equal or consecutive."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _GOLD, width=0.22)


class Palindrome(Rule):
    """The digits read the same backwards."""

    name = "palindrome"
    usage = "palindrome CELLS"
    order = Order.MIRRORED
    figure = Figure.LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return digits == digits[::-1]

    def primitives(self) -> Iterable[Primitive]:
        first_half = self.cells[: len(self.cells) // 2]
        mirrored_pairs = zip(first_half, reversed(self.cells), strict=False)
        return self.pair_diagrams(mirrored_pairs, lambda a, b: a == b)

    def caption(self) -> str:
        return "A light blue line reads the same backwards."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _LIGHT_BLUE, width=0.16)


class Between(Rule):
    """The other digits lie strictly between the two at the ends, which differ by `least_gap` or more."""

    name = "between"
    usage = "between CELLS"
    least_gap = 0
    order = Order.ENDS_AND_OTHERS
    figure = Figure.LINE

    def fits(self, low: int, digit: int, high: int) -> bool:
        """Return whether a digit may stand on a line whose ends hold `low` and `high`."""
        return low < digit < high

    def holds(self, digits: Sequence[int]) -> bool:
        low, high = sorted([digits[0], digits[-1]])
        return high - low >= self.least_gap and all(self.fits(low, digit, high) for digit in digits[1:-1])

    def primitives(self) -> Iterable[Primitive]:
        def step(ends: tuple[int, ...], place: int, digit: int) -> tuple[int, ...] | None:
            """The state is the digits of the two ends, which are read first, with the lower one first."""
            if place < 2:
                return tuple(sorted((*ends, digit)))
            low, high = ends
            return ends if self.fits(low, digit, high) else None

        def accepts(ends: tuple[int, ...]) -> bool:
            low, high = ends
            return high - low >= self.least_gap

        first, *inner_cells, last = self.cells
        no_ends: tuple[int, ...] = ()
        yield unroll([first, last, *inner_cells], self.size, [no_ends], step, accepts)

    def caption(self) -> str:
        return "The digits on a grey line lie strictly between those in its circles."

    def marks(self) -> Iterable[Mark]:
        return line_between_rings(self.path(), DARK_GREY)


class Lockout(Between):
    """The two ends differ by the number or more, and the other digits lie strictly outside them."""

    name = "lockout"
    usage = "lockout 4 CELLS"
    takes_number = True

    def read(self, words: Words) -> None:
        super().read(words)
        self.least_gap = self.number

    def fits(self, low: int, digit: int, high: int) -> bool:
        return digit < low or digit > high

    def caption(self) -> str:
        has_usual_gap = self.number == self.size // 2
        which_line = "a line" if has_usual_gap else f"the line from {self.first_cell_name()}"
        return (
            f"The diamonds of {which_line} differ by {self.number} or more, and its digits lie outside them."
        )

    def marks(self) -> Iterable[Mark]:
        return line_between_rings(self.path(), _DARK_BLUE, "diamond")


class Modular(Rule):
    """Any N digits in a row on the line differ modulo N, where N is the rule's number."""

    name = "modular"
    usage = "modular 3 CELLS"
    takes_number = True
    least_number = 1
    order = Order.REVERSIBLE
    figure = Figure.LINE

    def class_of(self, digit: int) -> int:
        """Return which of the N classes the digit is in."""
        return digit % self.number

    def holds(self, digits: Sequence[int]) -> bool:
        classes = [self.class_of(digit) for digit in digits]
        return all(are_different(classes[start : start + self.number]) for start in range(len(classes)))

    def primitives(self) -> Iterable[Primitive]:
        # Cells less than N apart are of different classes. Gaps above the size add nothing, since by then
        # more cells must differ than there are digits.
        widest_gap = min(self.number - 1, len(self.cells) - 1, self.size)
        near_pairs = [pair for gap in range(1, widest_gap + 1) for pair in self._cells_apart(gap)]
        yield from self.pair_diagrams(near_pairs, lambda a, b: self.class_of(a) != self.class_of(b))
        # Any N cells in a row have every class, so the next cell repeats the class of the first.
        repeating_pairs = self._cells_apart(self.number)
        yield from self.pair_diagrams(repeating_pairs, lambda a, b: self.class_of(a) == self.class_of(b))

    def _cells_apart(self, gap: int) -> Iterable[tuple[int, int]]:
        """Pair each cell with the one that is `gap` places further along the line."""
        return zip(self.cells, self.cells[gap:], strict=False)

    def caption(self) -> str:
        return (
            f"Any {self.number} digits in a row on a line marked %{self.number} differ modulo {self.number}."
        )

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _TURQUOISE, width=0.13)
        yield corner_label(self.centre(self.cells[0]), f"%{self.number}")


class Entropic(Modular):
    """Any three digits in a row on the line are a low, a middle and a high one.

    It works as `modular 3` does, with the thirds of the digits as its classes.
    """

    name = "entropic"
    usage = "entropic CELLS"
    takes_number = False
    number = 3

    def class_of(self, digit: int) -> int:
        return (digit - 1) * 3 // self.size

    def caption(self) -> str:
        return "Any three digits in a row on a peach line are a low, a middle and a high one."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _PEACH, width=0.22)
