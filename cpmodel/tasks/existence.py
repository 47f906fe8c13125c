"""Tests of whether a board has a completion: a short search first, and CP-SAT for the rest."""

from cpmodel.engine.model import Model
from cpmodel.engine.parameters import SATISFY
from cpmodel.engine.search import count_grids
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.shape import Shape
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.propagation.cover import cover_of
from cpmodel.propagation.singles import candidates_of

_SEARCH_STEPS = 400  # about what one call of CP-SAT costs


def is_completable(
    shape: Shape, clues: bytes | bytearray, state: int, deadline: Deadline, conflicts: int | None = None
) -> bool | None:
    """For a state in which `clues` are placed. None if time runs out, or CP-SAT meets `conflicts`."""
    raise_if_cancelled()
    cover = cover_of(shape)
    if (answer := cover.has_completion(state, _SEARCH_STEPS)) is not None:
        return answer
    if (candidates := candidates_of(shape, clues, state)) is None:
        return False
    parameters = {**SATISFY, "max_number_of_conflicts": conflicts} if conflicts else SATISFY
    found, finished = count_grids(Model(candidates), 1, deadline, parameters)
    return bool(found) if finished else None


def is_solvable(board: Board, deadline: Deadline, conflicts: int | None = None) -> bool | None:
    state = cover_of(board.shape).place_clues(board.cells)
    return is_completable(board.shape, board.cells, state, deadline, conflicts)
