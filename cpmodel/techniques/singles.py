"""Singles, and the *direct* form of a technique, in which it leads to a single at once."""

from collections.abc import Iterator

from cpmodel.techniques.position import Deduction, Finder, Position, only


def last_cells(position: Position) -> Iterator[Deduction]:
    empty = position.empty
    for name, _, cells, _ in position.houses:
        if (cells & empty).bit_count() == 1:
            cell = only(cells & empty)
            yield Deduction(f"In {name}, one cell is empty", ((cell, position.marks[cell].bit_length()),))


def hidden_singles(position: Position, *, in_boxes: bool) -> Iterator[Deduction]:
    """Digit by digit, as a person scans. Places that once showed none are not scanned again."""
    houses = position.boxes if in_boxes else position.lines
    in_vain = position.without_singles[in_boxes]
    for digit, places in enumerate(position.places):
        if places != in_vain[digit]:
            for house in houses:
                if (own := places & house.cells) and not own & own - 1:
                    yield Deduction(f"In {house.name}, {digit} has one place left", ((only(own), digit),))
            in_vain[digit] = places


def naked_singles(position: Position) -> Iterator[Deduction]:
    for cell, marks in enumerate(position.marks):
        if marks.bit_count() == 1:
            reason = f"Every other digit is ruled out of {position.name(cell)}"
            yield Deduction(reason, ((cell, marks.bit_length()),))


def direct(technique: Finder, position: Position) -> Iterator[Deduction]:
    """A person sees these without pencil marks, so they are easier, and remove none."""
    for found in technique(position):
        for cell, digit in found.remove:
            left = position.places[digit] & ~sum(1 << at for at, other in found.remove if other == digit)
            for house in position.houses_of[cell]:
                if house.kind == found.kind and (places := left & house.cells).bit_count() == 1:
                    reason = f"{found.reason}. That leaves {digit} one place in {house.name}"
                    yield Deduction(reason, ((only(places), digit),))
