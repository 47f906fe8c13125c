"""Unique rectangles and BUG+1, which rest on the board having only one completion.

A *deadly pattern* is a set of empty cells that can be filled in two ways, which no rule tells apart. A board
with one completion has none, so the candidates that would leave one are false. The smallest is a rectangle
in two rows, two columns and two boxes:

    1 . . | 2        2 . . | 1
    2 . . | 1        1 . . | 2

Houses count alike whether they are rows, regions or diagonals. Any other constraint might tell the two ways
apart, so no pattern is used that has a cell under one.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import House
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.support import cells_of
from cpmodel.techniques.bit_sets import contains, members, members_descending, set_of
from cpmodel.techniques.counts import cells_with_exactly
from cpmodel.techniques.houses import Houses, NamedHouse
from cpmodel.techniques.position import DIGIT_BIT, Deduction, Position, listed

# In type 3, the most cells that join the rectangle's in a naked subset. That makes a quad.
_MOST_PARTNERS = 3
# A 9×9 board has this many rectangles.
_CACHED_RECTANGLES = 1296
# Most steps leave most pairs of digits the cells that they had, and there are 36 pairs on a 9×9 board.
_CACHED_PAIRS = 128


class _Rectangle(NamedTuple):
    """Four empty cells that would be a deadly pattern if they held only two digits, which all of them may.

    Attributes:
        corners: The cells in reading order, so that the first is opposite the last.
        pair: The set of the two digits.
        roof: The corners that have further candidates.
        extras: The set of those further candidates.
    """

    corners: list[int]
    pair: int
    roof: list[int]
    extras: int


def unique_rectangles(position: Position) -> Iterator[Deduction]:
    """Find each unique rectangle of the types 1 to 5, the plainest types first."""
    rectangles = _rectangles(position)
    for deductions_of_type in _one_extra_cell, _one_extra_digit, _locked_digit, _extras_in_a_subset:
        for rectangle in rectangles:
            yield from deductions_of_type(position, rectangle)


def _one_extra_cell(position: Position, rectangle: _Rectangle) -> Iterator[Deduction]:
    """Find type 1: only one corner has further candidates, so it holds one of those."""
    if len(rectangle.roof) == 1:
        reason = (
            f"{_threat(position, rectangle)}. Only {position.names(rectangle.roof)} can hold another digit"
        )
        remove = position.candidates_among(set_of(rectangle.roof), digits_in(rectangle.pair))
        yield Deduction(reason, remove=remove)


def _one_extra_digit(position: Position, rectangle: _Rectangle) -> Iterator[Deduction]:
    """Find types 2 and 5: the corners have only one further digit, so a cell that sees the roof lacks it."""
    if rectangle.extras.bit_count() == 1:
        remove = position.candidates_among(position.seen_by_all(rectangle.roof), digits_in(rectangle.extras))
        if remove:
            yield Deduction(f"{_threat(position, rectangle)}. {_way_out(position, rectangle)}", remove=remove)


def _extras_in_a_subset(position: Position, rectangle: _Rectangle) -> Iterator[Deduction]:
    """Find type 3: the roof acts as one cell with the further digits, and that is part of a naked subset."""
    for house in _houses_of_roof(position, rectangle):
        others = house.cells & position.empty_cells & ~set_of(rectangle.roof)
        for partners, subset in _naked_subsets_with(position, rectangle.extras, others):
            digits = digits_in(subset)
            remove = position.candidates_among(others & ~set_of(partners), digits)
            if remove:
                reason = (
                    f"{_threat(position, rectangle)}. {_way_out(position, rectangle)}. "
                    f"In {house.name}, that cell and {position.names(partners)} take up {listed(digits)}"
                )
                yield Deduction(reason, remove=remove)


def _naked_subsets_with(position: Position, extras: int, cells: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield those of `cells` that make a naked subset with a cell that holds `extras`, and its digits."""
    for count in range(1, _MOST_PARTNERS + 1):
        size = count + 1
        narrow = [cell for cell in members(cells) if (position.candidates[cell] | extras).bit_count() <= size]
        for partners in combinations(narrow, count):
            subset = extras
            for cell in partners:
                subset |= position.candidates[cell]
            if subset.bit_count() == size:
                yield partners, subset


def _locked_digit(position: Position, rectangle: _Rectangle) -> Iterator[Deduction]:
    """Find type 4: in some house one of the two digits must be in the roof, so the other digit can't be."""
    roof = set_of(rectangle.roof)
    low, high = digits_in(rectangle.pair)
    for house in _houses_of_roof(position, rectangle):
        for locked, other in (low, high), (high, low):
            if position.places[locked] & house.cells == roof:
                reason = (
                    f"{_threat(position, rectangle)}. In {house.name}, {locked} can go only in "
                    f"{position.names(rectangle.roof)}, and {other} in either would complete that pattern"
                )
                yield Deduction(reason, remove=position.candidates_among(roof, [other]))


def hidden_rectangles(position: Position) -> Iterator[Deduction]:
    """Find each corner where a digit would force the deadly pattern. This covers type 6 too.

    Say that r1c1 is 1 or 2, and that in the row and the column of the opposite corner, r2c4, a 1 can go only
    in the rectangle. If r2c4 were 2, then r1c4 and r2c1 would be 1, and r1c1 would be 2.
    """
    for rectangle in _rectangles(position):
        outside = ~set_of(rectangle.corners)
        low, high = digits_in(rectangle.pair)
        for corner, opposite in zip(rectangle.corners, reversed(rectangle.corners), strict=True):
            if opposite in rectangle.roof:
                continue
            row, column = _lines_through(position, corner)
            for locked, other in (low, high), (high, low):
                if not position.places[locked] & (row.cells | column.cells) & outside:
                    neighbours = [cell for cell in rectangle.corners if cell not in (corner, opposite)]
                    reason = (
                        f"{_threat(position, rectangle)}. In {row.name} and {column.name}, {locked} can go "
                        f"only in those cells. If {position.cell_name(corner)} were {other}, then "
                        f"{position.names(neighbours)} would be {locked} and {position.cell_name(opposite)} "
                        f"would be {other}, which is that pattern"
                    )
                    yield Deduction(reason, remove=((corner, other),))


