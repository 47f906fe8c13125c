"""What `validate` prints: its faults and its summary, or a row for each case.

Throughout, `second_opinion` is the word for who was asked beside CP-SAT: "baseline" or "program".
"""

from collections.abc import Mapping

from cpmodel.cli.notes import with_flags
from cpmodel.game.errors import InputError
from cpmodel.tasks.validate.report import Outcome, Report, Trial
from cpmodel.writing.records import count_with_noun, json_text, score_text
from cpmodel.writing.table import CsvTable

_CSV_KEYS = (
    "name",
    "outcome",
    "board",
    "expected",
    "actual",
    "grid",
    "seconds",
    "cpu_seconds",
    "peak_megabytes",
    "hint",
    "shrunk",
)


def fault_in_full(trial: Trial, second_opinion: str) -> str:
    """Describe a fault with both answers, its board and a best grid."""
    return "\n".join([f"{trial.name}: {trial.outcome}", *_answers_and_boards(trial, second_opinion)])


def findings_in_full(trial: Trial, second_opinion: str) -> list[str]:
    """Return the lines that follow a fault in full: what shrinking has made of it, and its hint."""
    lines = []
    if trial.shrunk is not None:
        board = trial.result.board
        shrunk_board = trial.shrunk.result.board
        if shrunk_board != board:
            lines.append(f"with {shrunk_board.clue_count} clues, it still fails:")
            lines += _answers_and_boards(trial.shrunk, second_opinion)
        if trial.shrinking_timed_out:
            lines.append("shrinking ran out of time, so it may fail with more clues too")
        elif shrunk_board == board and 0 in board.cells:
            lines.append("with any more clues, it no longer fails in that way")
    if trial.hint:
        lines.append(f"hint: {with_flags(trial.hint)}")
    return lines


def _answers_and_boards(trial: Trial, second_opinion: str) -> list[str]:
    result = trial.result
    source = "stored" if trial.outcome is Outcome.WRONG_STORED_ANSWER else second_opinion
    lines = [f"expected (CP-SAT): {score_text(result)}", f"actual ({source}): {trial.actual}"]
    if trial.stderr:
        lines.append("its standard error ends:")
        lines += [f"  {line}" for line in trial.stderr]
    lines += ["board:", str(result.board), *result.board.rules]
    if result.grid is not None and result.grid != result.board:
        lines += ["a best grid:", str(result.grid)]
    return lines


def fault_in_brief(trial: Trial) -> str:
    """Describe a fault in one line."""
    return f"{trial.name}: {trial.outcome} (expected {score_text(trial.result)}, actual {trial.actual})"


def findings_in_brief(trial: Trial) -> list[str]:
    """Return the line that follows a fault in brief, with its hint, or no line if it has none."""
    return [f"  hint: {with_flags(trial.hint)}"] if trial.hint else []


def summary_text(report: Report, counts: Mapping[str, int], second_opinion: str) -> str:
    """Sum up the report. `counts` stands in for its own, so that an outcome can be listed with 0 boards."""
    lines = []
    if len(report.folders) > 1:
        lines += [f"{folder}: {_tally(folder_counts)}" for folder, folder_counts in report.folders.items()]
    lines.append(_tally(counts))
    lines.append(f"time: CP-SAT {report.cpsat_seconds:.2f} s, {second_opinion} {report.other_seconds:.2f} s")
    if slowest := report.slowest:
        lines.append(f"slowest: {slowest.name}, {slowest.seconds:.2f} s, {slowest.result.board.line}")
    if report.peak_megabytes:
        lines.append(f"peak memory: {report.peak_megabytes:g} MB")
    if any(map(_is_worth_shrinking, report.faults)):
        lines.append("--shrink looks for a simpler board with the same fault")
    return "\n".join(lines)


def _tally(counts: Mapping[str, int]) -> str:
    """Return a line such as "5 boards: 4 accepted, 1 wrong answer"."""
    outcomes = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
    return f"{count_with_noun(sum(counts.values()), 'board')}: {outcomes}"


def _is_worth_shrinking(trial: Trial) -> bool:
    """Say whether the trial is a wrong answer that a simpler board could tell more about."""
    if trial.outcome is not Outcome.WRONG_ANSWER or trial.is_io_fault or trial.shrunk is not None:
        return False
    result = trial.result
    # A hint on a full or an unsolvable board names the mistake. On any other, a fuller board may tell more.
    has_blanks_to_fill = result.grid is not None and result.grid != result.board
    return trial.hint is None or has_blanks_to_fill


def summary_json(report: Report, counts: Mapping[str, int]) -> str:
    """Return the report and all its faults as one JSON object. `counts` is as for `summary_text`."""
    return json_text(
        {
            "boards": report.counts.total(),
            "counts": counts,
            "folders": report.folders,
            "cpsat_seconds": round(report.cpsat_seconds, 6),
            "other_seconds": round(report.other_seconds, 6),
            "peak_megabytes": report.peak_megabytes,
            "seed": report.seed,
            "slowest": None if report.slowest is None else _trial_fields(report.slowest),
            "faults": [_trial_fields(trial) for trial in report.faults],
        }
    )


class CaseRows:
    """Turns each case into a row of CSV. A table that `has_errors` has a last column for damaged cases."""

    def __init__(self, has_errors: bool) -> None:
        keys = [*_CSV_KEYS, "error"] if has_errors else _CSV_KEYS
        # The header goes out with the first case, when it isn't yet known whether a later one has rules.
        self._table = CsvTable(keys, has_rules=True)

    def of_trial(self, trial: Trial) -> str:
        return self._table.row(_trial_fields(trial))

    def of_error(self, error: InputError) -> str:
        return self._table.row({"name": error.file, "outcome": "error", "error": with_flags(error)})


def _trial_fields(trial: Trial) -> dict[str, object]:
    return {
        "name": trial.name,
        "outcome": trial.outcome,
        **trial.result.board.to_dict(),
        "expected": score_text(trial.result),
        "actual": trial.actual,
        "grid": None if trial.result.grid is None else trial.result.grid.line,
        "seconds": round(trial.seconds, 6),
        "peak_megabytes": trial.peak_megabytes,
        "stderr": trial.stderr,
        "hint": None if trial.hint is None else with_flags(trial.hint),
        "shrunk": None if trial.shrunk is None else trial.shrunk.result.board.line,
        "cpu_seconds": None if trial.cpu_seconds is None else round(trial.cpu_seconds, 6),
    }
