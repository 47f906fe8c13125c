"""`Position`, a board part of the way through solving, and `Deduction`, a step from one to the next.

A position holds its candidates twice, by cell and by digit, and both are bit masks. Take this 4×4 board:

     the board        its cells' numbers
      1 . . .            0  1  2  3
      . . 2 .            4  5  6  7
      . . . .            8  9 10 11
      . 3 . .           12 13 14 15

`candidates[cell]` is a set of digits, in which bit d - 1 stands for the digit d. The cell 1 may be 2 or 4:

    digit            4 3 2 1
    candidates[1]    1 0 1 0

`places[digit]` is a set of cells, in which bit c stands for the cell c. A 1 may go in six cells:

    cell         15 14 13 12   11 10  9  8    7  6  5  4    3  2  1  0
    places[1]     1  1  0  0    1  1  1  0    1  0  0  0    0  0  0  0

Houses and peers are sets of cells too. So `places[digit] & house.cells` is where a digit can go in a house.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from cpmodel.game.board import Board, Choice
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.game.errors import LimitError
from cpmodel.game.geometry import ALL_SIZES, Geometry
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.propagation.support import Supports
from cpmodel.techniques.bit_sets import members, members_descending, set_of
from cpmodel.techniques.houses import named_houses

# For each digit, the set of that digit alone.
DIGIT_BIT = {digit: mask_of([digit]) for digit in range(1, max(ALL_SIZES) + 1)}

Cached = TypeVar("Cached")


class Deduction(NamedTuple):
    """What a technique concludes from one pattern.

    Attributes:
        reason: A sentence that stops short of its conclusion, such as "In row 1, 5 has one place left".
        place: The digits that it places, each as (cell, digit).
        remove: The candidates that it removes, in the same form. Those of one digit stand together.
        length: The strong links of a chain, or the rounds of singles that lead to a contradiction.
        house_kind: The kind of house in which the pattern was found, if the technique has a direct form.
        explain: If the sentence takes time to build, the function that builds it. `reason` is then only a
            label, which tells this pattern from the technique's others.
    """

    reason: str
    place: tuple[Choice, ...] = ()
    remove: tuple[Choice, ...] = ()
    length: int = 0
    house_kind: str = ""
    explain: Callable[[], str] | None = None

    def sentence(self) -> str:
        """Return the sentence that stops short of the conclusion, building it if need be."""
        return self.explain() if self.explain else self.reason


class Position:
    """A board with the candidates that the steps so far have left.

    Attributes:
        solution: The board's only completion or, for a draft, any one of them.
        cell_name: The function that gives a cell's name, such as "r1c1".
        houses: The board's houses, by kind and by cell.
        peers: For each cell, the set of the cells that it sees.
        supports: What each primitive of the rules leaves of the candidates.
        empty_cells: The set of the cells that have no digit yet.
        candidates: For each cell, the set of the digits that it may take. A filled cell has none.
        places: For each digit, the set of the empty cells that may take it. The entry 0 is empty.
        changed_digits: The digits in which a technique may find something new. See `note_changes_since`.
        changed_houses: The houses of which the same is true.
        scanned_in_boxes: For each digit, its places when it last had no hidden single in a box.
        scanned_in_lines: The same for the other houses.
    """

    def __init__(self, board: Board, solution: Board, deadline: Deadline) -> None:
        geometry = board.geometry
        self.solution = solution
        self.deadline = deadline
        self.ruleset = board.ruleset
        self.digits = geometry.digits
        self.cell_name = _cell_names(geometry).__getitem__
        self.houses = named_houses(board.ruleset)
        self.peers = board.ruleset.primitives.peer_masks
        self.supports = Supports(board.ruleset.primitives)

        self.empty_cells = set_of(geometry.cells)
        self.candidates = [mask_of(geometry.digits)] * geometry.area
        self.places = [0] + [self.empty_cells] * geometry.size

        self.changed_digits = list(self.digits)
        self.changed_houses = self.houses.all
        self.scanned_in_boxes = [0] * len(self.places)
        self.scanned_in_lines = [0] * len(self.places)
        self._cache: dict[object, Any] = {}

        clues = tuple((cell, digit) for cell, digit in enumerate(board.cells) if digit)
        self.apply(Deduction("These are the clues", place=clues))

    def checkpoint(self) -> None:
        """Raise an error if the work is cancelled or out of time. A slow technique calls this as it goes."""
        raise_if_cancelled()
        if self.deadline.passed:
            raise LimitError("the time limit ran out")

    def cached(self, make: Callable[["Position"], Cached]) -> Cached:
        """Return `make(self)`, which is called only the first time. So a technique can keep its tables."""
        if make not in self._cache:
            self._cache[make] = make(self)
        made: Cached = self._cache[make]
        return made

    def apply(self, deduction: Deduction) -> None:
        """Remove the candidates that a deduction removes, and place the digits that it places."""
        for cell, digit in deduction.remove:
            self.candidates[cell] &= ~DIGIT_BIT[digit]
            self.places[digit] &= ~(1 << cell)
        for cell, digit in deduction.place:
            self._place(cell, digit)

    def _place(self, cell: int, digit: int) -> None:
        """Fill a cell, and remove its digit from the candidates of its peers."""
        candidates, places = self.candidates, self.places

        other_cells = ~(1 << cell)
        self.empty_cells &= other_cells
        for candidate in digits_in(candidates[cell]):
            places[candidate] &= other_cells
        candidates[cell] = 0

        peers_with_digit = places[digit] & self.peers[cell]
        places[digit] &= ~peers_with_digit
        other_digits = ~DIGIT_BIT[digit]
        for peer in members_descending(peers_with_digit):
            candidates[peer] &= other_digits

    def note_changes_since(self, earlier_places: list[int]) -> None:
        """Set `changed_digits` and `changed_houses` to those that differ from an earlier copy of `places`.

        A technique that found nothing at that time need not look at the other digits and houses again.
        """
        self.changed_digits = []
        changed_cells = 0
        for digit in self.digits:
            difference = earlier_places[digit] ^ self.places[digit]
            if difference:
                self.changed_digits.append(digit)
                changed_cells |= difference
        self.changed_houses = [house for house in self.houses.all if house.cells & changed_cells]

    def masks(self) -> list[int]:
        """Return a set of digits for every cell: its candidates if it is empty, or else its digit."""
        return [
            candidates or DIGIT_BIT[digit]
            for candidates, digit in zip(self.candidates, self.solution.cells, strict=True)
        ]

    def empty_cells_by_candidates(self) -> list[int]:
        """Return the empty cells, those with the fewest candidates first."""
        return sorted(members(self.empty_cells), key=lambda cell: self.candidates[cell].bit_count())

    def candidates_among(self, cells: int, digits: Iterable[int]) -> tuple[Choice, ...]:
        """Return each candidate, as (cell, digit), that is one of these digits in this set of cells."""
        choices: list[Choice] = []
        for digit in digits:
            places = self.places[digit] & cells
            if places:
                choices += [(cell, digit) for cell in members(places)]
        return tuple(choices)

    def seen_by_all(self, cells: Iterable[int]) -> int:
        """Return the set of the empty cells that see every one of these."""
        seen = self.empty_cells
        for cell in cells:
            seen &= self.peers[cell]
        return seen

    def names(self, cells: Iterable[int], conjunction: str = "and") -> str:
        """Return these cells in words, such as "r1c1, r1c2 and r1c3"."""
        return listed(map(self.cell_name, cells), conjunction)


Finder = Callable[[Position], Iterator[Deduction]]


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Join one item or more as a sentence does: "1", "1 and 2", or "1, 2 and 3"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def with_article(words: str) -> str:
    """Put "a" or "an" before words that start with a digit or a board's size: "a 7", "an 8" or "an 11×11"."""
    return f"an {words}" if re.match(r"(8|11|18)(?!\d)", words) else f"a {words}"


@cache
def _cell_names(geometry: Geometry) -> list[str]:
    return [geometry.cell_name(cell) for cell in geometry.cells]
