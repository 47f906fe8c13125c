"""The marks of rules, and the borders of regions, as SVG. One cell is `UNIT` wide."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from math import atan2, cos, sin
from typing import assert_never

from cpmodel.game.geometry import Geometry
from cpmodel.game.rules.marks import (
    BLACK,
    WHITE,
    Label,
    Line,
    Mark,
    Outline,
    OutsideClue,
    Pill,
    Point,
    Spot,
    Tint,
)

UNIT = 40
_INSETS = (0.09, 0.16, 0.23)  # of outlines that overlap
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def _path(lines: Iterable[Iterable[Point]], style: str) -> str:
    steps = " ".join("M" + " ".join(f"{x * UNIT:.1f},{y * UNIT:.1f}" for x, y in line) for line in lines)
    return f'<path d="{steps}" fill="none" {style}/>'


def text(centre: Point, words: object, height: float, style: str) -> str:
    x, y = centre[0] * UNIT, (centre[1] + 0.36 * height) * UNIT
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{height * UNIT:.1f}" {style}>{words}</text>'


def square(geometry: Geometry, cell: int, style: str) -> str:
    row, column = geometry.position(cell)
    return f'<rect x="{column * UNIT}" y="{row * UNIT}" width="{UNIT}" height="{UNIT}" {style}/>'


def border(geometry: Geometry, cells: Collection[int], style: str, inset: float = 0) -> str:
    """Around some cells, and `inset` inside them."""
    inside = {(cell % geometry.size, cell // geometry.size) for cell in cells}

    def end(x: int, y: int, out: tuple[int, int], along: tuple[int, int]) -> Point:
        """A side stops short at an outer corner, and runs on at an inner one."""
        goes_on = (x + along[0], y + along[1]) in inside
        turns_in = (x + along[0] + out[0], y + along[1] + out[1]) in inside
        if not goes_on:
            reach = 0.5 - inset
        elif turns_in:
            reach = 0.5 + inset
        else:
            reach = 0.5
        depth = 0.5 - inset
        return x + 0.5 + out[0] * depth + along[0] * reach, y + 0.5 + out[1] * depth + along[1] * reach

    sides = [
        [end(x, y, (across, down), along) for along in [(down, -across), (-down, across)]]
        for x, y in sorted(inside)
        for across, down in _SIDES
        if (x + across, y + down) not in inside
    ]
    return _path(sides, style)


def _line(line: Line) -> str:
    strokes = [line.points]
    if line.has_arrowhead:
        (from_x, from_y), (x, y) = line.points[-2:]
        back = atan2(from_y - y, from_x - x)
        length = 4.5 * line.width
        left, right = ((x + length * cos(back + turn), y + length * sin(back + turn)) for turn in (-0.6, 0.6))
        strokes.append([left, (x, y), right])
    style = f'stroke="{line.colour}" stroke-width="{line.width * UNIT:g}"'
    return _path(strokes, f'{style} stroke-linecap="round" stroke-linejoin="round"')


def _spot(spot: Spot) -> str:
    radius = spot.radius * (0.82 if spot.shape == "diamond" else 1)
    x, y = (UNIT * (at - radius) for at in spot.centre)
    side = UNIT * 2 * radius
    rounding = side / 2 if spot.shape == "disc" else 0
    shape = f'x="{x:g}" y="{y:g}" width="{side:g}" height="{side:g}" rx="{rounding:g}"'
    if spot.shape == "diamond":
        shape += f' transform="rotate(45 {x + side / 2:g} {y + side / 2:g})"'
    return f'<rect {shape} fill="{spot.fill}" stroke="{spot.rim}" stroke-width="1.5"/>'


def _pill(pill: Pill) -> Iterator[str]:
    """A wide line, with a narrower white one on it."""
    for colour, width in ((pill.rim, 2 * pill.radius + 0.04), (WHITE, 2 * pill.radius - 0.04)):
        yield _line(Line([pill.points[0], *pill.points], colour, width))


def _label(label: Label, shades: list[str], geometry: Geometry, paper: str) -> Iterator[str]:
    x, y = label.centre
    width = 0.64 * label.height * len(label.text)
    is_inside = 0 < x < geometry.size and 0 < y < geometry.size
    colour = shades[int(y) * geometry.size + int(x)] if is_inside else paper
    left, top = UNIT * (x - width / 2), UNIT * (y - label.height / 2)
    patch = f'x="{left:.1f}" y="{top:.1f}" width="{UNIT * width:.1f}" height="{UNIT * label.height:.1f}"'
    if label.has_patch:
        yield f'<rect {patch} fill="{colour}"/>'
    yield text(label.centre, label.text, label.height, f'fill="{BLACK}"')


class PlacedMarks:
    """Marks by kind, since each kind is drawn at its own depth. An outside clue is a label in its shape."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        self.labels: list[Label] = []
        self._tints: list[Tint] = []
        self._pills: list[Pill] = []
        self._spots: list[Spot] = []
        self._lines: list[Line] = []
        self._outlines: list[Outline] = []
        self._taken: set[Point] = set()  # by outside clues
        for mark in marks:
            match mark:
                case Label():
                    self.labels.append(mark)
                case Tint():
                    self._tints.append(mark)
                case Pill():
                    self._pills.append(mark)
                case Spot():
                    self._spots.append(mark)
                case Line():
                    self._lines.append(mark)
                case Outline():
                    self._outlines.append(mark)
                case OutsideClue():
                    self._place(mark)
                case _:
                    assert_never(mark)

    def _place(self, clue: OutsideClue) -> None:
        """Two for one place stand one behind the other."""
        (x, y), (across, down) = clue.start, clue.step
        places = ((x + across * (1 + 0.75 * back), y + down * (1 + 0.75 * back)) for back in count())
        centre = next(place for place in places if place not in self._taken)
        self._taken.add(centre)
        if clue.shape:
            self._spots.append(Spot(centre, 0.32, "none", BLACK, clue.shape))
        self.labels.append(Label(centre, clue.text, 0.34 if len(clue.text) < 3 else 0.28, has_patch=False))

    def lower(self, geometry: Geometry) -> Iterator[str]:
        """Those that lie under the grid's lines. The wider a line, the lower it lies."""
        for cell, colour in dict.fromkeys((cell, tint.colour) for tint in self._tints for cell in tint.cells):
            yield square(geometry, cell, f'fill="{colour}" fill-opacity="0.6"')
        for pill in self._pills:
            yield from _pill(pill)
        yield from (_spot(spot) for spot in self._spots if spot.rim == "none")
        yield from map(_line, sorted(self._lines, key=lambda line: -line.width))

    def upper(self, geometry: Geometry, shades: list[str], paper: str) -> Iterator[str]:
        """Those that lie over the grid's lines."""
        labels = list(self.labels)
        covered: list[set[int]] = [set() for _ in _INSETS]
        corners: dict[int, float] = {}  # how much of a cell's top edge has labels
        for outline in self._outlines:
            level = next((n for n, cells in enumerate(covered) if cells.isdisjoint(outline.cells)), -1)
            covered[level].update(outline.cells)
            dashes = "1 2" if outline.is_dotted else "4 2.5"
            style = f'stroke="{BLACK}" stroke-width="0.9" stroke-dasharray="{dashes}"'
            yield border(geometry, outline.cells, style, _INSETS[level])
            if outline.label:
                first = min(outline.cells)
                row, column = geometry.position(first)
                start = corners.get(first, 0.05)
                width = 0.16 * len(outline.label)
                labels.append(Label((column + start + width / 2, row + 0.17), outline.label, 0.25))
                corners[first] = start + width + 0.1
        yield from (_spot(spot) for spot in self._spots if spot.rim != "none")
        for label in labels:
            yield from _label(label, shades, geometry, paper)
