"""`render`: a picture of a board or of a result."""

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board
from cpmodel.writing.pretty import result_summary
from cpmodel.writing.svg import picture


def render(
    subject: Board | str | Result,
    *,
    title: str | None = None,
    weights: Weights | None = None,
    rules: Rules = (),
) -> str:
    """Draw a board's clues, or a result's grid and score, on cells that are shaded by their weights.

    Args:
        subject: A board, its text, or a result.
        title: Text to stand above the picture, in place of the board's own title.
        weights: For a board: "target" (the default), "flat", the path of a file, or numbers.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The picture, as SVG text.

    Raises:
        InputError: If an argument is not valid. A result takes no other weights or rules than its own.
    """
    check_title(title)
    if not isinstance(subject, Result):
        return _picture_of_board(as_board(subject, rules), title, "target" if weights is None else weights)
    if weights is not None or rules:
        raise InputError(
            "a result is drawn with its own weights and rules; give `weights=` or `rules=` to solve()"
        )
    return _picture_of_result(subject, title)


def check_title(title: object) -> None:
    """Raise `InputError` unless the `title` is text or None."""
    if title is not None and not isinstance(title, str):
        raise InputError(f"the title is text, not {type(title).__name__}")


def _picture_of_board(board: Board, title: str | None, weights: Weights) -> str:
    """Draw the clues, and print the weights unless all grids have the same score."""
    objective = scoring_of(weights).on(board.ruleset)
    printed_weights = () if objective.is_constant else objective.weights
    return picture(board, objective, title=title, weights=printed_weights)


def _picture_of_result(result: Result, title: str | None) -> str:
    """Draw the grid, with a summary below it unless that would only give the score that all grids have."""
    is_plainly_solved = result.status is Status.OPTIMAL and not result.restricted
    caption = None if is_plainly_solved and result.objective.is_constant else result_summary(result)
    return picture(result.board, result.objective, result.grid, title, caption)
