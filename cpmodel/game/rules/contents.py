"""Rules that say which digits some cells hold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from cpmodel.game.diagrams import accept_any, unroll
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.primitives import AllowedDigits, Primitive
from cpmodel.game.rules.cell_lists import Figure, Order
from cpmodel.game.rules.marks import BLACK, GREY, RED, WHITE, Label, Line, Mark, Outline, Spot, Tint
from cpmodel.game.rules.pointers import pointer_in_house
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.words import Words

_LIGHT_GREEN = "#9fdc9f"
_LIGHT_BLUE = "#8fa8f0"
_LIGHT_RED = "#f09a94"


def _as_text(digits: Iterable[int]) -> str:
    return "".join(SYMBOLS[digit - 1] for digit in digits)


class Digits(Rule):
    """Each cell holds one of the `allowed` digits. This covers odd cells, even cells and pencil marks."""

    name = "digits"
    usage = "digits 2468 CELLS"
    least_cells = 1
    order = Order.FREE

    def read(self, words: Words) -> None:
        self.allowed = words.take_digits(keep_repeats=False)
        super().read(words)
        self.is_odd = self.allowed == list(range(1, self.size + 1, 2))
        self.is_even = self.allowed == list(range(2, self.size + 1, 2))

    def holds(self, digits: Sequence[int]) -> bool:
        return set(digits).issubset(self.allowed)

    def primitives(self) -> Iterable[Primitive]:
        return [AllowedDigits(cell, frozenset(self.allowed)) for cell in self.cells]

    def caption(self) -> str:
        if self.is_odd or self.is_even:
            return "A grey circle holds an odd digit, and a grey square an even one."
        return "A cell with small digits holds one of them."

    def marks(self) -> Iterable[Mark]:
        for x, y in self.path():
            if self.is_odd or self.is_even:
                yield Spot((x, y), radius=0.36, fill=GREY, shape="square" if self.is_even else "disc")
            else:
                height = min(0.22, 1.4 / len(self.allowed))  # Many digits must shrink to fit in the cell.
                yield Label((x, y + 0.35), _as_text(self.allowed), height)


class Quad(Rule):
    """The cells hold each of the `wanted` digits, at least as often as it is listed."""

    name = "quad"
    usage = "quad 1223 CELLS"
    least_cells = 1
    order = Order.FREE

    def read(self, words: Words) -> None:
        self.wanted = words.take_digits(keep_repeats=True)
        super().read(words)

    def holds(self, digits: Sequence[int]) -> bool:
        return Counter(self.wanted) <= Counter(digits)

    def primitives(self) -> Iterable[Primitive]:
        last_place = len(self.cells) - 1

        def step(missing: str, place: int, digit: int) -> str | None:
            """The state is the wanted digits that have not been read yet, as a text such as "223"."""
            still_missing = missing.replace(SYMBOLS[digit - 1], "", 1)
            return still_missing if len(still_missing) <= last_place - place else None

        yield unroll(self.cells, self.size, [_as_text(self.wanted)], step, lambda missing: missing == "")

    def caption(self) -> str:
        if self.is_around_a_corner():
            return "The digits in a white circle stand in the four cells around it."
        return "A dotted cage marked with + holds those digits, among others."

    def marks(self) -> Iterable[Mark]:
        text = _as_text(self.wanted)
        if not self.is_around_a_corner():
            yield Outline(self.cells, text + "+", is_dotted=True)
            return
        x, y = self.centre(*self.cells)
        yield Spot((x, y), radius=0.28, fill=WHITE, rim=BLACK)
        text_lines = [text[:2], text[2:]] if len(text) > 2 else [text]
        spacing = 0.2
        half_span = spacing * (len(text_lines) - 1) / 2
        for index, text_line in enumerate(text_lines):
            yield Label((x, y + spacing * index - half_span), text_line, height=0.22, has_patch=False)

    def is_around_a_corner(self) -> bool:
        """Return whether the cells are a 2×2 block, as those of the usual quad are."""
        if len(self.cells) != 4:
            return False
        middle = self.centre(*self.cells)
        return all(dist(middle, point) < 1 for point in self.path())


class Equal(Rule):
    """The cells all hold the same digit."""

    name = "equal"
    usage = "equal CELLS"
    order = Order.FREE

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(digits)) == 1

    def primitives(self) -> Iterable[Primitive]:
        return self.pair_diagrams(pairwise(self.cells), lambda a, b: a == b)

    def caption(self) -> str:
        return "Green cells with the same cell's name in the corner hold the same digit."

    def marks(self) -> Iterable[Mark]:
        yield Tint(self.cells, _LIGHT_GREEN)
        for x, y in self.path():
            yield Label((x, y + 0.37), self.first_cell_name(), height=0.17, has_patch=False)


class Index(Rule):
    """The digit in cell number N says which of the cells holds the digit N. Cells are counted from 1.

    N is the rule's number, and that cell is the `pointer`. Under `index 5 r1c1-r1c9`, a 2 in r1c5 puts the
    5 in r1c2.
    """

    name = "index"
    usage = "index 5 CELLS"
    takes_number = True
    least_number = 1
    least_cells = 1
    figure = Figure.LINE

    def read(self, words: Words) -> None:
        super().read(words)
        if self.number > len(self.cells):
            raise ValueError(f"it has no cell number {self.number}")
        self.pointer = self.cells[self.number - 1]

    def holds(self, digits: Sequence[int]) -> bool:
        position = digits[self.number - 1]
        return position <= len(digits) and digits[position - 1] == self.number

    def primitives(self) -> Iterable[Primitive]:
        pointer_first = [self.pointer, *(cell for cell in self.cells if cell != self.pointer)]

        def step(target_cell: int, place: int, digit: int) -> int | None:
            """The state is the cell that must hold the number, once the pointer has been read."""
            if place == 0:
                if digit > len(self.cells):
                    return None
                target_cell = self.cells[digit - 1]
            if pointer_first[place] == target_cell and digit != self.number:
                return None
            return target_cell

        yield unroll(pointer_first, self.size, [0], step, accept_any)

    def tightened(self) -> Iterable[Primitive]:
        if not self.is_whole_row_or_column():
            return self.built_primitives
        return pointer_in_house(self.cells, self.pointer, self.number)

    def caption(self) -> str:
        if self.cells in self.geometry.rows:
            return "A red cell in column N gives the column of its row's N."
        if self.cells in self.geometry.columns:
            return "A blue cell in row N gives the row of its column's N."
        pointer_name = self.geometry.cell_name(self.pointer)
        return f"The digit in {pointer_name} says how far along its arrow the {self.number} stands."

    def marks(self) -> Iterable[Mark]:
        is_row = self.cells in self.geometry.rows
        is_column = self.cells in self.geometry.columns
        yield Tint((self.pointer,), _LIGHT_BLUE if is_column else _LIGHT_RED)
        if not is_row and not is_column and len(self.cells) > 1:
            yield Line(self.path(), RED, width=0.03, has_arrowhead=True)
