"""Count completions up to the symmetry of the digits that no clue names.

If the rules treat all digits alike, the k digits that no clue names are interchangeable. So exactly one in k!
completions has them in rising order along a given house. It is enough to count those, and multiply by k!.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb, factorial

from cpmodel.completion.finding import find_completions
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.search.query import Query

_LIMIT_WORTH_SYMMETRY = 1000  # A shorter count is over before splitting the board would pay.
_MAX_SUBPROBLEMS = 500


def count_by_symmetry(board: Board, limit: int, deadline: Deadline) -> tuple[int, bool]:
    """Return the number of completions up to `limit`, and whether the count was finished in time."""
    if limit > _LIMIT_WORTH_SYMMETRY:
        subproblems, multiplicity = _break_symmetry(board)
    else:
        subproblems, multiplicity = [board], 1
    total = 0
    for subproblem in subproblems:
        grids_to_reach_limit = (limit - total + multiplicity - 1) // multiplicity  # This rounds up.
        grid_count, finished, _ = find_completions(Query(subproblem, grids_to_reach_limit), deadline)
        total += grid_count * multiplicity
        if total >= limit or not finished:
            return min(total, limit), finished
    return total, True


def _break_symmetry(board: Board) -> tuple[Iterable[Board], int]:
    """Return some boards, and how many completions of `board` each of their completions stands for.

    There is one for each set of cells that the unnamed digits can take, in rising order, in the house with
    the fewest blanks. Where the symmetry is of no use, the only one is `board` itself.
    """
    primitives = board.ruleset.primitives
    unnamed_digits = sorted(set(board.geometry.digits) - set(board.cells))
    if len(unnamed_digits) < 2 or not primitives.are_digits_interchangeable:
        return [board], 1
    blanks_by_house = [[cell for cell in house.cells if not board.cells[cell]] for house in primitives.houses]
    blanks = min(blanks_by_house, key=len)
    if comb(len(blanks), len(unnamed_digits)) > _MAX_SUBPROBLEMS:
        return [board], 1
    return _placed_in_order(board, unnamed_digits, blanks), factorial(len(unnamed_digits))


def _placed_in_order(board: Board, digits: list[int], blanks: list[int]) -> Iterator[Board]:
    """Yield the board with each way to put the digits, in their order, into some of the blanks."""
    for cells in combinations(blanks, len(digits)):
        subproblem = board
        for cell, digit in zip(cells, digits, strict=True):
            subproblem = with_clue(subproblem, cell, digit)
        yield subproblem
