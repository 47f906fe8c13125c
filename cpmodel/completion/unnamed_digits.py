"""Counting in one order of the digits that no clue names."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb, factorial

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.search.slices import Query

_LIMIT_WORTH_SYMMETRY = 1000
_MAX_PARTS = 500


def count_by_symmetry(board: Board, limit: int, deadline: Deadline) -> tuple[int, bool]:
    """The count up to `limit`, and whether it was reached in time."""
    parts, orders = _in_one_order(board) if limit > _LIMIT_WORTH_SYMMETRY else ([board], 1)
    total = 0
    for part in parts:
        enough = -(-(limit - total) // orders)
        found, finished, _ = find_completions(Query(part, enough), deadline)
        total += found * orders
        if total >= limit or not finished:
            return min(total, limit), finished
    return total, True


def _in_one_order(board: Board) -> tuple[Iterable[Board], int]:
    """Boards whose completions each stand for so many of this one's.

    The k digits that no clue names are interchangeable. So only one in k! completions has them in rising
    order in a given house. There is a board for each set of cells that they can have there.
    """
    primitives = board.ruleset.primitives
    unnamed = sorted(set(board.geometry.digits) - set(board.cells))
    if len(unnamed) < 2 or not primitives.are_digits_alike:
        return [board], 1
    blanks = min(
        ([cell for cell in house.cells if not board.cells[cell]] for house in primitives.houses), key=len
    )
    if comb(len(blanks), len(unnamed)) > _MAX_PARTS:
        return [board], 1

    def parts() -> Iterator[Board]:
        for cells in combinations(blanks, len(unnamed)):
            part = board
            for cell, digit in zip(cells, unnamed, strict=True):
                part = with_clue(part, cell, digit)
            yield part

    return parts(), factorial(len(unnamed))
