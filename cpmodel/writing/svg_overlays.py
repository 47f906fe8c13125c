"""What a picture shows of each digit of the blank cells. Every digit has its own place in a cell."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from cpmodel.game.board import Board
from cpmodel.game.rules.marks import Point
from cpmodel.writing.shading import FILLED, INK, shade
from cpmodel.writing.svg_marks import UNIT, text

Value = TypeVar("Value")


def _places(board: Board, cells: Iterable[Mapping[int, Value]]) -> Iterator[tuple[Point, float, int, Value]]:
    """The centre and the width of each digit's place."""
    across = math.isqrt(board.size - 1) + 1
    for cell, digits in enumerate(cells):
        if not board.cells[cell]:
            row, column = board.geometry.position(cell)
            for digit, value in digits.items():
                down, right = ((place + 0.5) / across * 0.9 + 0.05 for place in divmod(digit - 1, across))
                yield (column + right, row + down), 0.9 / across, digit, value


def pencil_marks(board: Board, marks: Sequence[Mapping[int, bool]]) -> list[str]:
    """Those that are marked are bold."""
    return [
        text(centre, digit, width, f'fill="{FILLED}" font-weight="bold"')
        if is_marked
        else text(centre, digit, 0.78 * width, f'fill="{INK}" opacity="0.6"')
        for centre, width, digit, is_marked in _places(board, marks)
    ]


def heat_map(board: Board, costs: Sequence[Sequence[float]]) -> list[str]:
    """A digit of infinite cost is left out. A browser shows the cost where the pointer rests."""
    finite = [{digit: cost for digit, cost in enumerate(own, 1) if math.isfinite(cost)} for own in costs]
    highest = max((cost for own in finite for cost in own.values()), default=0) or 1
    parts = []
    for (x, y), width, digit, cost in _places(board, finite):
        left, top, side = (UNIT * length for length in (x - width / 2, y - width / 2, width))
        shape = f'x="{left:.1f}" y="{top:.1f}" width="{side:.1f}" height="{side:.1f}"'
        patch = f'<rect {shape} fill="{shade(math.sqrt(cost / highest))}"/>'
        label = text((x, y), digit, 0.78 * width, f'fill="{INK}"')
        parts.append(f"<g><title>{cost:.2f}</title>{patch}{label}</g>")
    return parts
