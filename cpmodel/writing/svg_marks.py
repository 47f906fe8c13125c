"""The marks of rules, such as lines, dots and the outlines of cages, as SVG.

A rule says what it draws, with the classes of `game/rules/marks.py`. This module decides how each kind of
mark looks, which lies on top of which, and how marks make room for each other. Lengths are in cells.
"""

from collections.abc import Iterable, Iterator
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
from cpmodel.writing.svg_shapes import UNIT, border, patch, path, square, text

CHARACTER_WIDTH = 0.64  # of a label, as a share of its height
DIAMOND_SCALE = 0.82  # A diamond is a turned square, and shrinks so that its corners don't reach too far.

_BARB_LENGTH = 4.5  # of an arrowhead, in widths of its line
_BARB_ANGLE = 0.6  # from the line, in radians
_PILL_RIM_WIDTH = 0.04

_OUTSIDE_CLUE_SPACING = 0.75  # between two clues that stand one behind the other
_OUTSIDE_CLUE_RADIUS = 0.32  # of the shape around a clue

_OUTLINE_INSETS = (0.09, 0.16, 0.23)  # An outline that overlaps others runs further inside its cells.

# An outline's label stands in the top left corner of its first cell.
_CORNER_LABEL_HEIGHT = 0.25
_CORNER_LABEL_LEFT = 0.05  # from the cell's left side to the first label
_CORNER_LABEL_MIDDLE = 0.17  # from the cell's top to the middle of the label
_CORNER_LABEL_GAP = 0.1  # between two labels in one cell


class LayeredMarks:
    """A board's marks, sorted by kind, since each kind is drawn at its own depth.

    From the bottom to the top, the layers are tints, pills, spots with no rim, lines, the board's own grid
    lines, outlines, spots with a rim, and labels. An outside clue becomes a label, with a spot for its shape.
    """

    def __init__(self, marks: Iterable[Mark]) -> None:
        self.labels: list[Label] = []
        self._tints: list[Tint] = []
        self._pills: list[Pill] = []
        self._spots: list[Spot] = []
        self._lines: list[Line] = []
        self._outlines: list[Outline] = []
        self._outside_clue_centres: set[Point] = set()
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
                    self._add_outside_clue(mark)
                case _:
                    assert_never(mark)

    def _add_outside_clue(self, clue: OutsideClue) -> None:
        """Place a clue one step outside the board or, if that place is taken, behind the clues there."""
        x, y = clue.start
        right, down = clue.step
        steps = 1.0
        while (centre := (x + right * steps, y + down * steps)) in self._outside_clue_centres:
            steps += _OUTSIDE_CLUE_SPACING
        self._outside_clue_centres.add(centre)
        if clue.shape:
            self._spots.append(Spot(centre, _OUTSIDE_CLUE_RADIUS, "none", BLACK, clue.shape))
        height = 0.34 if len(clue.text) < 3 else 0.28  # A long number needs smaller type to fit its place.
        self.labels.append(Label(centre, clue.text, height, has_patch=False))

    def below_grid_lines(self, geometry: Geometry) -> Iterator[str]:
        """Yield the elements that lie under the grid lines, from the bottom up."""
        # A tint is translucent, so a cell would turn darker if it got the same one twice.
        tinted_cells = dict.fromkeys((cell, tint.colour) for tint in self._tints for cell in tint.cells)
        for cell, colour in tinted_cells:
            yield square(geometry, cell, f'fill="{colour}" fill-opacity="0.6"')
        for pill in self._pills:
            yield from _pill(pill)
        for spot in self._spots:
            if spot.rim == "none":
                yield _spot(spot)
        # The widest lines come first, so that they don't hide the narrow ones.
        for line in sorted(self._lines, key=lambda line: line.width, reverse=True):
            yield _line(line)

    def above_grid_lines(self, geometry: Geometry, cell_colours: list[str], paper: str) -> Iterator[str]:
        """Yield the elements that lie over the grid lines, from the bottom up.

        A label's patch takes the colour behind it: one of the `cell_colours`, or that of the `paper`.
        """
        yield from _outlines(self._outlines, geometry)
        for spot in self._spots:
            if spot.rim != "none":
                yield _spot(spot)
        for label in [*self.labels, *_corner_labels(self._outlines, geometry)]:
            if label.has_patch:
                cell = _cell_under(label.centre, geometry)
                background = paper if cell is None else cell_colours[cell]
                width = CHARACTER_WIDTH * label.height * len(label.text)
                yield patch(label.centre, width, label.height, background)
            yield text(label.centre, label.text, label.height, f'fill="{BLACK}"')


