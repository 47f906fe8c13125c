"""What each family of rules means. docs/rules.md states the same in a table.

A family is a function that takes the constraints so far and one parsed rule, and adds that rule's
constraints. Its decorator gives its name in a rule's text, and the argument and the cells that it takes.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import combinations, groupby, pairwise, product
from math import isqrt
from typing import NamedTuple

from baseline.board import SYMBOLS
from baseline.constraints import Constraints, Rule
from baseline.where import require_condition

# These regular expressions are the usual kinds of argument.
NUMBER = "[0-9]{1,6}"
POSITIVE_NUMBER = "0*[1-9][0-9]{0,5}"
DIGIT_SYMBOLS = "[1-9a-p]+"

# These are the numbers of cells that a rule may name.
NO_CELLS = range(0, 1)
EXACTLY_TWO = range(2, 3)
ONE_OR_MORE = range(1, sys.maxsize)
TWO_OR_MORE = range(2, sys.maxsize)
THREE_OR_MORE = range(3, sys.maxsize)

# These say how many rows and columns two cells are apart.
_SIDE_BY_SIDE = ((0, 1), (1, 0))
_CORNER_TO_CORNER = ((1, 1),)
_KNIGHTS_MOVE = ((1, 2), (2, 1))

AddConstraints = Callable[[Constraints, Rule], None]


class Family(NamedTuple):
    """A kind of rule.

    Attributes:
        add_constraints: The function that adds the constraints of one such rule.
        argument_pattern: A regular expression that the rule's argument must match.
        cell_counts: The numbers of cells that the rule may name.
    """

    add_constraints: AddConstraints
    argument_pattern: str
    cell_counts: range


FAMILIES: dict[str, Family] = {}


def family(
    name: str, argument: str = "", cells: range = NO_CELLS
) -> Callable[[AddConstraints], AddConstraints]:
    """Return a decorator that lists a function in `FAMILIES`, with its argument's pattern and cell counts."""

    def register(add_constraints: AddConstraints) -> AddConstraints:
        FAMILIES[name] = Family(add_constraints, argument, cells)
        return add_constraints

    return register


