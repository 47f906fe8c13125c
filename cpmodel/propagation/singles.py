"""Fill the singles of one board: cells with one digit left, and digits with one cell left in a unit."""

from collections.abc import Iterator
from typing import NamedTuple

from cpmodel.game.board import Board, board_of
from cpmodel.game.shape import Shape
from cpmodel.propagation.cover import cover_of


class Candidates(NamedTuple):
    """The digits that each cell may take, with bit d - 1 for digit d."""

    shape: Shape
    masks: tuple[int, ...]

    @classmethod
    def of_clues(cls, board: Board) -> "Candidates":
        """With no reasoning at all: a clue's digit, or every digit."""
        anything = (1 << board.size) - 1
        return cls(board.shape, tuple(1 << digit - 1 if digit else anything for digit in board.cells))

    def digits(self, cell: int) -> list[int]:
        return list(digits_in(self.masks[cell]))

    def settled(self) -> Board:
        """The board of the cells that have one candidate."""
        return board_of(self.shape, bytes(0 if mask & mask - 1 else mask.bit_length() for mask in self.masks))


def digits_in(mask: int) -> Iterator[int]:
    return (digit for digit in range(1, mask.bit_length() + 1) if mask >> digit - 1 & 1)


def fill_singles(board: Board) -> Candidates | None:
    """What is left when no single is, or None if that shows that there is no completion."""
    cover, cells = cover_of(board.shape), bytearray(board.cells)
    state = cover.settle(cover.place_clues(cells), cells)
    if not state:
        return None
    masks = (1 << digit - 1 if digit else cover.digits(state, cell) for cell, digit in enumerate(cells))
    return Candidates(board.shape, tuple(masks))
