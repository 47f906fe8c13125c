"""`hint`, and the hints for a puzzle that has only one completion."""

from dataclasses import replace

from cpmodel.completion.finding import Uniqueness, find_only_completion
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, LimitError
from cpmodel.game.ruleset import Rules
from cpmodel.game.scoring import Scoring
from cpmodel.reading.entries import Entries, entered_digits
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.hint.answer import Hint
from cpmodel.tasks.hint.steps import hint_with_steps, hint_with_wrong_entries, moves_to_next_digit
from cpmodel.tasks.hint.toward_best import hint_toward_best


def hint(
    board: Board | str,
    *,
    entries: Entries | None = None,
    best: bool = False,
    weights: Weights | None = None,
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    rules: Rules = (),
) -> Hint:
    """Find the wrong entries or, if there are none, the steps to the next digit.

    Args:
        board: The puzzle, or its text.
        entries: The digits filled in so far, with or without the clues: a board, its text, or text such as
            "r1c1=5 r2c3=7". By default there are none.
        best: Whether the aim is a grid with the best score, so that the board may have several completions.
        weights: For that score: "target" (the default), "flat", the path of a file, or numbers.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds. By default there is no limit.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The hint. A board with no completion gets only a status, as does one with several without `best`.

    Raises:
        InputError: If an argument is not valid.
    """
    scoring = scoring_to_aim_for(best, weights, minimize, objective)
    return hint_for_board(scoring, time_limit, as_board(board, rules), entries)


def scoring_to_aim_for(
    best: bool, weights: Weights | None, minimize: bool, expression: str | None
) -> Scoring | None:
    """Check the options of the objective, and return its scoring, or None if the score doesn't matter."""
    if best:
        return scoring_of("target" if weights is None else weights, minimize, expression)
    if weights is not None or expression is not None or minimize:
        raise InputError("`weights=`, `objective=` and `minimize=` go with `best=`")
    return None


def hint_for_board(
    scoring: Scoring | None, time_limit: float | None, board: Board, entries: Entries | None
) -> Hint:
    """Give a hint toward a best grid under the scoring or, if that is None, toward the only completion."""
    deadline = Deadline(time_limit)
    entered = {} if entries is None else entered_digits(entries, board)
    filled = board_of(board.ruleset, bytes(entered.get(cell, clue) for cell, clue in enumerate(board.cells)))
    objective = None if scoring is None else scoring.on(board.ruleset)
    try:
        if objective is None:
            found = _hint_toward_only_completion(board, filled, deadline)
        else:
            found = hint_toward_best(board, filled, objective, deadline)
    except LimitError:
        found = Hint(board, Uniqueness.UNKNOWN.value)
    return replace(found, objective=objective, filled=filled)


def _hint_toward_only_completion(board: Board, filled: Board, deadline: Deadline) -> Hint:
    uniqueness, solution = find_only_completion(board, deadline)
    if solution is None:
        return Hint(board, uniqueness.value)
    if not solution.completes(filled):
        return hint_with_wrong_entries(board, filled, solution)
    if filled.cells == solution.cells:
        return Hint(board, "solved")
    moves = moves_to_next_digit(filled, solution, deadline, assume_unique=True)
    return hint_with_steps(board, filled, solution, moves, deadline)
