"""`Outcome`, `Trial` and `Report`: the results of validation."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from cpmodel.game.result import Result


class Outcome(StrEnum):
    BY_SEARCH = "agreed by search"
    BY_CERTIFICATE = "agreed by certificate"
    DISAGREED = "disagreed"
    UNCHECKED = "unchecked"
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong answer"
    TIME_LIMIT = "time limit"
    RUN_TIME_ERROR = "run-time error"
    WRONG_STORED_ANSWER = "wrong stored answer"


AGAINST_BASELINE = (Outcome.BY_SEARCH, Outcome.BY_CERTIFICATE, Outcome.DISAGREED, Outcome.UNCHECKED)
AGAINST_PROGRAM = (Outcome.ACCEPTED, Outcome.WRONG_ANSWER, Outcome.TIME_LIMIT, Outcome.RUN_TIME_ERROR)
_PASSES = (Outcome.BY_SEARCH, Outcome.BY_CERTIFICATE, Outcome.ACCEPTED)


@dataclass(frozen=True)
class Trial:
    """`result` is CP-SAT's. `actual` is what the second opinion said, and `seconds` what it took."""

    name: str
    result: Result
    outcome: Outcome
    actual: str
    seconds: float

    @property
    def passed(self) -> bool:
        return self.outcome in _PASSES


@dataclass
class Report:
    """`counts` has the boards of each outcome, and `faults` every trial that didn't pass.

    `slowest` is the second opinion's slowest trial, and `seed` repeats the random boards.
    """

    counts: Counter[str] = field(default_factory=Counter)
    faults: list[Trial] = field(default_factory=list)
    slowest: Trial | None = None
    cpsat_seconds: float = 0.0
    other_seconds: float = 0.0
    seed: int | None = None

    @property
    def ok(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok

    def add(self, trial: Trial) -> None:
        self.counts[trial.outcome.value] += 1
        self.cpsat_seconds += trial.result.seconds
        self.other_seconds += trial.seconds
        if not trial.passed:
            self.faults.append(trial)
        if self.slowest is None or trial.seconds > self.slowest.seconds:
            self.slowest = trial
