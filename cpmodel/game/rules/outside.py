"""Clues that stand outside the board, and speak of the cells in front of them.

The cells are listed from the clue inward. They are usually a whole row or column, but may be any.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import ClassVar

from cpmodel.game.diagrams import unroll
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.cell_lists import Figure
from cpmodel.game.rules.marks import DARK_GREY, WHITE, Label, Line, Mark, OutsideClue, Shape, Spot
from cpmodel.game.rules.pointers import pointer_in_house
from cpmodel.game.rules.rule import Rule


class OutsideRule(Rule):
    """A rule whose number is drawn outside the board. The `shape` around it tells the families apart."""

    takes_number = True
    least_cells = 1
    figure = Figure.LINE
    shape: ClassVar[Shape | None]

    def marks(self) -> Iterable[Mark]:
        x, y = self.centre(self.cells[0])
        step = self.step_off_board()
        if step is not None:
            yield OutsideClue((x, y), step, str(self.number), self.shape)
            return
        # The cells don't cross the board, so the clue stands in the first, and a thread joins them.
        corner = (x - 0.28, y - 0.28)
        yield Line([corner, *self.path()], DARK_GREY, width=0.025, has_arrowhead=len(self.cells) > 1)
        if self.shape is not None:
            yield Spot(corner, radius=0.18, fill=WHITE, rim=DARK_GREY, shape=self.shape)
        yield Label(corner, str(self.number), height=0.2, has_patch=self.shape is None)


class XSum(OutsideRule):
    """The first X digits sum to the number, where X is the first digit."""

    name = "x-sum"
    usage = "x-sum 15 CELLS"
    shape = "disc"

    def holds(self, digits: Sequence[int]) -> bool:
        count = digits[0]
        return count <= len(digits) and sum(digits[:count]) == self.number

    def primitives(self) -> Iterable[Primitive]:
        def step(state: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
            """The state is how many digits are still to be added, and the sum that they must make."""
            if place == 0:
                count_left, sum_left = digit, self.number
            else:
                count_left, sum_left = state
            if count_left > 0:
                count_left -= 1
                sum_left -= digit
            is_within_reach = count_left <= sum_left <= count_left * self.size
            return (count_left, sum_left) if is_within_reach else None

        yield unroll(self.cells, self.size, [(0, 0)], step, lambda state: state == (0, 0))

    def caption(self) -> str:
        return "A circled clue is the sum of the first X digits of its line, where X is the first."


# The state of a skyscraper's machines is the tallest digit so far, and how many digits have been visible.
_Skyline = tuple[int, int]


class Skyscraper(OutsideRule):
    """The number says how many digits are visible, which means greater than all before them."""

    name = "skyscraper"
    usage = "skyscraper 3 CELLS"
    shape = "square"

    def holds(self, digits: Sequence[int]) -> bool:
        running_maxima = accumulate(digits, max)
        return len(set(running_maxima)) == self.number

    def primitives(self) -> Iterable[Primitive]:
        def step(skyline: _Skyline, place: int, digit: int) -> _Skyline:
            tallest, visible = skyline
            return (digit, visible + 1) if digit > tallest else skyline

        yield unroll(self.cells, self.size, [(0, 0)], step, self._shows_the_number)

    def tightened(self) -> Iterable[Primitive]:
        """Use the fact that a row or a column has no digit twice."""
        if not self.is_whole_row_or_column():
            return self.built_primitives

        def step(skyline: _Skyline, place: int, digit: int) -> _Skyline | None:
            tallest, visible = skyline
            if digit == tallest:
                return None
            if digit > tallest:
                tallest = digit
                visible += 1
            # The tallest of some different digits is at least as high as their count.
            if tallest < place + 1 or visible > self.number:
                return None
            return tallest, visible

        return [unroll(self.cells, self.size, [(0, 0)], step, self._shows_the_number)]

    def _shows_the_number(self, skyline: _Skyline) -> bool:
        _, visible = skyline
        return visible == self.number

    def caption(self) -> str:
        return "A clue in a square counts the digits of its line that are greater than all before them."


class NumberedRoom(OutsideRule):
    """The Xth digit is the number, where X is the first digit."""

    name = "numbered-room"
    usage = "numbered-room 4 CELLS"
    shape = "diamond"

    def holds(self, digits: Sequence[int]) -> bool:
        room = digits[0]
        return room <= len(digits) and digits[room - 1] == self.number

    def primitives(self) -> Iterable[Primitive]:
        def step(room: int, place: int, digit: int) -> int | None:
            """The state is the first digit, which says which cell must hold the number, counted from 1."""
            if place == 0:
                room = digit
            if place + 1 == room and digit != self.number:
                return None
            return room

        yield unroll(self.cells, self.size, [0], step, lambda room: room <= len(self.cells))

    def tightened(self) -> Iterable[Primitive]:
        if not self.is_whole_row_or_column() or self.number not in self.geometry.digits:
            return self.built_primitives
        return pointer_in_house(self.cells, self.cells[0], self.number)

    def caption(self) -> str:
        return "A clue in a diamond is the Xth digit of its line, where X is the first."
