"""The marks of our pictures as f-puzzles' drawings, which stand on cells, or midway between some."""

from collections.abc import Iterator
from itertools import groupby
from math import floor
from typing import Any, assert_never

from cpmodel.game.rules.marks import BLACK, Label, Line, Outline, OutsideClue, Pill, Point, Spot, Tint
from cpmodel.game.rules.rule import Rule

Drawing = tuple[str, dict[str, Any]]

_CLEAR = "#00000000"
_CHEVRONS = {(1, 0): ">", (-1, 0): "<", (0, 1): "∨", (0, -1): "∧"}


def cell_at(point: Point) -> str:
    return f"R{floor(point[1]) + 1}C{floor(point[0]) + 1}"


def _around(point: Point) -> list[str]:
    """The one, two or four cells that touch it."""
    nearby = (
        cell_at((point[0] + right, point[1] + down)) for down in (-0.11, 0.11) for right in (-0.11, 0.11)
    )
    return list(dict.fromkeys(nearby))


def drawings(rule: Rule) -> Iterator[Drawing]:
    for mark in rule.marks():
        match mark:
            case Tint(cells, colour):
                yield from (
                    _spot(Spot(rule.centre(cell), 0.5, f"{colour}66", shape="square")) for cell in cells
                )
            case Line(points, colour, width):
                yield from _line(points, colour, width)
            case Pill(points, radius, rim):
                yield from _line(points, f"{rim}44", 2 * radius)
            case Spot():
                yield _spot(mark)
            case Outline(cells, label):
                yield _cage([cell_at(rule.centre(cell)) for cell in cells], label)
            case Label(centre, text, height):
                is_in_a_corner = len(_around(centre)) == 1 and abs(centre[1] % 1 - 0.5) > 0.2
                yield _cage(_around(centre), text) if is_in_a_corner else _text(centre, text, 1.4 * height)
            case OutsideClue((x, y), (across, down), text, shape):
                if shape:
                    yield _spot(Spot((x + across, y + down), 0.38, "none", BLACK, shape))
                yield _text((x + across, y + down), text, 0.6)
            case _:
                assert_never(mark)


def _line(points: list[Point], colour: str, width: float) -> Iterator[Drawing]:
    """A chevron between two cells is too small for a line, so it is text."""
    (x, y), (tip_x, tip_y), (end_x, end_y) = points[0], points[len(points) // 2], points[-1]
    if len(points) == 3 and 0 < abs(end_x - x) + abs(end_y - y) < 0.5:
        middle = (x + end_x) / 2, (y + end_y) / 2
        if sign := _CHEVRONS.get((round((tip_x - middle[0]) / 0.16), round((tip_y - middle[1]) / 0.16))):
            yield _text(middle, sign, 0.5)
    elif len(cells := [cell for cell, _ in groupby(map(cell_at, points))]) > 1:
        yield "line", {"lines": [cells], "outlineC": colour, "width": round(1.5 * width, 2)}


def _spot(spot: Spot) -> Drawing:
    fill, rim = (_CLEAR if colour == "none" else colour for colour in (spot.fill, spot.rim))
    side = round(2 * spot.radius * (0.82 if spot.shape == "diamond" else 1), 2)
    fields: dict[str, Any] = {"cells": _around(spot.centre), "baseC": fill, "outlineC": rim, "fontC": BLACK}
    fields |= {"width": side, "height": side}
    if spot.shape == "diamond":
        fields["angle"] = 45
    return "circle" if spot.shape == "disc" else "rectangle", fields


def _cage(cells: list[str], label: str) -> Drawing:
    return "cage", {"cells": cells, "value": label, "outlineC": BLACK, "fontC": BLACK}


def _text(centre: Point, text: str, size: float) -> Drawing:
    return "text", {"cells": _around(centre), "value": text, "fontC": BLACK, "size": round(size, 2)}
