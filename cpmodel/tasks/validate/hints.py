"""The likely cause of a program's fault, where the board and the answer point to a common mistake."""

import re
from fractions import Fraction

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Result
from cpmodel.tasks.validate.report import Outcome, Trial

_WHOLE_SCORE = re.compile(r"[0-9]{1,30}")
_ANY_SCORE = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")
_SECONDS_TO_FIND_A_GRID = 2  # Most boards take a few milliseconds, and a hint is not worth a long wait.


def likely_cause(fault: Trial) -> str | None:
    """Return a hint for a trial that a program has failed, or None."""
    if fault.outcome is Outcome.TIME_LIMIT:
        return _cause_of_time_limit(fault.result.board)
    if fault.outcome is Outcome.WRONG_ANSWER:
        return _cause_of_wrong_answer(fault.result, fault.actual)
    return None


def _cause_of_time_limit(board: Board) -> str | None:
    clash = board.clash()
    if clash is None:
        return None
    return (
        f"the clues clash: {clash}. The program may not check the clues against each other before it searches"
    )


def _cause_of_wrong_answer(result: Result, wrong_answer: str) -> str | None:
    if _is_score_of_worse_grid(result, wrong_answer):
        return (
            "a valid grid has that score, but it is not the best: "
            "the program may stop too early, or cut off a branch that holds a better grid"
        )
    objective = result.objective
    if objective.has_negative_values or objective.values.denominator > 1:
        return None  # The other hints are about the contest's whole scores, and its -1.
    printed_score = int(wrong_answer) if _WHOLE_SCORE.fullmatch(wrong_answer) else None
    if result.score is None:
        return _cause_without_completion(result.board, printed_score)
    if 0 not in result.board.cells:
        return _cause_on_full_grid(int(result.score), printed_score)
    return None


def _is_score_of_worse_grid(result: Result, wrong_answer: str) -> bool:
    """Say whether a completion can be found in time whose score is the answer, and is not the best."""
    if result.grid is None or not _ANY_SCORE.fullmatch(wrong_answer):
        return False
    objective = result.objective
    total = Fraction(wrong_answer) * objective.values.denominator
    shortfall = objective.gain(result.grid) - objective.sign * total
    widest_gap = sum(objective.reduction.spreads)  # No two totals are further apart.
    if total.denominator > 1 or not 0 < shortfall <= widest_gap:
        return False
    from cpmodel.engine.exact_score import closest_grid_with_total  # This loads CP-SAT.

    deadline = Deadline(_SECONDS_TO_FIND_A_GRID)
    return closest_grid_with_total(result.board, objective, int(total), {}, deadline) is not None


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
