"""Translate one item of f-puzzles, such as a cage, a line or a dot, into our rules.

An item of the wrong shape raises TypeError, LookupError or AttributeError, which `read_fpuzzles` reports.
"""

import re
from itertools import dropwhile
from typing import Any, NamedTuple

from cpmodel.interop.fpuzzles.names import (
    LINES,
    OUTSIDE_CLUES,
    german_gap,
    has_our_entropic_classes,
    lockout_gap,
)
from cpmodel.interop.translation import LONGEST_NUMBER, Translation


class DotKind(NamedTuple):
    """Our rule for a kind of dot, and the difference or the ratio that it stands for."""

    rule: str
    usual_value: str


DOTS = {"difference": DotKind("white-dot", "1"), "ratio": DotKind("black-dot", "2")}

_ROMAN_NUMERALS = {"X": 10, "V": 5}
# Each step is so many rows down, and so many columns to the right.
_DIAGONAL_STEPS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def value_of(item: Any) -> str:
    """Return the value of an `item` as text, which is empty if it has none."""
    value = item.get("value") if isinstance(item, dict) else None
    return "" if value is None else str(value).strip()


def items_under(key: str, fields: dict[str, Any]) -> list[Any]:
    """Return the items under a `key` of the puzzle's `fields`. A single item need not be in a list."""
    value = fields.get(key, [])
    return value if isinstance(value, list) else [value]


def is_usual_dot(key: str, item: Any) -> bool:
    """Return whether an `item` under the `key` "difference" or "ratio" means what our own dot does."""
    return value_of(item) in ("", DOTS[key].usual_value)


def add_item(translation: Translation, key: str, item: Any) -> None:
    """Add to the `translation` the rules of one `item` that stands under this `key`."""
    value = value_of(item)
    match key:
        case "entropicline" if not has_our_entropic_classes(translation.geometry.size):
            for cells in item["lines"]:
                _add_uneven_entropic_line(translation, cells)
        case _ if key in LINES:
            for cells in item["lines"]:
                _add_line(translation, LINES[key], value, cells)
        case _ if key in OUTSIDE_CLUES and not value:
            translation.unread.append(f"{key} with no value")
        case _ if key in OUTSIDE_CLUES:
            translation.add_outside_clue(OUTSIDE_CLUES[key], value, *_position_of(item["cell"]))
        case "killercage" | "extraregion":
            translation.add_cage(value, item["cells"])
        case "littlekillersum" | "xv":
            _add_sum(translation, key, item)
        case "arrow":
            _add_arrows(translation, item)
        case "difference" | "ratio":
            _add_dot(translation, key, item)
        case "odd":
            translation.allow_digits(item["cell"], translation.geometry.digits[0::2])
        case "even":
            translation.allow_digits(item["cell"], translation.geometry.digits[1::2])
        case "quadruple" if not item.get("values"):
            translation.unread.append("quadruple with no values")
        case "quadruple":
            translation.add_quad(item["values"], item["cells"])
        case "clone":
            _add_clone(translation, item["cells"], item["cloneCells"])
        case "rowindexer":
            for cell in item["cells"]:
                translation.add_row_indexer(cell)
        case "columnindexer":
            for cell in item["cells"]:
                translation.add_column_indexer(cell)


def _position_of(cell: str) -> tuple[int, int]:
    """Return the row and the column of a cell that may be off the board, such as R0C2."""
    parts = re.fullmatch(r"R(?P<row>\d{1,2})C(?P<column>\d{1,2})", cell.upper())
    if not parts:
        raise LookupError(cell)
    return int(parts["row"]), int(parts["column"])


