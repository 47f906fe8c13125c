"""`Links`: how the pencil marks of a position depend on each other.

A mark is the number (digit - 1) × area + cell, and a set of them is a bit mask. Two marks have a *weak* link
if they can't both be true, and a *strong* one if they are all that is left to a cell, or to a digit in
a house.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from cpmodel.game.board import Choice
from cpmodel.game.ruleset import RuleSet
from cpmodel.techniques.position import Position, members


class _Weak(dict[int, int]):
    """Each mark's links on the empty board, worked out when first asked for."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._primitives, self._area = ruleset.primitives, ruleset.geometry.area
        self.in_first_cell = sum(
            1 << first for first in range(0, ruleset.geometry.size * self._area, self._area)
        )

    def __missing__(self, mark: int) -> int:
        bit, cell = divmod(mark, self._area)
        others = {
            (digit - 1) * self._area + other for other, digit in self._primitives.conflicts(cell, bit + 1)
        }
        self[mark] = (sum(1 << other for other in others) | self.in_first_cell << cell) ^ 1 << mark
        return self[mark]


_weak_of = lru_cache(2)(_Weak)


class Links:
    """Of the digits that are given, or else of all and within cells too. `weak` may hold marks that are gone.

    `constraints` has the sets of marks of which just one is true, each with its house's name, if any.
    """

    def __init__(self, position: Position, digits: list[int] | None = None) -> None:
        self._name, self._area = position.name, len(position.marks)
        self.weak = _weak_of(position.ruleset)
        self.marks = 0
        self.constraints: dict[int, str | None] = {}
        for digit in position.digits if digits is None else digits:
            places, shift = position.places[digit], (digit - 1) * self._area
            self.marks |= places << shift
            for name, _, cells, _ in position.houses:
                if places & cells:
                    self.constraints[(places & cells) << shift] = name
        if digits is None:
            for cell in members(position.empty):
                self.constraints[self.weak.in_first_cell << cell & self.marks] = None

    def strong(self) -> dict[int, int]:
        found = defaultdict[int, int](int)
        for own in self.constraints:
            if own.bit_count() == 2:
                last = 1 << own.bit_length() - 1
                found[own.bit_length() - 1] |= own ^ last
                found[(own ^ last).bit_length() - 1] |= last
        return found

    def choice(self, mark: int) -> Choice:
        return mark % self._area, mark // self._area + 1

    def says(self, mark: int, is_true: bool = True) -> str:
        cell, digit = self.choice(mark)
        return f"{self._name(cell)} {'is' if is_true else 'is not'} {digit}"

    def says_is_last(self, mark: int, constraint: int) -> str:
        house = self.constraints[constraint]
        why = f"the last place in {house}" if house else "its last digit"
        return f"{self.says(mark)} ({why})"

    def says_is_empty(self, constraint: int) -> str:
        house = self.constraints[constraint]
        cell, digit = self.choice(constraint.bit_length() - 1)
        return f"{house} has no place for {digit}" if house else f"{self._name(cell)} has no digit left"


def linked(links: Mapping[int, int], marks: int) -> int:
    """All the marks that have one of `links` to one of `marks`."""
    found = 0
    while marks:
        mark = marks.bit_length() - 1
        found |= links[mark]
        marks ^= 1 << mark
    return found
