"""What each rule means. A function takes the rules so far, the rule's argument, and its cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, groupby, pairwise
from math import inf, isqrt
from typing import TYPE_CHECKING, NamedTuple

from baseline.where import add_condition

if TYPE_CHECKING:
    from baseline.rules import Rules

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"  # a blank, then the digits
NUMBER, POSITIVE, DIGITS = "[0-9]{1,6}", "0*[1-9][0-9]{0,5}", "[1-9a-p]+"

Meaning = Callable[["Rules", str, list[int]], None]


class Family(NamedTuple):
    meaning: Meaning
    argument: str  # a regular expression
    least_cells: int
    most_cells: float


FAMILIES: dict[str, Family] = {}


def family(argument: str = "", least: int = 0, most: float = inf) -> Callable[[Meaning], Meaning]:
    """Lists a rule under its function's name, with a pattern for its argument and its number of cells."""

    def listed(meaning: Meaning) -> Meaning:
        name = meaning.__name__.strip("_").replace("_", "-")
        FAMILIES[name] = Family(meaning, argument, least, most if least else 0)
        return meaning

    return listed


def _apart(size: int, *distances: tuple[int, int]) -> Iterable[tuple[int, int]]:
    """The pairs of cells that are so many rows and columns apart."""
    for a, b in combinations(range(size * size), 2):
        if (abs(a // size - b // size), abs(a % size - b % size)) in distances:
            yield a, b


def _digits_of(rules: Rules, symbols: str) -> list[int]:
    listed = sorted(SYMBOLS.index(symbol) for symbol in symbols.upper())
    if listed[-1] > rules.size:
        raise ValueError(f"the digits are 1 to {rules.size}")
    return listed


@family("|down|up")
def diagonal(rules: Rules, which: str, _: list[int]) -> None:
    n = rules.size
    if which != "up":
        rules.differ(row * n + row for row in range(n))
    if which != "down":
        rules.differ(row * n + n - 1 - row for row in range(n))


@family()
def windoku(rules: Rules, argument: str, _: list[int]) -> None:
    n, side = rules.size, isqrt(rules.size)
    if side * side != n:
        raise ValueError("the size is not a square")
    for top in range(1, n - side, side + 1):
        for left in range(1, n - side, side + 1):
            rules.differ((top + place // side) * n + left + place % side for place in range(n))


@family()
def disjoint(rules: Rules, argument: str, _: list[int]) -> None:
    if not rules.regions:
        raise ValueError("there are no boxes")
    for place in range(rules.size):
        rules.differ(region[place] for region in rules.regions)


@family()
def anti_knight(rules: Rules, argument: str, _: list[int]) -> None:
    for pair in _apart(rules.size, (1, 2), (2, 1)):
        rules.differ(pair)


@family()
def anti_king(rules: Rules, argument: str, _: list[int]) -> None:
    for pair in _apart(rules.size, (1, 1)):
        rules.differ(pair)


@family()
def non_consecutive(rules: Rules, argument: str, _: list[int]) -> None:
    rules.relate(_apart(rules.size, (0, 1), (1, 0)), lambda a, b: abs(a - b) != 1)


@family(least=1)
def different(rules: Rules, _: str, cells: list[int]) -> None:
    rules.differ(cells)


@family(NUMBER, least=1)
def cage(rules: Rules, total: str, cells: list[int]) -> None:
    rules.differ(cells)
    rules.equate(dict.fromkeys(cells, 1), int(total))


@family(NUMBER, least=1)
def sum_(rules: Rules, total: str, cells: list[int]) -> None:
    rules.equate(dict.fromkeys(cells, 1), int(total))


@family(least=2)
def arrow(rules: Rules, _: str, cells: list[int]) -> None:
    rules.balance(cells[:1], cells[1:])


@family(least=2)
def thermo(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: a < b)


@family(NUMBER, least=2)
def whisper(rules: Rules, gap: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: abs(a - b) >= int(gap))


@family(least=1)
def renban(rules: Rules, _: str, cells: list[int]) -> None:
    rules.differ(cells)
    if len(cells) < rules.size:
        rules.relate(combinations(cells, 2), lambda a, b: abs(a - b) < len(cells))


@family(least=2)
def palindrome(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(((cells[i], cells[-1 - i]) for i in range(len(cells) // 2)), lambda a, b: a == b)


@family(least=2, most=2)
def white_dot(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: abs(a - b) == 1)


@family(least=2, most=2)
def black_dot(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: max(a, b) == 2 * min(a, b))


@family(DIGITS, least=1)
def digits(rules: Rules, symbols: str, cells: list[int]) -> None:
    for cell in cells:
        rules.allowed[cell] &= set(_digits_of(rules, symbols))


@family("white-dot|black-dot|xv")
def negative(rules: Rules, sign: str, _: list[int]) -> None:
    signs = ("sum5", "sum10") if sign == "xv" else ("white-dot", "black-dot")
    marked = [set(cells) for name, argument, cells in rules.stated if name + argument.lstrip("0") in signs]
    tests: dict[str, Callable[[int, int], bool]] = {
        "white-dot": lambda a, b: abs(a - b) != 1,
        "black-dot": lambda a, b: max(a, b) != 2 * min(a, b),
        "xv": lambda a, b: a + b not in (5, 10),
    }
    rules.relate(
        (pair for pair in _apart(rules.size, (0, 1), (1, 0)) if set(pair) not in marked), tests[sign]
    )


@family(least=2)
def slow_thermo(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: a <= b)


@family(least=2)
def greater(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(((cells[0], cell) for cell in cells[1:]), lambda a, b: a > b)


@family(least=2)
def less(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(((cells[0], cell) for cell in cells[1:]), lambda a, b: a < b)


@family(least=2)
def equal(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: a == b)


@family(least=2)
def nabner(rules: Rules, _: str, cells: list[int]) -> None:
    rules.differ(cells)
    if len(cells) <= rules.size:  # or they can't even differ
        rules.relate(combinations(cells, 2), lambda a, b: abs(a - b) > 1)


def _cycle(rules: Rules, cells: list[int], period: int, kind: Callable[[int], int]) -> None:
    """Each run of `period` cells has every kind of digit, so the kinds go round in one order."""
    for gap in range(1, min(period, rules.size + 1)):
        rules.relate(zip(cells, cells[gap:], strict=False), lambda a, b: kind(a) != kind(b))
    rules.relate(zip(cells, cells[period:], strict=False), lambda a, b: kind(a) == kind(b))


@family(POSITIVE, least=2)
def modular(rules: Rules, period: str, cells: list[int]) -> None:
    _cycle(rules, cells, int(period), lambda digit: digit % int(period))


@family(least=2)
def entropic(rules: Rules, _: str, cells: list[int]) -> None:
    _cycle(rules, cells, 3, lambda digit: 3 * (digit - 1) // rules.size)


@family(least=3)
def double_arrow(rules: Rules, _: str, cells: list[int]) -> None:
    rules.balance([cells[0], cells[-1]], cells[1:-1])


@family("0*[1-6]", least=2)
def pill_arrow(rules: Rules, length: str, cells: list[int]) -> None:
    pill, shaft = cells[: int(length)], cells[int(length) :]
    if not shaft:
        raise ValueError("no cell follows its pill")
    rules.equate({cell: 10**power for power, cell in enumerate(pill[::-1])} | dict.fromkeys(shaft, -1), 0)


@family(least=2)
def zipper(rules: Rules, _: str, cells: list[int]) -> None:
    outer = (len(cells) - 1) // 2
    for place in range(outer):
        rules.balance([cells[place], cells[-1 - place]], cells[outer:-outer])


@family(least=2)
def region_sum(rules: Rules, _: str, cells: list[int]) -> None:
    if not rules.regions:
        raise ValueError("there are no boxes")
    runs = [list(run) for _, run in groupby(cells, lambda cell: [cell in own for own in rules.regions])]
    shortest = min(runs, key=len)
    for run in runs:
        if run != shortest:
            rules.balance(run, shortest)


@family(POSITIVE, least=1)
def sum_line(rules: Rules, total: str, cells: list[int]) -> None:
    def step(owed: int, _: int, digit: int) -> int | None:
        owed = owed or int(total)
        return owed - digit if digit <= owed else None

    rules.follow(cells, [0], step, lambda owed: not owed)


@family(NUMBER, least=2)
def sandwich(rules: Rules, total: str, cells: list[int]) -> None:
    # A guess at the crusts, those still to come, and the filling.
    State = tuple[int, int, tuple[int, ...], int]

    def step(state: State, _: int, digit: int) -> State | None:
        low, high, to_come, filling = state
        if digit in to_come:
            return low, high, tuple(crust for crust in to_come if crust != digit), filling
        if len(to_come) == 1:
            filling += digit
        is_short = not to_come and filling < int(total)
        if is_short or filling > int(total) or not low < digit < high:
            return None
        return low, high, to_come, filling

    crusts = [(low, high) for low, high in combinations(rules.digits, 2) if high - low >= len(cells) - 1]
    rules.differ(cells)
    rules.follow(cells, [(*own, own, 0) for own in crusts], step, lambda state: state[2:] == ((), int(total)))


@family(NUMBER, least=1)
def x_sum(rules: Rules, total: str, cells: list[int]) -> None:
    def step(state: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
        x, so_far = state[0] or digit, state[1]
        if place < x:
            so_far += digit
        return (x, so_far) if x <= len(cells) and so_far <= int(total) else None

    rules.follow(cells, [(0, 0)], step, lambda state: state[1] == int(total))


@family(NUMBER, least=1)
def skyscraper(rules: Rules, count: str, cells: list[int]) -> None:
    def step(state: tuple[int, int], _: int, digit: int) -> tuple[int, int]:
        return max(state[0], digit), state[1] + (digit > state[0])

    rules.follow(cells, [(0, 0)], step, lambda state: state[1] == int(count))


def _point(rules: Rules, cells: list[int], pointer: int, wanted: int) -> None:
    """The digit at the place `pointer` says which place, from 1, holds `wanted`. That place is guessed."""

    def step(guess: int, place: int, digit: int) -> int | None:
        is_wrong = (place == pointer and digit != guess) or (place + 1 == guess and digit != wanted)
        return None if is_wrong else guess

    rules.follow(cells, rules.digits[: len(cells)], step, lambda guess: True)


@family(NUMBER, least=1)
def numbered_room(rules: Rules, digit: str, cells: list[int]) -> None:
    _point(rules, cells, 0, int(digit))


@family(POSITIVE, least=1)
def index(rules: Rules, digit: str, cells: list[int]) -> None:
    if int(digit) > len(cells):
        raise ValueError(f"it has no cell number {digit}")
    _point(rules, cells, int(digit) - 1, int(digit))


@family(DIGITS, least=1)
def quad(rules: Rules, symbols: str, cells: list[int]) -> None:
    def step(missing: tuple[int, ...], place: int, digit: int) -> tuple[int, ...] | None:
        at = missing.index(digit) if digit in missing else len(missing)
        missing = missing[:at] + missing[at + 1 :]
        return missing if place + len(missing) < len(cells) else None

    rules.follow(cells, [tuple(_digits_of(rules, symbols))], step, lambda missing: not missing)


def _ends(rules: Rules, cells: list[int], gap: int, fits: Callable[[int, int, int], bool]) -> None:
    """The first and the last digit differ by `gap` or more, and the others fit them. They are guessed."""

    def step(ends: tuple[int, int], place: int, digit: int) -> tuple[int, int] | None:
        if place in (0, len(cells) - 1):
            return ends if digit == ends[0 if place == 0 else 1] else None
        return ends if fits(min(ends), digit, max(ends)) else None

    guesses = [(a, b) for a in rules.digits for b in rules.digits if abs(a - b) >= gap]
    rules.follow(cells, guesses, step, lambda ends: True)


@family(least=2)
def between(rules: Rules, _: str, cells: list[int]) -> None:
    _ends(rules, cells, 0, lambda low, digit, high: low < digit < high)


@family(NUMBER, least=2)
def lockout(rules: Rules, gap: str, cells: list[int]) -> None:
    _ends(rules, cells, int(gap), lambda low, digit, high: digit < low or digit > high)


@family(least=1)
def counting_circles(rules: Rules, _: str, cells: list[int]) -> None:
    def step(counted: int, count: int, _: int, digit: int) -> int | None:
        if digit == counted:
            count += 1
        return count if count <= counted else None

    def accepts(counted: int, count: int) -> bool:
        return count in (0, counted)

    for counted in rules.digits:
        rules.follow(cells, [0], partial(step, counted), partial(accepts, counted))


@family(".+")
def where(rules: Rules, expression: str, _: list[int]) -> None:
    add_condition(rules, expression)
