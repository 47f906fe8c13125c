"""Fill the singles of one board: cells with one digit left, and digits with one cell left in a unit."""

from collections.abc import Iterable, Iterator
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

    def narrowed(self, cell: int, digits: Iterable[int]) -> "Candidates":
        """With only these digits left to one cell."""
        mask = sum(1 << digit - 1 for digit in digits)
        return Candidates(self.shape, (*self.masks[:cell], mask, *self.masks[cell + 1 :]))

    def settled(self) -> Board:
        """The board of the cells that have one candidate."""
        return board_of(self.shape, bytes(0 if mask & mask - 1 else mask.bit_length() for mask in self.masks))


def digits_in(mask: int) -> Iterator[int]:
    return (digit for digit in range(1, mask.bit_length() + 1) if mask >> digit - 1 & 1)


def fill_singles(board: Board) -> Candidates | None:
    """What is left when no single is, or None if that shows that there is no completion."""
    return candidates_of(board.shape, board.cells, cover_of(board.shape).place_clues(board.cells))


def candidates_of(shape: Shape, clues: bytes | bytearray, state: int) -> Candidates | None:
    """As `fill_singles`, from a state in which these clues are placed."""
    cover, cells = cover_of(shape), bytearray(clues)
    state = cover.settle(state, cells)
    if not state:
        return None
    masks = (1 << digit - 1 if digit else cover.digits(state, cell) for cell, digit in enumerate(cells))
    return Candidates(shape, tuple(masks))
