"""All completions of a board: how many, and which."""

from collections.abc import Iterator
from dataclasses import dataclass

from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import whole_number
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.arguments import as_board
from cpmodel.search.depth_first import Query
from cpmodel.tasks.finding import find_completions, listing

DEFAULT_LIMIT = 100_000
_PAGE = 512


@dataclass(frozen=True)
class Count:
    """The number of a board's completions. `str` gives it as the command does, such as ">=100".

    Attributes:
        board: The board.
        count: How many were found.
        exact: Whether those are all.
        timed_out: Whether the time limit stopped the count.
    """

    board: Board
    count: int
    exact: bool
    timed_out: bool = False

    def to_dict(self) -> dict[str, object]:
        """The record of `count --format json`, without its `index`."""
        return {**self.board.to_dict(), "count": self.count, "exact": self.exact}

    def __str__(self) -> str:
        return str(self.count) if self.exact else f">={self.count}"


def count(
    board: Board | str, *, limit: int = DEFAULT_LIMIT, time_limit: float | None = None, rules: Rules = ()
) -> Count:
    """Count the completions of a board.

    Args:
        board: The board, or its text.
        limit: The count at which to stop.
        time_limit: Seconds after which to stop. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The count, and whether it is exact.

    Raises:
        InputError: If an argument is not valid.
    """
    limit, deadline = whole_number("limit", limit, least=1), Deadline(time_limit)
    board = as_board(board, rules)
    found, finished, _ = find_completions(Query(board, limit), deadline)
    return Count(board, found, exact=finished and found < limit, timed_out=not finished)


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
