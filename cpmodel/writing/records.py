"""The formats for programs: `score`, `grid`, `line` and `json`. A record has no last newline."""

from cpmodel.game.board import Board
from cpmodel.game.result import Result, Status

FIELD_FORMATS = ("json", "csv")
SPACED_FORMATS = ("grid", "pretty")  # an empty line stands between their records


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def board_text(board: Board, form: str) -> str:
    return board.line if form == "line" else str(board)


def score_text(result: Result) -> str:
    """A score that isn't proved is never a bare number."""
    if result.status is Status.OPTIMAL:
        return str(result.score)
    if result.status is Status.FEASIBLE:
        return f"{'<=' if result.objective.minimize else '>='}{result.score}"
    return "-1" if result.status is Status.INFEASIBLE else "unknown"


def grid_text(result: Result, form: str) -> str:
    if result.status is Status.OPTIMAL and result.grid is not None:
        return board_text(result.grid, form)
    return "-1" if result.status is Status.INFEASIBLE else "unknown"


def json_text(fields: dict[str, object]) -> str:
    import json  # which most runs never need

    return json.dumps(fields, default=lambda board: board.line)
