"""`sandwich`, with a plain diagram for the solvers and a tighter one for the search.

The least and the greatest digit are the *crusts*, and the digits that stand between them are the *filling*.
This row keeps `sandwich 12`:

    4 8 [1] 5 7 [9] 2 6 3

In a whole row the crusts are 1 and the size. A rule may name fewer cells, so both state machines start by
guessing the crusts.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from cpmodel.game.diagrams import MAX_STEPS, Diagram, unroll
from cpmodel.game.digit_sets import mask_of, sets_with_sum
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.cell_lists import Order
from cpmodel.game.rules.outside import OutsideRule
from cpmodel.game.rules.rule import are_different

_MOST_FILLINGS = 64  # If more sets of digits make the sum, it is not worth guessing which one does.


class Sandwich(OutsideRule):
    """The digits differ, and those that stand between the least and the greatest sum to the number."""

    name = "sandwich"
    usage = "sandwich 15 CELLS"
    least_cells = 2
    shape = None
    order = Order.REVERSIBLE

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
        guesses = _possible_guesses(len(self.cells), self.size, fillings)
        # Part of a large board's row has many possible crusts, each with its own fillings.
        if _most_states_in_a_layer(guesses) * len(self.cells) * self.size > MAX_STEPS:
            return self.built_primitives
        return [self.all_different(self.cells), _guess_the_filling(self.cells, self.size, guesses)]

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


def _possible_guesses(length: int, size: int, fillings: Sequence[int]) -> list[_GuessState]:
    """Return a first state for each pair of crusts, with each of the fillings that lies between them."""
    guesses = []
    for low, high in _possible_crusts(length, size):
        crusts = mask_of([low, high])
        middle_digits = mask_of(range(low + 1, high))
        for filling in fillings:
            if (filling & middle_digits) == filling:
                guesses.append((crusts, filling, middle_digits & ~filling, filling.bit_count()))
    return guesses


def _most_states_in_a_layer(guesses: Sequence[_GuessState]) -> int:
    """Return a bound on the states that `_guess_the_filling` can reach at any one cell.

    A guess has one state before its filling and one after. Inside it, either crust may be awaited, with any
    number of cells left from the filling's length down to 0.
    """
    return sum(2 + 2 * (filling_length + 1) for *_, filling_length in guesses)


def _guess_the_filling(cells: Sequence[int], size: int, guesses: Sequence[_GuessState]) -> Diagram:
    """Return the diagram of a machine that starts from a guess at the crusts and the filling.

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

    return unroll(cells, size, guesses, step, accepts)
