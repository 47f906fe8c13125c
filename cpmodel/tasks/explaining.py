"""`explain`: a minimal set of clues that leaves a board no completion."""

from dataclasses import dataclass

from cpmodel.engine.model import Model
from cpmodel.engine.search import count_grids
from cpmodel.game.board import Board, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Status
from cpmodel.propagation.candidates import Candidates
from cpmodel.reading.arguments import as_board
from cpmodel.tasks.existence import is_solvable


@dataclass(frozen=True)
class Explanation:
    """Why a board has no completion.

    Attributes:
        board: The board.
        status: FEASIBLE, INFEASIBLE, or UNKNOWN if time ran out.
        core: If INFEASIBLE, a board of some of the clues. It has no completion, and has one as soon as any
            of its clues is taken out.
    """

    board: Board
    status: Status
    core: Board | None = None

    @property
    def conflict(self) -> list[str] | None:
        """The clues of `core`, such as "r1c1=5". Empty for a solvable board, and None if time ran out."""
        if self.core is None:
            return [] if self.status is Status.FEASIBLE else None
        name = self.core.geometry.cell_name
        return [f"{name(cell)}={digit}" for cell, digit in enumerate(self.core.cells) if digit]

    def to_dict(self) -> dict[str, object]:
        """The record of `explain --format json`, without its `index`."""
        return {**self.board.to_dict(), "status": self.status.value, "conflict": self.conflict}


def explain(board: Board | str, *, time_limit: float | None = None) -> Explanation:
    """Find a minimal set of clues that leaves a board no completion. There may be smaller ones.

    Args:
        board: The board, or its text.
        time_limit: Seconds. By default there is no limit.

    Returns:
        Whether the board has a completion, and if not, those clues.

    Raises:
        InputError: If an argument is not valid.
    """
    board, deadline = as_board(board), Deadline(time_limit)
    solvable = is_solvable(board, deadline)
    if solvable is not False:
        return Explanation(board, Status.FEASIBLE if solvable else Status.UNKNOWN)
    core = _minimal(board, deadline)
    if core is not None:
        # Once more, by CP-SAT alone from the bare clues.
        found, finished = count_grids(Model(Candidates.of_clues(core)), 1, deadline)
        if found:
            raise RuntimeError(f"{core.line} was taken to have no completion, but CP-SAT finds one")
        if finished:
            return Explanation(board, Status.INFEASIBLE, core)
    return Explanation(board, Status.UNKNOWN)


def _minimal(board: Board, deadline: Deadline) -> Board | None:
    """Drop each clue that isn't needed. One that was needed is still needed when others have gone."""
    clash, name = board.clash(), board.geometry.cell_name
    for cell in board.geometry.cells:
        if board.cells[cell]:
            fewer = with_clue(board, cell, 0)
            solvable = name(cell) in (clash.first, clash.second) if clash else is_solvable(fewer, deadline)
            if solvable is None or deadline.passed:
                return None
            board = board if solvable else fewer
    return board
