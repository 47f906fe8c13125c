"""Write a board as a string of Interactive Sudoku Solver.

A rule becomes the item that ISS has for it, if that item means exactly the same. Any other rule is written as
its primitives, which ISS can state unless one is an inequality or a decision diagram.
"""

from collections.abc import Iterable
from math import dist
from typing import assert_never

from cpmodel.game.board import Board
from cpmodel.game.diagrams import Diagram
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.layout import Layout, squarest_box
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive
from cpmodel.game.rules.contents import Quad
from cpmodel.game.rules.groups import Diagonal
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Sum
from cpmodel.interop.iss.names import OUTSIDE_CLUES, SAME_ARGUMENTS, STRICT_KROPKI_RULES

_LARGEST_SIZE = 16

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
    items = [_item("Shape", board.geometry)]

    layout = board.ruleset.layout
    has_default_boxes = layout.regions == Layout.of_boxes(board.geometry, *squarest_box(board.size)).regions
    if not has_default_boxes:
        items.append(_item("NoBoxes"))
        if layout.regions:
            items.append(_item("Jigsaw", "".join(map(_symbol, layout.region_numbers()))))

    for cell, clue in enumerate(board.cells):
        if clue:
            items.append(_given(cell, [clue], board.size))

    is_strict_kropki = set(STRICT_KROPKI_RULES) <= set(board.rules)
    for rule in board.ruleset.rules:
        if is_strict_kropki and rule.text in STRICT_KROPKI_RULES:
            items.append(_item("StrictKropki"))
        elif native_items := _native_items(rule, has_default_boxes):
            items += native_items
        else:
            items += [_item_of_primitive(primitive, rule) for primitive in rule.built_primitives]
    return "".join(dict.fromkeys(items))  # Two rules may give the same item.


def _item(name: str, *arguments: object) -> str:
    return "." + "~".join([name, *map(str, arguments)])


def _given(cell: int, digits: Iterable[int], size: int) -> str:
    """Return the nameless item that restricts a cell to some digits, such as ".~R1C1_2_4"."""
    return _item("", f"{_cell_name(cell, size)}_{_joined(digits)}")


def _joined(numbers: Iterable[int]) -> str:
    return "_".join(map(str, numbers))


def _symbol(index: int) -> str:
    """Return the character for a row, a column or a region, whose index counts from 0."""
    return SYMBOLS[index].lower()


def _cell_name(cell: int, size: int) -> str:
    row, column = divmod(cell, size)
    return f"R{_symbol(row)}C{_symbol(column)}"


def _cell_names(cells: Iterable[int], size: int) -> list[str]:
    return [_cell_name(cell, size) for cell in cells]


def _native_items(rule: Rule, has_default_boxes: bool) -> list[str]:
    """Return ISS's own items for a rule, or none unless their meaning is exactly the rule's."""
    cells = _cell_names(rule.cells, rule.size)
    if isinstance(rule, Diagonal):
        # The falling diagonal starts in cell 0, and its slope is -1.
        return [_item("Diagonal", -1 if diagonal[0] == 0 else 1) for diagonal in rule.groups]
    if isinstance(rule, Quad):
        return [_item("ContainAtLeast", _joined(rule.wanted), *cells)]
    if isinstance(rule, Sum) and rule.is_x_or_v():
        return [_item("V" if rule.number == 5 else "X", *cells)]

    match rule.name:
        case name if name in _ITEM_OF_OUTSIDE_CLUE and rule.is_whole_row_or_column():
            return [_outside_clue(rule)]
        case "white-dot" if _first_cell_touches_the_others(rule):
            return [_item("WhiteDot", *cells)]
        case "black-dot" if _first_cell_touches_the_others(rule):
            return [_item("BlackDot", *cells)]
        case "greater" if _first_cell_touches_the_others(rule):
            return [_item("GreaterThan", cells[0], lower) for lower in cells[1:]]
        case "less" if _first_cell_touches_the_others(rule):
            return [_item("GreaterThan", higher, cells[0]) for higher in cells[1:]]
        case "index" if rule.cells in rule.geometry.rows:
            return [_item("Indexing", "C", cells[rule.number - 1])]
        case "index" if rule.cells in rule.geometry.columns:
            return [_item("Indexing", "R", cells[rule.number - 1])]
        case "pill-arrow" if _is_pill_of_iss(rule):
            return [_item("PillArrow", rule.number, *cells)]
        case "equal":
            return [_item("SameValues", len(cells), *cells)]  # Each cell is a set of its own.
        case "disjoint" if not has_default_boxes:
            return []  # ISS's rule always goes by the default boxes.
        case "cage" if rule.number == 0:
            return []  # In ISS, this would be a cage with no sum.

    # The whole text is the key for a rule with an option, such as `negative xv`.
    item_name = _ITEM_OF_RULE.get(rule.text) or _ITEM_OF_RULE.get(rule.name)
    if item_name is None:
        return []
    if rule.takes_number:
        return [_item(item_name, rule.number, *cells)]
    return [_item(item_name, *cells)]


def _first_cell_touches_the_others(rule: Rule) -> bool:
    """Return whether a rule's first cell shares a side with each of its other cells."""
    first, *others = rule.path()
    return all(dist(first, other) == 1 for other in others)


def _is_pill_of_iss(rule: Rule) -> bool:
    """Return whether an arrow's pill has two or three cells, in the board's order, and no digit above 9."""
    pill = list(rule.cells[: rule.number])
    return len(pill) in (2, 3) and pill == sorted(pill) and rule.size <= 9


def _outside_clue(rule: Rule) -> str:
    """Return the item for a clue on a whole row or column."""
    first, second = rule.cells[:2]
    row, column = rule.geometry.position(first)
    is_row = abs(second - first) == 1
    line = f"R{_symbol(row)}" if is_row else f"C{_symbol(column)}"
    item_name = _ITEM_OF_OUTSIDE_CLUE[rule.name]
    if rule.name == "sandwich":
        return _item(item_name, rule.number, line)
    if first < second:  # The clue stands at the left or the top.
        return _item(item_name, line, rule.number, "")
    return _item(item_name, line, "", rule.number)


def _item_of_primitive(primitive: Primitive, rule: Rule) -> str:
    """Return the item for one of a rule's primitives, or raise `InputError` if ISS has none."""
    match primitive:
        case House(cells=cells) | AllDifferent(cells):
            return _item("AllDifferent", *_cell_names(cells, rule.size))
        case AllowedDigits(cell, digits):
            return _given(cell, sorted(digits), rule.size)
        case Linear(cells, coefficients) if primitive.total is not None:
            return _item(
                "Sum", f"{primitive.total}_=_{_joined(coefficients)}", *_cell_names(cells, rule.size)
            )
        case Linear() | Diagram():
            raise InputError(f"ISS's string has no form for the rule {rule.text[:60]!r}")
        case _:
            assert_never(primitive)
