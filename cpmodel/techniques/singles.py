"""Singles, and the *direct* form of a technique, in which it leads to a single at once."""

from collections.abc import Iterator

from cpmodel.techniques.position import Deduction, Finder, Position, members, only


def last_cells(position: Position) -> Iterator[Deduction]:
    for house in position.houses:
        if (cells := house.cells & position.empty).bit_count() == 1:
            place = only(cells), position.marks[only(cells)].bit_length()
            yield Deduction(f"In {house.name}, one cell is empty", (place,))


def hidden_singles(position: Position, *, in_boxes: bool) -> Iterator[Deduction]:
    for house in position.houses:
        if house.is_box == in_boxes and house.cells & position.empty:
            for digit in position.digits:
                if (places := position.places[digit] & house.cells).bit_count() == 1:
                    yield Deduction(f"In {house.name}, {digit} has one place left", ((only(places), digit),))


def naked_singles(position: Position) -> Iterator[Deduction]:
    for cell in members(position.empty):
        if (marks := position.marks[cell]).bit_count() == 1:
            yield Deduction(
                f"Every other digit is ruled out of {position.name(cell)}", ((cell, marks.bit_length()),)
            )


def direct(technique: Finder, position: Position) -> Iterator[Deduction]:
    """A person sees these without pencil marks, so they are easier, and remove none."""
    for found in technique(position):
        for cell, digit in found.remove:
            left = position.places[digit] & ~sum(1 << at for at, other in found.remove if other == digit)
            for house in position.houses_of[cell]:
                if house.kind == found.kind and (places := left & house.cells).bit_count() == 1:
                    reason = f"{found.reason}. That leaves {digit} one place in {house.name}"
                    yield Deduction(reason, ((only(places), digit),))
