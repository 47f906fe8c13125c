"""Trials of CP-SAT against the baseline.

The baseline solves the board by its own search. Where that runs out of time, it checks a certificate of
CP-SAT's answer instead.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, LimitError
from cpmodel.game.result import Result
from cpmodel.game.scoring import Scoring
from cpmodel.game.values import Number
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.tasks.solve.best import solve_board
from cpmodel.tasks.solve.cases import Case
from cpmodel.tasks.solve.certificates import RefutedError, certify
from cpmodel.tasks.validate.report import Outcome, Trial
from cpmodel.writing.records import no_completion_text, score_text


def require_baseline() -> None:
    """Check that `import baseline` gives cpmodel's own package, as the name is a common one.

    Somebody else's module is not run, unless it has been installed over ours.
    """
    module_spec = find_spec("baseline")
    origin = None if module_spec is None else module_spec.origin
    if origin and not Path(origin).with_name("certificate.py").exists():
        raise InputError("this hides cpmodel's own package baseline; give it another name", origin)
    if not origin or not hasattr(import_module("baseline"), "verify"):
        raise InputError(
            "PyPI's unrelated package baseline has overwritten cpmodel's; uninstall it, and reinstall cpmodel"
        )


def try_baseline(scoring: Scoring, time_limit: float, case: Case) -> Trial:
    """Solve the case's board, and put the answer to the baseline, whose search gets `time_limit` seconds."""
    result = solve_board(scoring, None, case.board)
    stopwatch = Deadline()
    outcome, actual = _check_by_search(result, time_limit) or _check_by_certificate(result)
    return Trial(name="", result=result, outcome=outcome, actual=actual, seconds=stopwatch.elapsed)


def _check_by_search(result: Result, time_limit: float) -> tuple[Outcome, str] | None:
    """Return the outcome of the baseline's search and what it says, or None if it can't tell in time."""
    import baseline  # This must wait until `require_baseline` has looked at it.

    answer = baseline.solve(
        result.board.cells,
        rules=result.board.rules,
        weights=result.objective.weights,
        minimize=result.objective.minimize,
        time_limit=time_limit,
        on_node=raise_if_cancelled,
    )
    if answer.proved:
        outcome = Outcome.BY_SEARCH if answer.score == result.score else Outcome.DISAGREED
        return outcome, no_completion_text(result.objective) if answer.score is None else str(answer.score)
    # Even an unfinished search refutes CP-SAT if it has found a better grid.
    if answer.score is not None and _beats(answer.score, result):
        return Outcome.DISAGREED, f"a grid that scores {answer.score}"
    return None


def _beats(score: Number, result: Result) -> bool:
    if result.score is None:
        return True
    return score < result.score if result.objective.minimize else score > result.score


def _check_by_certificate(result: Result) -> tuple[Outcome, str]:
    """Make a certificate of the result, and return the outcome of the baseline's check and what it says."""
    import baseline  # This must wait until `require_baseline` has looked at it.

    try:
        baseline.verify(certify(result))
    except LimitError as error:
        return Outcome.UNCHECKED, f"the search ran out of time, and {error}"
    except (RefutedError, baseline.FalseCertificate) as error:
        return Outcome.DISAGREED, str(error)
    return Outcome.BY_CERTIFICATE, score_text(result)
