"""`Rule`: what every family of rules provides, and the helpers that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from statistics import fmean
from typing import ClassVar

from cpmodel.game.layout import Layout
from cpmodel.game.primitives import AllDifferent, House, Primitive, Table
from cpmodel.game.rules.marks import Mark, Point
from cpmodel.game.rules.words import Words


class Rule(ABC):
    """A condition on a grid. It is stated twice, in `is_kept` and `primitives`, so each checks the other."""

    usage: ClassVar[str]  # the name, and then an example of the rest
    house_name: ClassVar[str | None] = None  # for messages
    cells: tuple[int, ...] = ()

    def __init__(self, layout: Layout, words: Words) -> None:
        self.layout = layout
        self.geometry = layout.geometry
        self.read(words)
        if words.rest:
            raise ValueError(f"{words.rest[0][:20]!r} does not belong in it")
        self.text = " ".join([self.usage.split()[0], *words.taken])

    def read(self, words: Words) -> None:  # noqa: B027
        """Take the rule's argument and cells, if it has any."""

    @abstractmethod
    def is_kept(self, digits: Sequence[int]) -> bool:
        """A direct test of a grid's digits."""

    @abstractmethod
    def primitives(self) -> Iterable[Primitive]:
        """The same condition, for the solvers."""

    @abstractmethod
    def caption(self) -> str:
        """A sentence for under a picture. Equal ones are shown once."""

    def marks(self) -> Iterable[Mark]:
        return ()

    def differ(self, cells: tuple[int, ...], digit_sets: Iterable[int] = ()) -> House | AllDifferent:
        """As many different cells as there are digits are a house, which tells the solvers more."""
        if len(cells) == self.geometry.size:
            return House(self.house_name or f"a house of {self.usage.split()[0]!r}", None, cells)
        return AllDifferent(cells, tuple(digit_sets))

    def tables(self, pairs: Iterable[tuple[int, int]], test: Callable[[int, int], bool]) -> list[Table]:
        """For each pair of cells, that their digits pass the test."""
        allowed = frozenset((a, b) for a, b in product(self.geometry.digits, repeat=2) if test(a, b))
        return [Table(cells, allowed) for cells in pairs]

    def centre(self, *cells: int) -> Point:
        rows, columns = zip(*map(self.geometry.position, cells), strict=True)
        return fmean(columns) + 0.5, fmean(rows) + 0.5

    def path(self) -> list[Point]:
        return [self.centre(cell) for cell in self.cells]


def are_different(cells: Sequence[int], digits: Sequence[int]) -> bool:
    return len({digits[cell] for cell in cells}) == len(cells)
