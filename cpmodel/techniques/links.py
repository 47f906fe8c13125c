"""`Links`: how the pencil marks of a position depend on each other.

The marks are numbered, and a set of them is a bit mask. Two marks have a *weak* link if they can't both be
true, and a *strong* one if they are all that is left to a cell, or to a digit in a house.
"""

from cpmodel.techniques.position import Position, members


class Links:
    """`constraints` maps each set of marks, of which just one is true, to words for its having none."""

    def __init__(self, position: Position, *, within_cells: bool = True) -> None:
        self._name = position.name
        self.marks = position.choices(position.empty, position.digits)
        bits = {choice: 1 << number for number, choice in enumerate(self.marks)}
        self.constraints: dict[int, str] = {}
        for cell in members(position.empty if within_cells else 0):
            own = sum(bits.get((cell, digit), 0) for digit in position.digits)
            self.constraints[own] = f"{position.name(cell)} has no digit left"
        for house in position.houses:
            for digit in position.digits:
                if own := sum(bits[cell, digit] for cell in members(position.places[digit] & house.cells)):
                    self.constraints[own] = f"{house.name} has no place for {digit}"
        self.weak, self.strong = [0] * len(self.marks), [0] * len(self.marks)
        for own in self.constraints:
            for mark in members(own):
                self.weak[mark] |= own ^ 1 << mark
                if own.bit_count() == 2:
                    self.strong[mark] |= own ^ 1 << mark

    def says(self, mark: int, is_true: bool = True) -> str:
        cell, digit = self.marks[mark]
        return f"{self._name(cell)} {'is' if is_true else 'is not'} {digit}"


def linked(links: list[int], marks: int) -> int:
    """All the marks that have one of `links` to one of `marks`."""
    found = 0
    for mark in members(marks):
        found |= links[mark]
    return found
