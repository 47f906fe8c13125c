"""Text, lines, squares and borders as elements of SVG.

As in `game/rules/marks.py`, the arguments measure lengths in cells, and a point is (x, y) from the board's
top left corner. In the SVG a cell is `UNIT` wide. A `style` holds further attributes, such as 'fill="red"'.
"""

from collections.abc import Collection, Iterable

from cpmodel.game.geometry import Geometry
from cpmodel.game.rules.marks import Point

UNIT = 40

# SVG places text by its baseline, which lies this share of the type's height below the middle of a digit.
_BASELINE_DROP = 0.36

_Step = tuple[int, int]  # so many cells to the right, and so many down
_STEPS_TO_NEIGHBOURS: tuple[_Step, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))


def text(centre: Point, words: object, height: float, style: str) -> str:
    """Return the `words` around a `centre`, in type of this `height`. They are not escaped."""
    x, y = centre
    baseline = y + _BASELINE_DROP * height
    position = f'x="{x * UNIT:.1f}" y="{baseline * UNIT:.1f}"'
    return f'<text {position} font-size="{height * UNIT:.1f}" {style}>{words}</text>'


def patch(centre: Point, width: float, height: float, colour: str) -> str:
    """Return a rectangle of this `width`, `height` and `colour` around a `centre`, to lie behind text."""
    x, y = centre
    position = f'x="{UNIT * (x - width / 2):.1f}" y="{UNIT * (y - height / 2):.1f}"'
    return f'<rect {position} width="{UNIT * width:.1f}" height="{UNIT * height:.1f}" fill="{colour}"/>'


def square(geometry: Geometry, cell: int, style: str) -> str:
    """Return a square that covers one `cell`."""
    row, column = geometry.position(cell)
    return f'<rect x="{column * UNIT}" y="{row * UNIT}" width="{UNIT}" height="{UNIT}" {style}/>'


def path(strokes: Iterable[Iterable[Point]], style: str) -> str:
    """Return one element that draws all the `strokes`, each of which joins its points by straight lines."""
    commands = []
    for stroke in strokes:
        coordinates = " ".join(f"{x * UNIT:.1f},{y * UNIT:.1f}" for x, y in stroke)
        commands.append(f"M{coordinates}")
    return f'<path d="{" ".join(commands)}" fill="none" {style}/>'


def border(geometry: Geometry, cells: Collection[int], style: str, inset: float = 0) -> str:
    """Return a line around the `cells`, which runs `inset` inside their edge.

    It has a stroke for each side of a cell that faces no other of the cells.
    """
    inside = {(cell % geometry.size, cell // geometry.size) for cell in cells}

    def end_of_side(x: int, y: int, outward: _Step, along: _Step) -> Point:
        """Return where a cell's `outward` side ends, if one follows it in the direction `along`."""
        out_x, out_y = outward
        along_x, along_y = along
        if (x + along_x, y + along_y) not in inside:
            reach = 0.5 - inset  # The side stops short at an outer corner.
        elif (x + along_x + out_x, y + along_y + out_y) in inside:
            reach = 0.5 + inset  # It runs on at an inner corner.
        else:
            reach = 0.5  # It meets the same side of the next cell.
        depth = 0.5 - inset
        return x + 0.5 + out_x * depth + along_x * reach, y + 0.5 + out_y * depth + along_y * reach

    strokes = []
    for x, y in sorted(inside):
        for outward in _STEPS_TO_NEIGHBOURS:
            right, down = outward
            if (x + right, y + down) not in inside:
                start = end_of_side(x, y, outward, along=(down, -right))
                end = end_of_side(x, y, outward, along=(-down, right))
                strokes.append([start, end])
    return path(strokes, style)
