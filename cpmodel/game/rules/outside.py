"""Clues that stand outside the board, and speak of the cells in front of them. Any cells may be listed."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from typing import ClassVar

from cpmodel.game.diagrams import unroll
from cpmodel.game.digit_sets import mask_of, sets_with_sum
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import DARK_GREY, WHITE, Label, Line, Mark, OutsideClue, Shape, Spot
from cpmodel.game.rules.rule import Rule, are_different

_MOST_SETS = 64  # of digits that are worth guessing

Pair = tuple[int, int]
# A sandwich's least and greatest digit, the sum of those of the two that were seen, and the sum since then.
Filling = tuple[int, int, int, int]
# Masks of the crusts to come, of the filling and of the digits outside it; and the filling's cells to come.
Guess = tuple[int, int, int, int]


class _Outside(Rule):
    least_cells = 1
    shape: ClassVar[Shape | None]

    def marks(self) -> Iterable[Mark]:
        """Where the cells are no whole line, the clue stands in the first, and a thread joins them."""
        x, y = self.path()[0]
        if step := self.way_out():
            yield OutsideClue((x, y), step, str(self.number), self.shape)
            return
        corner = x - 0.28, y - 0.28
        yield Line([corner, *self.path()], DARK_GREY, 0.025, has_arrowhead=len(self.cells) > 1)
        if self.shape:
            yield Spot(corner, 0.18, WHITE, DARK_GREY, self.shape)
        yield Label(corner, str(self.number), 0.2, has_patch=not self.shape)


class Sandwich(_Outside):
    usage = "sandwich 15 CELLS"
    least_cells = 2
    shape = None

    def holds(self, digits: Sequence[int]) -> bool:
        first, last = sorted([digits.index(min(digits)), digits.index(max(digits))])
        return are_different(digits) and sum(digits[first + 1 : last]) == self.number

    def primitives(self) -> Iterable[Primitive]:
        def step(state: Filling, place: int, digit: int) -> Filling | None:
            least, greatest, seen, total = state
            if digit in (least, greatest):
                if seen in (digit, least + greatest) or (seen and total != self.number):
                    return None
                return least, greatest, seen + digit, 0
            if seen in (least, greatest):
                total += digit
            fits = least < digit < greatest and total <= self.number
            return (least, greatest, seen, total) if fits else None

        crusts = [
            (a, b, 0, 0) for a, b in combinations(self.geometry.digits, 2) if b - a + 1 >= len(self.cells)
        ]
        yield self.differ(self.cells)
        yield unroll(self.cells, self.size, crusts, step, lambda state: state[2] == state[0] + state[1])

    def tightened(self) -> Iterable[Primitive]:
        """Guess the digits of the filling too. No other cell can then hold one."""
        if (fillings := sets_with_sum(self.number, None, self.size - 1, _MOST_SETS)) is None:
            return self.built

        def step(state: Guess, place: int, digit: int) -> Guess | None:
            crusts, filling, others, owed = state
            if crusts >> digit - 1 & 1:
                if crusts.bit_count() == 2:
                    return crusts ^ 1 << digit - 1, filling, others, owed
                return None if owed else (0, 0, others, 0)
            if crusts.bit_count() == 1:
                return (crusts, filling, others, owed - 1) if owed and filling >> digit - 1 & 1 else None
            return state if others >> digit - 1 & 1 else None

        guesses: list[Guess] = []
        for low, high in combinations(self.geometry.digits, 2):
            if high - low + 1 < len(self.cells):
                continue
            inner = mask_of(range(low + 1, high))
            for filling in fillings:
                if not filling & ~inner:
                    guesses.append((mask_of([low, high]), filling, inner ^ filling, filling.bit_count()))
        diagram = unroll(self.cells, self.size, guesses, step, lambda state: not state[0])
        return self.differ(self.cells), diagram

    def caption(self) -> str:
        return "A bare clue is the sum of the digits between the least and the greatest of its line."


class XSum(_Outside):
    usage = "x-sum 15 CELLS"
    shape = "disc"

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] <= len(digits) and sum(digits[: digits[0]]) == self.number

    def primitives(self) -> Iterable[Primitive]:
        def step(left: Pair, place: int, digit: int) -> Pair | None:
            """`left` is how many digits are still to be added, and their sum."""
            count, total = left if place else (digit, self.number)
            if count:
                count, total = count - 1, total - digit
            return (count, total) if count <= total <= count * self.size else None

        yield unroll(self.cells, self.size, [(0, 0)], step, lambda left: left == (0, 0))

    def caption(self) -> str:
        return "A circled clue is the sum of the first X digits of its line, where X is the first."


class Skyscraper(_Outside):
    usage = "skyscraper 3 CELLS"
    shape = "square"

    def holds(self, digits: Sequence[int]) -> bool:
        return len(set(accumulate(digits, max))) == self.number

    def primitives(self) -> Iterable[Primitive]:
        def step(state: Pair, place: int, digit: int) -> Pair:
            tallest, seen = state
            return (digit, seen + 1) if digit > tallest else state

        yield unroll(self.cells, self.size, [(0, 0)], step, lambda state: state[1] == self.number)

    def tightened(self) -> Iterable[Primitive]:
        """In a line no digit comes twice, so the tallest of the first few is at least their number."""

        def step(state: Pair, place: int, digit: int) -> Pair | None:
            tallest, seen = max(state[0], digit), state[1] + (digit > state[0])
            return (tallest, seen) if tallest > place and digit != state[0] and seen <= self.number else None

        if not self.is_a_line():
            return self.built
        return [unroll(self.cells, self.size, [(0, 0)], step, lambda state: state[1] == self.number)]

    def caption(self) -> str:
        return "A clue in a square counts the digits of its line that are greater than all before them."


class NumberedRoom(_Outside):
    usage = "numbered-room 4 CELLS"
    shape = "diamond"

    def holds(self, digits: Sequence[int]) -> bool:
        return digits[0] <= len(digits) and digits[digits[0] - 1] == self.number

    def primitives(self) -> Iterable[Primitive]:
        def step(room: int, place: int, digit: int) -> int | None:
            room = room if place else digit
            return None if room == place + 1 and digit != self.number else room

        yield unroll(self.cells, self.size, [0], step, lambda room: room <= len(self.cells))

    def tightened(self) -> Iterable[Primitive]:
        return self.pointing(self.cells[0], self.number)

    def caption(self) -> str:
        return "A clue in a diamond is the Xth digit of its line, where X is the first."
