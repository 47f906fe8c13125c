"""Pointing and claiming, which players also call locked candidates."""

from collections.abc import Iterator

from cpmodel.techniques.bit_sets import highest_member
from cpmodel.techniques.position import Deduction, Position


def locked_candidates(position: Position, *, in_boxes: bool) -> Iterator[Deduction]:
    """Find each digit whose places in one house all lie in a second, and remove it elsewhere in the second.

    With `in_boxes` the first house is a box, and this is *pointing*. Here 5 in box 1 must be in row 1, so no
    cell x can be 5:

        5 5 . | x x x | x x x
        . . . |       |
        . . . |       |

    Otherwise the first house is a line, and this is *claiming*. Here 5 in row 1 must be in box 1:

        5 5 . | . . . | . . .
        x x x |       |
        x x x |       |
    """
    for house in position.changed_houses:
        if house.is_box != in_boxes:
            continue
        for digit in position.changed_digits:
            places = position.places[digit]
            places_in_house = places & house.cells
            if not places_in_house:
                continue
            # A house that holds all of these places holds any one of them.
            for second_house in position.houses.of_cell[highest_member(places_in_house)]:
                holds_them_all = (places_in_house & second_house.cells) == places_in_house
                if holds_them_all and (places & second_house.cells) != places_in_house:
                    yield Deduction(
                        f"In {house.name}, every place for {digit} is also in {second_house.name}",
                        remove=position.candidates_among(second_house.cells & ~house.cells, [digit]),
                        house_kind=house.kind,
                    )
