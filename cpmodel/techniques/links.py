"""`Links`: how the pencil marks of a position depend on each other.

The marks are numbered, and a set of them is a bit mask. Two marks have a *weak* link if they can't both be
true, and a *strong* one if they are all that is left to a cell, or to a digit in a house.
"""

from cpmodel.techniques.position import Position, members


class Links:
    """`constraints` has the sets of marks of which just one is true, each with its house's name, if any."""

    def __init__(self, position: Position, *, within_cells: bool = True) -> None:
        self._name = position.name
        self.marks = position.choices(position.empty, position.digits)
        bits = {choice: 1 << number for number, choice in enumerate(self.marks)}
        self.constraints: dict[int, str | None] = {}
        for cell in members(position.empty if within_cells else 0):
            own = sum(bits.get((cell, digit), 0) for digit in position.digits)
            self.constraints[own] = None
        for house in position.houses:
            for digit in position.digits:
                if own := sum(bits[cell, digit] for cell in members(position.places[digit] & house.cells)):
                    self.constraints[own] = house.name
        self.weak, self.strong = [0] * len(self.marks), [0] * len(self.marks)
        for own in self.constraints:
            for mark in members(own):
                self.weak[mark] |= own ^ 1 << mark
                if own.bit_count() == 2:
                    self.strong[mark] |= own ^ 1 << mark
        if not position.ruleset.primitives.are_all_houses:
            for mark, (cell, digit) in enumerate(self.marks):
                for other in position.ruleset.primitives.conflicts(cell, digit):
                    if within_cells or other[1] == digit:
                        self.weak[mark] |= bits.get(other, 0)

    def says(self, mark: int, is_true: bool = True) -> str:
        cell, digit = self.marks[mark]
        return f"{self._name(cell)} {'is' if is_true else 'is not'} {digit}"

    def says_is_last(self, mark: int, constraint: int) -> str:
        house = self.constraints[constraint]
        return f"{self.says(mark)} ({f'the last place in {house}' if house else 'its last digit'})"

    def says_is_empty(self, constraint: int) -> str:
        house, (cell, digit) = self.constraints[constraint], self.marks[constraint.bit_length() - 1]
        return f"{house} has no place for {digit}" if house else f"{self._name(cell)} has no digit left"


def linked(links: list[int], marks: int) -> int:
    """All the marks that have one of `links` to one of `marks`."""
    found = 0
    for mark in members(marks):
        found |= links[mark]
    return found
