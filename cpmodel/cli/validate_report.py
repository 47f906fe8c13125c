"""What `validate` prints: its faults, and its summary.

Throughout, `second_opinion` is the word for who was asked beside CP-SAT: "baseline" or "program".
"""

from collections.abc import Mapping

from cpmodel.cli.notes import with_flags
from cpmodel.tasks.validate.report import Outcome, Report, Trial
from cpmodel.writing.records import count_with_noun, json_text, score_text


def fault_in_full(trial: Trial, second_opinion: str) -> str:
    """Describe a fault with both answers, its board, a best grid, and what shrinking has made of it."""
    lines = [f"{trial.name}: {trial.outcome}", *_answers_and_boards(trial, second_opinion)]
    if trial.shrunk is not None:
        board = trial.result.board
        shrunk_board = trial.shrunk.result.board
        if shrunk_board != board:
            lines.append(f"with {shrunk_board.clue_count} clues, it still fails:")
            lines += _answers_and_boards(trial.shrunk, second_opinion)
        elif 0 in board.cells:
            lines.append("with any more clues, it no longer fails in that way")
    if trial.hint:
        lines.append(f"hint: {with_flags(trial.hint)}")
    return "\n".join(lines)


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
    """Describe a fault in one line, with a second for its hint if it has one."""
    line = f"{trial.name}: {trial.outcome} (expected {score_text(trial.result)}, actual {trial.actual})"
    return f"{line}\n  hint: {with_flags(trial.hint)}" if trial.hint else line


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
    if any(map(_is_unexplained_wrong_answer, report.faults)):
        lines.append("--shrink looks for a simpler board with the same fault")
    return "\n".join(lines)


def _tally(counts: Mapping[str, int]) -> str:
    """Return a line such as "5 boards: 4 accepted, 1 wrong answer"."""
    outcomes = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
    return f"{count_with_noun(sum(counts.values()), 'board')}: {outcomes}"


def _is_unexplained_wrong_answer(trial: Trial) -> bool:
    return trial.outcome is Outcome.WRONG_ANSWER and trial.hint is None and trial.shrunk is None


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


def _trial_fields(trial: Trial) -> dict[str, object]:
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
        "hint": None if trial.hint is None else with_flags(trial.hint),
        "shrunk": None if trial.shrunk is None else trial.shrunk.result.board,
    }
