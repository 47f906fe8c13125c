"""What each rule means. A function takes the rules so far, the rule's argument, and its cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import combinations, pairwise
from math import isqrt
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from baseline.rules import Rules

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"  # a blank, then the digits


def _apart(size: int, *distances: tuple[int, int]) -> Iterable[tuple[int, int]]:
    """The pairs of cells that are so many rows and columns apart."""
    for a, b in combinations(range(size * size), 2):
        if (abs(a // size - b // size), abs(a % size - b % size)) in distances:
            yield a, b


def diagonal(rules: Rules, which: str, _: list[int]) -> None:
    n = rules.size
    if which != "up":
        rules.differ(row * n + row for row in range(n))
    if which != "down":
        rules.differ(row * n + n - 1 - row for row in range(n))


def windoku(rules: Rules, argument: str, _: list[int]) -> None:
    n, side = rules.size, isqrt(rules.size)
    if side * side != n:
        raise ValueError("the size is not a square")
    for top in range(1, n - side, side + 1):
        for left in range(1, n - side, side + 1):
            rules.differ((top + place // side) * n + left + place % side for place in range(n))


def disjoint(rules: Rules, argument: str, _: list[int]) -> None:
    if not rules.regions:
        raise ValueError("there are no boxes")
    for place in range(rules.size):
        rules.differ(region[place] for region in rules.regions)


def anti_knight(rules: Rules, argument: str, _: list[int]) -> None:
    for pair in _apart(rules.size, (1, 2), (2, 1)):
        rules.differ(pair)


def anti_king(rules: Rules, argument: str, _: list[int]) -> None:
    for pair in _apart(rules.size, (1, 1)):
        rules.differ(pair)


def non_consecutive(rules: Rules, argument: str, _: list[int]) -> None:
    rules.relate(_apart(rules.size, (0, 1), (1, 0)), lambda a, b: abs(a - b) != 1)


def different(rules: Rules, _: str, cells: list[int]) -> None:
    rules.differ(cells)


def cage(rules: Rules, total: str, cells: list[int]) -> None:
    rules.differ(cells)
    rules.sums.append((dict.fromkeys(cells, 1), int(total)))


def sum_(rules: Rules, total: str, cells: list[int]) -> None:
    rules.sums.append((dict.fromkeys(cells, 1), int(total)))


def arrow(rules: Rules, _: str, cells: list[int]) -> None:
    rules.sums.append((dict.fromkeys(cells, 1) | {cells[0]: -1}, 0))


def thermo(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: a < b)


def whisper(rules: Rules, gap: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: abs(a - b) >= int(gap))


def renban(rules: Rules, _: str, cells: list[int]) -> None:
    rules.differ(cells)
    if len(cells) < rules.size:
        rules.relate(combinations(cells, 2), lambda a, b: abs(a - b) < len(cells))


def palindrome(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(((cells[i], cells[-1 - i]) for i in range(len(cells) // 2)), lambda a, b: a == b)


def white_dot(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: abs(a - b) == 1)


def black_dot(rules: Rules, _: str, cells: list[int]) -> None:
    rules.relate(pairwise(cells), lambda a, b: max(a, b) == 2 * min(a, b))


def digits(rules: Rules, symbols: str, cells: list[int]) -> None:
    listed = {SYMBOLS.index(symbol) for symbol in symbols.upper()}
    if max(listed) > rules.size:
        raise ValueError(f"the digits are 1 to {rules.size}")
    for cell in cells:
        rules.allowed[cell] &= listed


# For each name: its function, a pattern for its argument, and one for the number of its cells.
FAMILIES: dict[str, tuple[Callable[[Rules, str, list[int]], None], str, str]] = {
    "diagonal": (diagonal, "|down|up", "{0}"),
    "windoku": (windoku, "", "{0}"),
    "disjoint": (disjoint, "", "{0}"),
    "anti-knight": (anti_knight, "", "{0}"),
    "anti-king": (anti_king, "", "{0}"),
    "non-consecutive": (non_consecutive, "", "{0}"),
    "different": (different, "", "+"),
    "cage": (cage, "[0-9]{1,6}", "+"),
    "sum": (sum_, "[0-9]{1,6}", "+"),
    "arrow": (arrow, "", "{2,}"),
    "thermo": (thermo, "", "{2,}"),
    "whisper": (whisper, "[0-9]{1,6}", "{2,}"),
    "renban": (renban, "", "+"),
    "palindrome": (palindrome, "", "{2,}"),
    "white-dot": (white_dot, "", "{2}"),
    "black-dot": (black_dot, "", "{2}"),
    "digits": (digits, "[1-9a-p]+", "+"),
}
