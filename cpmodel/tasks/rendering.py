"""`render`: a picture of a board or of a result."""

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.result import Result
from cpmodel.reading.arguments import as_board
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.writing.pretty import result_summary
from cpmodel.writing.svg import picture


def render(subject: Board | str | Result, *, title: str | None = None, weights: Weights | None = None) -> str:
    """Draw a board's clues, or a result's grid and score, on cells that are shaded by their weights.

    Args:
        subject: A board, its text, or a result.
        title: Text to stand above the picture.
        weights: For a board: "target" (the default), "flat", the path of a file, or numbers.

    Returns:
        The picture, as SVG text.

    Raises:
        InputError: If an argument is not valid. A result brings its own weights, so it takes no others.
    """
    if not isinstance(subject, Result):
        board, scoring = as_board(subject), scoring_of("target" if weights is None else weights)
        return picture(board, scoring.on(board.ruleset), title=title)
    if weights is not None:
        raise InputError("a result is drawn on its own weights; give `weights=` to solve()")
    return picture(subject.board, subject.objective, subject.grid, title, result_summary(subject))
