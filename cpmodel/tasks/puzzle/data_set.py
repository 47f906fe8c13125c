"""A puzzle as a row of a data set, with a best grid, its score and its rating."""

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import LimitError
from cpmodel.game.scoring import Scoring
from cpmodel.tasks.rate import rate_within
from cpmodel.tasks.solve.best import solve_within

COLUMNS = ("index", "board", "grid", "score", "clues", "rating", "grade")


def data_set_row(scoring: Scoring, time_limit: float | None, board: Board) -> dict[str, object]:
    """Solve and rate the board, and return its values for all `COLUMNS` but the index.

    A value that doesn't exist, such as the rating of a board with several completions, is None.
    """
    deadline = Deadline(time_limit)
    result = solve_within(board, scoring.on(board.ruleset), deadline)
    rating = rate_within(board, deadline)
    if not result.status.proved or rating.status == "unknown":
        raise LimitError("the time limit ran out while a board was solved and rated")
    return {**result.to_dict(), "clues": board.clue_count, "rating": rating.rating, "grade": rating.grade}
