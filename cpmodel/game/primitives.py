"""The five primitives, which are the kinds of constraint that every rule is translated into.

They are `House`, `AllDifferent`, `Linear`, `Diagram` and `AllowedDigits`. The model, the LP, propagation and
the bulk checker read these, and never the rules themselves. Each reader matches on all the kinds, so that
the type checker finds any that it would miss.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import mask_of
from cpmodel.game.geometry import Geometry


class House(NamedTuple):
    """Cells that hold every digit once, such as a row. Only a house gives hidden singles, or a known sum.

    Attributes:
        kind: "row", "column", "box" or "region", or a phrase such as "the diagonal" for a rule's house.
        number: Its place among those of its kind, counted from 1. It is None for a rule's house.
        cells: Its cells, of which there are as many as there are digits.
    """

    kind: str
    number: int | None
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

    def name(self, geometry: Geometry) -> str:
        """Return words by which a person can find the house, such as "row 3" or "the region at r1c4"."""
        first_cell = geometry.cell_name(self.cells[0])
        if self.kind == "region":  # A region's number doesn't say where it is.
            return f"the region at {first_cell}"
        if self.number:
            return str(self)
        for kind, lines in ("row", geometry.rows), ("column", geometry.columns):
            for number, line in enumerate(lines, 1):
                if set(line) == set(self.cells):  # A rule such as a sandwich restates a row or a column.
                    return f"{kind} {number}"
        return f"{self.kind} from {first_cell} to {geometry.cell_name(self.cells[-1])}"


class AllDifferent(NamedTuple):
    """Cells that hold no digit twice.

    Attributes:
        cells: The cells.
        digit_sets: If it is not empty, the masks of all the sets of digits that other primitives let these
            cells hold. That adds no condition, but lets every solver prune more.
    """

    cells: tuple[int, ...]
    digit_sets: tuple[int, ...] = ()


class Linear(NamedTuple):
    """The condition `least` <= the sum of coefficient × digit over the cells <= `most`.

    Attributes:
        cells: The cells.
        coefficients: A coefficient for each of them.
        least: The lower limit, or None if there is none.
        most: The upper limit, or None if there is none.
    """

    cells: tuple[int, ...]
    coefficients: tuple[int, ...]
    least: int | None
    most: int | None

    @classmethod
    def equation(cls, terms: Mapping[int, int], total: int = 0) -> "Linear":
        """Return the condition that a sum equals `total`. `terms` maps each cell to its coefficient."""
        return cls(tuple(terms), tuple(terms.values()), total, total)

    @property
    def total(self) -> int | None:
        """The value of the sum if the condition is an equation, and otherwise None."""
        return self.least if self.least == self.most else None


class AllowedDigits(NamedTuple):
    """The condition that a cell holds one of these digits."""

    cell: int
    digits: frozenset[int]


Primitive = House | AllDifferent | Linear | Diagram | AllowedDigits

# This is the other cell of a diagram on two cells, with each (digit, the other cell's digit) that it allows.
_Partner = tuple[int, set[tuple[int, int]]]


class Primitives:
    """The primitives of a rule set, sorted by kind, with tables that are worked out on first use.

    Attributes:
        geometry: The cells, rows and columns.
        all: Every primitive, with the houses first.
        houses: The houses, in the order in which they were given.
        all_different: The all-differents.
        linear: The linear conditions.
        pair_diagrams: The diagrams on two cells.
        diagrams: The other diagrams.
        allowed: For each cell, the mask of the digits that every `AllowedDigits` leaves it.
        are_all_houses: Whether there is no primitive but houses.
        are_digits_interchangeable: Whether there are only houses and all-differents. If so, relabelling the
            digits of a valid grid gives another.
    """

    def __init__(self, geometry: Geometry, primitives: Iterable[Primitive]) -> None:
        self.geometry = geometry
        self.all = sorted(primitives, key=lambda primitive: not isinstance(primitive, House))
        self.houses: list[House] = []
        self.all_different: list[AllDifferent] = []
        self.linear: list[Linear] = []
        self.pair_diagrams: list[Diagram] = []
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
                    self.pair_diagrams.append(primitive)
                case Diagram():
                    self.diagrams.append(primitive)
                case AllowedDigits(cell, digits):
                    self.allowed[cell] &= mask_of(digits)
                case _:
                    assert_never(primitive)
        self.are_all_houses = len(self.houses) == len(self.all)
        self.are_digits_interchangeable = len(self.houses) + len(self.all_different) == len(self.all)

    @cached_property
    def houses_of(self) -> list[list[int]]:
        """The houses that hold each cell, as indices into `houses`."""
        house_indices: list[list[int]] = [[] for _ in self.geometry.cells]
        for index, house in enumerate(self.houses):
            for cell in house.cells:
                house_indices[cell].append(index)
        return house_indices

    @cached_property
    def peers(self) -> list[set[int]]:
        """The peers of each cell: the other cells that share a house or an all-different with it."""
        groups: list[House | AllDifferent] = [*self.houses, *self.all_different]
        grouped_with: list[set[int]] = [set() for _ in self.geometry.cells]
        for group in groups:
            for cell in group.cells:
                grouped_with[cell].update(group.cells)
        return [cells - {cell} for cell, cells in enumerate(grouped_with)]

    @cached_property
    def house_masks(self) -> list[int]:
        """The cells of each house, as a mask in which bit c stands for cell c."""
        return [_mask_of_cells(house.cells) for house in self.houses]

    @cached_property
    def peer_masks(self) -> list[int]:
        """The peers of each cell, as a mask in which bit c stands for cell c."""
        return [_mask_of_cells(peers) for peers in self.peers]

    def cliques(self, cells: Iterable[int], longest: int) -> list[list[int]]:
        """Split the cells into cliques: groups of at most `longest` cells that are all each other's peers.

        The method is greedy. Each clique starts from the house that holds the most of the remaining cells.
        """
        remaining = set(cells)
        cliques = []
        while remaining:
            in_one_house = max((remaining.intersection(house.cells) for house in self.houses), key=len)
            clique: list[int] = []
            for cell in sorted(in_one_house) + sorted(remaining - in_one_house):
                if len(clique) < longest and self.peers[cell].issuperset(clique):
                    clique.append(cell)
            remaining.difference_update(clique)
            cliques.append(clique)
        return cliques

    def conflicts(self, cell: int, digit: int) -> Iterator[tuple[int, int]]:
        """Yield each (cell, digit) that this choice rules out, in a peer or by a diagram on two cells."""
        for peer in self.peers[cell]:
            yield peer, digit
        for partner, allowed_pairs in self._partners[cell]:
            for partner_digit in self.geometry.digits:
                if (digit, partner_digit) not in allowed_pairs:
                    yield partner, partner_digit

    @cached_property
    def _partners(self) -> list[list[_Partner]]:
        """The partners of each cell: the cells that one of the `pair_diagrams` ties to it."""
        partners: list[list[_Partner]] = [[] for _ in self.geometry.cells]
        for diagram in self.pair_diagrams:
            first_cell, second_cell = diagram.cells
            allowed_pairs = diagram.allowed_pairs()
            swapped_pairs = {(second, first) for first, second in allowed_pairs}
            partners[first_cell].append((second_cell, allowed_pairs))
            partners[second_cell].append((first_cell, swapped_pairs))
        return partners


def _mask_of_cells(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)
