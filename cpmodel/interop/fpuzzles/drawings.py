"""The marks of our pictures as the drawings of f-puzzles.

A mark may stand at any point, but a drawing is placed by cells: it stands on one cell, or midway between two
or four. So a drawing comes only close to its mark. Lengths are in cells, as in `game/rules/marks.py`.
"""

from collections.abc import Iterator
from itertools import groupby
from math import floor
from typing import Any, NamedTuple, assert_never

from cpmodel.game.rules.marks import BLACK, Label, Line, Outline, OutsideClue, Pill, Point, Spot, Tint
from cpmodel.game.rules.rule import Rule
from cpmodel.writing.svg_marks import DIAMOND_SCALE

# Two more hexadecimal digits after a colour give its opacity.
_TRANSPARENT = "#00000000"
_TINT_OPACITY = "66"
_PILL_OPACITY = "44"

# f-puzzles has its own units for type and for the widths of lines. These factors convert ours.
_TEXT_SCALE = 1.4
_LINE_SCALE = 1.5

_TOUCHING_DISTANCE = 0.11  # A point this near to a cell counts as touching it.
_OUTSIDE_CLUE_RADIUS = 0.38
_OUTSIDE_CLUE_TEXT_SIZE = 0.6

# A chevron, as `Greater.marks` draws it, is a short line from one wing through the tip to the other wing.
_CHEVRON_DEPTH = 0.16  # from midway between the wings to the tip
_CHEVRON_TEXT_SIZE = 0.5
_CHEVRON_OF_DIRECTION = {(1, 0): ">", (-1, 0): "<", (0, 1): "∨", (0, -1): "∧"}


class Drawing(NamedTuple):
    """An item for the list under one of the keys "line", "circle", "rectangle", "cage" and "text"."""

    key: str
    item: dict[str, Any]


def cell_at(point: Point) -> str:
    """Return f-puzzles' name for the cell in which a `point` lies, which may be off the board."""
    x, y = point
    return f"R{floor(y) + 1}C{floor(x) + 1}"


def drawings_of(rule: Rule) -> Iterator[Drawing]:
    """Yield the drawings that show a `rule` to a player."""
    for mark in rule.marks():
        match mark:
            case Tint(cells, colour):
                for cell in cells:
                    yield _spot(Spot(rule.centre(cell), 0.5, colour + _TINT_OPACITY, shape="square"))
            case Line(points) if _is_chevron(points):
                yield from _chevron(points)
            case Line(points, colour, width):
                yield from _line(points, colour, width)
            case Pill(points, radius, rim):
                yield from _line(points, rim + _PILL_OPACITY, 2 * radius)
            case Spot():
                yield _spot(mark)
            case Outline(cells, label):
                yield _cage([cell_at(rule.centre(cell)) for cell in cells], label)
            case Label():
                yield _label(mark)
            case OutsideClue():
                yield from _outside_clue(mark)
            case _:
                assert_never(mark)


def _cells_touching(point: Point) -> list[str]:
    """Return the one, two or four cells that touch a point."""
    x, y = point
    offsets = (-_TOUCHING_DISTANCE, _TOUCHING_DISTANCE)
    cells = [cell_at((x + right, y + down)) for down in offsets for right in offsets]
    return list(dict.fromkeys(cells))


def _is_chevron(points: list[Point]) -> bool:
    if len(points) != 3:
        return False
    (start_x, start_y), _, (end_x, end_y) = points
    span = abs(end_x - start_x) + abs(end_y - start_y)
    return 0 < span < 0.5


def _chevron(points: list[Point]) -> Iterator[Drawing]:
    """Yield a chevron as text, since it is too small for a line. One that points diagonally is left out."""
    (start_x, start_y), (tip_x, tip_y), (end_x, end_y) = points
    middle_x = (start_x + end_x) / 2
    middle_y = (start_y + end_y) / 2
    direction = (round((tip_x - middle_x) / _CHEVRON_DEPTH), round((tip_y - middle_y) / _CHEVRON_DEPTH))
    if direction in _CHEVRON_OF_DIRECTION:
        yield _text((middle_x, middle_y), _CHEVRON_OF_DIRECTION[direction], _CHEVRON_TEXT_SIZE)


def _line(points: list[Point], colour: str, width: float) -> Iterator[Drawing]:
    """Yield a line through the cells of the points, unless they all lie in one cell."""
    cells = [cell for cell, _ in groupby(map(cell_at, points))]
    if len(cells) > 1:
        yield Drawing("line", {"lines": [cells], "outlineC": colour, "width": round(_LINE_SCALE * width, 2)})


def _spot(spot: Spot) -> Drawing:
    scale = DIAMOND_SCALE if spot.shape == "diamond" else 1
    side = round(2 * spot.radius * scale, 2)
    item = {
        "cells": _cells_touching(spot.centre),
        "baseC": _TRANSPARENT if spot.fill == "none" else spot.fill,
        "outlineC": _TRANSPARENT if spot.rim == "none" else spot.rim,
        "fontC": BLACK,
        "width": side,
        "height": side,
    }
    if spot.shape == "diamond":
        item["angle"] = 45
    return Drawing("circle" if spot.shape == "disc" else "rectangle", item)


def _label(label: Label) -> Drawing:
    """Return a label as text or, if it stands near the top or the bottom of a cell, as a cage's value.

    Text in a single cell would stand at its centre, in the way of the digit.
    """
    cells = _cells_touching(label.centre)
    _, y = label.centre
    distance_from_middle = abs(y % 1 - 0.5)
    if len(cells) == 1 and distance_from_middle > 0.2:
        return _cage(cells, label.text)
    return _text(label.centre, label.text, _TEXT_SCALE * label.height)


def _outside_clue(clue: OutsideClue) -> Iterator[Drawing]:
    x, y = clue.start
    right, down = clue.step
    centre = (x + right, y + down)
    if clue.shape:
        yield _spot(Spot(centre, _OUTSIDE_CLUE_RADIUS, "none", BLACK, clue.shape))
    yield _text(centre, clue.text, _OUTSIDE_CLUE_TEXT_SIZE)


def _cage(cells: list[str], label: str) -> Drawing:
    return Drawing("cage", {"cells": cells, "value": label, "outlineC": BLACK, "fontC": BLACK})


def _text(centre: Point, text: str, size: float) -> Drawing:
    item = {"cells": _cells_touching(centre), "value": text, "fontC": BLACK, "size": round(size, 2)}
    return Drawing("text", item)
