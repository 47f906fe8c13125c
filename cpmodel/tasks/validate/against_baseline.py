"""Trials of CP-SAT against the baseline: its search, or where that runs out of time, its checker."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, LimitError
from cpmodel.game.objective import Scoring
from cpmodel.game.result import Result
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.tasks.solve.best import solve_board
from cpmodel.tasks.solve.cases import Case
from cpmodel.tasks.solve.certificates import RefutedError, certify
from cpmodel.tasks.validate.report import Outcome, Trial
from cpmodel.writing.records import score_text


def require_baseline() -> None:
    """Its name is a common one. Somebody else's module is not run, unless it stands in the place of ours."""
    origin = getattr(find_spec("baseline"), "origin", None)
    if origin and not Path(origin).with_name("certificate.py").exists():
        raise InputError("this hides cpmodel's own package baseline; give it another name", origin)
    if not origin or not hasattr(import_module("baseline"), "verify"):
        raise InputError(
            "PyPI's unrelated package baseline has overwritten cpmodel's; uninstall it, and reinstall cpmodel"
        )


def try_baseline(scoring: Scoring, time_limit: float, case: Case) -> Trial:
    result = solve_board(scoring, None, case.board)
    clock = Deadline()
    outcome, actual = _ask_baseline(result, time_limit)
    return Trial("", result, outcome, actual, clock.elapsed)


def _ask_baseline(result: Result, time_limit: float) -> tuple[Outcome, str]:
    import baseline  # once `require_baseline` has looked at it

    objective = result.objective
    answer = baseline.solve(
        result.board.cells,
        rules=result.board.rules,
        weights=objective.weights,
        minimize=objective.minimize,
        time_limit=time_limit,
        on_node=raise_if_cancelled,
    )
    if answer.proved:
        outcome = Outcome.BY_SEARCH if answer.score == result.score else Outcome.DISAGREED
        return outcome, str(-1 if answer.score is None else answer.score)
    if answer.score is not None and (
        result.score is None or objective.sign * (answer.score - result.score) > 0
    ):
        return Outcome.DISAGREED, f"a grid that scores {answer.score}"
    try:
        baseline.verify(certify(result))
    except LimitError as error:
        return Outcome.UNCHECKED, f"the search ran out of time, and {error}"
    except (RefutedError, baseline.FalseCertificate) as error:
        return Outcome.DISAGREED, str(error)
    return Outcome.BY_CERTIFICATE, score_text(result)
