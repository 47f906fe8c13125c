"""Write one of our rules as the items, or the switch, that f-puzzles has for it."""

from collections.abc import Sequence
from math import dist
from typing import Any, Literal, NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.layout import Layout, squarest_box
from cpmodel.game.rules.contents import Digits, Index, Quad
from cpmodel.game.rules.groups import Diagonal, Windoku
from cpmodel.game.rules.marks import Point
from cpmodel.game.rules.neighbours import Negative, WhiteDot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Sum
from cpmodel.interop.fpuzzles.drawings import cell_at
from cpmodel.interop.fpuzzles.names import (
    LINES,
    OUTSIDE_CLUES,
    PENCIL_MARKS,
    SWITCHES,
    german_gap,
    has_our_entropic_classes,
    lockout_gap,
)

_KEY_OF_RULE = {rule: key for key, rule in (LINES | OUTSIDE_CLUES | SWITCHES).items()}


class Entry(NamedTuple):
    """A key of f-puzzles, with an item for its list, or with True if the key is a switch.

    `PENCIL_MARKS` is a key of a single cell. Its item has that cell's "row" and "column", and the "digits".
    """

    key: str
    item: dict[str, Any] | str | Literal[True]


def native_entries(rule: Rule, board: Board) -> list[Entry]:
    """Return f-puzzles' own entries for a `rule`, or none unless their meaning is exactly the rule's.

    That can depend on the rest of the `board`, since in f-puzzles one mark may exempt its cells from another.
    """
    cells = _cell_names(rule, rule.cells)
    return _entries_by_name(rule, cells, board.ruleset.rules) or _entries_by_class(rule, cells, board)


def has_default_boxes(layout: Layout) -> bool:
    """Return whether a `layout` has the boxes that f-puzzles assumes for its size."""
    geometry = layout.geometry
    return layout.regions == Layout.of_boxes(geometry, *squarest_box(geometry.size)).regions


def _entries_by_name(rule: Rule, cells: list[str], board_rules: Sequence[Rule]) -> list[Entry]:
    """Return the entries of the rules whose name, number and cells say all about them."""
    value = str(rule.number)
    key = _KEY_OF_RULE.get(rule.name, "")
    match rule.name:
        case "whisper" if german_gap(rule.size) - rule.number not in (0, 1):
            return []  # f-puzzles drops a whisper that is neither German nor Dutch.
        case "lockout" if rule.number != lockout_gap(rule.size):
            return []
        case "whisper" | "lockout":
            return [Entry(key, {"lines": [cells], "value": value})]
        case "modular" if rule.number != 3:
            return []  # The modulus of f-puzzles is always 3.
        case "entropic" if not has_our_entropic_classes(rule.size):
            return []
        case "disjoint" if not has_default_boxes(rule.layout):
            return []  # f-puzzles takes the places from its default boxes, whatever the regions are.
        case _ if key in LINES:
            return [Entry(key, {"lines": [cells]})]
        case _ if key in OUTSIDE_CLUES and rule.is_whole_row_or_column():
            return [Entry(key, {"cell": _cell_before_the_first(rule), "value": value})]
        case _ if key in SWITCHES:
            return [Entry(key, True)]
        case "cage" if rule.number != 0:  # In f-puzzles, 0 would mean a cage with no sum.
            return [Entry("killercage", {"cells": cells, "value": value})]
        case "different":
            return [Entry("extraregion" if len(cells) == rule.size else "killercage", {"cells": cells})]
        case "arrow":
            return _arrow(rule, cells, pill_length=1)
        case "pill-arrow":
            return _arrow(rule, cells, pill_length=rule.number)
        case "equal":
            return [Entry("clone", {"cells": [cells[0]], "cloneCells": [copy]}) for copy in cells[1:]]
        case "greater" if _is_an_extreme(rule, board_rules):
            return [Entry("maximum", {"cell": cells[0]})]
        case "less" if _is_an_extreme(rule, board_rules):
            return [Entry("minimum", {"cell": cells[0]})]
        case "non-consecutive":
            # In f-puzzles a dot of either colour would exempt its cells. A black dot is a `WhiteDot` too.
            has_dots = any(isinstance(other, WhiteDot) for other in board_rules)
            return [] if has_dots else [Entry("nonconsecutive", True)]
    return []