def _pairs_apart(size: int, distances: tuple[tuple[int, int], ...]) -> Iterator[tuple[int, int]]:
    """Yield each two cells whose distance, in rows and in columns, is one of these."""
    for first, second in combinations(range(size * size), 2):
        rows_apart = abs(first // size - second // size)
        columns_apart = abs(first % size - second % size)
        if (rows_apart, columns_apart) in distances:
            yield first, second


def _parse_digits(symbols: str, size: int) -> list[int]:
    """Return the digits that an argument such as "2468" lists, in rising order and with any repeats."""
    listed = sorted(SYMBOLS.index(symbol) for symbol in symbols.upper())
    if max(listed) > size:
        raise ValueError(f"the digits are 1 to {size}")
    return listed


@family("diagonal", argument="|down|up")
def diagonal(constraints: Constraints, rule: Rule) -> None:
    """Require every digit on both long diagonals, or on the one that the argument names."""
    if rule.argument in ("", "down"):
        constraints.require_different([row[number] for number, row in enumerate(constraints.rows)])
    if rule.argument in ("", "up"):
        constraints.require_different([row[-1 - number] for number, row in enumerate(constraints.rows)])


@family("windoku")
def windoku(constraints: Constraints, rule: Rule) -> None:
    """Require every digit in each square window. They stand one cell from the rim and from each other."""
    size = constraints.size
    side = isqrt(size)
    if side * side != size:
        raise ValueError("the size is not a square")
    starts = range(1, size - side, side + 1)
    for top, left in product(starts, starts):
        window = [cell for row in constraints.rows[top : top + side] for cell in row[left : left + side]]
        constraints.require_different(window)


@family("disjoint")
def disjoint(constraints: Constraints, rule: Rule) -> None:
    """Require different digits at the same position in each box."""
    if not constraints.regions:
        raise ValueError("there are no boxes")
    for position in range(constraints.size):
        constraints.require_different([region[position] for region in constraints.regions])


@family("anti-knight")
def anti_knight(constraints: Constraints, rule: Rule) -> None:
    """Require different digits a knight's move apart."""
    for pair in _pairs_apart(constraints.size, _KNIGHTS_MOVE):
        constraints.require_different(pair)


@family("anti-king")
def anti_king(constraints: Constraints, rule: Rule) -> None:
    """Require different digits a king's move apart. The rows and columns see to its straight moves."""
    for pair in _pairs_apart(constraints.size, _CORNER_TO_CORNER):
        constraints.require_different(pair)


@family("non-consecutive")
def non_consecutive(constraints: Constraints, rule: Rule) -> None:
    """Forbid consecutive digits in cells that share a side."""
    constraints.require_relation(_pairs_apart(constraints.size, _SIDE_BY_SIDE), lambda a, b: abs(a - b) != 1)


@family("different", cells=ONE_OR_MORE)
def different(constraints: Constraints, rule: Rule) -> None:
    """Require that no digit repeats."""
    constraints.require_different(rule.cells)


@family("cage", argument=NUMBER, cells=ONE_OR_MORE)
def cage(constraints: Constraints, rule: Rule) -> None:
    """Require different digits that add up to the argument."""
    constraints.require_different(rule.cells)
    constraints.require_total(rule.cells, int(rule.argument))


@family("sum", argument=NUMBER, cells=ONE_OR_MORE)
def sum_(constraints: Constraints, rule: Rule) -> None:
    """Require digits that add up to the argument, and may repeat."""
    constraints.require_total(rule.cells, int(rule.argument))


@family("arrow", cells=TWO_OR_MORE)
def arrow(constraints: Constraints, rule: Rule) -> None:
    """Require that the first digit is the sum of the others."""
    circle, *shaft = rule.cells
    constraints.require_equal_totals([circle], shaft)


@family("thermo", cells=TWO_OR_MORE)
def thermo(constraints: Constraints, rule: Rule) -> None:
    """Require that the digits rise strictly along the line."""
    constraints.require_relation(pairwise(rule.cells), lambda a, b: a < b)


@family("whisper", argument=NUMBER, cells=TWO_OR_MORE)
def whisper(constraints: Constraints, rule: Rule) -> None:
    """Require that neighbours on the line differ by the argument or more."""
    least_gap = int(rule.argument)
    constraints.require_relation(pairwise(rule.cells), lambda a, b: abs(a - b) >= least_gap)


@family("renban", cells=ONE_OR_MORE)
def renban(constraints: Constraints, rule: Rule) -> None:
    """Require consecutive digits in any order: n different digits, of which no two are n or more apart."""
    length = len(rule.cells)
    constraints.require_different(rule.cells)
    if length < constraints.size:  # On a longer line no two digits can be that far apart.
        constraints.require_relation(combinations(rule.cells, 2), lambda a, b: abs(a - b) < length)


@family("palindrome", cells=TWO_OR_MORE)
def palindrome(constraints: Constraints, rule: Rule) -> None:
    """Require that the line reads the same backwards."""
    cells = rule.cells
    mirrored_pairs = [(cells[position], cells[-1 - position]) for position in range(len(cells) // 2)]
    constraints.require_relation(mirrored_pairs, lambda a, b: a == b)


@family("white-dot", cells=EXACTLY_TWO)
def white_dot(constraints: Constraints, rule: Rule) -> None:
    """Require two consecutive digits."""
    constraints.require_relation(pairwise(rule.cells), lambda a, b: abs(a - b) == 1)


@family("black-dot", cells=EXACTLY_TWO)
def black_dot(constraints: Constraints, rule: Rule) -> None:
    """Require that one digit is twice the other."""
    constraints.require_relation(pairwise(rule.cells), lambda a, b: max(a, b) == 2 * min(a, b))


@family("digits", argument=DIGIT_SYMBOLS, cells=ONE_OR_MORE)
def digits(constraints: Constraints, rule: Rule) -> None:
    """Require that each cell holds one of the listed digits."""
    listed = _parse_digits(rule.argument, constraints.size)
    for cell in rule.cells:
        constraints.require_one_of(cell, listed)


@family("negative", argument="white-dot|black-dot|xv")
def negative(constraints: Constraints, rule: Rule) -> None:
    """Forbid the condition of a dot, or of an X or a V, between neighbours that have no such mark.

    A dot of either colour counts as a mark for both colours. An X is a `sum 10`, and a V is a `sum 5`.
    """

    def is_mark(other: Rule) -> bool:
        if rule.argument == "xv":
            return other.name == "sum" and int(other.argument) in (5, 10)
        return other.name in ("white-dot", "black-dot")

    marked = [set(other.cells) for other in constraints.rules if is_mark(other)]
    unmarked = [pair for pair in _pairs_apart(constraints.size, _SIDE_BY_SIDE) if set(pair) not in marked]
    if rule.argument == "white-dot":
        constraints.require_relation(unmarked, lambda a, b: abs(a - b) != 1)
    elif rule.argument == "black-dot":
        constraints.require_relation(unmarked, lambda a, b: max(a, b) != 2 * min(a, b))
    else:
        constraints.require_relation(unmarked, lambda a, b: a + b not in (5, 10))


@family("slow-thermo", cells=TWO_OR_MORE)
def slow_thermo(constraints: Constraints, rule: Rule) -> None:
    """Require that the digits never fall along the line."""
    constraints.require_relation(pairwise(rule.cells), lambda a, b: a <= b)


@family("greater", cells=TWO_OR_MORE)
def greater(constraints: Constraints, rule: Rule) -> None:
    """Require that the first digit is greater than each of the others."""
    first, *others = rule.cells
    constraints.require_relation([(first, other) for other in others], lambda a, b: a > b)


@family("less", cells=TWO_OR_MORE)
def less(constraints: Constraints, rule: Rule) -> None:
    """Require that the first digit is less than each of the others."""
    first, *others = rule.cells
    constraints.require_relation([(first, other) for other in others], lambda a, b: a < b)


@family("equal", cells=TWO_OR_MORE)
def equal(constraints: Constraints, rule: Rule) -> None:
    """Require the same digit in all the cells."""
    constraints.require_relation(pairwise(rule.cells), lambda a, b: a == b)


@family("nabner", cells=TWO_OR_MORE)
def nabner(constraints: Constraints, rule: Rule) -> None:
    """Require that no two digits are equal or consecutive."""
    constraints.require_different(rule.cells)
    if len(rule.cells) <= constraints.size:  # On a longer line the digits can't even differ.
        constraints.require_relation(combinations(rule.cells, 2), lambda a, b: abs(a - b) > 1)


def _require_cycle(
    constraints: Constraints, cells: list[int], period: int, class_of: Callable[[int], int]
) -> None:
    """Require that any `period` cells in a row hold digits of different classes.

    There are at most `period` classes, so they must repeat along the line in one fixed order.
    """

    def pairs_at(distance: int) -> Iterator[tuple[int, int]]:
        return zip(cells, cells[distance:], strict=False)

    # The period may be huge. But more than `size` cells can't all differ, so greater distances add nothing.
    for distance in range(1, min(period, constraints.size + 1)):
        constraints.require_relation(pairs_at(distance), lambda a, b: class_of(a) != class_of(b))
    constraints.require_relation(pairs_at(period), lambda a, b: class_of(a) == class_of(b))


@family("modular", argument=POSITIVE_NUMBER, cells=TWO_OR_MORE)
def modular(constraints: Constraints, rule: Rule) -> None:
    """Require that any n digits in a row differ modulo n, where n is the argument."""
    modulus = int(rule.argument)
    _require_cycle(constraints, rule.cells, modulus, lambda digit: digit % modulus)


@family("entropic", cells=TWO_OR_MORE)
def entropic(constraints: Constraints, rule: Rule) -> None:
    """Require that any three digits in a row are a low, a middle and a high one."""

    def third_of(digit: int) -> int:
        return 3 * (digit - 1) // constraints.size

    _require_cycle(constraints, rule.cells, 3, third_of)


@family("double-arrow", cells=THREE_OR_MORE)
def double_arrow(constraints: Constraints, rule: Rule) -> None:
    """Require that the two ends add up to the same as the digits between them."""
    first, *middle, last = rule.cells
    constraints.require_equal_totals([first, last], middle)


@family("pill-arrow", argument="0*[1-6]", cells=TWO_OR_MORE)
def pill_arrow(constraints: Constraints, rule: Rule) -> None:
    """Require that the first n digits, read as one number, are the sum of the rest. The argument is n."""
    pill_length = int(rule.argument)
    pill = rule.cells[:pill_length]
    shaft = rule.cells[pill_length:]
    if not shaft:
        raise ValueError("no cell follows its pill")
    place_values = {cell: 10**power for power, cell in enumerate(reversed(pill))}
    constraints.require_sum(place_values | dict.fromkeys(shaft, -1), least=0, most=0)


@family("zipper", cells=TWO_OR_MORE)
def zipper(constraints: Constraints, rule: Rule) -> None:
    """Require that each two cells equally far from the middle add up to the middle one or two cells."""
    cells = rule.cells
    pair_count = (len(cells) - 1) // 2
    middle = cells[pair_count : len(cells) - pair_count]
    for position in range(pair_count):
        constraints.require_equal_totals([cells[position], cells[-1 - position]], middle)


@family("region-sum", cells=TWO_OR_MORE)
def region_sum(constraints: Constraints, rule: Rule) -> None:
    """Require the same sum from each run of the line that stays within one region."""
    if not constraints.regions:
        raise ValueError("there are no boxes")
    region_of = {cell: number for number, region in enumerate(constraints.regions) for cell in region}
    runs = [list(run) for _, run in groupby(rule.cells, key=lambda cell: region_of[cell])]
    # Any one run would do as the reference, but a certificate's sums must match, and they use the shortest.
    shortest = min(runs, key=len)
    for run in runs:
        if run != shortest:
            constraints.require_equal_totals(run, shortest)


@family("sum-line", argument=POSITIVE_NUMBER, cells=ONE_OR_MORE)
def sum_line(constraints: Constraints, rule: Rule) -> None:
    """Require that the line splits into runs that each add up to the argument."""
    total = int(rule.argument)

    def step(run_sum: int, position: int, digit: int) -> int | None:
        run_sum += digit
        if run_sum > total:
            return None
        return 0 if run_sum == total else run_sum

    constraints.require_accepted(rule.cells, starts=[0], step=step, is_final=lambda run_sum: run_sum == 0)


@family("sandwich", argument=NUMBER, cells=TWO_OR_MORE)
def sandwich(constraints: Constraints, rule: Rule) -> None:
    """Require different digits, of which those between the least and the greatest add up to the argument.

    The least and the greatest digit are the crusts, and the machine guesses them at the start. Its state is
    the low crust, the high crust, the crusts that are still to come, and the sum of the filling so far.
    """
    total = int(rule.argument)
    State = tuple[int, int, tuple[int, ...], int]

    def step(state: State, position: int, digit: int) -> State | None:
        low, high, crusts_to_come, filling = state
        if digit in crusts_to_come:
            return low, high, tuple(crust for crust in crusts_to_come if crust != digit), filling
        if not low < digit < high:
            return None
        if len(crusts_to_come) == 1:
            filling += digit
        is_closed_too_early = not crusts_to_come and filling < total
        if is_closed_too_early or filling > total:
            return None
        return low, high, crusts_to_come, filling

    def is_final(state: State) -> bool:
        _, _, crusts_to_come, filling = state
        return not crusts_to_come and filling == total

    # The crusts must be far enough apart to leave a different digit for every cell.
    starts: list[State] = [
        (low, high, (low, high), 0)
        for low, high in combinations(constraints.digits, 2)
        if high - low + 1 >= len(rule.cells)
    ]
    constraints.require_different(rule.cells)
    constraints.require_accepted(rule.cells, starts, step, is_final)


@family("x-sum", argument=NUMBER, cells=ONE_OR_MORE)
def x_sum(constraints: Constraints, rule: Rule) -> None:
    """Require that the first X digits add up to the argument, where X is the first digit."""
    total = int(rule.argument)

    def step(state: tuple[int, int], position: int, digit: int) -> tuple[int, int] | None:
        x, sum_so_far = state
        if position == 0:
            x = digit
        if position < x:
            sum_so_far += digit
        if x > len(rule.cells) or sum_so_far > total:
            return None
        return x, sum_so_far

    def is_final(state: tuple[int, int]) -> bool:
        _, sum_so_far = state
        return sum_so_far == total

    constraints.require_accepted(rule.cells, starts=[(0, 0)], step=step, is_final=is_final)


@family("skyscraper", argument=NUMBER, cells=ONE_OR_MORE)
def skyscraper(constraints: Constraints, rule: Rule) -> None:
    """Require that as many digits as the argument says are visible, by being greater than all before them."""
    wanted_visible = int(rule.argument)

    def step(state: tuple[int, int], position: int, digit: int) -> tuple[int, int]:
        tallest, visible = state
        if digit > tallest:
            return digit, visible + 1
        return state

    def is_final(state: tuple[int, int]) -> bool:
        _, visible = state
        return visible == wanted_visible

    constraints.require_accepted(rule.cells, starts=[(0, 0)], step=step, is_final=is_final)


def _require_pointer(constraints: Constraints, cells: list[int], pointer_number: int, wanted: int) -> None:
    """Require that the digit in one cell is the number of a cell that holds `wanted`.

    The cells are numbered from 1 along the line, and `pointer_number` is the one that points. The machine
    guesses the pointer's digit at the start, and keeps that guess as its state.
    """

    def step(guess: int, position: int, digit: int) -> int | None:
        cell_number = position + 1
        if cell_number == pointer_number and digit != guess:
            return None
        if cell_number == guess and digit != wanted:
            return None
        return guess

    guesses = [digit for digit in constraints.digits if digit <= len(cells)]
    constraints.require_accepted(cells, guesses, step, is_final=lambda guess: True)


@family("numbered-room", argument=NUMBER, cells=ONE_OR_MORE)
def numbered_room(constraints: Constraints, rule: Rule) -> None:
    """Require that the Xth digit is the argument, where X is the first digit."""
    _require_pointer(constraints, rule.cells, pointer_number=1, wanted=int(rule.argument))


@family("index", argument=POSITIVE_NUMBER, cells=ONE_OR_MORE)
def index(constraints: Constraints, rule: Rule) -> None:
    """Require that the nth digit says where on the line the digit n is. The argument is n."""
    number = int(rule.argument)
    if number > len(rule.cells):
        raise ValueError(f"it has no cell number {rule.argument}")
    _require_pointer(constraints, rule.cells, pointer_number=number, wanted=number)


@family("quad", argument=DIGIT_SYMBOLS, cells=ONE_OR_MORE)
def quad(constraints: Constraints, rule: Rule) -> None:
    """Require that the cells include the listed digits, each as often as it is listed."""

    def step(missing: tuple[int, ...], position: int, digit: int) -> tuple[int, ...] | None:
        if digit in missing:
            at = missing.index(digit)
            missing = missing[:at] + missing[at + 1 :]
        cells_left = len(rule.cells) - position - 1
        return missing if len(missing) <= cells_left else None

    listed = tuple(_parse_digits(rule.argument, constraints.size))
    constraints.require_accepted(rule.cells, starts=[listed], step=step, is_final=lambda missing: not missing)


def _require_fitting_ends(
    constraints: Constraints, cells: list[int], least_gap: int, fits: Callable[[int, int, int], bool]
) -> None:
    """Require that the two ends differ by `least_gap` or more, and `fits(low, digit, high)` of the rest.

    The machine guesses the first and the last digit at the start, and keeps that guess as its state.
    """

    def step(ends: tuple[int, int], position: int, digit: int) -> tuple[int, int] | None:
        first, last = ends
        if position == 0:
            is_allowed = digit == first
        elif position == len(cells) - 1:
            is_allowed = digit == last
        else:
            is_allowed = fits(min(ends), digit, max(ends))
        return ends if is_allowed else None

    all_ends = product(constraints.digits, constraints.digits)
    guesses = [(first, last) for first, last in all_ends if abs(first - last) >= least_gap]
    constraints.require_accepted(cells, guesses, step, is_final=lambda ends: True)


@family("between", cells=TWO_OR_MORE)
def between(constraints: Constraints, rule: Rule) -> None:
    """Require that the other digits lie strictly between the two at the ends."""
    _require_fitting_ends(
        constraints, rule.cells, least_gap=0, fits=lambda low, digit, high: low < digit < high
    )


@family("lockout", argument=NUMBER, cells=TWO_OR_MORE)
def lockout(constraints: Constraints, rule: Rule) -> None:
    """Require that the ends differ by the argument or more, and that the others lie strictly outside them."""
    _require_fitting_ends(
        constraints,
        rule.cells,
        least_gap=int(rule.argument),
        fits=lambda low, digit, high: digit < low or digit > high,
    )


def _require_self_count(constraints: Constraints, cells: list[int], counted_digit: int) -> None:
    """Require that a digit stands in as many of the cells as it says, or else in none of them."""

    def step(count: int, position: int, digit: int) -> int | None:
        if digit == counted_digit:
            count += 1
        return count if count <= counted_digit else None

    def is_final(count: int) -> bool:
        return count in (0, counted_digit)

    constraints.require_accepted(cells, starts=[0], step=step, is_final=is_final)


@family("counting-circles", cells=ONE_OR_MORE)
def counting_circles(constraints: Constraints, rule: Rule) -> None:
    """Require that each cell's digit says how many of the cells hold that digit."""
    for digit in constraints.digits:
        _require_self_count(constraints, rule.cells, digit)


@family("where", argument=".+")
def where(constraints: Constraints, rule: Rule) -> None:
    """Require that the argument, an expression on cells, is true."""
    require_condition(constraints, rule.argument)
