"""Short patterns which show that one of two or three cells holds a digit. No cell that sees them all can."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.position import Deduction, NamedHouse, Position, listed, members


def _shape(first: NamedHouse, second: NamedHouse, are_roots_in_a_line: bool) -> str:
    kinds = {first.kind, second.kind}
    if kinds == {"row", "column"}:
        return "kite"
    return "skyscraper" if kinds in ({"row"}, {"column"}) and are_roots_in_a_line else "turbot"


def two_strong_links(position: Position, *, shape: str) -> Iterator[Deduction]:
    """Two houses have two places each for a digit. Their *roots* see each other, so a *tip* holds it."""
    for digit in position.digits:
        links = [
            (house, list(permutations(members(places))))
            for house in position.houses
            if (places := position.places[digit] & house.cells).bit_count() == 2
        ]
        for (first, ends), (second, other_ends) in combinations(links, 2):
            for (root, tip), (other_root, other_tip) in product(ends, other_ends):
                if not position.peers[root] >> other_root & 1 or len({root, tip, other_root, other_tip}) < 4:
                    continue
                remove = position.choices(position.seen_by_all(tip, other_tip), [digit])
                in_a_line = any(
                    not one.is_box and one.cells >> other_root & 1 for one in position.houses_of[root]
                )
                if remove and _shape(first, second, in_a_line) == shape:
                    a, b, c, d = map(position.name, (root, tip, other_root, other_tip))
                    yield Deduction(
                        f"In {first.name}, {digit} is in {a} or {b}, and in {second.name}, it is in {c} "
                        f"or {d}. {a} and {c} can't both hold it, which puts it in {b} or {d}",
                        remove=remove,
                    )


def wings(position: Position, *, pivot_size: int) -> Iterator[Deduction]:
    """A pivot with xy, or xyz, sees a cell with xz and one with yz. Whatever it holds, one of them is z."""
    marks = position.marks
    pairs = sum(1 << cell for cell in members(position.empty) if marks[cell].bit_count() == 2)
    for pivot in (cell for cell in members(position.empty) if marks[cell].bit_count() == pivot_size):
        for first, second in combinations(members(pairs & position.peers[pivot]), 2):
            shared = marks[first] & marks[second]
            if shared.bit_count() == 1 and marks[pivot] & ~shared == marks[first] ^ marks[second]:
                holders = [cell for cell in (pivot, first, second) if marks[cell] & shared]
                if remove := position.choices(position.seen_by_all(*holders), digits_in(shared)):
                    a, b, c = (
                        f"{position.name(cell)} ({listed(digits_in(marks[cell]), 'or')})"
                        for cell in (pivot, first, second)
                    )
                    ends = listed(map(position.name, holders), "or")
                    reason = f"{a} sees {b} and {c}. Whichever it holds, {shared.bit_length()} is in {ends}"
                    yield Deduction(reason, remove=remove)
