"""`Position`: a board with its pencil marks, and the words to speak of it.

A set of cells is a bit mask, in which bit c stands for cell c.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from cpmodel.game.board import Board, Choice
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.errors import LimitError
from cpmodel.game.geometry import Geometry
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.propagation.support import Supports


class Deduction(NamedTuple):
    """`reason` is a sentence up to its conclusion. `length` is a chain's, and `kind` that of its house."""

    reason: str
    place: tuple[Choice, ...] = ()
    remove: tuple[Choice, ...] = ()
    length: int = 0
    kind: str = ""


class NamedHouse(NamedTuple):
    name: str
    kind: str
    cells: int
    is_box: bool


def members(mask: int) -> Iterator[int]:
    """The positions of the bits that are set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def only(mask: int) -> int:
    """The member of a set that has one."""
    return mask.bit_length() - 1


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


@lru_cache(CACHED_RULESETS)
def named_houses(ruleset: RuleSet) -> tuple[list[NamedHouse], list[list[NamedHouse]]]:
    """All of them, and those of each cell."""
    primitives = ruleset.primitives
    houses = [
        NamedHouse(house.name(ruleset.geometry), house.kind, cells, house.kind in ("box", "region"))
        for house, cells in zip(primitives.houses, primitives.house_masks, strict=True)
    ]
    return houses, [[houses[index] for index in own] for own in primitives.houses_of]


@cache
def _cell_names(geometry: Geometry) -> list[str]:
    return list(map(geometry.cell_name, geometry.cells))


class Position:
    """`marks[cell]` is the set of digits that an empty cell may take, and `places[digit]` the same by digit.

    A technique need only look at `changed_digits` or `changed_houses`.
    """

    def __init__(self, board: Board, solution: Board, deadline: Deadline) -> None:
        geometry = board.geometry
        self.solution, self.deadline = solution, deadline
        self.ruleset = board.ruleset
        self.supports = Supports(board.ruleset.primitives)
        self.digits = geometry.digits
        self.name = _cell_names(geometry).__getitem__
        self.houses, self.houses_of = named_houses(board.ruleset)
        self.peers = board.ruleset.primitives.peer_masks
        self.marks = [mask_of(geometry.digits)] * geometry.area
        self.empty = (1 << geometry.area) - 1
        self.places = [0] + [self.empty] * geometry.size
        self.boxes = [house for house in self.houses if house.is_box]
        self.lines = [house for house in self.houses if not house.is_box]
        # For boxes (True) and for lines, each digit's places when they last showed no hidden single.
        self.without_singles: dict[bool, list[int]] = {kind: [0] * len(self.places) for kind in (True, False)}
        self.changed_digits, self.changed_houses = list(self.digits), self.houses
        self.apply(Deduction("", tuple((cell, digit) for cell, digit in enumerate(board.cells) if digit)))

    def checkpoint(self) -> None:
        """For long techniques to call."""
        raise_if_cancelled()
        if self.deadline.passed:
            raise LimitError("the time limit ran out")

    def apply(self, deduction: Deduction) -> None:
        marks, places = self.marks, self.places
        for cell, digit in deduction.remove:
            marks[cell] &= ~(1 << digit - 1)
            places[digit] &= ~(1 << cell)
        for cell, digit in deduction.place:
            for other in digits_in(marks[cell]):
                places[other] ^= 1 << cell
            seen = places[digit] & self.peers[cell]
            places[digit] ^= seen
            while seen:
                peer = seen.bit_length() - 1
                marks[peer] ^= 1 << digit - 1
                seen ^= 1 << peer
            marks[cell] = 0
            self.empty ^= 1 << cell

    def compare_with(self, places: list[int]) -> None:
        """They are from when the next technique last found nothing."""
        self.changed_digits = []
        cells = 0
        for digit in self.digits:
            if lost := places[digit] ^ self.places[digit]:
                self.changed_digits.append(digit)
                cells |= lost
        self.changed_houses = [house for house in self.houses if house.cells & cells]

    def masks(self) -> list[int]:
        """The marks, and for a filled cell its digit."""
        return [own or 1 << digit - 1 for own, digit in zip(self.marks, self.solution.cells, strict=True)]

    def choices(self, cells: int, digits: Iterable[int]) -> tuple[Choice, ...]:
        """The pencil marks of these digits in these cells."""
        held = [(digit, own) for digit in digits if (own := self.places[digit] & cells)]
        return tuple((cell, digit) for digit, own in held for cell in members(own)) if held else ()

    def seen_by_all(self, *cells: int) -> int:
        """The cells that must differ from each of these."""
        seen = self.empty
        for cell in cells:
            seen &= self.peers[cell]
        return seen

    def names(self, cells: int) -> str:
        return listed(map(self.name, members(cells)))


Finder = Callable[[Position], Iterator[Deduction]]
