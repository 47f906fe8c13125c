"""`counting-circles`, with a plain diagram for the solvers and a tighter one for the search.

Both forms have a diagram for each digit, since one for all digits would have to keep every count at once.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from cpmodel.game.diagrams import Diagram, unroll
from cpmodel.game.digit_sets import digits_in, sets_with_sum
from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.cell_lists import Order
from cpmodel.game.rules.marks import RED, Mark, ring
from cpmodel.game.rules.rule import Rule

_LARGEST_SIZE_TO_TIGHTEN = 12  # Above it, diagrams over whole houses take seconds to build.


class CountingCircles(Rule):
    """Each cell is a circle, whose digit says how many of the circles hold that digit."""

    name = "counting-circles"
    usage = "counting-circles CELLS"
    least_cells = 1
    order = Order.FREE

    def holds(self, digits: Sequence[int]) -> bool:
        return all(digit == count for digit, count in Counter(digits).items())

    def primitives(self) -> Iterable[Primitive]:
        return [_count_in_circles(digit, self.cells, self.size) for digit in self.geometry.digits]

    def tightened(self) -> Iterable[Primitive]:
        """Count each digit three times: through the rows, through the columns and through the regions."""
        if self.size > _LARGEST_SIZE_TO_TIGHTEN:
            return self.built_primitives
        circles = set(self.cells)
        possible_counts = _possible_counts(len(circles), self.size)
        diagrams = []
        for houses in (self.geometry.rows, self.geometry.columns, self.layout.regions):
            houses_with_circles = [house for house in houses if not circles.isdisjoint(house)]
            if not houses_with_circles:  # The layout has no regions.
                continue
            for digit, counts in possible_counts.items():
                diagrams.append(_count_through_houses(digit, counts, circles, houses_with_circles, self.size))
        return diagrams

    def caption(self) -> str:
        return "A digit in a red circle says how many red circles hold it."

    def marks(self) -> Iterable[Mark]:
        return [ring(point, RED) for point in self.path()]


def _count_in_circles(counted_digit: int, circles: Sequence[int], size: int) -> Diagram:
    """Return the diagram which says that a digit d stands in d of the circles, or in none."""

    def step(count: int, place: int, digit: int) -> int | None:
        """The state is the number of circles so far that hold the counted digit."""
        if digit != counted_digit:
            return count
        return count + 1 if count < counted_digit else None

    return unroll(circles, size, [0], step, lambda count: count in (0, counted_digit))


def _possible_counts(circle_count: int, size: int) -> dict[int, set[int]]:
    """Return, for each digit d, how many circles may hold it: 0, d, either or neither.

    The digits that occur sum to the number of circles. So some digits must occur, and others can't.
    """
    # No more than 2**size sets of digits exist, so this limit is never passed.
    digit_sets = sets_with_sum(circle_count, None, size, 2**size) or ()
    return {
        digit: {digit if digit in digits_in(digit_set) else 0 for digit_set in digit_sets}
        for digit in range(1, size + 1)
    }


def _count_through_houses(
    counted_digit: int, counts: set[int], circles: Collection[int], houses: Sequence[Sequence[int]], size: int
) -> Diagram:
    """Return the diagram which says that the number of circles with a digit is one of `counts`.

    It reads whole houses, one after another, and wants the digit once in each. So it sees that a digit with
    no other place in a house must take a circle there.
    """
    cells = [cell for house in houses for cell in house]
    is_circle = [cell in circles for cell in cells]

    def step(state: tuple[int, bool], place: int, digit: int) -> tuple[int, bool] | None:
        """The state is how many more circles must hold the digit, and whether this house has it yet."""
        circles_left, is_in_house = state
        if digit == counted_digit:
            if is_in_house:
                return None
            is_in_house = True
            if is_circle[place]:
                if circles_left == 0:
                    return None
                circles_left -= 1
        if (place + 1) % size != 0:  # The house has more cells.
            return circles_left, is_in_house
        return (circles_left, False) if is_in_house else None

    starts = [(count, False) for count in sorted(counts)]
    return unroll(cells, size, starts, step, lambda state: state == (0, False))
