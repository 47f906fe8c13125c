"""`Outcome`, `Trial` and `Report`: the results of validation."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from cpmodel.game.result import Result
from cpmodel.game.values import Number


class Outcome(StrEnum):
    """How a trial ended."""

    # Against the baseline. A board is unchecked if both the search and the certificate ran into limits.
    BY_SEARCH = "agreed by search"
    BY_CERTIFICATE = "agreed by certificate"
    DISAGREED = "disagreed"
    UNCHECKED = "unchecked"
    # Against a program.
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong answer"
    TIME_LIMIT = "time limit"
    MEMORY_LIMIT = "memory limit"
    RUN_TIME_ERROR = "run-time error"
    # Against either, for a judge case whose answer file differs from CP-SAT's answer.
    WRONG_STORED_ANSWER = "wrong stored answer"


_PASSING_OUTCOMES = (Outcome.BY_SEARCH, Outcome.BY_CERTIFICATE, Outcome.ACCEPTED)


def contest_answer(score: Number | None) -> Number:
    """Return the number that the contest expects: the best score, or -1 if there is no completion."""
    return -1 if score is None else score


@dataclass(frozen=True)
class Trial:
    """One board, put to CP-SAT and to a second opinion.

    Attributes:
        name: The case's file, or the board's number.
        result: CP-SAT's answer.
        outcome: A string such as "accepted" or "wrong answer".
        actual: What the second opinion said, to set beside the expected score in `result`.
        seconds: The wall-clock time that the second opinion took.
        peak_megabytes: A program's peak memory, or None if it ended too soon to be measured.
        stderr: After a run-time error, the last 20 lines of the program's standard error.
        hint: The likely cause of a fault, or None.
        shrunk: If asked for, the trial of the board with as many more clues as keep the fault.
        folder: The folder that holds the case, or None if the board is not a judge case.
        cpu_seconds: The processor time that a program took, with its children. It is None for the baseline,
            and on Windows for a program that ended too soon to be measured.
        is_io_fault: Whether the fault lies in how the program reads or writes, so that no clue would mend it.
        shrinking_timed_out: Whether shrinking ran out of time, so that `shrunk` might take more clues.
    """

    name: str
    result: Result
    outcome: Outcome
    actual: str
    seconds: float
    peak_megabytes: float | None = None
    stderr: tuple[str, ...] = ()
    hint: str | None = None
    shrunk: "Trial | None" = None
    folder: str | None = None
    cpu_seconds: float | None = None
    is_io_fault: bool = False
    shrinking_timed_out: bool = False

    @property
    def passed(self) -> bool:
        """Whether the two agreed."""
        return self.outcome in _PASSING_OUTCOMES


@dataclass
class Report:
    """What `validate` found. It is true only if it is `ok`.

    Attributes:
        counts: The number of boards with each outcome.
        faults: Every trial that didn't pass.
        slowest: The second opinion's slowest trial.
        cpsat_seconds: CP-SAT's time in all.
        other_seconds: The second opinion's time in all.
        seed: The seed that repeats the random boards, if there were any.
        peak_megabytes: The highest peak memory of any trial, or None if none was measured.
        folders: For each folder of cases, the number of its cases with each outcome.
    """

    counts: Counter[str] = field(default_factory=Counter)
    faults: list[Trial] = field(default_factory=list)
    slowest: Trial | None = None
    cpsat_seconds: float = 0.0
    other_seconds: float = 0.0
    seed: int | None = None
    peak_megabytes: float | None = None
    folders: dict[str, Counter[str]] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        """Whether every trial passed."""
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        heading = "Every board passed" if self.ok else f"{len(self.faults)} did not pass"
        table = notebook.table([("outcome", "boards"), *self.counts.items()])
        return notebook.section(heading, table)

    def add(self, trial: Trial) -> None:
        """Count one more `trial`."""
        self.counts[trial.outcome.value] += 1
        self.cpsat_seconds += trial.result.seconds
        self.other_seconds += trial.seconds
        if trial.peak_megabytes:
            self.peak_megabytes = max(self.peak_megabytes or 0, trial.peak_megabytes)
        if trial.folder is not None:
            folder_counts = self.folders.setdefault(trial.folder, Counter())
            folder_counts[trial.outcome.value] += 1
        if not trial.passed:
            self.faults.append(trial)
        if self.slowest is None or trial.seconds > self.slowest.seconds:
            self.slowest = trial
