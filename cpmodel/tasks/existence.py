"""Tests of whether a board has a completion: a short search first, and CP-SAT for the rest."""

from cpmodel.engine.model import Model
from cpmodel.engine.parameters import satisfy
from cpmodel.engine.search import count_grids
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.propagation.cover import cover_of
from cpmodel.propagation.singles import fill_singles

_SEARCH_STEPS = 400  # about what one call of CP-SAT costs


def is_solvable(
    board: Board, deadline: Deadline, conflicts: int | None = None, state: int | None = None
) -> bool | None:
    """None if time runs out, or CP-SAT meets `conflicts`.

    `state` is one of the cover's in which the board's clues are placed, and perhaps some choices forbidden.
    """
    raise_if_cancelled()
    cover = cover_of(board.ruleset)
    state = cover.place_clues(board) if state is None else state
    if (answer := cover.has_completion(state, board.cells, _SEARCH_STEPS)) is not None:
        return answer
    if (candidates := fill_singles(board, state)) is None:
        return False
    found, finished = count_grids(Model(candidates), 1, deadline, satisfy(conflicts))
    return bool(found) if finished else None
