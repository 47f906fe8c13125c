"""Short patterns which show that one of two or three cells holds a digit. No cell that sees them all can."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from cpmodel.game.digit_sets import digits_in
from cpmodel.game.ruleset import RuleSet
from cpmodel.techniques.position import Deduction, NamedHouse, Position, listed, members, named_houses, only


def _shape(first: NamedHouse, second: NamedHouse, are_roots_in_a_line: bool) -> str:
    kinds = {first.kind, second.kind}
    if kinds == {"row", "column"}:
        return "kite"
    return "skyscraper" if kinds in ({"row"}, {"column"}) and are_roots_in_a_line else "turbot"


def two_strong_links(position: Position, *, shape: str) -> Iterator[Deduction]:
    """Two houses have two places each for a digit. Their *roots* see each other, so a *tip* holds it."""
    for digit in position.changed_digits:
        patterns = _linked_tips(position.ruleset, position.places[digit])
        for first, second, (root, tip, other_root, other_tip) in patterns:
            lines = (house.cells for house in position.houses_of[root] if not house.is_box)
            if _shape(first, second, any(cells >> other_root & 1 for cells in lines)) == shape:
                a, b, c, d = map(position.name, (root, tip, other_root, other_tip))
                yield Deduction(
                    f"In {first.name}, {digit} is in {a} or {b}, and in {second.name}, it is in {c} "
                    f"or {d}. {a} and {c} can't both hold it, which puts it in {b} or {d}",
                    remove=position.choices(position.seen_by_all(tip, other_tip), [digit]),
                )


@lru_cache(32)  # the three shapes ask in turn
def _linked_tips(ruleset: RuleSet, places: int) -> Sequence[tuple[NamedHouse, NamedHouse, tuple[int, ...]]]:
    """Those of one digit whose tips both see another of its places."""
    peers = ruleset.primitives.peer_masks
    houses, _ = named_houses(ruleset)
    links = [(house, own) for house in houses if (own := places & house.cells).bit_count() == 2]
    ends = [(house, own, only(own), only(own & -own)) for house, own in links]
    found = []
    for (first, cells, a, b), (second, others, c, d) in combinations(ends, 2):
        if not cells & others and (peers[a] | peers[b]) & others:
            for root, tip, other_root, other_tip in (a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c):
                if peers[root] >> other_root & 1 and peers[tip] & peers[other_tip] & places:
                    found.append((first, second, (root, tip, other_root, other_tip)))
    return found


def wings(position: Position, *, pivot_size: int) -> Iterator[Deduction]:
    """A pivot with xy, or xyz, sees a cell with xz and one with yz. Whatever it holds, one of them is z."""
    marks = position.marks
    pairs = sum(1 << cell for cell, own in enumerate(marks) if own.bit_count() == 2)
    for pivot in (cell for cell, own in enumerate(marks) if own.bit_count() == pivot_size):
        sharing = 0
        for digit in digits_in(marks[pivot]):
            sharing |= position.places[digit]
        if (seen := pairs & sharing & position.peers[pivot]).bit_count() < 2:
            continue
        for first, second in combinations(members(seen), 2):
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
