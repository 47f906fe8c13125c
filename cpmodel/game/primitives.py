"""The five primitives that every rule is translated into.

The model, the LP, propagation and the bulk checker read these, and never the rules themselves.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from cpmodel.game.digit_sets import mask_of
from cpmodel.game.geometry import Geometry


class House(NamedTuple):
    """Cells that hold every digit once, such as a row. Only a house gives hidden singles, or a known sum."""

    kind: str
    number: int | None
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind


class AllDifferent(NamedTuple):
    """Cells that hold no digit twice.

    `digit_sets` may list the masks of all the sets of digits that other primitives let them hold. That only
    speeds up the search.
    """

    cells: tuple[int, ...]
    digit_sets: tuple[int, ...] = ()


class Linear(NamedTuple):
    """The sum of coefficient × digit over the cells is `total`."""

    cells: tuple[int, ...]
    coefficients: tuple[int, ...]
    total: int

    @classmethod
    def of_sum(cls, cells: tuple[int, ...], total: int) -> "Linear":
        return cls(cells, (1,) * len(cells), total)


class Table(NamedTuple):
    """Two cells hold one of these pairs of digits."""

    cells: tuple[int, int]
    pairs: frozenset[tuple[int, int]]


class AllowedDigits(NamedTuple):
    """A cell holds one of these digits."""

    cell: int
    digits: frozenset[int]


Primitive = House | AllDifferent | Linear | Table | AllowedDigits


class Primitives:
    """All the primitives of a rule set, by kind. `allowed` has a mask of digits for each cell."""

    def __init__(self, geometry: Geometry, primitives: Iterable[Primitive]) -> None:
        self.geometry = geometry
        given = list(primitives)
        self.houses = tuple(one for one in given if isinstance(one, House))
        self.all_different = tuple(one for one in given if isinstance(one, AllDifferent))
        self.linear = tuple(one for one in given if isinstance(one, Linear))
        self.tables = tuple(one for one in given if isinstance(one, Table))
        allowed = [mask_of(geometry.digits)] * geometry.area
        for one in given:
            if isinstance(one, AllowedDigits):
                allowed[one.cell] &= mask_of(one.digits)
        self.allowed = tuple(allowed)
        self.are_all_houses = len(self.houses) == len(given)
        # If so, relabelling the digits of a valid grid gives another.
        self.are_digits_alike = len(self.houses + self.all_different) == len(given)

    @cached_property
    def houses_of(self) -> list[list[int]]:
        """For each cell, the positions in `houses` of those that hold it."""
        found: list[list[int]] = [[] for _ in self.geometry.cells]
        for index, house in enumerate(self.houses):
            for cell in house.cells:
                found[cell].append(index)
        return found

    @cached_property
    def peers(self) -> list[set[int]]:
        """For each cell, the others that a house or an all-different keeps from having its digit."""
        found: list[set[int]] = [set() for _ in self.geometry.cells]
        for group in self.houses + self.all_different:
            for cell in group.cells:
                found[cell].update(group.cells)
        return [group - {cell} for cell, group in enumerate(found)]

    @cached_property
    def house_masks(self) -> list[int]:
        """The cells of each house, with bit c for cell c."""
        return [sum(1 << cell for cell in house.cells) for house in self.houses]

    @cached_property
    def peer_masks(self) -> list[int]:
        """Each cell's peers, in the same form."""
        return [sum(1 << peer for peer in own) for own in self.peers]

    @cached_property
    def _tables_of(self) -> list[list[Table]]:
        found: list[list[Table]] = [[] for _ in self.geometry.cells]
        for table in self.tables:
            for cell in table.cells:
                found[cell].append(table)
        return found

    def conflicts(self, cell: int, digit: int) -> Iterator[tuple[int, int]]:
        """Each cell and digit that can't stand together with this one. Sums are not considered."""
        yield from ((peer, digit) for peer in self.peers[cell])
        for (first, second), pairs in self._tables_of[cell]:
            if cell == first:
                yield from ((second, other) for other in self.geometry.digits if (digit, other) not in pairs)
            else:
                yield from ((first, other) for other in self.geometry.digits if (other, digit) not in pairs)
