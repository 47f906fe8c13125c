"""The shapes that a rule draws in a picture. They don't depend on a format, so SVG and links share them.

Lengths are in cells. A point is (x, y) from the board's top left corner, so the centre of r1c1 is (0.5, 0.5).
A colour is written as in CSS, and "none" draws nothing.
"""

from math import dist
from typing import Literal, NamedTuple

Point = tuple[float, float]
Shape = Literal["disc", "square", "diamond"]

BLACK = "#1b1b1f"
DARK_GREY = "#70707a"
GREY = "#b4b4bc"
WHITE = "#ffffff"
RED = "#c8453c"

RING_RADIUS = 0.38  # A ring of this radius fits around a digit, inside its cell.


class Tint(NamedTuple):
    """A colour behind some cells, which by default is a light blue."""

    cells: tuple[int, ...]
    colour: str = "#8fc1f0"


class Line(NamedTuple):
    """A line through some points, perhaps with an arrowhead at the last."""

    points: list[Point]
    colour: str
    width: float
    has_arrowhead: bool = False


class Spot(NamedTuple):
    """A disc, a square or a diamond. `fill` is the colour of its inside, and `rim` that of its edge."""

    centre: Point
    radius: float
    fill: str
    rim: str = "none"
    shape: Shape = "disc"


class Outline(NamedTuple):
    """A dashed or dotted line just inside some cells, with a label in the corner."""

    cells: tuple[int, ...]
    label: str = ""
    is_dotted: bool = False


class Label(NamedTuple):
    """A short text. If it `has_patch`, a patch of the background hides the lines behind it."""

    centre: Point
    text: str
    height: float
    has_patch: bool = True


class Pill(NamedTuple):
    """A ring that is stretched along some points. `rim` is its colour."""

    points: list[Point]
    radius: float
    rim: str


class OutsideClue(NamedTuple):
    """A number beyond the rim, perhaps in a shape. It stands one `step` from `start`, a cell's centre."""

    start: Point
    step: Point
    text: str
    shape: Shape | None = None


Mark = Tint | Line | Spot | Pill | Outline | Label | OutsideClue


def ring(centre: Point, colour: str, shape: Shape = "disc") -> Spot:
    """Return an empty ring around the digit of the cell with this centre."""
    return Spot(centre, RING_RADIUS, fill="none", rim=colour, shape=shape)


def corner_label(centre: Point, text: str) -> Label:
    """Return a label in the top left corner of the cell with this centre."""
    x, y = centre
    return Label((x - 0.28, y - 0.32), text, height=0.25)


def shortened(points: list[Point], at_start: float, at_end: float = 0) -> list[Point]:
    """Return a line's points with some length taken off its ends, such as to leave room for a ring."""
    first = _moved_toward(points[0], points[1], at_start)
    last = _moved_toward(points[-1], points[-2], at_end)
    return [first, *points[1:-1], last]


def line_between_rings(points: list[Point], colour: str, shape: Shape = "disc") -> list[Mark]:
    """Return a thin line through the points, with a ring of this shape at each end."""
    line = Line(shortened(points, RING_RADIUS, RING_RADIUS), colour, width=0.07)
    return [line, ring(points[0], colour, shape), ring(points[-1], colour, shape)]


def _moved_toward(point: Point, goal: Point, distance: float) -> Point:
    x, y = point
    goal_x, goal_y = goal
    share = distance / dist(point, goal)
    return x + share * (goal_x - x), y + share * (goal_y - y)
