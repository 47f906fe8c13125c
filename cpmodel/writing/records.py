"""The formats for programs: `score`, `grid`, `line` and `json`.

A record is what a command writes for one board. It has no final newline, which `Output` adds.
"""

from cpmodel.game.board import Board
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status

FIELD_FORMATS = ("json", "csv")  # Their records consist of named fields.
SPACED_FORMATS = ("grid", "pretty")  # An empty line stands between their records.


def count_with_noun(count: int, noun: str) -> str:
    """Return the `count` with its `noun`, as in "1 grid" or "2 grids"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def board_text(board: Board, form: str) -> str:
    """Return the `board` on one line if `form` is "line", and otherwise with a line for each row."""
    return board.line if form == "line" else str(board)


def score_text(result: Result) -> str:
    """Return the score of a `result`. A score that isn't proved has ">=" or "<=" before it."""
    if result.status is Status.OPTIMAL:
        return str(result.score)
    if result.status is Status.FEASIBLE:
        relation = "<=" if result.objective.minimize else ">="
        return f"{relation}{result.score}"
    return _no_answer_text(result)


def grid_text(result: Result, form: str) -> str:
    """Return the grid of a `result` in the `form` "grid" or "line", but only if it is proved best."""
    if result.status is Status.OPTIMAL and result.grid is not None:
        return board_text(result.grid, form)
    return _no_answer_text(result)


def no_completion_text(objective: Objective) -> str:
    """Return the contest's -1, unless that could be a score under the `objective`."""
    return "infeasible" if objective.has_negative_values else "-1"


def _no_answer_text(result: Result) -> str:
    return no_completion_text(result.objective) if result.status is Status.INFEASIBLE else "unknown"


def json_text(fields: dict[str, object]) -> str:
    """Return the `fields` as one line of JSON, in which any `Board` is written as its line."""
    import json  # Most runs never need it.

    return json.dumps(fields, default=lambda board: board.line)