def _cell_under(point: Point, geometry: Geometry) -> int | None:
    """Return the cell in which a point lies, or None if it is off the board."""
    x, y = point
    if 0 < x < geometry.size and 0 < y < geometry.size:
        return int(y) * geometry.size + int(x)
    return None


def _line(line: Line) -> str:
    strokes = [line.points]
    if line.has_arrowhead:
        strokes.append(_arrowhead(line))
    style = f'stroke="{line.colour}" stroke-width="{line.width * UNIT:g}"'
    return path(strokes, f'{style} stroke-linecap="round" stroke-linejoin="round"')


def _arrowhead(line: Line) -> list[Point]:
    """Return a stroke from one barb, through the line's last point, to the other barb."""
    previous_x, previous_y = line.points[-2]
    tip_x, tip_y = line.points[-1]
    backward = atan2(previous_y - tip_y, previous_x - tip_x)
    length = _BARB_LENGTH * line.width

    def barb(angle: float) -> Point:
        return tip_x + length * cos(angle), tip_y + length * sin(angle)

    return [barb(backward - _BARB_ANGLE), (tip_x, tip_y), barb(backward + _BARB_ANGLE)]


def _spot(spot: Spot) -> str:
    """Return a spot as a square, which is rounded off to make a disc, or turned to make a diamond."""
    radius = spot.radius * DIAMOND_SCALE if spot.shape == "diamond" else spot.radius
    x, y = spot.centre
    left, top = UNIT * (x - radius), UNIT * (y - radius)
    side = UNIT * 2 * radius
    rounding = side / 2 if spot.shape == "disc" else 0
    shape = f'x="{left:g}" y="{top:g}" width="{side:g}" height="{side:g}" rx="{rounding:g}"'
    if spot.shape == "diamond":
        shape += f' transform="rotate(45 {left + side / 2:g} {top + side / 2:g})"'
    return f'<rect {shape} fill="{spot.fill}" stroke="{spot.rim}" stroke-width="1.5"/>'


def _pill(pill: Pill) -> Iterator[str]:
    """Yield a wide line in the colour of the pill's rim, and a narrower white line on top of it."""
    points = [pill.points[0], *pill.points]  # A pill of one cell needs two points to be drawn at all.
    yield _line(Line(points, pill.rim, 2 * pill.radius + _PILL_RIM_WIDTH))
    yield _line(Line(points, WHITE, 2 * pill.radius - _PILL_RIM_WIDTH))


def _outlines(outlines: Iterable[Outline], geometry: Geometry) -> Iterator[str]:
    """Yield each outline at the first inset that none of its cells has used, or else at the last."""
    cells_at_inset: dict[float, set[int]] = {inset: set() for inset in _OUTLINE_INSETS}
    for outline in outlines:
        free_insets = [inset for inset, cells in cells_at_inset.items() if cells.isdisjoint(outline.cells)]
        inset = free_insets[0] if free_insets else _OUTLINE_INSETS[-1]
        cells_at_inset[inset].update(outline.cells)
        dashes = "1 2" if outline.is_dotted else "4 2.5"
        style = f'stroke="{BLACK}" stroke-width="0.9" stroke-dasharray="{dashes}"'
        yield border(geometry, outline.cells, style, inset)


def _corner_labels(outlines: Iterable[Outline], geometry: Geometry) -> Iterator[Label]:
    """Yield the labels of the outlines. Labels that share a cell stand side by side."""
    next_left: dict[int, float] = {}  # For each cell with a label, this is where another would start.
    for outline in outlines:
        if not outline.label:
            continue
        cell = min(outline.cells)
        row, column = geometry.position(cell)
        left = next_left.get(cell, _CORNER_LABEL_LEFT)
        width = CHARACTER_WIDTH * _CORNER_LABEL_HEIGHT * len(outline.label)
        centre = (column + left + width / 2, row + _CORNER_LABEL_MIDDLE)
        yield Label(centre, outline.label, _CORNER_LABEL_HEIGHT)
        next_left[cell] = left + width + _CORNER_LABEL_GAP