def _rectangles(position: Position) -> list[_Rectangle]:
    """Return the rectangles in which at least one corner has only the two digits."""
    candidates = position.candidates
    free_cells = ~_cells_under_other_constraints(position.ruleset)
    bivalue_cells = cells_with_exactly(position, 2)
    rectangles = []
    for pair in sorted({candidates[cell] for cell in members_descending(bivalue_cells)}):
        low, high = digits_in(pair)
        with_both = position.places[low] & position.places[high] & free_cells
        for corners in _swappable_rectangles(position.houses, with_both):
            if corners & bivalue_cells:
                roof = members(corners & ~bivalue_cells)
                extras = 0
                for corner in roof:
                    extras |= candidates[corner] & ~pair
                rectangles.append(_Rectangle(members(corners), pair, roof, extras))
    return rectangles


@lru_cache(_CACHED_PAIRS)
def _swappable_rectangles(houses: Houses, cells: int) -> list[int]:
    """Return the set of the corners of each rectangle among `cells` in which no house notices a swap."""
    rows = [row for row in houses.rows if (row.cells & cells).bit_count() >= 2]
    rectangles = []
    for top, bottom in combinations(rows, 2):
        drop = bottom.first_cell - top.first_cell
        # The shift slides the bottom row up onto the top one.
        above_another = cells & top.cells & (cells >> drop)
        if above_another.bit_count() >= 2:
            for top_corners in map(set_of, combinations(members(above_another), 2)):
                corners = top_corners | (top_corners << drop)
                if _houses_allow_a_swap(houses, corners):
                    rectangles.append(corners)
    return rectangles


def _lines_through(position: Position, cell: int) -> tuple[NamedHouse, NamedHouse]:
    """Return the row and the column of a cell."""
    row, column = divmod(cell, len(position.digits))
    return position.houses.rows[row], position.houses.columns[column]


@lru_cache(_CACHED_RECTANGLES)
def _houses_allow_a_swap(houses: Houses, corners: int) -> bool:
    """Say whether each house holds no corner or just one side, and so keeps its digits in a swap."""
    top_left, top_right, bottom_left, bottom_right = (1 << corner for corner in members(corners))
    sides = (
        top_left | top_right,
        bottom_left | bottom_right,
        top_left | bottom_left,
        top_right | bottom_right,
    )
    return all(house.cells & corners in sides for house in houses.all if house.cells & corners)


def _houses_of_roof(position: Position, rectangle: _Rectangle) -> list[NamedHouse]:
    """Return the houses that hold the whole roof, if that is one side of the rectangle."""
    if len(rectangle.roof) != 2:
        return []
    first, second = rectangle.roof
    return [house for house in position.houses.of_cell[first] if contains(house.cells, second)]


def _threat(position: Position, rectangle: _Rectangle) -> str:
    """Return the sentence that says why the corners can't hold only their two digits."""
    return (
        f"If {position.names(rectangle.corners)} held only {listed(digits_in(rectangle.pair))}, "
        "swapping those would give a second solution"
    )


def _way_out(position: Position, rectangle: _Rectangle) -> str:
    """Return words such as "That means r1c1 or r1c2 is 3 or 4"."""
    return f"That means {position.names(rectangle.roof, 'or')} is {listed(digits_in(rectangle.extras), 'or')}"


def bug_plus_one(position: Position) -> Iterator[Deduction]:
    """Find the one candidate that keeps the board from being a *bivalue universal grave* (BUG), and place it.

    In a BUG every empty cell has two candidates, and every candidate has two places in each of its houses.
    Given one completion, taking the other candidate in every cell gives a second.
    """
    if position.empty_cells & _cells_under_other_constraints(position.ruleset):
        return
    odd_cells = position.empty_cells & ~cells_with_exactly(position, 2)
    if odd_cells.bit_count() != 1:
        return
    [cell] = members(odd_cells)
    for digit in digits_in(position.candidates[cell]):
        others = position.candidates[cell] & ~DIGIT_BIT[digit]
        places = position.places.copy()
        places[digit] &= ~odd_cells
        if others.bit_count() == 2 and _are_in_twos(places, position.houses.all):
            reason = (
                f"Without the {digit} in {position.cell_name(cell)}, every empty cell would have two "
                "candidates, each with two places in every house. Any solution would then give a second, "
                "by taking the other candidate in every cell"
            )
            yield Deduction(reason, place=((cell, digit),))


def _are_in_twos(places: list[int], houses: list[NamedHouse]) -> bool:
    """Say whether each digit has two places in each house that still lacks it."""
    return all((of_digit & house.cells).bit_count() in (0, 2) for of_digit in places for house in houses)


@lru_cache(CACHED_RULESETS)
def _cells_under_other_constraints(ruleset: RuleSet) -> int:
    """Return the set of the cells that any primitive but a house reads."""
    others = [primitive for primitive in ruleset.primitives.all if not isinstance(primitive, House)]
    return set_of(cell for primitive in others for cell in cells_of(primitive))