def _add_sum(translation: Translation, key: str, item: Any) -> None:
    """Add a little killer, an X or a V."""
    value = value_of(item)
    if value in ("", "0"):
        translation.unread.append(f"{key} with no value")
    elif key == "littlekillersum" and not item.get("cells"):
        row, column = _position_of(item["cell"])
        down, right = _DIAGONAL_STEPS[item["direction"].upper()]
        translation.add_rule("sum", value, *translation.ray(row, column, down, right))
    else:
        total = _ROMAN_NUMERALS.get(value.upper(), value)
        translation.add_rule("sum", total, *item["cells"])


def _add_arrows(translation: Translation, item: Any) -> None:
    """Add an arrow for each line of an item. A line starts in the pill, and may run along it for a while."""
    for line in item.get("lines") or [[]]:
        pill = item["cells"]
        is_in_pill = pill.__contains__
        shaft = list(dropwhile(is_in_pill, line[1:]))
        if shaft:
            translation.add_arrow(pill, shaft)
        else:
            translation.unread.append("arrow with no shaft")


def _add_dot(translation: Translation, key: str, item: Any) -> None:
    """Add a dot, which takes a `where` unless its value is the usual one."""
    cells = item["cells"]
    if is_usual_dot(key, item):
        translation.add_rule(DOTS[key].rule, *cells)
        return
    value = value_of(item)
    if not value.isdecimal() or len(cells) != 2:
        raise ValueError(f"a {key} dot needs two cells and a whole number")
    first, second = map(translation.checked_name, cells)
    number = int(value[:LONGEST_NUMBER])
    if key == "ratio":
        translation.add_rule(f"where {first} == {number} * {second} or {second} == {number} * {first}")
    else:
        translation.add_rule(f"where abs({first} - {second}) == {number}")


def _add_clone(translation: Translation, originals: list[str], copies: list[str]) -> None:
    if len(originals) != len(copies):
        raise ValueError("a clone has not as many cells as its original")
    for original, copy in zip(originals, copies, strict=True):
        if original != copy:
            translation.add_rule("equal", original, copy)


def _add_line(translation: Translation, rule: str, value: str, cells: list[str]) -> None:
    """Add a line of our `rule`. It may be a loop, which ends with its first cell again."""
    size = translation.geometry.size
    is_loop = len(cells) > 2 and cells[0] == cells[-1]
    match rule:
        case "whisper":
            least_difference = value or german_gap(size)
            translation.add_line(f"whisper {least_difference}", cells)
        case "entropic":
            translation.add_line("entropic", cells, reach=2)
        case "modular":
            translation.add_line("modular 3", cells, reach=2)
        case "renban" | "nabner":
            translation.add_rule(rule, *dict.fromkeys(cells))  # Only the set of cells matters.
        case "lockout":
            least_difference = value or lockout_gap(size)
            translation.add_rule(rule, least_difference, *cells)
        case "double-arrow" if is_loop:
            both_ends = [cells[0], cells[0]]
            translation.add_equal_sums([both_ends, cells[1:-1]])
        case "region-sum" if is_loop:
            translation.add_rule(rule, *_cut_open_at_a_border(translation, cells))
        case _:
            translation.add_rule(rule, *cells)


def _add_uneven_entropic_line(translation: Translation, cells: list[str]) -> None:
    """Add an entropic line under the classes of f-puzzles, which has as many low digits as high ones."""
    size = translation.geometry.size
    highest_low = round(size / 3)
    highest_middle = size - highest_low
    names = map(translation.checked_name, cells)
    classes = [f"({name} > {highest_low}) + ({name} > {highest_middle})" for name in names]
    for place, digit_class in enumerate(classes):
        for later_class in classes[place + 1 : place + 3]:
            translation.add_rule(f"where {digit_class} != {later_class}")


def _cut_open_at_a_border(translation: Translation, loop: list[str]) -> list[str]:
    """Return a loop as a line that starts where it enters a region, so that no region's segment is cut."""
    regions = [translation.region_of_cell[translation.index_of(cell)] for cell in loop]
    start = next((place for place, region in enumerate(regions) if region != regions[0]), 0)
    return [*loop[start:-1], *loop[:start]]
