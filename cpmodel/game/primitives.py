"""The five primitives that every rule is translated into.

The model, the LP, propagation and the bulk checker read these, and never the rules themselves. Each
reader matches on all the kinds, so that the type checker finds any that it would miss.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import mask_of
from cpmodel.game.geometry import Geometry


class House(NamedTuple):
    """Cells that hold every digit once, such as a row. Only a house gives hidden singles, or a known sum."""

    kind: str
    number: int | None
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

    def name(self, geometry: Geometry) -> str:
        """It says where the house is, if its number doesn't."""
        first, last = map(geometry.cell_name, (self.cells[0], self.cells[-1]))
        if self.kind == "region":
            return f"the region at {first}"
        return str(self) if self.number else f"{self} from {first} to {last}"


class AllDifferent(NamedTuple):
    """Cells that hold no digit twice.

    `digit_sets` may list the masks of all the sets of digits that other primitives let them hold. That only
    speeds up the search.
    """

    cells: tuple[int, ...]
    digit_sets: tuple[int, ...] = ()


class Linear(NamedTuple):
    """The sum of coefficient × digit over the cells is from `least` to `most`. None is no limit."""

    cells: tuple[int, ...]
    coefficients: tuple[int, ...]
    least: int | None
    most: int | None

    @classmethod
    def equation(cls, terms: Mapping[int, int], total: int = 0) -> "Linear":
        """From each cell's coefficient."""
        return cls(tuple(terms), tuple(terms.values()), total, total)

    @property
    def total(self) -> int | None:
        """The sum, if it is fixed."""
        return self.least if self.least == self.most else None


class AllowedDigits(NamedTuple):
    """A cell holds one of these digits."""

    cell: int
    digits: frozenset[int]


Primitive = House | AllDifferent | Linear | Diagram | AllowedDigits


class Primitives:
    """The primitives of a rule set: `all` of them with the houses first, and by kind.

    `allowed` has a mask of digits for each cell. Of the diagrams, `pairs` have two cells.
    """

    def __init__(self, geometry: Geometry, primitives: Iterable[Primitive]) -> None:
        self.geometry = geometry
        self.all = sorted(primitives, key=lambda primitive: not isinstance(primitive, House))
        self.houses: list[House] = []
        self.all_different: list[AllDifferent] = []
        self.linear: list[Linear] = []
        self.pairs: list[Diagram] = []
        self.diagrams: list[Diagram] = []
        self.allowed = [mask_of(geometry.digits)] * geometry.area
        for primitive in self.all:
            match primitive:
                case House():
                    self.houses.append(primitive)
                case AllDifferent():
                    self.all_different.append(primitive)
                case Linear():
                    self.linear.append(primitive)
                case Diagram(cells) if len(cells) == 2:
                    self.pairs.append(primitive)
                case Diagram():
                    self.diagrams.append(primitive)
                case AllowedDigits(cell, digits):
                    self.allowed[cell] &= mask_of(digits)
                case _:
                    assert_never(primitive)
        self.are_all_houses = len(self.houses) == len(self.all)
        # If so, relabelling the digits of a valid grid gives another.
        self.are_digits_alike = len(self.houses) + len(self.all_different) == len(self.all)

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
        for cells in [house.cells for house in self.houses] + [group.cells for group in self.all_different]:
            for cell in cells:
                found[cell].update(cells)
        return [group - {cell} for cell, group in enumerate(found)]

    @cached_property
    def house_masks(self) -> list[int]:
        """The cells of each house, with bit c for cell c."""
        return [sum(1 << cell for cell in house.cells) for house in self.houses]

    @cached_property
    def peer_masks(self) -> list[int]:
        """Each cell's peers, in the same form."""
        return [sum(1 << peer for peer in own) for own in self.peers]

    def cliques(self, cells: Iterable[int], longest: int) -> list[list[int]]:
        """The cells in groups of peers. Those that a house holds come first."""
        rest = set(cells)
        found = []
        while rest:
            clique: list[int] = []
            house = max((rest.intersection(own.cells) for own in self.houses), key=len)
            for cell in [*sorted(house), *sorted(rest - house)]:
                if len(clique) < longest and self.peers[cell].issuperset(clique):
                    clique.append(cell)
            rest.difference_update(clique)
            found.append(clique)
        return found

    @cached_property
    def _partners(self) -> list[list[tuple[int, set[tuple[int, int]]]]]:
        """For each cell, those paired with it, and the digits that the two may hold, its own first."""
        found: list[list[tuple[int, set[tuple[int, int]]]]] = [[] for _ in self.geometry.cells]
        for diagram in self.pairs:
            first, second = diagram.cells
            pairs = diagram.pairs()
            found[first].append((second, pairs))
            found[second].append((first, {(b, a) for a, b in pairs}))
        return found

    def conflicts(self, cell: int, digit: int) -> Iterator[tuple[int, int]]:
        """Each cell and digit that a group or a pair forbids together with this one."""
        yield from ((peer, digit) for peer in self.peers[cell])
        for partner, pairs in self._partners[cell]:
            yield from ((partner, other) for other in self.geometry.digits if (digit, other) not in pairs)
