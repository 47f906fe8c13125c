"""`Candidates`, the digits that each cell may still take, and `Costs`, a budget on taking them."""

from collections.abc import Iterable
from typing import NamedTuple

from cpmodel.game.board import Board, board_of
from cpmodel.game.digit_sets import digits_in, mask_of


class Candidates(NamedTuple):
    """A board with the domain of each cell.

    Attributes:
        board: The board, with its clues and rules.
        masks: For each cell, the set of its candidates, in which bit d - 1 stands for the digit d. They may
            leave out some of the board's completions, as they do in one branch of a search.
    """

    board: Board
    masks: tuple[int, ...]

    @classmethod
    def of_clues(cls, board: Board) -> "Candidates":
        """Return the candidates before any propagation: the digits that a cell's rules and its clue allow."""
        masks = list(board.ruleset.primitives.allowed)
        for cell, clue in enumerate(board.cells):
            if clue:
                masks[cell] &= 1 << (clue - 1)
        return cls(board, tuple(masks))

    def digits(self, cell: int) -> tuple[int, ...]:
        """Return the candidates of one cell, from the lowest up."""
        return digits_in(self.masks[cell])

    def with_domain(self, cell: int, digits: Iterable[int]) -> "Candidates":
        """Return a copy in which one cell has just these candidates."""
        masks = list(self.masks)
        masks[cell] = mask_of(digits)
        return Candidates(self.board, tuple(masks))

    def count_open_choices(self, cells: Iterable[int]) -> int:
        """Count the candidates of these cells, leaving out the cells that have only one."""
        counts = [self.masks[cell].bit_count() for cell in cells]
        return sum(count for count in counts if count > 1)

    def as_board(self) -> Board:
        """Return the board on which each cell with one candidate is filled, and the others are blank."""
        # The mask of the digit d alone is d bits long.
        digits = [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in self.masks]
        return board_of(self.board.ruleset, bytes(digits))


class Costs(NamedTuple):
    """A constraint on a grid: the costs of its choices sum to `budget` at most.

    Attributes:
        table: The cost of each choice, as `table[cell][digit - 1]`.
        budget: The most that a grid may cost.
    """

    table: list[list[int]]
    budget: int
