"""Rules that say which digits some cells hold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from math import dist

from cpmodel.game.diagrams import Diagram, unroll
from cpmodel.game.digit_sets import digits_in, sets_with_sum
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.primitives import AllowedDigits, Primitive
from cpmodel.game.rules.marks import BLACK, GREY, RING, WHITE, Label, Line, Mark, Outline, Spot, Tint
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words

Tally = tuple[int, bool]  # how many circles are still to hold a digit, and whether this house has it

_MOST_SIZE_BY_HOUSES = 12  # above it, diagrams of whole houses take seconds to build


def _symbols(digits: Iterable[int]) -> str:
    return "".join(SYMBOLS[digit - 1] for digit in digits)


class Digits(Rule):
    """It covers odd, even and pencil marks."""

    usage = "digits 2468 CELLS"

    def read(self, words: Words) -> None:
        self.allowed = words.digits()
        self.cells = words.cells()
        self.is_odd = self.allowed == list(self.geometry.digits[::2])
        self.is_even = self.allowed == list(self.geometry.digits[1::2])

    def holds(self, digits: Sequence[int]) -> bool:
        return set(digits).issubset(self.allowed)

    def primitives(self) -> Iterable[Primitive]:
        return (AllowedDigits(cell, frozenset(self.allowed)) for cell in self.cells)

    def caption(self) -> str:
        if self.is_odd or self.is_even:
            return "A grey circle holds an odd digit, and a grey square an even one."
        return "A cell with small digits holds one of them."

    def marks(self) -> Iterable[Mark]:
        for x, y in self.path():
            if self.is_odd or self.is_even:
                yield Spot((x, y), 0.36, GREY, shape="square" if self.is_even else "disc")
            else:
                yield Label((x, y + 0.35), _symbols(self.allowed), min(0.22, 1.4 / len(self.allowed)))


class Quad(Rule):
    usage = "quad 1223 CELLS"

    def read(self, words: Words) -> None:
        self.wanted = words.digits(may_repeat=True)
        self.cells = words.cells()

    def holds(self, digits: Sequence[int]) -> bool:
        return Counter(self.wanted) <= Counter(digits)

    def primitives(self) -> Iterable[Primitive]:
        def step(missing: str, place: int, digit: int) -> str | None:
            missing = missing.replace(SYMBOLS[digit - 1], "", 1)
            return missing if len(missing) < len(self.cells) - place else None

        yield unroll(self.cells, self.size, [_symbols(self.wanted)], step, lambda missing: not missing)

    def caption(self) -> str:
        if self.is_around_a_corner():
            return "The digits in a white circle stand in the four cells around it."
        return "A dotted cage marked with + holds those digits, among others."

    def marks(self) -> Iterable[Mark]:
        symbols = _symbols(self.wanted)
        if not self.is_around_a_corner():
            yield Outline(self.cells, symbols + "+", is_dotted=True)
            return
        x, y = self.centre(*self.cells)
        yield Spot((x, y), 0.28, WHITE, rim=BLACK)
        rows = [symbols[:2], symbols[2:]] if len(symbols) > 2 else [symbols]
        for number, row in enumerate(rows):
            yield Label((x, y + 0.2 * number - 0.1 * (len(rows) - 1)), row, 0.22, has_patch=False)

    def is_around_a_corner(self) -> bool:
        return len(self.cells) == 4 and all(dist(self.centre(*self.cells), own) < 1 for own in self.path())


class Equal(Rule):
    usage = "equal CELLS"

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(digits)) == 1

    def primitives(self) -> Iterable[Primitive]:
        return self.relate(pairwise(self.cells), lambda a, b: a == b)

    def caption(self) -> str:
        return "Green cells with the same cell's name in the corner hold the same digit."

    def marks(self) -> Iterable[Mark]:
        yield Tint(self.cells, "#9fdc9f")
        yield from (Label((x, y + 0.37), self.start_name(), 0.17, has_patch=False) for x, y in self.path())


class CountingCircles(Rule):
    usage = "counting-circles CELLS"
    least_cells = 1

    def holds(self, digits: Sequence[int]) -> bool:
        return all(digit == count for digit, count in Counter(digits).items())

    def primitives(self) -> Iterable[Primitive]:
        """A diagram for each digit, since one for all would have to count them all at once."""

        def step(counted: int, count: int, place: int, digit: int) -> int | None:
            if digit != counted:
                return count
            return count + 1 if count < counted else None

        def accepts(counted: int, count: int) -> bool:
            return count in (0, counted)

        for counted in self.geometry.digits:
            yield unroll(self.cells, self.size, [0], partial(step, counted), partial(accepts, counted))

    def tightened(self) -> Iterable[Primitive]:
        """Count house by house. The digits that occur sum to the number of cells, so some must or can't."""
        if self.size > _MOST_SIZE_BY_HOUSES:
            return self.built
        sets = sets_with_sum(len(self.cells), None, self.size, 2**self.size) or ()
        found = []
        for houses in filter(None, [self.geometry.rows, self.geometry.columns, self.layout.regions]):
            cells = [cell for house in houses if not set(house).isdisjoint(self.cells) for cell in house]
            for digit in self.geometry.digits:
                counts = {digit if digit in digits_in(own) else 0 for own in sets}
                found.append(self._counting(digit, counts, cells))
        return found

    def _counting(self, counted: int, counts: set[int], cells: Sequence[int]) -> Diagram:
        """`cells` are whole houses, since a digit with no other place in one must take a circle."""
        is_circle = [cell in self.cells for cell in cells]

        def step(state: Tally, place: int, digit: int) -> Tally | None:
            owed, is_placed = state
            if digit == counted:
                if is_placed or (is_circle[place] and not owed):
                    return None
                if is_circle[place]:
                    owed -= 1
                is_placed = True
            if (place + 1) % self.size:
                return owed, is_placed
            return (owed, False) if is_placed else None

        starts = [(count, False) for count in sorted(counts)]
        return unroll(cells, self.size, starts, step, lambda state: not state[0])

    def caption(self) -> str:
        return "A digit in a red circle says how many red circles hold it."

    def marks(self) -> Iterable[Mark]:
        return (Spot(point, RING, "none", rim="#c8453c") for point in self.path())


