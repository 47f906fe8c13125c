"""The symmetries that keep a board's clues and rules: reordering rows, and relabelling digits.

Each grid belongs to one *family*, all that these symmetries make of it. Exactly one member, the *base*, meets
the constraints of `add_symmetry_breaking`. docs/model.md has the argument.
"""

from collections.abc import Sequence
from math import factorial, prod
from typing import TypeVar

from cpmodel.engine.model import Model
from cpmodel.game.board import Board, board_of

T = TypeVar("T")


def arrangement(items: Sequence[T], index: int) -> list[T]:
    """Each index below len(items)! gives another order."""
    rest, chosen = list(items), []
    while rest:
        index, pick = divmod(index, len(rest))
        chosen.append(rest.pop(pick))
    return chosen


class Symmetry:
    """Rows are counted from 0. The first, and any that holds a clue, never moves."""

    def __init__(self, board: Board) -> None:
        geometry = self.geometry = board.geometry
        layout = board.ruleset.layout
        height = layout.box[0] if layout.box else 1
        bands = []
        if not board.ruleset.rules and (layout.box or not layout.regions):  # or no row can move
            bands = [range(top, top + height) for top in range(0, geometry.size, height)]
        self.free_digits = b""
        if board.ruleset.primitives.are_digits_alike:
            self.free_digits = bytes(digit for digit in geometry.digits if digit not in board.cells)
        self.movable_rows = [[row for row in band if row and not any(board[row])] for band in bands]
        self.movable_bands = [rows for rows in self.movable_rows if len(rows) == height]
        self.row_orders = prod(map(factorial, [*map(len, self.movable_rows), len(self.movable_bands)]))
        self.relabellings = factorial(len(self.free_digits))
        self.family_size = self.row_orders * self.relabellings

        # If the first row has room for the free digits only, putting them in order fills it.
        self._is_first_row_known = board[0].count(0) == len(self.free_digits)
        first_row = bytes(board[0])
        if self._is_first_row_known:
            free = iter(self.free_digits)
            first_row = bytes(digit or next(free) for digit in first_row)
        self.start = board_of(board.ruleset, first_row + board.cells[geometry.size :])

    def add_symmetry_breaking(self, model: Model) -> None:
        """Leave only the bases in a model of `start`."""
        first_column = self.geometry.columns[0]
        if not self._is_first_row_known:
            places = [model.new_variable(range(self.geometry.size)) for _ in self.free_digits]
            for place, digit in zip(places, self.free_digits, strict=True):
                model.add_element(place, self.geometry.rows[0], digit)
            model.add_increasing(places)
        for rows in self.movable_rows:
            model.add_increasing([first_column[row] for row in rows])
        model.add_increasing([first_column[band[0]] for band in self.movable_bands])

    def row_order(self, index: int) -> list[int]:
        """For each row, the row that takes its place. Each index below `row_orders` gives another order."""
        order = list(range(self.geometry.size))
        for rows in self.movable_rows:
            index, own = divmod(index, factorial(len(rows)))
            for row, source in zip(rows, arrangement(rows, own), strict=True):
                order[row] = source
        before = order.copy()
        for band, sources in zip(self.movable_bands, arrangement(self.movable_bands, index), strict=True):
            order[band[0] : band[-1] + 1] = before[sources[0] : sources[-1] + 1]
        return order

    def relabelling(self, index: int) -> bytes:
        """What each of `free_digits` becomes. Each index below `relabellings` gives another answer."""
        return bytes(arrangement(self.free_digits, index))
