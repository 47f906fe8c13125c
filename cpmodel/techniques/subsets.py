"""Pairs, triples and fish. In each, n things have only n options among them, and so use them all up."""

from collections.abc import Iterator
from typing import TypeVar

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.position import Deduction, Position, listed, members

Thing = TypeVar("Thing")


def _tight_sets(options: list[tuple[Thing, int]], size: int) -> list[tuple[tuple[Thing, ...], int]]:
    """Each two or three things that have as many options among them, with those."""
    if len(options) < 2 * size - 1:  # the others would be a single, which is easier
        return []
    few = [option for option in options if option[1].bit_count() <= size]
    if len(few) < size:
        return []
    found: list[tuple[tuple[Thing, ...], int]] = []
    for at, (first, own) in enumerate(few[: 1 - size], 1):
        for after, (second, other) in enumerate(few[at:], at + 1):
            if (union := own | other).bit_count() > size:
                continue
            if size == 2:
                found.append(((first, second), union))
            else:
                found += (
                    ((first, second, third), union | last)
                    for third, last in few[after:]
                    if (union | last).bit_count() == 3
                )
    return found


def naked_subsets(position: Position, *, size: int) -> Iterator[Deduction]:
    for house in position.changed_houses:
        marks = [(1 << cell, position.marks[cell]) for cell in members(house.cells & position.empty)]
        for cells, union in _tight_sets(marks, size):
            if remove := position.choices(house.cells - sum(cells), digits_in(union)):
                held = f"{position.names(sum(cells))} can hold only {listed(digits_in(union))}"
                yield Deduction(f"In {house.name}, {held}", remove=remove)


def hidden_subsets(position: Position, *, size: int) -> Iterator[Deduction]:
    for name, kind, house, _ in position.changed_houses:
        if (house & position.empty).bit_count() < 2 * size - 1:
            continue
        places = [(digit, own) for digit, every in enumerate(position.places) if (own := every & house)]
        for digits, cells in _tight_sets(places, size):
            if others := [other for other, own in places if own & cells and other not in digits]:
                reason = f"In {name}, {listed(digits)} can go only in {position.names(cells)}"
                yield Deduction(reason, remove=position.choices(cells, others), kind=kind)


def fish(position: Position, *, size: int) -> Iterator[Deduction]:
    """An X-wing has the size 2, and a swordfish 3."""
    side = len(position.digits)
    rows, columns = position.houses[:side], position.houses[side : 2 * side]
    for bases, covers, along, across in [(rows, columns, 1, side), (columns, rows, side, 1)]:
        for digit in position.changed_digits:
            places = position.places[digit]
            # Each line's places, moved into the first line.
            crossings = [
                (own, (places & own.cells) >> at * across)
                for at, own in enumerate(bases)
                if places & own.cells
            ]
            for lines, union in _tight_sets(crossings, size):
                crossed = [covers[cell // along] for cell in members(union)]
                rest = sum(line.cells for line in crossed) & ~sum(line.cells for line in lines)
                if remove := position.choices(rest, [digit]):
                    own, other = (listed(line.name for line in group) for group in (lines, crossed))
                    yield Deduction(f"In {own}, {digit} can go only in {other}", remove=remove)
