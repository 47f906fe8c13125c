"""Run one form of the search by itself, with no budget and no loader."""

from typing import NamedTuple

from cpmodel.game.board import boards_of
from cpmodel.search.query import listing_query

NO_LIMIT = 10**9


class WholeRun(NamedTuple):
    """The grids in the order in which a search found them, and all its units of work."""

    grids: list
    work: int


def run_to_end(form, board, slice_work=lambda: NO_LIMIT, **query_fields):
    """List all the grids of a board. `slice_work` is asked for the work of each slice."""
    search = form(listing_query(board, NO_LIMIT)._replace(**query_fields))
    grids = []
    work = 0
    while not search.is_over:
        result = search.advance(NO_LIMIT, slice_work())
        assert len(result.cells) == result.grid_count * len(board.cells)
        grids += boards_of(board.ruleset, result.cells)
        work += result.work
    return WholeRun(grids, work)
