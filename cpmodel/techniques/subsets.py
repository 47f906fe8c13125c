"""Pairs, triples and fish. In each, n things have only n options among them, and so use them all up."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_
from typing import TypeVar

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.position import Deduction, Position, listed, members

Thing = TypeVar("Thing")


def _tight_sets(options: dict[Thing, int], size: int) -> Iterator[tuple[tuple[Thing, ...], int]]:
    """Each `size` things that have `size` options among them, with those options."""
    for things in combinations(
        [thing for thing, own in options.items() if 0 < own.bit_count() <= size], size
    ):
        if (union := reduce(or_, map(options.__getitem__, things))).bit_count() == size:
            yield things, union


def naked_subsets(position: Position, *, size: int) -> Iterator[Deduction]:
    for house in position.houses:
        marks = {1 << cell: position.marks[cell] for cell in members(house.cells & position.empty)}
        for cells, union in _tight_sets(marks, size):
            if remove := position.choices(house.cells - sum(cells), digits_in(union)):
                reason = (
                    f"In {house.name}, {position.names(sum(cells))} can hold only {listed(digits_in(union))}"
                )
                yield Deduction(reason, remove=remove)


def hidden_subsets(position: Position, *, size: int) -> Iterator[Deduction]:
    for house in position.houses:
        places = {digit: position.places[digit] & house.cells for digit in position.digits}
        for digits, cells in _tight_sets(places, size):
            if remove := position.choices(cells, [other for other in places if other not in digits]):
                reason = f"In {house.name}, {listed(digits)} can go only in {position.names(cells)}"
                yield Deduction(reason, remove=remove, kind=house.kind)


def fish(position: Position, *, size: int) -> Iterator[Deduction]:
    """An X-wing has the size 2, and a swordfish 3."""
    rows, columns = ([house for house in position.houses if house.kind == kind] for kind in ("row", "column"))
    for bases, covers, coordinate in [(rows, columns, 1), (columns, rows, 0)]:
        for digit in position.digits:
            crossings = {
                base: sum(
                    1 << divmod(cell, len(rows))[coordinate]
                    for cell in members(position.places[digit] & base.cells)
                )
                for base in bases
            }
            for lines, union in _tight_sets(crossings, size):
                crossed = [covers[index] for index in members(union)]
                rest = sum(line.cells for line in crossed) & ~sum(line.cells for line in lines)
                if remove := position.choices(rest, [digit]):
                    own, other = (listed(line.name for line in group) for group in (lines, crossed))
                    yield Deduction(f"In {own}, {digit} can go only in {other}", remove=remove)
