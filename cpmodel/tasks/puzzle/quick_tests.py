"""Tests that decide, with no search, whether a clue can be removed from a puzzle.

Digging asks of each clue whether the other clues force its digit. Two cheap tests answer most such questions:

- If the cell becomes a naked or a hidden single, its digit is forced.
- If the cell lies in an *unavoidable set* that has no clue, its digit is not forced. Such a set is one whose
  digits can be rearranged to give another grid. We look only for those in which two digits swap places:

      1 . . | 2        2 . . | 1
      2 . . | 1   ->   1 . . | 2

Here a set of cells is a bit mask, in which bit i stands for cell i.
"""

from cpmodel.game.board import Board


class QuickTests:
    """The quick tests for the boards that are cut from one grid."""

    def __init__(self, grid: Board) -> None:
        primitives = grid.ruleset.primitives
        self._digits = grid.cells
        self._are_digits_alike = primitives.are_digits_interchangeable
        self._houses_of = primitives.houses_of
        self._house_masks = primitives.house_masks
        self._peer_masks = primitives.peer_masks
        # The cells in which the grid has each digit, as a list and as a mask.
        self._cells_of_digit: dict[int, list[int]] = {digit: [] for digit in grid.geometry.digits}
        self._mask_of_digit = dict.fromkeys(grid.geometry.digits, 0)
        for cell, digit in enumerate(grid.cells):
            self._cells_of_digit[digit].append(cell)
            self._mask_of_digit[digit] |= 1 << cell

    def is_single(self, cell: int, clue_mask: int) -> bool:
        """Return whether the clues make this blank cell a naked or a hidden single."""
        return self._is_naked_single(cell, clue_mask) or self._is_hidden_single(cell, clue_mask)

    def _is_naked_single(self, cell: int, clue_mask: int) -> bool:
        """Return whether the cell sees a clue of every digit but its own."""
        digit = self._digits[cell]
        seen_clues = self._peer_masks[cell] & clue_mask
        return all(seen_clues & mask for other, mask in self._mask_of_digit.items() if other != digit)

    def _is_hidden_single(self, cell: int, clue_mask: int) -> bool:
        """Return whether the clues leave the cell's digit no other place in one of its houses."""
        digit = self._digits[cell]
        blocked = clue_mask
        for other_cell in self._cells_of_digit[digit]:
            if clue_mask & (1 << other_cell):
                blocked |= self._peer_masks[other_cell]
        only_this_cell = 1 << cell
        return any((self._house_masks[house] & ~blocked) == only_this_cell for house in self._houses_of[cell])

    def can_swap(self, cell: int, clue_mask: int) -> bool:
        """Return whether a swap of two digits changes this blank cell and no clue.

        The swap then gives a second completion.
        """
        if not self._are_digits_alike:  # A swap might break a rule.
            return False
        digit = self._digits[cell]
        for other_digit in self._mask_of_digit:
            if other_digit != digit and not self.unavoidable_set(cell, other_digit, clue_mask) & clue_mask:
                return True
        return False

    def unavoidable_set(self, start: int, other_digit: int, stop_mask: int = 0) -> int:
        """Return the mask of the cells that must swap their digits if `start` takes `other_digit`.

        The search ends as soon as it meets a cell of `stop_mask`, and the set is then incomplete.
        """
        with_either_digit = self._mask_of_digit[self._digits[start]] | self._mask_of_digit[other_digit]
        reached = 1 << start
        frontier = reached
        while frontier and not reached & stop_mask:
            cell = frontier.bit_length() - 1
            frontier ^= 1 << cell
            newly_reached = self._peer_masks[cell] & with_either_digit & ~reached
            reached |= newly_reached
            frontier |= newly_reached
        return reached
