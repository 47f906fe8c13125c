"""Pointing and claiming: within one house, a digit's places all lie in a second house."""

from collections.abc import Iterator
from itertools import product

from cpmodel.techniques.position import Deduction, Position, only


def locked_candidates(position: Position, *, in_boxes: bool) -> Iterator[Deduction]:
    houses = [house for house in position.changed_houses if house.is_box == in_boxes]
    for house, digit in product(houses, position.changed_digits):
        if places := position.places[digit] & house.cells:
            for name, _, cells, _ in position.houses_of[only(places)]:
                if places & cells == places and (rest := position.places[digit] & cells ^ places):
                    reason = f"In {house.name}, every place for {digit} is also in {name}"
                    yield Deduction(reason, remove=position.choices(rest, [digit]), kind=house.kind)
