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
        board = as_board(subject, rules)
        objective = scoring_of("target" if weights is None else weights).on(board.ruleset)
        return picture(
            board, objective, title=title, weights=() if objective.is_constant else objective.weights
        )
    if weights is not None or rules:
        raise InputError(
            "a result is drawn with its own weights and rules; give `weights=` or `rules=` to solve()"
        )
    is_plain = subject.objective.is_constant and subject.status is Status.OPTIMAL and not subject.restricted
    caption = None if is_plain else result_summary(subject)  # a score that all grids have says nothing
    return picture(subject.board, subject.objective, subject.grid, title, caption)


def check_title(title: object) -> None:
    if title is not None and not isinstance(title, str):
        raise InputError(f"the title is text, not {type(title).__name__}")