class Index(Rule):
    usage = "index 5 CELLS"
    least_cells = least_number = 1

    def read(self, words: Words) -> None:
        super().read(words)
        if self.number > len(self.cells):
            raise ValueError(f"it has no cell number {self.number}")
        self.pointer = self.cells[self.number - 1]

    def holds(self, digits: Sequence[int]) -> bool:
        place = digits[self.number - 1]
        return place <= len(digits) and digits[place - 1] == self.number

    def primitives(self) -> Iterable[Primitive]:
        order = sorted(self.cells, key=lambda cell: cell != self.pointer)

        def step(target: int, place: int, digit: int) -> int | None:
            """`target` is the cell that must hold the number."""
            if not place:
                if digit > len(self.cells):
                    return None
                target = self.cells[digit - 1]
            return None if order[place] == target and digit != self.number else target

        yield unroll(order, self.size, [0], step, lambda target: True)

    def tightened(self) -> Iterable[Primitive]:
        return self.pointing(self.pointer, self.number)

    def caption(self) -> str:
        if self.cells in self.geometry.rows:
            return "A red cell in column N gives the column of its row's N."
        if self.cells in self.geometry.columns:
            return "A blue cell in row N gives the row of its column's N."
        pointer = self.geometry.cell_name(self.pointer)
        return f"The digit in {pointer} says how far along its arrow the {self.number} stands."

    def marks(self) -> Iterable[Mark]:
        is_column = self.cells in self.geometry.columns
        yield Tint((self.pointer,), "#8fa8f0" if is_column else "#f09a94")
        if not is_column and self.cells not in self.geometry.rows and len(self.cells) > 1:
            yield Line(self.path(), "#c8453c", 0.03, has_arrowhead=True)
