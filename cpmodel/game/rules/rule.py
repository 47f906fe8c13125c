"""`Rule`: what every family of rules provides, and the helpers that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from statistics import fmean
from typing import ClassVar

from cpmodel.game.diagrams import Arc, Diagram, Layers, unroll
from cpmodel.game.layout import Layout
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Primitive
from cpmodel.game.rules.marks import Mark, Point
from cpmodel.game.rules.words import Words


class Rule(ABC):
    """A condition on a grid. It is stated twice, in `holds` and `primitives`, so each checks the other."""

    usage: ClassVar[str]  # the name, and then an example of the rest
    least_cells: ClassVar[int] = 2
    least_number: ClassVar[int] = 0
    house_name: ClassVar[str | None] = None  # for messages
    number = 0
    cells: tuple[int, ...] = ()
    remark = ""  # on what is allowed, but is likely a slip

    def __init__(self, layout: Layout, words: Words) -> None:
        self.layout = layout
        self.geometry = layout.geometry
        self.size = layout.geometry.size
        self.name = self.usage.split()[0]
        self.read(words)
        if words.rest:
            raise ValueError(f"{words.rest[0][:20]!r} does not belong in it")
        self.text = " ".join([self.name, *words.taken])
        self.meaning = self.name, *words.taken[: words.first_cell], self.cells  # however the cells are spelt

    def read(self, words: Words) -> None:
        """Take the number and the cells, if the usage shows them. For bad input, raise ValueError."""
        if self.has_number:
            self.number = words.number(self.least_number)
        if self.usage.endswith("CELLS"):
            self.cells = words.cells(self.least_cells)

    @property
    def has_number(self) -> bool:
        return any(word.isdigit() for word in self.usage.split())

    def exempts(self, rule: "Rule") -> bool:
        """Is that rule a sign that frees its cells of this one?"""
        return False

    def beside(self, rules: Sequence["Rule"]) -> "Rule":
        """The rule as it stands among these. Few depend on others."""
        return self

    def is_kept(self, grid: Sequence[int]) -> bool:
        return self.holds([grid[cell] for cell in self.cells] if self.cells else grid)

    @abstractmethod
    def holds(self, digits: Sequence[int]) -> bool:
        """A direct test of the digits of its cells, or of the whole grid if it names none."""

    @abstractmethod
    def primitives(self) -> Iterable[Primitive]:
        """The same condition, for the solvers."""

    @cached_property
    def built(self) -> list[Primitive]:
        return list(self.primitives())

    def tightened(self) -> Iterable[Primitive]:
        """The same again for the depth-first search, which may gain from a form that knows the houses."""
        return self.built

    @abstractmethod
    def caption(self) -> str:
        """A sentence for under a picture. Equal ones are shown once."""

    def marks(self) -> Iterable[Mark]:
        return ()

    def differ(self, cells: tuple[int, ...], digit_sets: Iterable[int] = ()) -> House | AllDifferent:
        """As many different cells as there are digits are a house, which tells the solvers more."""
        if len(cells) == self.size:
            return House(self.house_name or f"a house of {self.name!r}", None, cells)
        return AllDifferent(cells, tuple(digit_sets))

    def relate(self, pairs: Iterable[tuple[int, int]], test: Callable[[int, int], bool]) -> list[Diagram]:
        """For each pair of cells, that their digits pass the test."""

        def step(first: int, place: int, digit: int) -> int | None:
            return digit if not place or test(first, digit) else None

        layers = unroll((0, 1), self.size, [0], step, lambda digit: True).layers
        return [Diagram(cells, layers) for cells in pairs]

    def is_a_line(self) -> bool:
        """Are its cells a whole row or column, in either direction?"""
        return not {self.cells, self.cells[::-1]}.isdisjoint(self.geometry.rows + self.geometry.columns)

    def pointing(self, pointer: int, digit: int) -> Iterable[Primitive]:
        """That the pointer gives the place of the digit. In a line, pairs say more than a diagram."""
        digits = self.geometry.digits
        if digit not in digits or not self.is_a_line():
            return self.built
        found: list[Primitive] = []
        for place, cell in enumerate(self.cells, 1):
            if cell == pointer:
                found.append(
                    AllowedDigits(cell, frozenset(a for a in digits if (a == place) == (a == digit)))
                )
            else:
                found.append(Diagram((pointer, cell), _in_step(self.size, place, digit)))
        return found

    def centre(self, *cells: int) -> Point:
        rows, columns = zip(*map(self.geometry.position, cells), strict=True)
        return fmean(columns) + 0.5, fmean(rows) + 0.5

    def path(self) -> list[Point]:
        return [self.centre(cell) for cell in self.cells]

    def way_out(self) -> Point | None:
        """The step from the first cell off the board, if the cells run straight from rim to rim."""
        if len(self.cells) < 2:
            return None
        first, second, last = self.cells[0], self.cells[1], self.cells[-1]
        if self.geometry.run(first, last) != list(self.cells):
            return None
        (x, y), (next_x, next_y), (last_x, last_y) = map(self.centre, (first, second, last))
        across, down = x - next_x, y - next_y
        beyond = [(x + across, y + down), (last_x - across, last_y - down)]
        return (across, down) if all(min(end) < 0 or max(end) > self.size for end in beyond) else None

    def start_name(self) -> str:
        return self.geometry.cell_name(self.cells[0])


def _in_step(size: int, first: int, second: int) -> Layers:
    """Two cells hold these digits, or neither does."""
    every = (1 << size) - 1
    return tuple(
        (Arc(0, 1 << digit - 1, 0), Arc(layer, every ^ 1 << digit - 1, 1 - layer))
        for layer, digit in enumerate([first, second])
    )


def are_different(digits: Iterable[object]) -> bool:
    listed = list(digits)
    return len(set(listed)) == len(listed)
