"""One trial: a board put to CP-SAT and to a second opinion."""

from dataclasses import replace

import baseline
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import LimitError
from cpmodel.game.objective import Scoring
from cpmodel.game.result import Result
from cpmodel.tasks.cases import Case
from cpmodel.tasks.certifying import RefutedError, certify
from cpmodel.tasks.solving import solve_board
from cpmodel.tasks.validation.program import Program, excerpt
from cpmodel.tasks.validation.report import Outcome, Trial
from cpmodel.writing.records import score_text


def try_case(scoring: Scoring, time_limit: float, program: Program | None, case: Case) -> Trial:
    run = program and program.run(case.board, time_limit)  # first, in case it can't be started
    result = solve_board(scoring, None, case.board)
    expected, name = score_text(result), case.name or ""
    if run:
        outcome = run.fault or (Outcome.ACCEPTED if run.text == expected else Outcome.WRONG_ANSWER)
        trial = Trial(name, result, outcome, run.text if run.fault else excerpt(run.text), run.seconds)
    else:
        clock = Deadline()
        trial = Trial(name, result, *_ask_baseline(result, time_limit), clock.elapsed)
    if case.stored in (None, int(expected)) or trial.outcome is Outcome.DISAGREED:
        return trial
    return replace(trial, outcome=Outcome.WRONG_STORED_ANSWER, actual=str(case.stored))


def _ask_baseline(result: Result, time_limit: float) -> tuple[Outcome, str]:
    objective = result.objective
    answer = baseline.solve(
        result.board.cells,
        rules=result.board.rules,
        weights=objective.weights,
        minimize=objective.minimize,
        time_limit=time_limit,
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
