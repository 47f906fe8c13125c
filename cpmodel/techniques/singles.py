"""Singles, which place a digit, and the *direct* form of a technique, in which it leads to one at once."""

from collections.abc import Iterator

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import highest_member, set_of
from cpmodel.techniques.position import Deduction, Finder, Position


def last_cells(position: Position) -> Iterator[Deduction]:
    """Find each house with one empty cell, which takes the digit that the house lacks.

    If a row reads 1 2 3 4 5 6 7 8 and a blank, then the blank is 9.
    """
    empty = position.empty_cells
    for house in position.houses.all:
        if (house.cells & empty).bit_count() == 1:
            cell = highest_member(house.cells & empty)
            [digit] = digits_in(position.candidates[cell])
            yield Deduction(f"In {house.name}, one cell is empty", place=((cell, digit),))


def hidden_singles(position: Position, *, in_boxes: bool) -> Iterator[Deduction]:
    """Find each digit that has one place left in a box or, without `in_boxes`, in any other house.

    If 5 is ruled out of every cell of box 1 but r2c2, then r2c2 is 5, whatever other candidates it has.

    The scan goes digit by digit, as a person's does. A digit that showed no single is not scanned again
    until its places change.
    """
    houses = position.houses.boxes if in_boxes else position.houses.lines
    scanned = position.scanned_in_boxes if in_boxes else position.scanned_in_lines
    for digit, places in enumerate(position.places):
        if places == scanned[digit]:
            continue
        has_single = False
        for house in houses:
            if (places & house.cells).bit_count() == 1:
                has_single = True
                cell = highest_member(places & house.cells)
                yield Deduction(f"In {house.name}, {digit} has one place left", place=((cell, digit),))
        if not has_single:
            scanned[digit] = places


def naked_singles(position: Position) -> Iterator[Deduction]:
    """Find each cell that has one candidate left.

    If r4c4 sees every digit but 7, then it is 7.
    """
    for cell, candidates in enumerate(position.candidates):
        if candidates.bit_count() == 1:
            [digit] = digits_in(candidates)
            reason = f"Every other digit is ruled out of {position.cell_name(cell)}"
            yield Deduction(reason, place=((cell, digit),))


def direct(technique: Finder, position: Position) -> Iterator[Deduction]:
    """Find each hidden single that one deduction of `technique` uncovers, in a house of the same kind.

    Say that 5 in box 1 must be in row 1, and that its places in box 2 are r1c4 and r2c5. Pointing rules out
    r1c4, so r2c5 is 5.

    A person sees this without writing candidates down. So it is easier than the technique itself, and the
    step only places the digit, and removes no candidate.
    """
    for deduction in technique(position):
        for cell, digit in deduction.remove:
            lost_places = set_of(place for place, lost_digit in deduction.remove if lost_digit == digit)
            places_left = position.places[digit] & ~lost_places
            for house in position.houses.of_cell[cell]:
                if house.kind == deduction.house_kind and (places_left & house.cells).bit_count() == 1:
                    last_place = highest_member(places_left & house.cells)
                    reason = f"{deduction.reason}. That leaves {digit} one place in {house.name}"
                    yield Deduction(reason, place=((last_place, digit),))
