"""Where few choices are left: a digit with two places in a house, or a cell with few candidates.

Subsets, wings, rectangles, turbot fish and chains all start from these.
"""

from dataclasses import dataclass
from functools import lru_cache

from cpmodel.techniques.bit_sets import members_descending
from cpmodel.techniques.houses import Houses, NamedHouse
from cpmodel.techniques.position import Position

# Most steps leave most digits' places as they were, so a cache by places must hold every digit of the
# largest board, and some that have gone out of date.
CACHED_DIGITS = 64
# The 27 houses of a 9×9 board have 36 pairs of cells each.
_CACHED_PAIRS = 1024


@dataclass(frozen=True, slots=True)
class ConjugatePair:
    """The only two places for a digit in a house.

    Attributes:
        house: The house.
        cells: The set of the two places.
        both_ways: The two places, in either order.
        seen_by_either: The set of the peers of either place.
    """

    house: NamedHouse
    cells: int
    both_ways: list[tuple[int, int]]
    seen_by_either: int


@lru_cache(CACHED_DIGITS)
def conjugate_pairs(houses: Houses, places: int) -> list[ConjugatePair]:
    """Return a pair for each of the `houses` that holds just two of `places`, a set of one digit's places."""
    return [
        _pair_of(houses, house, places & house.cells)
        for house in houses.all
        if (places & house.cells).bit_count() == 2
    ]


@lru_cache(_CACHED_PAIRS)
def _pair_of(houses: Houses, house: NamedHouse, cells: int) -> ConjugatePair:
    higher, lower = members_descending(cells)
    return ConjugatePair(
        house, cells, [(higher, lower), (lower, higher)], houses.peers[higher] | houses.peers[lower]
    )


def cells_with_exactly(position: Position, count: int) -> int:
    """Return the set of the cells of `position` that have `count` candidates, which is from 2 to 4."""
    more_than = _cells_with_more_than(*position.places)
    return more_than[count - 1] & ~more_than[count]


def cells_with_at_most(position: Position, count: int) -> int:
    """Return the set of the empty cells of `position` with at most `count` candidates, which is up to 4."""
    return position.empty_cells & ~_cells_with_more_than(*position.places)[count]


@lru_cache(1)  # One technique after another asks about the same position.
def _cells_with_more_than(*places_of_digits: int) -> tuple[int, ...]:
    """Return the sets of the cells that are places for more than 0, 1, 2, 3 and 4 of the digits."""
    over_0 = over_1 = over_2 = over_3 = over_4 = 0
    for places in places_of_digits:
        over_4 |= over_3 & places
        over_3 |= over_2 & places
        over_2 |= over_1 & places
        over_1 |= over_0 & places
        over_0 |= places
    return over_0, over_1, over_2, over_3, over_4
