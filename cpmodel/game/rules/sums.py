"""Rules that add digits up."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, groupby, pairwise
from math import dist

from cpmodel.game.diagrams import unroll
from cpmodel.game.primitives import Linear, Primitive
from cpmodel.game.rules.cell_lists import Figure, Order
from cpmodel.game.rules.marks import (
    BLACK,
    DARK_GREY,
    RING_RADIUS,
    Label,
    Line,
    Mark,
    Outline,
    OutsideClue,
    Pill,
    Point,
    Spot,
    corner_label,
    line_between_rings,
    ring,
    shortened,
)
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words

_ROMAN_NUMERALS = {5: "V", 10: "X"}
_LONGEST_PILL = 6

_BROWN = "#a8683a"
_LAVENDER = "#c3b8f5"
_BLUE = "#55b6f2"
_OLIVE = "#b5c46a"


def _sum_is(cells: Iterable[int], total: int) -> Linear:
    return Linear.equation(dict.fromkeys(cells, 1), total)


def _same_sum(first: Iterable[int], second: Iterable[int]) -> Linear:
    """Return the equation which says that two groups, with no cell in common, have the same sum."""
    return Linear.equation(dict.fromkeys(first, -1) | dict.fromkeys(second, 1))


def _arrow_from_ring(points: list[Point]) -> Line:
    """Return an arrow through the points, which starts at the edge of a ring around the first."""
    return Line(shortened(points, RING_RADIUS), DARK_GREY, width=0.05, has_arrowhead=True)


class Cage(Rule):
    """The digits differ, and sum to the number."""

    name = "cage"
    usage = "cage 15 CELLS"
    takes_number = True
    least_cells = 1
    order = Order.FREE
    figure = Figure.CAGE

    def holds(self, digits: Sequence[int]) -> bool:
        return are_different(digits) and sum(digits) == self.number

    def primitives(self) -> Iterable[Primitive]:
        yield self.all_different(self.cells)
        yield _sum_is(self.cells, self.number)

    def caption(self) -> str:
        return "A numbered cage's digits differ, and sum to its number."

    def marks(self) -> Iterable[Mark]:
        yield Outline(self.cells, str(self.number))


class Sum(Rule):
    """The digits sum to the number, and may repeat. This covers X, V and little killers."""

    name = "sum"
    usage = "sum 15 CELLS"
    takes_number = True
    least_cells = 1
    order = Order.FREE

    def holds(self, digits: Sequence[int]) -> bool:
        return sum(digits) == self.number

    def primitives(self) -> Iterable[Primitive]:
        yield _sum_is(self.cells, self.number)

    def caption(self) -> str:
        if self.is_x_or_v():
            return "Digits sum to 10 across an X, and to 5 across a V."
        if self.little_killer_step() is not None:
            return "A number outside with an arrow is the sum of the diagonal that it points to."
        return "The digits in a dotted cage sum to its number, and may repeat."

    def marks(self) -> Iterable[Mark]:
        if self.is_x_or_v():
            return [Label(self.centre(*self.cells), _ROMAN_NUMERALS[self.number], height=0.34)]
        step = self.little_killer_step()
        if step is None:
            return [Outline(self.cells, str(self.number), is_dotted=True)]
        # A short arrow leads from the clue toward the first cell.
        x, y = self.centre(self.cells[0])
        step_x, step_y = step
        tail = (x + 0.78 * step_x, y + 0.78 * step_y)
        head = (x + 0.56 * step_x, y + 0.56 * step_y)
        arrow = Line([tail, head], BLACK, width=0.03, has_arrowhead=True)
        return [OutsideClue((x, y), step, str(self.number)), arrow]

    def little_killer_step(self) -> Point | None:
        """Return the step from the first cell to the clue if this is a little killer, and otherwise None.

        A little killer is the sum of a diagonal that runs from rim to rim.
        """
        step = self.step_off_board()
        if step is None:
            return None
        step_x, step_y = step
        return step if step_x != 0 and step_y != 0 else None

    def is_x_or_v(self) -> bool:
        """Return whether this is an X or a V: a sum of 10 or 5 on two cells that share a side."""
        return len(self.cells) == 2 and self.number in _ROMAN_NUMERALS and dist(*self.path()) == 1


class Arrow(Rule):
    """The first digit is the sum of the others."""

    name = "arrow"
    usage = "arrow CELLS"
    order = Order.FIRST_AND_OTHERS
    figure = Figure.BRANCHING_LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] == sum(digits[1:])

    def primitives(self) -> Iterable[Primitive]:
        yield _same_sum(self.cells[:1], self.cells[1:])

    def caption(self) -> str:
        return "The digits on an arrow sum to the one in its circle."

    def marks(self) -> Iterable[Mark]:
        yield _arrow_from_ring(self.path())
        yield ring(self.centre(self.cells[0]), DARK_GREY)


class PillArrow(Rule):
    """The pill's digits, read as one decimal number, are the sum of the other digits.

    The pill is the first N cells, where N is the rule's number.
    """

    name = "pill-arrow"
    usage = "pill-arrow 2 CELLS"
    takes_number = True
    least_number = 1
    figure = Figure.BRANCHING_LINE

    def read(self, words: Words) -> None:
        super().read(words)
        if self.number >= len(self.cells) or self.number > _LONGEST_PILL:
            raise ValueError(f"its pill has {_LONGEST_PILL} cells at most, and some must follow it")
        self._pill = self.cells[: self.number]
        self._shaft = self.cells[self.number :]

    def key_of_cells(self) -> Hashable:
        return self._pill, frozenset(self._shaft)

    def holds(self, digits: Sequence[int]) -> bool:
        pill_value = 0
        for digit in digits[: self.number]:
            pill_value = 10 * pill_value + digit
        return pill_value == sum(digits[self.number :])

    def primitives(self) -> Iterable[Primitive]:
        pill_terms = {cell: -(10**power) for power, cell in enumerate(reversed(self._pill))}
        shaft_terms = dict.fromkeys(self._shaft, 1)
        yield Linear.equation(pill_terms | shaft_terms)

    def caption(self) -> str:
        return "The digits on an arrow sum to the number in its pill."

    def marks(self) -> Iterable[Mark]:
        pill_points = [self.centre(cell) for cell in self._pill]
        shaft_points = [self.centre(cell) for cell in self._shaft]
        nearest_to_shaft = min(pill_points, key=lambda point: dist(point, shaft_points[0]))
        yield _arrow_from_ring([nearest_to_shaft, *shaft_points])
        yield Pill(pill_points, RING_RADIUS, DARK_GREY)
        is_in_reading_order = list(self._pill) == sorted(self._pill)
        if not is_in_reading_order:
            x, y = pill_points[0]
            yield Label((x, y - RING_RADIUS), "first", height=0.18)


class DoubleArrow(Rule):
    """The two digits at the ends sum to the same as the others."""

    name = "double-arrow"
    usage = "double-arrow CELLS"
    least_cells = 3
    order = Order.ENDS_AND_OTHERS
    figure = Figure.LINE

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] + digits[-1] == sum(digits[1:-1])

    def primitives(self) -> Iterable[Primitive]:
        first, *inner_cells, last = self.cells
        yield _same_sum([first, last], inner_cells)

    def caption(self) -> str:
        return "The digits on a brown line sum to the same as the two in its circles."

    def marks(self) -> Iterable[Mark]:
        return line_between_rings(self.path(), _BROWN)


class Zipper(Rule):
    """Pairs of digits equally far from the middle all have one sum. A middle cell holds that sum."""

    name = "zipper"
    usage = "zipper CELLS"
    order = Order.MIRRORED
    figure = Figure.LINE

    def holds(self, digits: Sequence[int]) -> bool:
        half = len(digits) // 2
        sums = {digits[place] + digits[-1 - place] for place in range(half)}
        if len(digits) % 2 == 1:
            sums.add(digits[half])
        return len(sums) == 1

    def primitives(self) -> Iterable[Primitive]:
        *outer_pairs, middle = self._pairs_inward()
        return [_same_sum(middle, pair) for pair in outer_pairs]

    def _pairs_inward(self) -> list[list[int]]:
        """Pair the cells from the ends inward. On a line of odd length, the last "pair" is one cell."""
        pair_count = (len(self.cells) + 1) // 2
        return [sorted({self.cells[place], self.cells[-1 - place]}) for place in range(pair_count)]

    def caption(self) -> str:
        return "On a lavender line, digits equally far from the dot have one sum, which a cell there holds."

    def marks(self) -> Iterable[Mark]:
        middle = self._pairs_inward()[-1]
        yield Line(self.path(), _LAVENDER, width=0.15)
        yield Spot(self.centre(*middle), radius=0.24, fill=_LAVENDER)


class RegionSum(Rule):
    """The borders of the boxes or regions cut the line into segments, which all have the same sum."""

    name = "region-sum"
    usage = "region-sum CELLS"
    figure = Figure.LINE

    def read(self, words: Words) -> None:
        super().read(words)
        if not self.layout.regions:
            raise ValueError("it needs boxes or regions")
        region_of = self.layout.region_numbers()
        self._segments = [list(cells) for _, cells in groupby(self.cells, key=lambda cell: region_of[cell])]

    def key_of_cells(self) -> Hashable:
        return frozenset(map(frozenset, self._segments))

    def holds(self, digits: Sequence[int]) -> bool:
        digit_in = dict(zip(self.cells, digits, strict=True))
        sums = {sum(digit_in[cell] for cell in segment) for segment in self._segments}
        return len(sums) == 1

    def primitives(self) -> Iterable[Primitive]:
        # Comparing each segment with the shortest keeps the equations short.
        shortest, *others = sorted(self._segments, key=len)
        return [_same_sum(shortest, segment) for segment in others]

    def caption(self) -> str:
        return "The borders of the boxes cut a blue line into runs of one sum."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _BLUE, width=0.2)


class SumLine(Rule):
    """The line can be cut into segments that each sum to the number."""

    name = "sum-line"
    usage = "sum-line 10 CELLS"
    takes_number = True
    least_number = 1
    least_cells = 1
    order = Order.REVERSIBLE
    figure = Figure.LINE

    def holds(self, digits: Sequence[int]) -> bool:
        # A cut can only come where the running total is a multiple of the number, and none may be skipped.
        totals_at_cuts = [total for total in accumulate(digits, initial=0) if total % self.number == 0]
        ends_with_a_cut = totals_at_cuts[-1] == sum(digits)
        return ends_with_a_cut and all(b - a == self.number for a, b in pairwise(totals_at_cuts))

    def primitives(self) -> Iterable[Primitive]:
        def step(segment_sum: int, place: int, digit: int) -> int | None:
            """The state is the sum so far of the current segment."""
            segment_sum += digit
            if segment_sum > self.number:
                return None
            return 0 if segment_sum == self.number else segment_sum

        yield unroll(self.cells, self.size, [0], step, lambda segment_sum: segment_sum == 0)

    def caption(self) -> str:
        return "An olive line splits into runs that each sum to its number."

    def marks(self) -> Iterable[Mark]:
        yield Line(self.path(), _OLIVE, width=0.16)
        yield corner_label(self.centre(self.cells[0]), str(self.number))
