"""`sandwich`, with a plain diagram for the solvers and a tighter one for the search.

The least and the greatest digit are the *crusts*, and the digits that stand between them are the *filling*.
This row keeps `sandwich 12`:

    4 8 [1] 5 7 [9] 2 6 3

In a whole row the crusts are 1 and the size. A rule may name fewer cells, so both state machines start by
guessing the crusts.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from cpmodel.game.diagrams import Diagram, unroll
from cpmodel.game.digit_sets import mask_of, sets_with_sum
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.outside import OutsideRule
from cpmodel.game.rules.rule import are_different

_MOST_FILLINGS = 64  # If more sets of digits make the sum, it is not worth guessing which one does.


class Sandwich(OutsideRule):
    """The digits differ, and those that stand between the least and the greatest sum to the number."""

    name = "sandwich"
    usage = "sandwich 15 CELLS"
    least_cells = 2
    shape = None

    def holds(self, digits: Sequence[int]) -> bool:
        first, last = sorted([digits.index(min(digits)), digits.index(max(digits))])
        return are_different(digits) and sum(digits[first + 1 : last]) == self.number

    def primitives(self) -> Iterable[Primitive]:
        yield self.all_different(self.cells)
        yield _add_up_the_filling(self.cells, self.size, self.number)

    def tightened(self) -> Iterable[Primitive]:
        """Guess the digits of the filling too, so that no cell outside it can hold one of them."""
        # A filling stays below the high crust. Under `sandwich 0` it is the empty set.
        fillings = sets_with_sum(self.number, count=None, highest=self.size - 1, most=_MOST_FILLINGS)
        if fillings is None:
            return self.built_primitives
        return [self.all_different(self.cells), _guess_the_filling(self.cells, self.size, fillings)]

    def caption(self) -> str:
        return "A bare clue is the sum of the digits between the least and the greatest of its line."


def _possible_crusts(length: int, size: int) -> list[tuple[int, int]]:
    """Return each low and high crust that span enough digits for `length` different ones."""
    return [(low, high) for low, high in combinations(range(1, size + 1), 2) if high - low + 1 >= length]


# This state is the low crust, the high crust, the crust that is awaited, and the sum of the filling so far.
_SumState = tuple[int, int, int, int]
# Inside the filling, the awaited crust is a digit. Before and after the filling it is one of these.
_BOTH = -1
_NEITHER = 0


def _add_up_the_filling(cells: Sequence[int], size: int, total: int) -> Diagram:
    """Return the diagram of a machine that guesses the crusts, and adds up the digits between them."""

    def step(state: _SumState, place: int, digit: int) -> _SumState | None:
        low, high, awaited, filling_sum = state
        if low < digit < high:
            if awaited in (_BOTH, _NEITHER):
                return state
            filling_sum += digit
            return (low, high, awaited, filling_sum) if filling_sum <= total else None
        if awaited == _BOTH and digit in (low, high):
            other_crust = high if digit == low else low
            return low, high, other_crust, 0
        if digit == awaited and filling_sum == total:
            return low, high, _NEITHER, 0
        return None

    def accepts(state: _SumState) -> bool:
        _, _, awaited, _ = state
        return awaited == _NEITHER

    starts = [(low, high, _BOTH, 0) for low, high in _possible_crusts(len(cells), size)]
    return unroll(cells, size, starts, step, accepts)


# This state is three masks and a count: the crusts still to come, the digits of the filling, the digits that
# may stand outside it, and how many of the filling's cells are still to come.
_GuessState = tuple[int, int, int, int]


def _guess_the_filling(cells: Sequence[int], size: int, fillings: Sequence[int]) -> Diagram:
    """Return the diagram of a machine that guesses the crusts, and which of the masks is the filling.

    It only counts the filling's cells. That is enough, since another primitive makes their digits differ.
    """

    def step(state: _GuessState, place: int, digit: int) -> _GuessState | None:
        crusts, filling, outer_digits, cells_left = state
        bit = 1 << (digit - 1)
        is_in_filling = crusts.bit_count() == 1
        if not is_in_filling:
            if bit & crusts:  # The first crust opens the filling.
                return crusts & ~bit, filling, outer_digits, cells_left
            return state if bit & outer_digits else None
        if cells_left > 0:
            return (crusts, filling, outer_digits, cells_left - 1) if bit & filling else None
        # The second crust closes the filling, which can then be forgotten.
        return (0, 0, outer_digits, 0) if bit & crusts else None

    def accepts(state: _GuessState) -> bool:
        crusts, _, _, _ = state
        return crusts == 0

    starts: list[_GuessState] = []
    for low, high in _possible_crusts(len(cells), size):
        crusts = mask_of([low, high])
        middle_digits = mask_of(range(low + 1, high))
        for filling in fillings:
            if (filling & middle_digits) == filling:
                starts.append((crusts, filling, middle_digits & ~filling, filling.bit_count()))
    return unroll(cells, size, starts, step, accepts)
