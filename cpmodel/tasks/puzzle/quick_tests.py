"""Tests that settle most clues of a dig with no search. A set of cells is a bit mask."""

from cpmodel.game.board import Board


class QuickTests:
    def __init__(self, grid: Board) -> None:
        self._grid = grid
        primitives = self._primitives = grid.ruleset.primitives
        self._peers, self._houses = primitives.peer_masks, primitives.house_masks
        self._cells_of: dict[int, list[int]] = {digit: [] for digit in grid.geometry.digits}
        for cell, digit in enumerate(grid.cells):
            self._cells_of[digit].append(cell)
        self._places = {digit: sum(1 << cell for cell in own) for digit, own in self._cells_of.items()}

    def is_a_single(self, cell: int, clues: int) -> bool:
        """Whether the clues leave this blank one digit, or leave its digit one place in a house."""
        digit = self._grid.cells[cell]
        seen = self._peers[cell] & clues
        if all(seen & places for other, places in self._places.items() if other != digit):
            return True
        blocked = clues
        for other in self._cells_of[digit]:
            if clues >> other & 1:
                blocked |= self._peers[other]
        return any(self._houses[house] & ~blocked == 1 << cell for house in self._primitives.houses_of[cell])

    def can_swap(self, cell: int, clues: int) -> bool:
        """Whether this blank and others can swap two digits among them, which gives a second completion."""
        digit = self._grid.cells[cell]
        return self._primitives.are_digits_alike and any(
            not self.swapping_cells(cell, other, clues) & clues for other in self._places if other != digit
        )

    def swapping_cells(self, start: int, other: int, until: int = 0) -> int:
        """Those that change when `start` takes the other digit. It stops early at a cell of `until`."""
        both = self._places[other] | self._places[self._grid.cells[start]]
        found = rest = 1 << start
        while rest and not found & until:
            cell = rest.bit_length() - 1
            new = self._peers[cell] & both & ~found
            found |= new
            rest = rest ^ 1 << cell | new
        return found
