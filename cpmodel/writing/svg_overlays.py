"""Overlays for `svg.picture`, which show something about each digit of each blank cell.

Every digit has its own slot in a cell, as pencil marks do:

    1 2 3
    4 5 6
    7 8 9
"""

import math
from collections.abc import Callable, Mapping, Sequence

from cpmodel.game.board import Board
from cpmodel.game.geometry import Geometry
from cpmodel.game.rules.marks import Point
from cpmodel.game.values import ValueRows
from cpmodel.writing.shading import FILLED, INK, shade
from cpmodel.writing.svg_shapes import patch, text

_CELL_PADDING = 0.05  # between the slots and each side of the cell
_ROOM_FOR_SLOTS = 1 - 2 * _CELL_PADDING
_DIGIT_HEIGHT = 0.78  # as a share of a slot's width


def pencil_marks_overlay(board: Board, marks: Sequence[Mapping[int, bool]]) -> list[str]:
    """Return an overlay of the candidates in the blanks of a `board`.

    For each cell, `marks` maps each candidate to whether it is highlighted, which makes it large and bold.
    """
    slots = _Slots(board.geometry)
    elements = []
    for cell, candidates in enumerate(marks):
        if board.cells[cell]:
            continue
        for digit, is_highlighted in candidates.items():
            if is_highlighted:
                height, style = slots.width, f'fill="{FILLED}" font-weight="bold"'
            else:
                height, style = _DIGIT_HEIGHT * slots.width, f'fill="{INK}" opacity="0.6"'
            elements.append(text(slots.centre(cell, digit), digit, height, style))
    return elements


def values_overlay(board: Board, values: ValueRows) -> list[str]:
    """Return an overlay in which each digit of each blank of a `board` is the darker the more it is worth.

    A browser shows the value where the pointer rests. A forbidden digit is left out.
    """
    allowed_values = [value for cell_values in values for value in cell_values if math.isfinite(value)]
    lowest = min(allowed_values, default=0)
    spread = max(allowed_values, default=0) - lowest
    return _shaded_digits(board, values, lambda value: (value - lowest) / spread if spread else 0, str)


def heat_map_overlay(board: Board, costs: Sequence[Sequence[float]]) -> list[str]:
    """Return an overlay in which each digit of each blank of a `board` is shaded by its cost.

    The cost is `costs[cell][digit - 1]`, and a browser shows it where the pointer rests. A digit of infinite
    cost is left out.
    """
    finite_costs = [cost for cell_costs in costs for cost in cell_costs if math.isfinite(cost)]
    highest_cost = max(finite_costs, default=0)

    def level_of(cost: float) -> float:
        return math.sqrt(cost / highest_cost) if highest_cost else 0  # The root spreads the low costs out.

    return _shaded_digits(board, costs, level_of, "{:.2f}".format)


def _shaded_digits(
    board: Board,
    numbers: Sequence[Sequence[float]],
    level_of: Callable[[float], float],
    tooltip_of: Callable[[float], str],
) -> list[str]:
    """Draw each digit of each blank on a patch that is shaded by its number, unless that is infinite."""
    slots = _Slots(board.geometry)
    elements = []
    for cell, cell_numbers in enumerate(numbers):
        if board.cells[cell]:
            continue
        for digit, number in enumerate(cell_numbers, 1):
            if not math.isfinite(number):
                continue
            centre = slots.centre(cell, digit)
            background = patch(centre, slots.width, slots.width, shade(level_of(number)))
            label = text(centre, digit, _DIGIT_HEIGHT * slots.width, f'fill="{INK}"')
            elements.append(f"<g><title>{tooltip_of(number)}</title>{background}{label}</g>")
    return elements


class _Slots:
    """The places of the digits in a cell, which form a square. Each is `width` wide and high."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._slots_per_row = math.ceil(math.sqrt(geometry.size))
        self.width = _ROOM_FOR_SLOTS / self._slots_per_row

    def centre(self, cell: int, digit: int) -> Point:
        row, column = self._geometry.position(cell)
        slot_row, slot_column = divmod(digit - 1, self._slots_per_row)
        return column + self._offset(slot_column), row + self._offset(slot_row)

    def _offset(self, slot: int) -> float:
        """Return the distance from a cell's side to the middle of a slot, which is counted from that side."""
        return (slot + 0.5) / self._slots_per_row * _ROOM_FOR_SLOTS + _CELL_PADDING
