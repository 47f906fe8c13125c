"""Rules that add digits up."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, pairwise
from math import dist

from cpmodel.game.diagrams import unroll
from cpmodel.game.primitives import Linear, Primitive
from cpmodel.game.rules.marks import (
    BLACK,
    DARK_GREY,
    RING,
    Label,
    Line,
    Mark,
    Outline,
    OutsideClue,
    Pill,
    Point,
    Spot,
    between_rings,
    shortened,
)
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words

_LETTERS = {5: "V", 10: "X"}
_LONGEST_PILL = 6


def _same_sum(first: Iterable[int], second: Iterable[int]) -> Linear:
    return Linear.equation(dict.fromkeys(first, -1) | dict.fromkeys(second, 1))


class Cage(Rule):
    usage = "cage 15 CELLS"
    least_cells = 1

    def holds(self, digits: Sequence[int]) -> bool:
        return are_different(digits) and sum(digits) == self.number

    def primitives(self) -> Iterable[Primitive]:
        yield self.differ(self.cells)
        yield Linear.equation(dict.fromkeys(self.cells, 1), self.number)

    def caption(self) -> str:
        return "A numbered cage's digits differ, and sum to its number."

    def marks(self) -> Iterable[Mark]:
        yield Outline(self.cells, str(self.number))


class Sum(Rule):
    """Its digits may repeat. It covers X, V and little killers."""

    usage = "sum 15 CELLS"
    least_cells = 1

    def holds(self, digits: Sequence[int]) -> bool:
        return sum(digits) == self.number

    def primitives(self) -> Iterable[Primitive]:
        yield Linear.equation(dict.fromkeys(self.cells, 1), self.number)

    def caption(self) -> str:
        if self.is_lettered():
            return "Digits sum to 10 across an X, and to 5 across a V."
        if self.diagonal_way_out():
            return "A number outside with an arrow is the sum of the diagonal that it points to."
        return "The digits in a dotted cage sum to its number, and may repeat."

    def marks(self) -> Iterable[Mark]:
        if self.is_lettered():
            yield Label(self.centre(*self.cells), _LETTERS[self.number], 0.34)
        elif step := self.diagonal_way_out():
            x, y = self.centre(self.cells[0])
            yield OutsideClue((x, y), step, str(self.number))
            tail, head = ((x + back * step[0], y + back * step[1]) for back in (0.78, 0.56))
            yield Line([tail, head], BLACK, 0.03, has_arrowhead=True)
        else:
            yield Outline(self.cells, str(self.number), is_dotted=True)

    def diagonal_way_out(self) -> Point | None:
        """The step to its clue, if it is a little killer."""
        step = self.way_out()
        return step if step and all(step) else None

    def is_lettered(self) -> bool:
        return len(self.cells) == 2 and self.number in _LETTERS and dist(*self.path()) == 1


class Arrow(Rule):
    usage = "arrow CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] == sum(digits[1:])

    def primitives(self) -> Iterable[Primitive]:
        yield _same_sum(self.cells[:1], self.cells[1:])

    def caption(self) -> str:
        return "The digits on an arrow sum to the one in its circle."

    def marks(self) -> Iterable[Mark]:
        yield Line(shortened(self.path(), RING), DARK_GREY, 0.05, has_arrowhead=True)
        yield Spot(self.path()[0], RING, "none", rim=DARK_GREY)


class PillArrow(Rule):
    usage = "pill-arrow 2 CELLS"
    least_number = 1

    def read(self, words: Words) -> None:
        super().read(words)
        if self.number >= len(self.cells) or self.number > _LONGEST_PILL:
            raise ValueError(f"its pill has {_LONGEST_PILL} cells at most, and some must follow it")

    def holds(self, digits: Sequence[int]) -> bool:
        pill = 0
        for digit in digits[: self.number]:
            pill = 10 * pill + digit
        return pill == sum(digits[self.number :])

    def primitives(self) -> Iterable[Primitive]:
        pill = {cell: -(10**power) for power, cell in enumerate(reversed(self.cells[: self.number]))}
        yield Linear.equation(pill | dict.fromkeys(self.cells[self.number :], 1))

    def caption(self) -> str:
        return "The digits on an arrow sum to the number in its pill."

    def marks(self) -> Iterable[Mark]:
        pill, shaft = self.path()[: self.number], self.path()[self.number :]
        root = min(pill, key=lambda point: dist(point, shaft[0]))
        yield Line(shortened([root, *shaft], RING), DARK_GREY, 0.05, has_arrowhead=True)
        yield Pill(pill, RING, DARK_GREY)
        if pill != sorted(pill, key=lambda point: point[::-1]):  # it is not read in the board's order
            yield Label((pill[0][0], pill[0][1] - 0.38), "first", 0.18)


class DoubleArrow(Rule):
    usage = "double-arrow CELLS"
    least_cells = 3

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] + digits[-1] == sum(digits[1:-1])

    def primitives(self) -> Iterable[Primitive]:
        yield _same_sum([self.cells[0], self.cells[-1]], self.cells[1:-1])

    def caption(self) -> str:
        return "The digits on a brown line sum to the same as the two in its circles."

    def marks(self) -> Iterable[Mark]:
        return between_rings(self.path(), "#a8683a", 0.07)


class Zipper(Rule):
    usage = "zipper CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        half = len(digits) // 2
        sums = {digits[place] + digits[-1 - place] for place in range(half)}
        return len(sums.union(digits[half : len(digits) - half])) == 1

    def primitives(self) -> Iterable[Primitive]:
        cells = self.cells
        *others, middle = [sorted({cells[at], cells[-1 - at]}) for at in range((len(cells) + 1) // 2)]
        return [_same_sum(middle, pair) for pair in others]

    def caption(self) -> str:
        return "On a lavender line, digits equally far from the dot have one sum, which a cell there holds."

    def marks(self) -> Iterable[Mark]:
        middle = self.cells[(len(self.cells) - 1) // 2 : len(self.cells) // 2 + 1]
        yield Line(self.path(), "#c3b8f5", 0.15)
        yield Spot(self.centre(*middle), 0.24, "#c3b8f5")


class RegionSum(Rule):
    usage = "region-sum CELLS"

    def read(self, words: Words) -> None:
        super().read(words)
        if not self.layout.regions:
            raise ValueError("it needs boxes or regions")
        self._region_of = self.layout.region_numbers()

    def holds(self, digits: Sequence[int]) -> bool:
        runs = groupby(zip(self.cells, digits, strict=True), lambda own: self._region_of[own[0]])
        return len({sum(digit for _, digit in run) for _, run in runs}) == 1

    def primitives(self) -> Iterable[Primitive]:
        shortest, *others = sorted(
            (list(run) for _, run in groupby(self.cells, self._region_of.__getitem__)), key=len
        )
        return [_same_sum(shortest, run) for run in others]

    def caption(self) -> str:
        return "The borders of the boxes cut a blue line into runs of one sum."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), "#55b6f2", 0.2)


class SumLine(Rule):
    usage = "sum-line 10 CELLS"
    least_cells = least_number = 1

    def holds(self, digits: Sequence[int]) -> bool:
        ends = [total for total in accumulate(digits, initial=0) if total % self.number == 0]
        return ends[-1] == sum(digits) and all(b - a == self.number for a, b in pairwise(ends))

    def primitives(self) -> Iterable[Primitive]:
        def step(so_far: int, place: int, digit: int) -> int | None:
            return (so_far + digit) % self.number if so_far + digit <= self.number else None

        yield unroll(self.cells, self.size, [0], step, lambda so_far: so_far == 0)

    def caption(self) -> str:
        return "An olive line splits into runs that each sum to its number."

    def marks(self) -> Iterable[Mark]:
        x, y = self.path()[0]
        yield Line(self.path(), "#b5c46a", 0.16)
        yield Label((x - 0.28, y - 0.32), str(self.number), 0.25)
