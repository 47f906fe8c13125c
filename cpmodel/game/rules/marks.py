"""What a rule draws in a picture. Lengths are in cells, and a point is (x, y) from the top left corner."""

from typing import NamedTuple

Point = tuple[float, float]

BLACK, GREY, WHITE = "#1b1b1f", "#b4b4bc", "#ffffff"


class Tint(NamedTuple):
    """Cells with a colour of their own."""

    cells: tuple[int, ...]


class Line(NamedTuple):
    points: list[Point]
    colour: str
    width: float
    has_arrowhead: bool = False


class Spot(NamedTuple):
    """A disc, or a square."""

    centre: Point
    radius: float
    fill: str
    rim: str = "none"
    is_square: bool = False


class Outline(NamedTuple):
    """A dashed or dotted line just inside some cells, with a label in the corner."""

    cells: tuple[int, ...]
    label: str = ""
    is_dotted: bool = False


class Label(NamedTuple):
    centre: Point
    text: str
    height: float


Mark = Tint | Line | Spot | Outline | Label
