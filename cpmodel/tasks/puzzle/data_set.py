"""A puzzle as a row of a data set."""

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import LimitError
from cpmodel.game.objective import Scoring
from cpmodel.tasks.rate import rate_within
from cpmodel.tasks.solve.best import solve_within

COLUMNS = ("index", "board", "grid", "score", "clues", "rating", "grade")


def row_of(scoring: Scoring, time_limit: float | None, board: Board) -> dict[str, object]:
    """The grid is a best one. What doesn't exist is None."""
    deadline = Deadline(time_limit)
    result = solve_within(board, scoring.on(board.ruleset), deadline)
    rated = rate_within(board, deadline)
    if not result.status.proved or rated.status == "unknown":
        raise LimitError("the time limit ran out while a board was solved and rated")
    return {**result.to_dict(), "clues": board.clue_count, "rating": rated.rating, "grade": rated.grade}
