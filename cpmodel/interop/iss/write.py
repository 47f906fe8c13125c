"""A board as a string of Interactive Sudoku Solver."""

from collections.abc import Iterable, Iterator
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
from cpmodel.interop.names import ISS_OUTSIDE, ISS_SAME_ARGUMENTS

_LARGEST = 16
_NAMES = {name: own for own, name in ISS_SAME_ARGUMENTS.items()}
_NAMES |= {own: own.title() for own in ("cage", "whisper", "modular", "entropic", "renban")}
_OUTSIDE = {name: own for own, name in ISS_OUTSIDE.items()}
_DOTS = ("negative white-dot", "negative black-dot")

Item = Iterable[object]


def iss_string(board: Board) -> str:
    if board.size > _LARGEST:
        raise InputError(f"ISS takes boards up to {_LARGEST}x{_LARGEST}, not {board.geometry}")
    layout = board.ruleset.layout
    items: list[Item] = [["Shape", board.geometry]]
    has_boxes = layout.regions == Layout.of_boxes(board.geometry, *squarest_box(board.size)).regions
    if not has_boxes:
        items.append(["NoBoxes"])
        if layout.regions:
            items.append(["Jigsaw", "".join(map(_symbol, layout.region_numbers()))])
    items += (["", f"{_cell(cell, board.size)}_{digit}"] for cell, digit in enumerate(board.cells) if digit)
    for rule in board.ruleset.rules:
        if rule.text in _DOTS and set(_DOTS) <= set(board.rules):
            items.append(["StrictKropki"])
        else:
            items += _by_name(rule, has_boxes) or (_by_primitive(rule, own) for own in rule.built)
    return "".join(dict.fromkeys("." + "~".join(map(str, item)) for item in items))


def _symbol(index: int) -> str:
    return SYMBOLS[index].lower()


def _cell(cell: int, size: int) -> str:
    return f"R{_symbol(cell // size)}C{_symbol(cell % size)}"


def _by_name(rule: Rule, has_boxes: bool) -> list[Item]:
    """None of them, unless ISS's meaning is exactly the rule's."""
    name, geometry = rule.name, rule.geometry
    cells = [_cell(cell, rule.size) for cell in rule.cells]
    are_beside = all(dist(rule.path()[0], other) == 1 for other in rule.path()[1:])
    if isinstance(rule, Diagonal):
        return [["Diagonal", 1 if group[0] else -1] for group in rule.groups]
    if isinstance(rule, Quad):
        return [["ContainAtLeast", "_".join(map(str, rule.wanted)), *cells]]
    if isinstance(rule, Sum) and rule.is_lettered():
        return [["V" if rule.number == 5 else "X", *cells]]
    if name in _OUTSIDE and rule.is_a_line():
        is_row = cells[0][:2] == cells[1][:2]
        line = cells[0][:2] if is_row else cells[0][2:]
        if name == "sandwich":
            return [[_OUTSIDE[name], rule.number, line]]
        clues = [rule.number, ""] if rule.cells[0] < rule.cells[1] else ["", rule.number]
        return [[_OUTSIDE[name], line, *clues]]
    if name in ("white-dot", "black-dot") and are_beside:
        return [[name.title().replace("-", ""), *cells]]
    if name == "greater" and are_beside:
        return [["GreaterThan", cells[0], other] for other in cells[1:]]
    if name == "less" and are_beside:
        return [["GreaterThan", other, cells[0]] for other in cells[1:]]
    if name == "index" and rule.cells in geometry.rows + geometry.columns:
        return [["Indexing", "C" if rule.cells in geometry.rows else "R", cells[rule.number - 1]]]
    if name == "pill-arrow" and rule.number in (2, 3) and rule.size <= 9:
        pill = list(rule.cells[: rule.number])
        return [["PillArrow", rule.number, *cells]] if pill == sorted(pill) else []
    if name == "equal":
        return [["SameValues", len(cells), *cells]]
    if (name == "disjoint" and not has_boxes) or (name == "cage" and not rule.number):
        return []
    if own := _NAMES.get(rule.text) or _NAMES.get(name):
        return [[own, rule.number, *cells]] if rule.has_number else [[own, *cells]]
    return []


def _by_primitive(rule: Rule, primitive: Primitive) -> Item:
    def named(cells: Iterable[int]) -> Iterator[str]:
        return (_cell(cell, rule.size) for cell in cells)

    match primitive:
        case House(cells=cells) | AllDifferent(cells):
            return ["AllDifferent", *named(cells)]
        case AllowedDigits(cell, digits):
            return ["", "_".join([*named([cell]), *map(str, sorted(digits))])]
        case Linear(cells, coefficients) if primitive.total is not None:
            return ["Sum", f"{primitive.total}_=_{'_'.join(map(str, coefficients))}", *named(cells)]
        case Linear() | Diagram():
            raise InputError(f"ISS's string has no form for the rule {rule.text[:60]!r}")
        case _:
            assert_never(primitive)
