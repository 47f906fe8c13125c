"""The marks of our pictures as the drawings of f-puzzles.

A mark may stand at any point, but a drawing is placed by cells. A line runs through their centres, and any
other drawing stands at the mean of their centres. So a drawing comes only close to its mark. Lengths are in
cells, as in `game/rules/marks.py`.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from math import atan2, degrees, floor, lcm
from typing import Any, NamedTuple, assert_never

from cpmodel.game.rules.marks import BLACK, Label, Line, Mark, Outline, OutsideClue, Pill, Point, Spot, Tint
from cpmodel.game.rules.rule import Rule
from cpmodel.writing.svg_marks import DIAMOND_SCALE

# The pages dash every cage alike, so a cage that is dotted in our pictures is blue there.
_DOTTED_CAGE_COLOUR = "#1f5fe0"

# Two more hexadecimal digits after a colour give its opacity.
_TRANSPARENT = "#00000000"
_TINT_OPACITY = "66"
_PILL_OPACITY = "44"

# f-puzzles measures type and the widths of lines in half cells.
_UNITS_PER_CELL = 2
_THINNEST_LINE = 0.025  # A thinner one would be less than a pixel wide on a small screen.

STEPS_PER_CELL = 6  # A drawing is placed to the nearest of so many steps.

_OUTSIDE_CLUE_RADIUS = 0.38
_OUTSIDE_CLUE_HEIGHT = 0.32
_POINTER_HEIGHT = 0.4  # of a chevron or an arrowhead


class Drawing(NamedTuple):
    """An item for the list under one of the keys "line", "circle", "rectangle", "cage" and "text"."""

    key: str
    item: dict[str, Any]


def cell_at(point: Point) -> str:
    """Return f-puzzles' name for the cell in which a `point` lies, which may be off the board."""
    x, y = point
    return f"R{floor(y) + 1}C{floor(x) + 1}"


def centre_of_clue(clue: OutsideClue) -> Point:
    """Return the centre of the cell outside the board in which a `clue` stands."""
    x, y = clue.start
    right, down = clue.step
    return x + right, y + down


def is_chevron(line: Line) -> bool:
    """Return whether a `line` is a chevron, which runs from one wing through the tip to the other wing."""
    if len(line.points) != 3:
        return False
    (start_x, start_y), _, (end_x, end_y) = line.points
    span = abs(end_x - start_x) + abs(end_y - start_y)
    return 0 < span < 0.5


def drawings_of(rule: Rule, marks: Iterable[Mark]) -> Iterator[Drawing]:
    """Yield the drawings that show these `marks` of a `rule`."""
    for mark in marks:
        match mark:
            case Tint(cells, colour):
                for cell in cells:
                    yield _spot(Spot(rule.centre(cell), 0.5, colour + _TINT_OPACITY, shape="square"))
            case Line() if is_chevron(mark):
                yield _chevron(mark)
            case Line(points, colour, width, has_arrowhead):
                yield from _line(points, colour, width)
                if has_arrowhead:
                    yield _pointer(points[-1], points[-2], points[-1], colour)
            case Pill(points, radius, rim):
                yield from _line(points, rim + _PILL_OPACITY, 2 * radius)
            case Spot():
                yield _spot(mark)
            case Outline(cells, label, is_dotted):
                yield cage_drawing(rule, cells, _DOTTED_CAGE_COLOUR if is_dotted else BLACK, label)
            case Label(centre, text, height):
                yield _text(centre, text, height)
            case OutsideClue(text=text, shape=shape):
                if shape:
                    yield _spot(Spot(centre_of_clue(mark), _OUTSIDE_CLUE_RADIUS, "none", BLACK, shape))
                yield _text(centre_of_clue(mark), text, _OUTSIDE_CLUE_HEIGHT)
            case _:
                assert_never(mark)


def cage_drawing(rule: Rule, cells: Iterable[int], colour: str, label: str = "") -> Drawing:
    """Return a cage of this `colour` around some `cells` of a `rule`, with a `label` in its corner."""
    item = {
        "cells": [cell_at(rule.centre(cell)) for cell in cells],
        "value": label,
        "outlineC": colour,
        "fontC": colour,
        "unique": False,  # This tells SudokuPad that it is no killer cage, so its digits may repeat.
    }
    return Drawing("cage", item)


def _cells_around(point: Point) -> list[str]:
    """Return cells whose centres have their mean at the point, or at the nearest step to it.

    A cell that is listed several times pulls the mean toward itself. So R1C1, R1C1 and R1C2 stand for the
    point that is a third of a cell to the right of the centre of R1C1.
    """
    column, row = (Fraction(round(STEPS_PER_CELL * (length + 0.5)), STEPS_PER_CELL) for length in point)
    count = lcm(row.denominator, column.denominator)
    # The mean of floor(x), floor(x + 1/n), ... and floor(x + (n - 1)/n) is x, if n times x is whole.
    offsets = [Fraction(place, count) for place in range(count)]
    return [f"R{floor(row + offset)}C{floor(column + offset)}" for offset in offsets]


def _chevron(chevron: Line) -> Drawing:
    """Return a chevron as text, since it is too small for a line."""
    (start_x, start_y), tip, (end_x, end_y) = chevron.points
    between_wings = ((start_x + end_x) / 2, (start_y + end_y) / 2)
    tip_x, tip_y = tip
    centre = ((start_x + end_x + 2 * tip_x) / 4, (start_y + end_y + 2 * tip_y) / 4)
    return _pointer(centre, between_wings, tip, chevron.colour)


def _pointer(centre: Point, start: Point, goal: Point, colour: str) -> Drawing:
    """Return a > at the centre, turned clockwise until it points the way from the start to the goal."""
    start_x, start_y = start
    goal_x, goal_y = goal
    angle = round(degrees(atan2(goal_y - start_y, goal_x - start_x))) % 360
    _, item = _text(centre, ">", _POINTER_HEIGHT)
    return Drawing("text", item | {"fontC": colour, "angle": angle})


def _line(points: list[Point], colour: str, width: float) -> Iterator[Drawing]:
    """Yield a line through the cells of the points, unless they all lie in one cell."""
    cells = [cell for cell, _ in groupby(map(cell_at, points))]
    if len(cells) > 1:
        units = round(_UNITS_PER_CELL * max(width, _THINNEST_LINE), 2)
        yield Drawing("line", {"lines": [cells], "outlineC": colour, "width": units})


def _spot(spot: Spot) -> Drawing:
    scale = DIAMOND_SCALE if spot.shape == "diamond" else 1
    side = round(2 * spot.radius * scale, 2)
    item = {
        "cells": _cells_around(spot.centre),
        "baseC": _TRANSPARENT if spot.fill == "none" else spot.fill,
        "outlineC": _TRANSPARENT if spot.rim == "none" else spot.rim,
        "fontC": BLACK,
        "width": side,
        "height": side,
    }
    if spot.shape == "diamond":
        item["angle"] = 45
    return Drawing("circle" if spot.shape == "disc" else "rectangle", item)


def _text(centre: Point, text: str, height: float) -> Drawing:
    size = round(_UNITS_PER_CELL * height, 2)
    return Drawing("text", {"cells": _cells_around(centre), "value": text, "fontC": BLACK, "size": size})
