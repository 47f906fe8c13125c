"""The singles of one board: cells with one digit left, and digits with one cell left in a house."""

from cpmodel.game.board import Board, Choice
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.cover import cover_of


def fill_singles(board: Board, without: Choice | None = None) -> Candidates | None:
    """What is left when no single is, or None if that shows that there is no completion.

    `without` is a cell and a digit that it may not have.
    """
    cover, cells = cover_of(board.ruleset), bytearray(board.cells)
    state = cover.settle(cover.place_clues(board, without), cells)
    if not state:
        return None
    if board.ruleset.rules and 0 not in cells and not board.ruleset.is_valid(cells):  # the cover sees no sums
        return None
    masks = (1 << digit - 1 if digit else cover.digits(state, cell) for cell, digit in enumerate(cells))
    return Candidates(board, tuple(masks))
