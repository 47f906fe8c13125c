"""What `validate` prints: its faults, and its summary."""

from collections.abc import Mapping

from cpmodel.cli.notes import with_flags
from cpmodel.tasks.validate.report import Outcome, Report, Trial
from cpmodel.writing.records import counted, json_text, score_text

FAULTS_IN_FULL = 3


def fault_text(trial: Trial, other: str) -> str:
    """`other` names the second opinion."""
    lines = [f"{trial.name}: {trial.outcome}", *_details(trial, other)]
    if (shrunk := trial.shrunk) and shrunk.result.board != trial.result.board:
        lines += [f"with {shrunk.result.board.clue_count} clues, it still fails:", *_details(shrunk, other)]
    elif shrunk and 0 in trial.result.board.cells:
        lines.append("with any more clues, it no longer fails in that way")
    if trial.hint:
        lines.append(f"hint: {with_flags(trial.hint)}")
    return "\n".join(lines)


def _details(trial: Trial, other: str) -> list[str]:
    result = trial.result
    who = "stored" if trial.outcome is Outcome.WRONG_STORED_ANSWER else other
    lines = [f"expected (CP-SAT): {score_text(result)}", f"actual ({who}): {trial.actual}"]
    if trial.stderr:
        lines += ["its standard error ends:", *(f"  {line}" for line in trial.stderr)]
    lines += ["board:", str(result.board), *result.board.rules]
    if result.grid not in (None, result.board):
        lines += ["a best grid:", str(result.grid)]
    return lines


def fault_line(trial: Trial) -> str:
    line = f"{trial.name}: {trial.outcome} (expected {score_text(trial.result)}, actual {trial.actual})"
    return f"{line}\n  hint: {with_flags(trial.hint)}" if trial.hint else line


def _tally(counts: Mapping[str, int]) -> str:
    parts = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
    return f"{counted(sum(counts.values()), 'board')}: {parts}"


def summary_text(report: Report, counts: Mapping[str, int], other: str) -> str:
    """`counts` has the outcomes that never came too."""
    lines = []
    if len(report.folders) > 1:
        lines += [f"{folder}: {_tally(own)}" for folder, own in report.folders.items()]
    lines += [
        _tally(counts),
        f"time: CP-SAT {report.cpsat_seconds:.2f} s, {other} {report.other_seconds:.2f} s",
    ]
    if slowest := report.slowest:
        lines.append(f"slowest: {slowest.name}, {slowest.seconds:.2f} s, {slowest.result.board.line}")
    if report.peak_megabytes:
        lines.append(f"peak memory: {report.peak_megabytes:g} MB")
    if any(one.outcome is Outcome.WRONG_ANSWER and not (one.hint or one.shrunk) for one in report.faults):
        lines.append("--shrink looks for a simpler board with the same fault")
    return "\n".join(lines)


def _fields(trial: Trial) -> dict[str, object]:
    return {
        "name": trial.name,
        "outcome": trial.outcome,
        **trial.result.board.to_dict(),
        "expected": score_text(trial.result),
        "actual": trial.actual,
        "grid": trial.result.grid,
        "seconds": round(trial.seconds, 6),
        "peak_megabytes": trial.peak_megabytes,
        "stderr": trial.stderr,
        "hint": trial.hint and with_flags(trial.hint),
        "shrunk": trial.shrunk and trial.shrunk.result.board,
    }


def summary_json(report: Report, counts: Mapping[str, int]) -> str:
    return json_text(
        {
            "boards": report.counts.total(),
            "counts": counts,
            "folders": report.folders,
            "cpsat_seconds": round(report.cpsat_seconds, 6),
            "other_seconds": round(report.other_seconds, 6),
            "peak_megabytes": report.peak_megabytes,
            "seed": report.seed,
            "slowest": report.slowest and _fields(report.slowest),
            "faults": list(map(_fields, report.faults)),
        }
    )
