"""`completions`: every grid that completes a board."""

from collections.abc import Iterator

from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.slices import listing
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.finding import find_completions

_PAGE = 512


def completions(board: Board | str, *, rules: Rules = ()) -> Iterator[Board]:
    """List the completions of a board.

    Args:
        board: The board, or its text.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        Every completion once, lazily.

    Raises:
        InputError: If it is not a board.
    """
    return _completions(as_board(board, rules), set())


def _completions(board: Board, given: set[Board]) -> Iterator[Board]:
    """CP-SAT can't pause, so take a page of grids, and if there are more, split the board on one cell."""
    candidates = fill_singles(board)
    if candidates is None:
        return
    page = find_completions(listing(board, _PAGE), Deadline()).tally
    yield from (grid for grid in page if grid not in given)
    if len(page) == _PAGE:
        given = given.union(page)
        cell = min(
            (cell for cell in board.geometry.cells if len(candidates.digits(cell)) > 1),
            key=lambda cell: candidates.masks[cell].bit_count(),
        )
        for digit in candidates.digits(cell):
            inside = {grid for grid in given if grid.cells[cell] == digit}
            yield from _completions(with_clue(board, cell, digit), inside)
