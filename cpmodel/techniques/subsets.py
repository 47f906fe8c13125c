"""Pairs, triples, quads and fish, which all rest on one argument.

Each of some *items* needs an *option* of its own. If n items have only n options among them, they use those
up, and no other item can have one. Such items are a *locked subset*.

    technique        items                 options
    naked subset     a house's cells       their candidates
    hidden subset    a house's digits      their places
    fish             rows, for one digit   the columns in which it can go (or the other way round)

Each locked subset has a mirror image, which removes the same candidates. In a house with five empty cells, a
naked triple leaves the other two digits as a hidden pair. Likewise a fish in rows leaves one in columns. The
smaller of the two is the easier, so a subset is looked for only where its image is at least as large.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TypeVar

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import members, set_of
from cpmodel.techniques.counts import cells_with_at_most
from cpmodel.techniques.houses import NamedHouse
from cpmodel.techniques.position import Deduction, Position, listed

Item = TypeVar("Item")


def naked_subsets(position: Position, *, size: int) -> Iterator[Deduction]:
    """Find `size` cells of a house that have only as many candidates among them, and remove those elsewhere.

    If r1c1 and r1c5 can each be only 1 or 2, they are a naked pair, and no other cell of row 1 is 1 or 2.
    """
    narrow_cells = cells_with_at_most(position, size)
    for house in position.changed_houses:
        empty_cells = house.cells & position.empty_cells
        if empty_cells.bit_count() < 2 * size:
            continue
        narrow_in_house = empty_cells & narrow_cells
        if narrow_in_house.bit_count() < size:
            continue
        candidates_of = {cell: position.candidates[cell] for cell in members(narrow_in_house)}
        for cells, candidates in _locked_subsets(candidates_of, size):
            digits = digits_in(candidates)
            remove = position.candidates_among(house.cells & ~set_of(cells), digits)
            if remove:
                reason = f"In {house.name}, {position.names(cells)} can hold only {listed(digits)}"
                yield Deduction(reason, remove=remove)


def hidden_subsets(position: Position, *, size: int, before_naked: bool = False) -> Iterator[Deduction]:
    """Find `size` digits that have only as many places in a house, and remove the other digits from those.

    If in row 1 both 1 and 2 can go only in r1c1 and r1c5, they are a hidden pair, and those two cells can
    hold nothing else.

    Pass `before_naked` if naked subsets have not been tried yet, as for the direct form. It then also finds
    the subsets whose image is of the same size, or smaller by one.
    """
    # Of a naked and a hidden subset of one size, the naked one is the easier.
    fewest_cells = 2 * size - 1 if before_naked else 2 * size + 1
    unfinished_digits = [(digit, places) for digit, places in enumerate(position.places) if places]
    for house in position.changed_houses:
        house_cells = house.cells
        if (house_cells & position.empty_cells).bit_count() < fewest_cells:
            continue
        places_of = {}
        for digit, places in unfinished_digits:
            places_in_house = places & house_cells
            if places_in_house and places_in_house.bit_count() <= size:
                places_of[digit] = places_in_house
        if len(places_of) < size:
            continue
        for digits, cells in _locked_subsets(places_of, size):
            other_digits = [digit for digit in position.digits if digit not in digits]
            remove = position.candidates_among(cells, other_digits)
            if remove:
                reason = f"In {house.name}, {listed(digits)} can go only in {position.names(members(cells))}"
                yield Deduction(reason, remove=remove, house_kind=house.kind)


def fish(position: Position, *, size: int) -> Iterator[Deduction]:
    """Find `size` rows in which a digit can go in only as many columns, and remove it from the rest of those.

    The same holds with rows and columns exchanged. An X-wing has the size 2, a swordfish 3 and a jellyfish 4.
    In this X-wing, the 5s of rows 1 and 4 take up columns 1 and 5, so no cell x can be 5:

        row 1    5 . . . 5 . . . .
                 x       x
        row 4    5 . . . 5 . . . .
                 x       x
    """
    rows, columns = position.houses.rows, position.houses.columns
    # The fish and its image take twice `size` lines. Each has two places at least, or it would have a single.
    fewest_places = 4 * size
    digits = [
        digit for digit in position.changed_digits if position.places[digit].bit_count() >= fewest_places
    ]
    for base_lines, cover_lines in (rows, columns), (columns, rows):
        for digit in digits:
            yield from _fish_of_digit(position, digit, size, base_lines, cover_lines)


def _fish_of_digit(
    position: Position, digit: int, size: int, base_lines: list[NamedHouse], cover_lines: list[NamedHouse]
) -> Iterator[Deduction]:
    """Find the fish whose items are among `base_lines`, and whose options are among `cover_lines`."""
    places = position.places[digit]
    # The shift slides a line's places across into the first base line. Places in different base lines then
    # coincide if they are in one cover line.
    crossings_of = {}
    for line in base_lines:
        places_in_line = places & line.cells
        if places_in_line and places_in_line.bit_count() <= size:
            crossings_of[line] = places_in_line >> line.first_cell
    for bases, crossings in _locked_subsets(crossings_of, size):
        covers = [line for line in cover_lines if line.cells & crossings]
        remove = position.candidates_among(_cells_of(covers) & ~_cells_of(bases), [digit])
        if remove:
            base_names = listed(line.name for line in bases)
            cover_names = listed(line.name for line in covers)
            yield Deduction(f"In {base_names}, {digit} can go only in {cover_names}", remove=remove)


def _cells_of(houses: Iterable[NamedHouse]) -> int:
    """Return the set of the cells that are in any of these houses."""
    cells = 0
    for house in houses:
        cells |= house.cells
    return cells


def _locked_subsets(options_of: dict[Item, int], size: int) -> list[tuple[tuple[Item, ...], int]]:
    """Return each group of `size` items that have only as many options among them, with those options.

    An item with more options than that is in no such group, so callers save time by leaving it out.
    """
    subsets = []
    for group in combinations(options_of.items(), size):
        options = 0
        for _, options_of_item in group:
            options |= options_of_item
        if options.bit_count() == size:
            subsets.append((tuple(item for item, _ in group), options))
    return subsets
