"""Pointing and claiming: within one house, a digit's places all lie in a second house."""

from collections.abc import Iterator

from cpmodel.techniques.position import Deduction, Position, only


def locked_candidates(position: Position, *, in_boxes: bool) -> Iterator[Deduction]:
    for house in position.houses:
        for digit in position.digits if house.is_box == in_boxes else ():
            if places := position.places[digit] & house.cells:
                for other in position.houses_of[only(places)]:
                    if not places & ~other.cells and (rest := position.places[digit] & other.cells ^ places):
                        reason = f"In {house.name}, every place for {digit} is also in {other.name}"
                        yield Deduction(reason, remove=position.choices(rest, [digit]), kind=house.kind)
