"""Small pieces of sentences, which the reasons of all families use."""

from collections.abc import Iterable

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.position import DIGIT_BIT, listed
from cpmodel.techniques.scene import Scene, one_of

Losses = dict[int, int]  # For each cell that loses candidates, the set of those digits.

# A reader can check a list of this many combinations, or of this many ways to fill a rule.
MOST_LISTED = 6

_NUMBER_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def losses_of(removed: Iterable[Choice]) -> Losses:
    """Sort some candidates by their cells."""
    losses: Losses = {}
    for cell, digit in sorted(removed):
        losses[cell] = losses.get(cell, 0) | DIGIT_BIT[digit]
    return losses


def placings(scene: Scene, losses: Losses) -> str:
    """Return candidates as choices, such as "1 or 2 in r1c1 or r1c2, or 5 in r1c3"."""
    cells_with: dict[int, list[int]] = {}
    for cell, mask in losses.items():
        cells_with.setdefault(mask, []).append(cell)
    return ", or ".join(f"{one_of(mask)} in {scene.names(cells, 'or')}" for mask, cells in cells_with.items())


def as_sum(digit_set: int) -> str:
    """Return a set of digits as a setter writes a combination, such as "1+2+5"."""
    return "+".join(map(str, digits_in(digit_set)))


def as_sums(digit_sets: Iterable[int]) -> str:
    """Return a choice of combinations, such as "1+2+5 or 1+3+4"."""
    return listed(map(as_sum, sorted(digit_sets, key=digits_in)), "or")


def in_words(number: int) -> str:
    """Return a count as a word if it is small, so that it isn't taken for a digit."""
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else str(number)


def cell_count(number: int) -> str:
    """Return words such as "one cell" or "four cells"."""
    return f"{in_words(number)} {'cell' if number == 1 else 'cells'}"


def sentences(clauses: Iterable[str]) -> str:
    """Join clauses as sentences, without the last full stop. A cell's name keeps its small letter."""
    return ". ".join(map(_capitalised, clauses))


def _capitalised(clause: str) -> str:
    starts_with_cell = clause[0] == "r" and clause[1].isdigit()
    return clause if starts_with_cell else clause[0].upper() + clause[1:]
