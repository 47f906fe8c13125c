"""`Scene`: the candidates at the moment of a deduction, kept so that it can be put into words later."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from cpmodel.game.digit_sets import digits_in
from cpmodel.game.ruleset import RuleSet
from cpmodel.techniques.position import Position, listed

# From this length on, consecutive digits are written as "1 to 4".
_SHORTEST_RANGE = 4


class Scene(NamedTuple):
    """A board's rules, and a set of digits for each cell: its candidates, or else the digit that it holds."""

    ruleset: RuleSet
    masks: Sequence[int]

    @classmethod
    def of(cls, position: Position) -> "Scene":
        """Return the scene of a position as it is now."""
        return cls(position.ruleset, position.masks())

    @property
    def every_digit(self) -> int:
        """The set of all the board's digits."""
        return (1 << self.ruleset.geometry.size) - 1

    def is_known(self, cell: int) -> bool:
        """Say whether a cell has just one digit left."""
        return self.masks[cell].bit_count() == 1

    def lowest(self, cell: int) -> int:
        """Return the lowest digit that a cell can hold."""
        return digits_in(self.masks[cell])[0]

    def highest(self, cell: int) -> int:
        """Return the highest digit that a cell can hold."""
        return self.masks[cell].bit_length()

    def sees(self, cell: int, other: int) -> bool:
        """Say whether two cells must differ."""
        return other in self.ruleset.primitives.peers[cell]

    def all_differ(self, cells: Iterable[int]) -> bool:
        """Say whether every two of these cells must differ."""
        return all(self.sees(first, second) for first, second in combinations(cells, 2))

    def name(self, cell: int) -> str:
        """Return a cell's name, such as "r1c1"."""
        return self.ruleset.geometry.cell_name(cell)

    def names(self, cells: Iterable[int], conjunction: str = "and") -> str:
        """Return these cells in words, such as "r1c1, r1c2 and r1c3"."""
        return listed(map(self.name, cells), conjunction)

    def state(self, cell: int) -> str:
        """Return what is known of a cell in few words, such as "r1c1 is 3 or 8" or "r1c1 is not 5"."""
        mask = self.masks[cell]
        lost = self.every_digit & ~mask
        if 0 < lost.bit_count() < mask.bit_count() - 2:
            return f"{self.name(cell)} is not {one_of(lost)}"
        return f"{self.name(cell)} is {one_of(mask)}"

    def states(self, cells: Sequence[int]) -> str:
        """Return what is known of some cells, such as "r1c1 is 3, and r1c2 is 4 or 5"."""
        *others, last = map(self.state, cells)
        return ", ".join([*others, f"and {last}"]) if others else last


def one_of(mask: int) -> str:
    """Return a set of digits as a choice, such as "3 or 8" or "1 to 4 or 9"."""
    runs: list[list[int]] = []
    for digit in digits_in(mask):
        if runs and runs[-1][-1] == digit - 1:
            runs[-1].append(digit)
        else:
            runs.append([digit])
    parts: list[object] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RANGE else run
    return listed(parts, "or")
