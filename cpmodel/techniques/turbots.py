"""The skyscraper, the two-string kite and the turbot fish: three shapes of one pattern on a single digit.

Two houses each have just two places for the digit. One place of each, its *root*, sees the other root, so the
roots can't both hold the digit. Then one of the other two places, the *tips*, does, and no cell that sees
both tips can. In this skyscraper the roots are in column 1, and neither cell x can be 5:

    row 1    5 . . | . 5 . | . . .
    row 2          |     x |
             ------+-------+------
    row 4    5 . . | . . 5 | . . .
    row 5          |   x   |
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cpmodel.techniques.bit_sets import contains
from cpmodel.techniques.counts import CACHED_DIGITS, conjugate_pairs
from cpmodel.techniques.houses import Houses, NamedHouse
from cpmodel.techniques.position import Deduction, Position


class Shape(Enum):
    """How the two houses lie."""

    SKYSCRAPER = auto()  # two rows or two columns, with the roots in one line
    KITE = auto()  # a row and a column
    TURBOT_FISH = auto()  # any other way


class _Arm(NamedTuple):
    """Half of the pattern: a conjugate pair whose ends have been given their parts."""

    house: NamedHouse
    root: int
    tip: int


def two_strong_links(position: Position, *, shape: Shape) -> Iterator[Deduction]:
    """Find each pattern of this shape, and remove its digit from the cells that see both its tips."""
    for digit in position.changed_digits:
        for first, second in _patterns(position.houses, position.places[digit]):
            if _shape_of(first, second, position.houses) is shape:
                remove = position.candidates_among(position.seen_by_all([first.tip, second.tip]), [digit])
                yield Deduction(_reason(position, digit, first, second), remove=remove)


@lru_cache(CACHED_DIGITS)
def _patterns(houses: Houses, places: int) -> list[tuple[_Arm, _Arm]]:
    """Return the patterns of any shape that remove something, given the set of one digit's places."""
    peers = houses.peers
    patterns = []
    for first, second in combinations(conjugate_pairs(houses, places), 2):
        if not first.seen_by_either & second.cells:
            continue  # No two ends can be the roots.
        if first.cells & second.cells:
            continue  # The pattern needs four different cells.
        for root, tip in first.both_ways:
            for other_root, other_tip in second.both_ways:
                seen_by_both_tips = places & peers[tip] & peers[other_tip]
                if seen_by_both_tips and contains(peers[root], other_root):
                    patterns.append((_Arm(first.house, root, tip), _Arm(second.house, other_root, other_tip)))
    return patterns


def _shape_of(first: _Arm, second: _Arm, houses: Houses) -> Shape:
    kinds = {first.house.kind, second.house.kind}
    if kinds == {"row", "column"}:
        return Shape.KITE
    are_parallel = kinds in ({"row"}, {"column"})
    lines_of_root = [house for house in houses.of_cell[first.root] if not house.is_box]
    if are_parallel and any(contains(line.cells, second.root) for line in lines_of_root):
        return Shape.SKYSCRAPER
    return Shape.TURBOT_FISH


def _reason(position: Position, digit: int, first: _Arm, second: _Arm) -> str:
    root, tip = position.cell_name(first.root), position.cell_name(first.tip)
    other_root, other_tip = position.cell_name(second.root), position.cell_name(second.tip)
    return (
        f"In {first.house.name}, {digit} is in {root} or {tip}, "
        f"and in {second.house.name}, it is in {other_root} or {other_tip}. "
        f"{root} and {other_root} can't both hold it, which puts it in {tip} or {other_tip}"
    )
