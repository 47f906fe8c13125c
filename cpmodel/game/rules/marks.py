"""What a rule draws in a picture. Lengths are in cells, and a point is (x, y) from the top left corner."""

from math import dist
from typing import Literal, NamedTuple

Point = tuple[float, float]
Shape = Literal["disc", "square", "diamond"]

BLACK, DARK_GREY, GREY, WHITE = "#1b1b1f", "#70707a", "#b4b4bc", "#ffffff"
RING = 0.38  # the radius of one around a digit


class Tint(NamedTuple):
    """Cells with a colour of their own."""

    cells: tuple[int, ...]
    colour: str = "#8fc1f0"


class Line(NamedTuple):
    points: list[Point]
    colour: str
    width: float
    has_arrowhead: bool = False


class Spot(NamedTuple):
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
    centre: Point
    text: str
    height: float
    has_patch: bool = True  # of the background, to hide the lines behind it


class Pill(NamedTuple):
    """A ring that is drawn out along some points."""

    points: list[Point]
    radius: float
    rim: str


class OutsideClue(NamedTuple):
    """A number beyond the rim, one `step` from the centre of a cell, and perhaps in a shape."""

    start: Point
    step: Point
    text: str
    shape: Shape | None = None


Mark = Tint | Line | Spot | Pill | Outline | Label | OutsideClue


def shortened(points: list[Point], start: float, end: float = 0) -> list[Point]:
    """A line that leaves so much room at each end, as for a ring."""

    def moved(point: Point, toward: Point, by: float) -> Point:
        share = by / dist(point, toward)
        return point[0] + share * (toward[0] - point[0]), point[1] + share * (toward[1] - point[1])

    return [moved(points[0], points[1], start), *points[1:-1], moved(points[-1], points[-2], end)]


def between_rings(points: list[Point], colour: str, width: float, shape: Shape = "disc") -> list[Mark]:
    """A line with a ring at each end."""
    rings = [Spot(point, RING, "none", colour, shape) for point in (points[0], points[-1])]
    return [Line(shortened(points, RING, RING), colour, width), *rings]
