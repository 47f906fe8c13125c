"""`Links`: how the candidates of a position depend on each other, for chains and contradictions.

Two candidates have a *weak* link if they can't both be true. They have a *strong* link if they can't both be
false, because they are all that is left to a cell, or to a digit in a house.

Here a candidate is one number, (digit - 1) × area + cell. So a set of candidates is the digits' sets of
places, laid end to end. On a 4×4 board:

    bit      63 ... 48   47 ... 32   31 ... 16   15 ... 0
             places[4]   places[3]   places[2]   places[1]
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from cpmodel.game.board import Choice
from cpmodel.game.geometry import Geometry
from cpmodel.game.ruleset import RuleSet
from cpmodel.techniques import reasons
from cpmodel.techniques.bit_sets import contains, highest_member, members, set_of
from cpmodel.techniques.position import Position

# The weak links of a large board take many megabytes, so few tables are kept.
_CACHED_TABLES = 2


class Numbering:
    """The numbers of the candidates on a board of one size.

    Attributes:
        of_digit: For each digit, the set of all its candidates on the empty board.
    """

    def __init__(self, geometry: Geometry) -> None:
        self._area = geometry.area
        every_cell = set_of(geometry.cells)
        self.of_digit = {digit: every_cell << self.offset(digit) for digit in geometry.digits}
        self._in_first_cell = set_of(self.offset(digit) for digit in geometry.digits)

    def offset(self, digit: int) -> int:
        """Return the digit's first number. A shift by this turns a set of its places into its candidates."""
        return (digit - 1) * self._area

    def choice(self, candidate: int) -> Choice:
        """Return the cell and the digit of a candidate."""
        return candidate % self._area, candidate // self._area + 1

    def in_cell(self, cell: int) -> int:
        """Return the set of all the candidates of a cell on the empty board."""
        return self._in_first_cell << cell


class _WeakLinks(dict[int, int]):
    """For each candidate, the set of those that it excludes. An entry is worked out when first asked for."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._primitives = ruleset.primitives
        self.numbering = Numbering(ruleset.geometry)

    def __missing__(self, candidate: int) -> int:
        cell, digit = self.numbering.choice(candidate)
        excluded = self.numbering.in_cell(cell) & ~(1 << candidate)
        for other_cell, other_digit in self._primitives.conflicts(cell, digit):
            excluded |= 1 << (self.numbering.offset(other_digit) + other_cell)
        self[candidate] = excluded
        return excluded


@lru_cache(_CACHED_TABLES)
def _weak_links_of(ruleset: RuleSet) -> _WeakLinks:
    return _WeakLinks(ruleset)


class Links:
    """The candidates of a position, and the links among them.

    Attributes:
        candidates: The set of the candidates that are left.
        weak: For each candidate, the set of those that it excludes. This may hold candidates that are gone.
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        self._cell_name = position.cell_name
        self.weak = _weak_links_of(position.ruleset)
        self.numbering = self.weak.numbering
        self.candidates = 0
        for digit in position.digits:
            self.candidates |= position.places[digit] << self.numbering.offset(digit)

    @cached_property
    def constraints(self) -> dict[int, str | None]:
        """Return each set of candidates of which exactly one is true. Ask before the position changes.

        If it is a digit's places in a house, it maps to that house's name. If it is a cell's candidates, it
        maps to None.
        """
        position = self._position
        constraints: dict[int, str | None] = {}
        for digit in position.digits:
            places = position.places[digit]
            offset = self.numbering.offset(digit)
            for house in position.houses.all:
                places_in_house = places & house.cells
                if places_in_house:
                    constraints[places_in_house << offset] = house.name
        for cell in members(position.empty_cells):
            constraints[self.numbering.in_cell(cell) & self.candidates] = None
        return constraints

    def excludes(self, candidate: int, other: int) -> bool:
        """Say whether two candidates have a weak link."""
        return contains(self.weak[candidate], other)

    def rules_between(self, weak_links: Iterable[tuple[int, int]]) -> list[str]:
        """Return the names of the rules that make these weak links. A cell, row, column or box needs none."""
        choice = self.numbering.choice
        clashes = [(choice(first), choice(second)) for first, second in weak_links]
        return reasons.rules_between(self._position.ruleset, clashes)

    def words_for_true(self, candidate: int) -> str:
        """Return words such as "r1c1 is 5"."""
        cell, digit = self.numbering.choice(candidate)
        return f"{self._cell_name(cell)} is {digit}"

    def words_for_false(self, candidate: int) -> str:
        """Return words such as "r1c1 is not 5"."""
        cell, digit = self.numbering.choice(candidate)
        return f"{self._cell_name(cell)} is not {digit}"

    def words_for_single(self, candidate: int, constraint: int) -> str:
        """Return the words for a candidate that is true because it is the last of this constraint."""
        house_name = self.constraints[constraint]
        why = f"the last place in {house_name}" if house_name else "its last digit"
        return f"{self.words_for_true(candidate)} ({why})"

    def words_for_emptied(self, constraint: int) -> str:
        """Return the words for a constraint that has lost all its candidates."""
        house_name = self.constraints[constraint]
        cell, digit = self.numbering.choice(highest_member(constraint))
        if house_name:
            return f"{house_name} has no place for {digit}"
        return f"{self._cell_name(cell)} has no digit left"
