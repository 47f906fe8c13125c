"""`Candidates`: the digits that each cell of a board may still take."""

from collections.abc import Iterable
from typing import NamedTuple

from cpmodel.game.board import Board, board_of
from cpmodel.game.digit_sets import digits_in, mask_of


class Candidates(NamedTuple):
    """`masks` has a set of digits for each cell. They may leave out some completions of `board`."""

    board: Board
    masks: tuple[int, ...]

    @classmethod
    def of_clues(cls, board: Board) -> "Candidates":
        """With no reasoning at all: a clue's digit, or every digit that the rules allow in the cell."""
        pairs = zip(board.cells, board.ruleset.primitives.allowed, strict=True)
        return cls(board, tuple(allowed & 1 << clue - 1 if clue else allowed for clue, allowed in pairs))

    def digits(self, cell: int) -> tuple[int, ...]:
        return digits_in(self.masks[cell])

    def narrowed(self, cell: int, digits: Iterable[int]) -> "Candidates":
        """With only these digits left to one cell."""
        return Candidates(self.board, (*self.masks[:cell], mask_of(digits), *self.masks[cell + 1 :]))

    def open_choices(self, cells: Iterable[int]) -> int:
        """How many candidates these cells have, leaving out the cells that are settled."""
        return sum(count for cell in cells if (count := self.masks[cell].bit_count()) > 1)

    def settled(self) -> Board:
        """The board of the cells that have one candidate."""
        digits = (0 if mask & mask - 1 else mask.bit_length() for mask in self.masks)
        return board_of(self.board.ruleset, bytes(digits))


class Costs(NamedTuple):
    """`table[cell][digit - 1]` is the cost of a choice. Those of a grid may sum to `budget` at most."""

    table: list[list[int]]
    budget: int
