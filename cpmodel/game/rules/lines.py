"""Rules that compare the digits along a line."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from cpmodel.game.diagrams import unroll
from cpmodel.game.digit_sets import mask_of
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import DARK_GREY, GREY, RING, Label, Line, Mark, Spot, between_rings
from cpmodel.game.rules.rule import Rule, are_different

Ends = tuple[int, ...]  # the digits at the ends of a line, as far as they are known, the lower first


class Thermo(Rule):
    usage = "thermo CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        return list(digits) == sorted(set(digits))

    def primitives(self) -> Iterable[Primitive]:
        return self.relate(pairwise(self.cells), lambda low, high: low < high)

    def caption(self) -> str:
        return "Digits rise along a thermometer, from its bulb."

    def marks(self) -> Iterable[Mark]:
        return Line(self.path(), GREY, 0.3), Spot(self.path()[0], RING, GREY)


class SlowThermo(Rule):
    usage = "slow-thermo CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        return list(digits) == sorted(digits)

    def primitives(self) -> Iterable[Primitive]:
        return self.relate(pairwise(self.cells), lambda low, high: low <= high)

    def caption(self) -> str:
        return "Digits never fall along a pink thermometer, from its bulb."

    def marks(self) -> Iterable[Mark]:
        return Line(self.path(), "#f2b3c6", 0.3), Spot(self.path()[0], RING, "#f2b3c6")


class Whisper(Rule):
    usage = "whisper 5 CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        return all(abs(a - b) >= self.number for a, b in pairwise(digits))

    def primitives(self) -> Iterable[Primitive]:
        return self.relate(pairwise(self.cells), lambda a, b: abs(a - b) >= self.number)

    def caption(self) -> str:
        which = "a green line" if self._is_usual() else f"the teal line from {self.start_name()}"
        return f"Neighbours on {which} differ by {self.number} or more."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#6fd36f" if self._is_usual() else "#4fd0c8", 0.2)

    def _is_usual(self) -> bool:
        return self.number == (self.size + 1) // 2


class Renban(Rule):
    usage = "renban CELLS"
    least_cells = 1

    def holds(self, digits: Sequence[int]) -> bool:
        return all(high == low + 1 for low, high in pairwise(sorted(digits)))

    def primitives(self) -> Iterable[Primitive]:
        length = len(self.cells)
        runs = (mask_of(range(low, low + length)) for low in range(1, self.size - length + 2))
        yield self.differ(self.cells, runs)
        if length < self.size:
            yield from self.relate(combinations(self.cells, 2), lambda a, b: 0 < abs(a - b) < length)

    def caption(self) -> str:
        return "A purple line holds consecutive digits, in any order."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#dba0f0", 0.26)


class Nabner(Rule):
    usage = "nabner CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        return all(high > low + 1 for low, high in pairwise(sorted(digits)))

    def primitives(self) -> Iterable[Primitive]:
        yield self.differ(self.cells)
        if len(self.cells) <= self.size:  # or that alone leaves no grid
            yield from self.relate(combinations(self.cells, 2), lambda a, b: abs(a - b) > 1)

    def caption(self) -> str:
        return "No two digits on a gold line are equal or consecutive."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#e6c23c", 0.22)


class Palindrome(Rule):
    usage = "palindrome CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        return digits == digits[::-1]

    def primitives(self) -> Iterable[Primitive]:
        first_half = self.cells[: len(self.cells) // 2]
        return self.relate(zip(first_half, reversed(self.cells), strict=False), lambda a, b: a == b)

    def caption(self) -> str:
        return "A light blue line reads the same backwards."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#9cc4f0", 0.16)


class Between(Rule):
    usage = "between CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        low, high = sorted([digits[0], digits[-1]])
        return high - low >= self.number and all(self.fits(low, digit, high) for digit in digits[1:-1])

    def fits(self, low: int, digit: int, high: int) -> bool:
        return low < digit < high

    def primitives(self) -> Iterable[Primitive]:
        def step(ends: Ends, place: int, digit: int) -> Ends | None:
            if place < 2:
                return tuple(sorted((*ends, digit)))
            return ends if self.fits(ends[0], digit, ends[1]) else None

        first, *others, last = self.cells
        start: Ends = ()
        yield unroll([first, last, *others], self.size, [start], step, lambda e: e[1] - e[0] >= self.number)

    def caption(self) -> str:
        return "The digits on a grey line lie strictly between those in its circles."

    def marks(self) -> Iterable[Mark]:
        return between_rings(self.path(), DARK_GREY, 0.07)


class Lockout(Between):
    usage = "lockout 4 CELLS"

    def fits(self, low: int, digit: int, high: int) -> bool:
        return not low <= digit <= high

    def caption(self) -> str:
        which = "a line" if self.number == self.size // 2 else f"the line from {self.start_name()}"
        return f"The diamonds of {which} differ by {self.number} or more, and its digits lie outside them."

    def marks(self) -> Iterable[Mark]:
        return between_rings(self.path(), "#4a6fd8", 0.07, "diamond")


class Modular(Rule):
    usage = "modular 3 CELLS"
    least_number = 1

    def class_of(self, digit: int) -> int:
        return digit % self.number

    def holds(self, digits: Sequence[int]) -> bool:
        classes = list(map(self.class_of, digits))
        return all(are_different(classes[start : start + self.number]) for start in range(len(classes)))

    def primitives(self) -> Iterable[Primitive]:
        """A run has every class, so the next cell repeats its first."""
        cells, period, class_of = self.cells, self.number, self.class_of
        for gap in range(1, min(period, len(cells), self.size + 1)):
            yield from self.relate(
                zip(cells, cells[gap:], strict=False), lambda a, b: class_of(a) != class_of(b)
            )
        yield from self.relate(
            zip(cells, cells[period:], strict=False), lambda a, b: class_of(a) == class_of(b)
        )

    def caption(self) -> str:
        return (
            f"Any {self.number} digits in a row on a line marked %{self.number} differ modulo {self.number}."
        )

    def marks(self) -> Iterable[Mark]:
        x, y = self.path()[0]
        return Line(self.path(), "#7fd6d0", 0.13), Label((x - 0.28, y - 0.32), f"%{self.number}", 0.25)


class Entropic(Modular):
    usage = "entropic CELLS"
    number = 3

    def class_of(self, digit: int) -> int:
        return (digit - 1) * 3 // self.size

    def caption(self) -> str:
        return "Any three digits in a row on a peach line are a low, a middle and a high one."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#f7b584", 0.22)