def _entries_by_class(rule: Rule, cells: list[str], board: Board) -> list[Entry]:
    """Return the entries of the rules that need attributes of their own class."""
    match rule:
        case Diagonal():
            # The falling diagonal starts in cell 0.
            return [Entry("diagonal-" if diagonal[0] == 0 else "diagonal+", True) for diagonal in rule.groups]
        case Windoku():
            return [Entry("extraregion", {"cells": _cell_names(rule, window)}) for window in rule.groups]
        case Negative(sign="white-dot"):
            return [Entry("nonconsecutive", True)]
        case Negative(sign="black-dot"):
            return [Entry("negative", "ratio")]
        case Negative(sign="xv"):
            return [Entry("negative", "xv")]
        case WhiteDot() if dist(*rule.path()) == 1:  # Its cells share a side.
            return [Entry("difference" if rule.name == "white-dot" else "ratio", {"cells": cells})]
        case Sum() if rule.is_x_or_v():
            return [Entry("xv", {"cells": cells, "value": "V" if rule.number == 5 else "X"})]
        case Sum() if rule.number != 0 and (outward_step := rule.little_killer_step()):
            return [_little_killer(rule, cells, outward_step)]
        case Digits() if rule.is_odd or rule.is_even:
            return [Entry("odd" if rule.is_odd else "even", {"cell": cell}) for cell in cells]
        case Digits():
            return _pencil_marks(rule, board)
        case Quad() if rule.is_around_a_corner() and len(rule.wanted) <= 4:
            return [
                Entry("quadruple", {"cells": _cell_names(rule, sorted(rule.cells)), "values": rule.wanted})
            ]
        case Index() if rule.cells in rule.geometry.rows:
            return [Entry("columnindexer", {"cells": [cells[rule.number - 1]]})]
        case Index() if rule.cells in rule.geometry.columns:
            return [Entry("rowindexer", {"cells": [cells[rule.number - 1]]})]
    return []


def _cell_names(rule: Rule, cells: Sequence[int]) -> list[str]:
    return [cell_at(rule.centre(cell)) for cell in cells]


def _cell_before_the_first(rule: Rule) -> str:
    """Return the cell outside the board from which a clue looks along a rule's cells."""
    (x, y), (next_x, next_y) = rule.path()[:2]
    return cell_at((x - (next_x - x), y - (next_y - y)))


def _arrow(rule: Rule, cells: list[str], pill_length: int) -> list[Entry]:
    """Return an arrow, unless its pill is out of the board's order or may have digits above 9."""
    pill = list(rule.cells[:pill_length])
    if pill_length > 1 and (pill != sorted(pill) or rule.size > 9):
        return []
    # The line starts from the cell of the pill that is nearest to the shaft.
    centres = rule.path()
    line_start = min(centres[:pill_length], key=lambda centre: dist(centre, centres[pill_length]))
    line = [cell_at(line_start), *cells[pill_length:]]
    return [Entry("arrow", {"cells": cells[:pill_length], "lines": [line]})]


def _pencil_marks(rule: Digits, board: Board) -> list[Entry]:
    """Return the digits that the board's `digits` rules leave to each cell of this one.

    Return none if a cell has no digit left, or a clue that isn't among them, since its marks would then be
    passed over.
    """
    digits_rules = [other for other in board.ruleset.rules if isinstance(other, Digits)]
    entries = []
    for cell in rule.cells:
        digits = set(rule.allowed).intersection(
            *(other.allowed for other in digits_rules if cell in other.cells)
        )
        clue = board.cells[cell]
        if not digits or (clue and clue not in digits):
            return []
        row, column = rule.geometry.position(cell)
        entries.append(Entry(PENCIL_MARKS, {"row": row, "column": column, "digits": sorted(digits)}))
    return entries


def _is_an_extreme(rule: Rule, board_rules: Sequence[Rule]) -> bool:
    """Return whether a `greater` or a `less` means what f-puzzles' maximum or minimum does.

    It must compare its first cell with exactly its neighbours. None of those may have the same mark, since
    f-puzzles would then not compare the two.
    """
    first, *others = rule.cells
    sides_of_first = [pair for pair in rule.geometry.adjacent_pairs() if first in pair]
    neighbours = {cell for pair in sides_of_first for cell in pair} - {first}
    marked_cells = {other.cells[0] for other in board_rules if other.name == rule.name}
    return set(others) == neighbours and marked_cells.isdisjoint(others)


def _little_killer(rule: Rule, cells: list[str], outward_step: Point) -> Entry:
    """Return a sum along a diagonal. Its direction leads into the board, against the outward step."""
    out_x, out_y = outward_step
    vertical = "D" if out_y < 0 else "U"
    horizontal = "R" if out_x < 0 else "L"
    item = {
        "cell": _cell_before_the_first(rule),
        "direction": vertical + horizontal,
        "value": str(rule.number),
        "cells": cells,
    }
    return Entry("littlekillersum", item)
