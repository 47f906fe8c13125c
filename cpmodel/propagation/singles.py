"""Fill in the singles of one board: cells with one digit left, and digits with one cell left in a house."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cpmodel.game.board import Board, Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.cover import DEAD_END, cover_of

if TYPE_CHECKING:
    from random import Random


def fill_singles(board: Board, without: Choice | None = None) -> Candidates | None:
    """Return the candidates that are left once all singles are filled in, or None at a dead end.

    `without` is a cell and a digit that it may not have.
    """
    cover = cover_of(board.ruleset)
    cells = bytearray(board.cells)
    state = cover.propagate(cover.place_clues(board, without), cells)
    if state == DEAD_END:
        return None
    # The cover sees no sums and no longer diagrams, so the grid that it ends in may break a rule.
    if board.ruleset.rules and cover.is_full(state) and not board.ruleset.is_valid(cells):
        return None
    masks = (1 << (digit - 1) if digit else cover.digits(state, cell) for cell, digit in enumerate(cells))
    return Candidates(board, tuple(masks))


def random_clues(board: Board, cells: Iterable[int], random: Random) -> list[Choice]:
    """Return further clues for a board: a random candidate for each of `cells` in turn that is still open.

    Singles are filled in after each clue, but nothing is undone, so the clues may leave no completion.
    """
    cover = cover_of(board.ruleset)
    filled_cells = bytearray(board.cells)
    state = cover.propagate(cover.place_clues(board), filled_cells)
    clues = []
    for cell in cells:
        candidates = digits_in(cover.digits(state, cell))
        if candidates:
            digit = random.choice(candidates)
            clues.append((cell, digit))
            state = cover.propagate(cover.place(state, cell, digit), filled_cells)
    return clues
