"""List every completion of a board, lazily and in bounded memory."""

from collections.abc import Iterator

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.query import Query

_GRIDS_PER_PAGE = 512


def list_completions(query: Query) -> Iterator[Board]:
    """Yield each completion that the query allows, once. Its keys must be grids, and its limit is ignored."""
    return _list_new_completions(query._replace(limit=_GRIDS_PER_PAGE), already_listed=set())


def _list_new_completions(query: Query, already_listed: set[Board]) -> Iterator[Board]:
    """Yield one page of completions and, if the page is full, split the board on a cell to find the rest.

    CP-SAT can't pause and resume, so no search is kept open between pages. The parts find this page's grids
    again, which is why `already_listed` is handed down to them.
    """
    board = query.board
    candidates = fill_singles(board)
    if candidates is None:
        return
    page = find_completions(query, Deadline()).tally
    yield from (grid for grid in page if grid not in already_listed)
    if len(page) < query.limit:
        return

    already_listed = already_listed.union(page)
    open_cells = [cell for cell in board.geometry.cells if len(candidates.digits(cell)) > 1]
    split_cell = min(open_cells, key=lambda cell: len(candidates.digits(cell)))
    for digit in candidates.digits(split_cell):
        part = query._replace(board=with_clue(board, split_cell, digit))
        listed_in_part = {grid for grid in already_listed if grid.cells[split_cell] == digit}
        yield from _list_new_completions(part, listed_in_part)
