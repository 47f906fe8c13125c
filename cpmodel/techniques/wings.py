"""The XY-wing, the XYZ-wing and the W-wing, which show that one of two or three cells holds a digit."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import members, set_of
from cpmodel.techniques.counts import cells_with_exactly, conjugate_pairs
from cpmodel.techniques.position import Deduction, Position, listed


def wings(position: Position, *, pivot_size: int) -> Iterator[Deduction]:
    """Find each XY-wing, whose *pivot* has two candidates, or each XYZ-wing, whose pivot has three.

    The pivot has the candidates x and y, and in an XYZ-wing also z. It sees two *pincers*: a cell with x and
    z, and a cell with y and z. Whichever digit the pivot takes, one of the three cells is z. So z is removed
    from each cell that sees all those of the three that may be z.

    Here the pivot is r1c1. If it is 1 then r1c5 is 3, and if it is 2 then r5c1 is 3. So r5c5 is not 3.

                 column 1    column 5
        row 1     1 or 2      1 or 3
        row 5     2 or 3        x
    """
    candidates = position.candidates
    bivalue_cells = cells_with_exactly(position, 2)
    for pivot in members(cells_with_exactly(position, pivot_size)):
        sharing_a_digit = sharing_two_digits = 0
        for digit in digits_in(candidates[pivot]):
            sharing_two_digits |= sharing_a_digit & position.places[digit]
            sharing_a_digit |= position.places[digit]
        # A pincer has all the pivot's candidates but one.
        fitting = sharing_a_digit ^ sharing_two_digits if pivot_size == 2 else sharing_two_digits
        pincers = bivalue_cells & fitting & position.peers[pivot]
        if pincers.bit_count() < 2:
            continue
        for first, second in combinations(members(pincers), 2):
            z = candidates[first] & candidates[second]
            x_and_y = candidates[first] ^ candidates[second]
            if z.bit_count() == 1 and (candidates[pivot] & ~z) == x_and_y:
                yield from _deduction_of_wing(position, (pivot, first, second), z)


def _deduction_of_wing(position: Position, wing: tuple[int, int, int], z: int) -> Iterator[Deduction]:
    """Yield what a pivot and its pincers remove, if anything. `z` is the set of the pincers' common digit."""
    [digit] = digits_in(z)
    holders = [cell for cell in wing if position.candidates[cell] & z]
    remove = position.candidates_among(position.seen_by_all(holders), [digit])
    if remove:
        pivot, first, second = (_with_candidates(position, cell) for cell in wing)
        outcome = f"Whichever it holds, {digit} is in {position.names(holders, 'or')}"
        yield Deduction(f"{pivot} sees {first} and {second}. {outcome}", remove=remove)


def w_wings(position: Position) -> Iterator[Deduction]:
    """Find each W-wing: two cells with the same two candidates, x and y, that can't both be x.

    They can't because some house has just two places for x, and each of the cells sees one of those. So one
    of the cells is y, and y is removed from each cell that sees both.

    Here the 1 of row 9 is in column 1 or column 5. So r1c1 or r5c5 is 2, and neither cell x is.

                 column 1    column 5
        row 1     1 or 2        x
        row 5       x         1 or 2
        row 9    maybe 1     maybe 1
    """
    cells_by_candidates = defaultdict[int, list[int]](list)
    for cell in members(cells_with_exactly(position, 2)):
        cells_by_candidates[position.candidates[cell]].append(cell)
    for candidates, cells in cells_by_candidates.items():
        low, high = digits_in(candidates)
        for ends in combinations(cells, 2):
            seen_by_both = position.seen_by_all(ends)
            for x, y in (low, high), (high, low):
                if position.places[y] & seen_by_both:
                    yield from _deductions_of_w_wing(position, ends, x, y)


def _deductions_of_w_wing(position: Position, ends: tuple[int, int], x: int, y: int) -> Iterator[Deduction]:
    """Yield a deduction for each house that would have no place for `x` if both the `ends` held it."""
    first, second = ends
    seen_by_either = (position.peers[first] | position.peers[second]) & ~set_of(ends)
    for pair in conjugate_pairs(position.houses, position.places[x]):
        house, places = pair.house, pair.cells
        if places & seen_by_either == places:
            reason = (
                f"{position.names(ends)} can each be only {listed(sorted([x, y]), 'or')}. "
                f"In {house.name}, {x} is in {position.names(members(places), 'or')}, and each of those sees "
                f"one of the two. They can't both be {x}, which puts {y} in {position.names(ends, 'or')}"
            )
            yield Deduction(reason, remove=position.candidates_among(position.seen_by_all(ends), [y]))


def _with_candidates(position: Position, cell: int) -> str:
    """Return words such as "r1c1 (1 or 2)"."""
    return f"{position.cell_name(cell)} ({listed(digits_in(position.candidates[cell]), 'or')})"
