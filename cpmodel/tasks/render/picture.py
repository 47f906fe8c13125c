"""`render`: a picture of a board or of a result."""

from dataclasses import replace

from cpmodel.game.board import Board, with_credits
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.game.values import is_table
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board
from cpmodel.writing.pretty import result_summary
from cpmodel.writing.svg import picture
from cpmodel.writing.svg_overlays import values_overlay


def render(
    subject: Board | str | Result,
    *,
    title: str | None = None,
    author: str | None = None,
    weights: Weights | None = None,
    objective: str | None = None,
    rules: Rules = (),
) -> str:
    """Draw a board's clues, or a result's grid and score, on cells that are shaded by their weights.

    Args:
        subject: A board, its text, or a result.
        title: Text to stand above the picture, in place of the board's own title.
        author: A name to follow the title, in place of the board's own author.
        weights: For a board: "target" (the default), "flat", the path of a file, or numbers.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The picture, as SVG text.

    Raises:
        InputError: If an argument is not valid. A result takes no other weights or rules than its own.
    """
    check_credits(title, author)
    credits = {"author": author} if author else {}
    if not isinstance(subject, Result):
        board = with_credits(as_board(subject, rules), credits)
        scoring = scoring_of("target" if weights is None else weights, expression=objective)
        return _picture_of_board(board, title, scoring.on(board.ruleset))
    if weights is not None or objective is not None or rules:
        raise InputError("a result is drawn with its own weights and rules; give those options to solve()")
    return _picture_of_result(replace(subject, board=with_credits(subject.board, credits)), title)


def check_credits(title: object, author: object) -> None:
    """Raise `InputError` unless the `title` and the `author` are each text or None."""
    for name, credit in [("title", title), ("author", author)]:
        if credit is not None and not isinstance(credit, str):
            raise InputError(f"the {name} is text, not {type(credit).__name__}")


def _picture_of_board(board: Board, title: str | None, objective: Objective) -> str:
    """Draw the clues, and show the weights or the values unless all grids have the same score."""
    if is_table(objective.weights):
        caption = "The darker a digit's square, the more it scores there."
        return picture(board, title=title, caption=caption, overlay=values_overlay(board, objective.weights))
    printed_weights = () if objective.is_constant else objective.cell_weights
    return picture(board, objective, title=title, weights=printed_weights)


def _picture_of_result(result: Result, title: str | None) -> str:
    """Draw the grid, with a summary below it unless that would only give the score that all grids have."""
    is_plainly_solved = result.status is Status.OPTIMAL and not result.restricted
    caption = None if is_plainly_solved and result.objective.is_constant else result_summary(result)
    return picture(result.board, result.objective, result.grid, title, caption)
