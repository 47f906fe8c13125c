"""The XY-wing and the XYZ-wing, which show that one of two or three cells holds a certain digit."""

from collections.abc import Iterator
from itertools import combinations

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import members, set_of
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
    counts = list(map(int.bit_count, candidates))
    bivalue_cells = set_of([cell for cell, count in enumerate(counts) if count == 2])
    pivots = [cell for cell, count in enumerate(counts) if count == pivot_size]
    for pivot in pivots:
        sharing_a_digit = 0
        for digit in digits_in(candidates[pivot]):
            sharing_a_digit |= position.places[digit]
        pincers = bivalue_cells & sharing_a_digit & position.peers[pivot]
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


def _with_candidates(position: Position, cell: int) -> str:
    """Return words such as "r1c1 (1 or 2)"."""
    return f"{position.cell_name(cell)} ({listed(digits_in(position.candidates[cell]), 'or')})"
