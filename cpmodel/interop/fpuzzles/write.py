"""A board as the JSON of f-puzzles, in a link to play it or to edit it."""

import json
from collections.abc import Sequence
from math import dist
from typing import Any
from urllib.parse import quote

from cpmodel.game.board import Board
from cpmodel.game.layout import Layout, squarest_box
from cpmodel.game.rules.contents import Digits, Index, Quad
from cpmodel.game.rules.groups import Diagonal, Windoku
from cpmodel.game.rules.neighbours import Negative, WhiteDot
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Sum
from cpmodel.interop.fpuzzles.drawings import cell_at, drawings
from cpmodel.interop.fpuzzles.lz_string import compress
from cpmodel.interop.names import FPUZZLES_LINES, FPUZZLES_OUTSIDE, FPUZZLES_SWITCHES, OWN_KEY
from cpmodel.writing.svg import rule_captions

LINK_STARTS = {"sudokupad": "https://sudokupad.app/fpuzzles", "fpuzzles": "https://www.f-puzzles.com/?load="}

_KEYS = {
    name: key for own in (FPUZZLES_LINES, FPUZZLES_OUTSIDE, FPUZZLES_SWITCHES) for key, name in own.items()
}
# The pages draw their older rules themselves. These need a drawing beside their key.
_NEWER = {*FPUZZLES_LINES, "xsum", "skyscraper", "rowindexer", "columnindexer"}
_NEWER -= {"thermometer", "palindrome", "betweenline"}

Items = list[tuple[str, Any]]  # each key, with an item for its list or with True


def link(board: Board, form: str, solution: Board | None) -> tuple[str, list[str]]:
    """It comes with the rules that have no key, and so are only drawn and put in words."""
    fields: dict[str, Any] = {"size": board.size, **board.credits, "grid": _grid(board)}
    keyless = []
    for rule in board.ruleset.rules:
        items = _items(rule, board.ruleset.rules)
        if not items:
            keyless.append(rule.text)
            items = list(drawings(rule))
        elif (key := items[0][0]) in _NEWER:
            items += [(kind, {**own, "fromConstraint": key}) for kind, own in drawings(rule)]
        for key, item in items:
            fields[key] = item if item is True else [*fields.get(key, ()), item]
    if not board.ruleset.layout.regions:
        houses = "row and column"
    elif board.ruleset.layout.box:
        houses = "row, column and box"
    else:
        houses = "row, column and region"
    words = [f"Each {houses} holds the digits 1 to {board.size} once.", *rule_captions(board)]
    if keyless:
        words.append(f"No checker enforces these: {'; '.join(keyless)}.")
    fields |= {"ruleset": "\n".join(words), OWN_KEY: keyless}
    if solution:
        fields["solution"] = list(solution.cells)
    return LINK_STARTS[form] + quote(compress(json.dumps(fields, separators=(",", ":"))), safe=""), keyless


def _grid(board: Board) -> list[list[dict[str, object]]]:
    cells: list[dict[str, object]] = [{"value": own, "given": True} if own else {} for own in board.cells]
    layout = board.ruleset.layout
    if layout.regions != Layout.of_boxes(board.geometry, *squarest_box(board.size)).regions:
        for cell, region in zip(cells, layout.region_numbers(), strict=True):
            cell["region"] = region if layout.regions else None
    return [[cells[cell] for cell in row] for row in board.geometry.rows]


def _items(rule: Rule, rules: Sequence[Rule]) -> Items:
    """None of them, unless f-puzzles' meaning is exactly the rule's."""
    cells = [cell_at(point) for point in rule.path()]
    value = str(rule.number)
    key = _KEYS.get(rule.name, "")
    match rule.name:
        case "whisper" | "lockout":
            return [(key, {"lines": [cells], "value": value})]
        case _ if key in FPUZZLES_LINES and (rule.name != "modular" or rule.number == 3):
            return [(key, {"lines": [cells]})]
        case _ if key in FPUZZLES_OUTSIDE and rule.is_a_line():
            return [(key, {"cell": _outside(rule), "value": value})]
        case _ if key in FPUZZLES_SWITCHES:
            return [(key, True)]
        case "cage" if rule.number:
            return [("killercage", {"cells": cells, "value": value})]
        case "different":
            return [("extraregion" if len(cells) == rule.size else "killercage", {"cells": cells})]
        case "arrow" | "pill-arrow":
            length = rule.number or 1
            if length == 1 or (rule.size <= 9 and sorted(rule.cells[:length]) == list(rule.cells[:length])):
                root = min(rule.path()[:length], key=lambda point: dist(point, rule.path()[length]))
                return [("arrow", {"cells": cells[:length], "lines": [[cell_at(root), *cells[length:]]]})]
        case "equal":
            return [("clone", {"cells": cells[:1], "cloneCells": [own]}) for own in cells[1:]]
        case "greater" | "less":
            beside = {cell for side in rule.geometry.sides() if rule.cells[0] in side for cell in side}
            heads = {own.cells[0] for own in rules if own.name == rule.name}
            if beside == set(rule.cells) and heads.isdisjoint(rule.cells[1:]):
                return [("maximum" if rule.name == "greater" else "minimum", {"cell": cells[0]})]
        case "non-consecutive" if not any(isinstance(own, WhiteDot) for own in rules):  # which would exempt
            return [("nonconsecutive", True)]
    return _by_class(rule, cells)


def _by_class(rule: Rule, cells: list[str]) -> Items:
    match rule:
        case Diagonal():
            return [("diagonal+" if group[0] else "diagonal-", True) for group in rule.groups]
        case Windoku():
            windows = ([cell_at(rule.centre(cell)) for cell in group] for group in rule.groups)
            return [("extraregion", {"cells": own}) for own in windows]
        case Negative(sign="white-dot"):
            return [("nonconsecutive", True)]
        case Negative():
            return [("negative", "xv" if rule.sign == "xv" else "ratio")]
        case WhiteDot(remark=""):
            return [("difference" if rule.name == "white-dot" else "ratio", {"cells": cells})]
        case Sum() if rule.is_lettered():
            return [("xv", {"cells": cells, "value": "V" if rule.number == 5 else "X"})]
        case Sum() if rule.number and (step := rule.diagonal_way_out()):
            direction = ("D" if step[1] < 0 else "U") + ("R" if step[0] < 0 else "L")
            clue = {"cell": _outside(rule), "direction": direction, "value": str(rule.number)}
            return [("littlekillersum", {**clue, "cells": cells})]
        case Digits() if rule.is_odd or rule.is_even:
            return [("odd" if rule.is_odd else "even", {"cell": own}) for own in cells]
        case Quad() if rule.is_around_a_corner() and len(rule.wanted) <= 4:
            return [("quadruple", {"cells": cells, "values": rule.wanted})]
        case Index() if rule.cells in rule.geometry.rows + rule.geometry.columns:
            key = "columnindexer" if rule.cells in rule.geometry.rows else "rowindexer"
            return [(key, {"cells": [cells[rule.number - 1]]})]
    return []


def _outside(rule: Rule) -> str:
    (x, y), (next_x, next_y) = rule.path()[:2]
    return cell_at((2 * x - next_x, 2 * y - next_y))
