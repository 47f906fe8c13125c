"""Write a board as a string of Interactive Sudoku Solver.

A rule becomes the item that ISS has for it, if that item means exactly the same. Any other rule is written as
its primitives, where ISS can state those.
"""

from itertools import pairwise
from math import dist

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.layout import Layout, squarest_box
from cpmodel.game.rules.contents import Quad
from cpmodel.game.rules.groups import Diagonal
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Sum
from cpmodel.game.ruleset import RuleSet
from cpmodel.interop.iss.items import cell_names, given, item, joined, pair_item, symbol
from cpmodel.interop.iss.names import OUTSIDE_CLUES, SAME_ARGUMENTS, STRICT_KROPKI_RULES
from cpmodel.interop.iss.pair_keys import all_pairs
from cpmodel.interop.iss.write_primitives import items_of_primitives

# These are ISS's own limits.
_LARGEST_SIZE = 16
_LARGEST_SUM_LINE = 30
_PILL_STEPS = ((1, 0), (0, 1), (1, 1))  # A pill may go right, down, or both at once.

# These items take our rules' arguments. Some are not in the shared table, as ISS allows more in them than our
# rules do, such as a loop, and so the reader has a case for each.
_ITEM_OF_RULE = {rule: item for item, rule in SAME_ARGUMENTS.items()} | {
    "cage": "Cage",
    "whisper": "Whisper",
    "modular": "Modular",
    "entropic": "Entropic",
    "renban": "Renban",
}
_ITEM_OF_OUTSIDE_CLUE = {rule: item for item, rule in OUTSIDE_CLUES.items()}


def write_iss(board: Board) -> str:
    """Return the string of a `board`, or raise `InputError` if ISS has no form for its size or for a rule."""
    if board.size > _LARGEST_SIZE:
        raise InputError(f"ISS takes boards up to {_LARGEST_SIZE}x{_LARGEST_SIZE}, not {board.geometry}")
    items = [item("Shape", board.geometry)]

    layout = board.ruleset.layout
    if not _has_default_boxes(layout):
        items.append(item("NoBoxes"))
        if layout.regions:
            items.append(item("Jigsaw", "".join(map(symbol, layout.region_numbers()))))

    for cell, clue in enumerate(board.cells):
        if clue:
            items.append(given(cell, [clue], board.size))

    is_strict_kropki = set(STRICT_KROPKI_RULES) <= set(board.rules)
    for rule in board.ruleset.rules:
        if is_strict_kropki and rule.text in STRICT_KROPKI_RULES:
            items.append(item("StrictKropki"))
        else:
            items += _items_of_rule(rule, board.ruleset)
    return "".join(dict.fromkeys(items))  # Two rules may give the same item.


def _has_default_boxes(layout: Layout) -> bool:
    """Return whether ISS would assume these very boxes. It gives a prime size none."""
    height, width = squarest_box(layout.geometry.size)
    return height > 1 and layout.regions == Layout.of_boxes(layout.geometry, height, width).regions


def _items_of_rule(rule: Rule, ruleset: RuleSet) -> list[str]:
    """Return ISS's own items for a rule, or else those of its primitives, or raise `InputError`."""
    obstacle = _why_no_native_item(rule, ruleset)
    if not obstacle and (native_items := _native_items(rule, ruleset)):
        return native_items
    try:
        return items_of_primitives(rule)
    except ValueError as error:
        cause = obstacle or str(error)
        raise InputError(f"ISS's string has no form for the rule {rule.text[:60]!r}: {cause}") from None


def _why_no_native_item(rule: Rule, ruleset: RuleSet) -> str:
    """Return why ISS would reject or misread its own item for this rule of a family, or else ""."""
    match rule.name:
        case "disjoint" if not _has_default_boxes(ruleset.layout):
            return "ISS's rule goes by the default boxes"
        case "cage" if rule.number == 0:
            return "ISS takes a sum of 0 for no sum"
        case "entropic" if rule.size != 9:
            return "ISS's line is for 9x9 boards"
        case "between" if len(rule.cells) == 2:
            return "ISS's line needs a cell between the ends"
        case "lockout" if rule.number == 0 and rule.cells[-1] not in ruleset.primitives.peers[rule.cells[0]]:
            return "in ISS, the two ends always differ"
        case "sum-line" if rule.number > _LARGEST_SUM_LINE:
            return f"ISS takes sums up to {_LARGEST_SUM_LINE}"
        case "x-sum" if rule.number == 0:
            return "ISS takes no clue of 0"
        case "skyscraper" | "numbered-room" if not 1 <= rule.number <= rule.size:
            return f"ISS takes a clue from 1 to {rule.size}"
        case "sandwich" if rule.number > sum(range(2, rule.size)):
            return "ISS fails on a sum that no digits can reach"
        case "x-sum" | "skyscraper" | "numbered-room" if _shares_its_place(rule, ruleset):
            return "ISS keeps only one such clue in a place"
    return ""


