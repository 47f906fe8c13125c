"""The likely cause of a program's wrong answer, where the board and the answer point to a common mistake."""

import re

from cpmodel.game.board import Board
from cpmodel.game.result import Result


def likely_cause(result: Result, wrong_answer: str) -> str | None:
    """Return a hint for a program that printed `wrong_answer` in place of the result, or None."""
    objective = result.objective
    if objective.has_negative_values or objective.values.denominator > 1:
        return None  # These hints are about the contest's whole scores, and its -1.
    printed_score = int(wrong_answer) if re.fullmatch(r"\d{1,30}", wrong_answer) else None
    if result.score is None:
        return _cause_without_completion(result.board, printed_score)
    if 0 not in result.board.cells:
        return _cause_on_full_grid(int(result.score), printed_score)
    return None


def _cause_without_completion(board: Board, printed_score: int | None) -> str | None:
    """Explain an answer other than -1. `printed_score` is None if that answer is not a score."""
    clash = board.clash()
    why = f"the clues clash: {clash}" if clash else "there is no completion"
    if printed_score is None:
        return why if clash else None
    if printed_score == 0:
        return f"{why}. The answer is then -1, not 0: the program's best score may start at 0"
    if clash:
        return f"{why}. The answer is then -1: the program may not check the clues against each other"
    return f"{why}. The answer is then -1: the program may score a grid that is not full, or breaks a rule"


def _cause_on_full_grid(right_score: int, printed_score: int | None) -> str:
    """Explain a wrong answer on a board that needs no search."""
    if printed_score == right_score:
        return "the score is right, but it has a leading zero"
    if printed_score is None or printed_score == 0:
        return "a full grid fails with no score, so the program may expect a blank"
    direction = "high" if printed_score > right_score else "low"
    difference = abs(printed_score - right_score)
    return f"a full grid fails, so the scoring is wrong: it is {difference} too {direction}"
