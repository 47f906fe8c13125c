"""The singles of one board: cells with one digit left, and digits with one cell left in a house."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cpmodel.game.board import Board, Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.cover import cover_of

if TYPE_CHECKING:
    from random import Random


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


def random_clues(board: Board, cells: Iterable[int], random: Random) -> list[Choice]:
    """For each cell in turn that singles leave open, one of its digits. They may have no completion."""
    cover, filled = cover_of(board.ruleset), bytearray(board.cells)
    state = cover.settle(cover.place_clues(board), filled)
    clues = []
    for cell in cells:
        if digits := digits_in(cover.digits(state, cell)):
            clues.append((cell, random.choice(digits)))
            state = cover.settle(cover.place(state, *clues[-1]), filled)
    return clues