def _shares_its_place(rule: Rule, ruleset: RuleSet) -> bool:
    """Return whether an outside clue of this family, with another number, stands in the same place."""
    # A sandwich means the same from either end, so ISS has one place for both.
    places = [rule.cells, rule.cells[::-1]] if rule.name == "sandwich" else [rule.cells]
    return any(
        other.name == rule.name and other.number != rule.number and other.cells in places
        for other in ruleset.rules
    )


def _native_items(rule: Rule, ruleset: RuleSet) -> list[str]:
    """Return ISS's own items for a rule, or none unless their meaning is exactly the rule's."""
    cells = cell_names(rule.cells, rule.size)
    if isinstance(rule, Diagonal):
        # The falling diagonal starts in cell 0, and its slope is -1.
        return [item("Diagonal", -1 if diagonal[0] == 0 else 1) for diagonal in rule.groups]
    if isinstance(rule, Quad):
        return [item("ContainAtLeast", joined(rule.wanted), *cells)]
    if isinstance(rule, Sum) and rule.is_x_or_v():
        return [item("V" if rule.number == 5 else "X", *cells)]

    match rule.name:
        case "sandwich" if _shares_its_place(rule, ruleset):
            return [item("Lunchbox", rule.number, *cells)]  # ISS would keep only one `Sandwich`.
        case name if name in _ITEM_OF_OUTSIDE_CLUE and rule.is_whole_row_or_column():
            return [_outside_clue(rule)]
        case "white-dot" if _first_cell_touches_the_others(rule):
            return [item("WhiteDot", *cells)]
        case "black-dot" if _first_cell_touches_the_others(rule):
            return [item("BlackDot", *cells)]
        case "greater" if _first_cell_touches_the_others(rule):
            return [item("GreaterThan", cells[0], lower) for lower in cells[1:]]
        case "less" if _first_cell_touches_the_others(rule):
            return [item("GreaterThan", higher, cells[0]) for higher in cells[1:]]
        case "index" if rule.cells in rule.geometry.rows:
            return [item("Indexing", "C", cells[rule.number - 1])]
        case "index" if rule.cells in rule.geometry.columns:
            return [item("Indexing", "R", cells[rule.number - 1])]
        case "pill-arrow" if _is_pill_of_iss(rule):
            return [item("PillArrow", rule.number, *cells)]
        case "equal":
            return [item("SameValues", len(cells), *cells)]  # Each cell is a set of its own.
        case "slow-thermo":
            never_falling = {(a, b) for a, b in all_pairs(rule.size) if a <= b}
            return [pair_item("Pair", never_falling, [rule.cells], rule)]
        case "nabner":
            far_apart = {(a, b) for a, b in all_pairs(rule.size) if abs(a - b) > 1}
            return [pair_item("PairX", far_apart, [rule.cells], rule)]

    # The whole text is the key for a rule with an option, such as `negative xv`.
    item_name = _ITEM_OF_RULE.get(rule.text) or _ITEM_OF_RULE.get(rule.name)
    if item_name is None:
        return []
    if rule.takes_number:
        return [item(item_name, rule.number, *cells)]
    return [item(item_name, *cells)]


def _first_cell_touches_the_others(rule: Rule) -> bool:
    """Return whether a rule's first cell shares a side with each of its other cells."""
    first, *others = rule.path()
    return all(dist(first, other) == 1 for other in others)


def _is_pill_of_iss(rule: Rule) -> bool:
    """Return whether a pill has two or three cells, in a line that ISS reads, and no digit above 9."""
    pill = rule.path()[: rule.number]
    steps = [(next_x - x, next_y - y) for (x, y), (next_x, next_y) in pairwise(pill)]
    return len(pill) in (2, 3) and all(step in _PILL_STEPS for step in steps) and rule.size <= 9


def _outside_clue(rule: Rule) -> str:
    """Return the item for a clue on a whole row or column."""
    first, second = rule.cells[:2]
    row, column = rule.geometry.position(first)
    is_row = abs(second - first) == 1
    line = f"R{row + 1}" if is_row else f"C{column + 1}"
    item_name = _ITEM_OF_OUTSIDE_CLUE[rule.name]
    if rule.name == "sandwich":
        return item(item_name, rule.number, line)
    if first < second:  # The clue stands at the left or the top.
        return item(item_name, line, rule.number, "")
    return item(item_name, line, "", rule.number)
