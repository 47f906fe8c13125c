"""Read those of ISS's items that no family of ours states, as `where` rules with a sentence."""

import re
from collections import Counter
from collections.abc import Iterable
from math import ceil

from cpmodel.interop.translation import Translation

# ISS has these for 9×9 boards alone. Each has its condition and its sentence.
RULES_OF_9X9 = {
    "GlobalEntropy": (
        "all(any(low <= x <= low + 2 for x in block) for block in squares for low in [1, 4, 7])",
        "Every 2x2 block has a low digit (1, 2, 3), a middle one (4, 5, 6) and a high one (7, 8, 9).",
    ),
    "GlobalMod": (
        "all(any(x % 3 == remainder for x in block) for block in squares for remainder in [0, 1, 2])",
        "Every 2x2 block has one of 1, 4 and 7, one of 2, 5 and 8, and one of 3, 6 and 9.",
    ),
    # A column has just one 5, so it is enough that some 5 in it has a flatmate.
    "DutchFlatmates": (
        "all(any(a == 1 and b == 5 or a == 5 and b == 9 for a, b in pairwise(line)) for line in columns)",
        "Every 5 has a 1 just above it, or a 9 just below it, or both.",
    ),
}

_COUNTS_AND_DIGITS = re.compile("(?:[0-9][0-9])+")
_TIMES = {0: "never", 1: "exactly once", 2: "exactly twice"}

_TAXICAB_SENTENCE = "No digit N stands exactly N steps from another N, counted along rows and columns."
_TAXICAB_LIST_LENGTH = 9_000  # A list of about this many characters keeps a rule within its limit.


def add_rule_of_9x9(translation: Translation, name: str) -> None:
    """Add one of the `RULES_OF_9X9`, by its `name`, to a `translation`."""
    if translation.geometry.size != 9:
        raise ValueError(f"its {name} is for 9x9 boards, but it is {translation.geometry}")
    _add_condition(translation, *RULES_OF_9X9[name])


def add_exact_contents(translation: Translation, digits: list[str], cells: list[str]) -> None:
    """Add to a `translation` that each of the `digits` is in the `cells` just as often as it is listed."""
    _add_counts(translation, "ContainExact", Counter(digits).items(), cells)


def add_look_and_say(translation: Translation, clue: str, cells: list[str]) -> None:
    """Add to a `translation` a `clue` such as "2306", which says that the `cells` have two 3s and no 6."""
    if not _COUNTS_AND_DIGITS.fullmatch(clue):
        raise ValueError(f"its LookAndSay~{clue[:20]} must be pairs of a count and a digit, such as 2306")
    digits = clue[1::2]
    if len(set(digits)) < len(digits):
        raise ValueError(f"its LookAndSay~{clue[:20]} counts a digit twice")
    _add_counts(translation, "LookAndSay", zip(digits, map(int, clue[::2]), strict=True), cells)


def _add_counts(
    translation: Translation, name: str, digits_and_counts: Iterable[tuple[str, int]], cells: list[str]
) -> None:
    """Add the rule that each of some digits occurs just so many times in the cells."""
    count_of = dict(digits_and_counts)
    if not translation.are_digits(count_of):
        raise ValueError(f"its {name} must count digits from 1 to {translation.geometry.size}")
    names = _checked_cell_list(translation, cells)
    pairs = ", ".join(f"({digit}, {count})" for digit, count in count_of.items())
    clauses = [f"{digit} {_TIMES.get(count, f'exactly {count} times')}" for digit, count in count_of.items()]
    _add_condition(
        translation,
        f"all(sum(x == digit for x in [{names}]) == count for digit, count in [{pairs}])",
        f"Among {names}, these digits occur: {', '.join(clauses)}.",
    )


def add_equality_cage(translation: Translation, cells: list[str]) -> None:
    """Add to a `translation` that the `cells` differ, and are half odd, half low and half high."""
    if len(cells) % 2 == 1:
        raise ValueError(f"its EqualityCage must have an even number of cells, not {len(cells)}")
    names = _checked_cell_list(translation, cells)
    size = translation.geometry.size
    highest_low = size // 2
    lowest_high = size - highest_low + 1  # At an odd size, the middle digit is neither low nor high.
    tests = ["x % 2", f"x <= {highest_low}", f"x >= {lowest_high}"]
    translation.add_rule("different", *cells)
    _add_condition(
        translation,
        " and ".join(f"sum({test} for x in [{names}]) == {len(cells) // 2}" for test in tests),
        f"In the cage at {translation.checked_name(cells[0])}, half of the digits are odd, "
        f"half are {highest_low} or less, and half are {lowest_high} or more.",
    )


def add_anti_taxicab(translation: Translation) -> None:
    """Add to a `translation` that no two cells at the taxicab distance N both hold N.

    The language has no coordinates, so the cells are listed. From 8×8 up, the list is too long for one rule.
    It is then dealt out among several, each of which still spans the board.
    """
    entries = []
    for cell in translation.cell_names:
        for distance in translation.geometry.digits:
            if others := _cells_below_at(translation, cell, distance):
                entries.append(f"({cell}, {distance}, [{', '.join(others)}])")
    rule_count = ceil(len(", ".join(entries)) / _TAXICAB_LIST_LENGTH)
    for start in range(rule_count):
        listed = ", ".join(entries[start::rule_count])
        condition = f"all(a != n or b != n for a, n, others in [{listed}] for b in others)"
        _add_condition(translation, condition, _TAXICAB_SENTENCE)


def _cells_below_at(translation: Translation, cell: str, distance: int) -> list[str]:
    """Return the cells in lower rows and other columns that are at this taxicab distance from a cell."""
    row, column = translation.position_of(cell)
    size = translation.geometry.size
    return [
        f"r{row + down}c{other_column}"
        for down in range(1, distance)
        for other_column in (column - (distance - down), column + (distance - down))
        if row + down <= size and 1 <= other_column <= size
    ]


def _checked_cell_list(translation: Translation, cells: list[str]) -> str:
    """Return an item's cells as a text such as "r1c1, r1c2". Refuse a repeat, which ISS can't count."""
    names = [translation.checked_name(cell) for cell in cells]
    [(commonest, count)] = Counter(names).most_common(1)
    if count > 1:
        raise ValueError(f"an item that counts digits names {commonest} twice")
    return ", ".join(names)


def _add_condition(translation: Translation, condition: str, sentence: str) -> None:
    translation.add_rule(f'where {condition}, "{sentence}"')
