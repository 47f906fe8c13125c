"""Compare CP-SAT's answers with the baseline's, or judge your PROGRAM by them.

FILE may be a folder of judge cases, whose stored answers are checked too. PROGRAM gets one board a run on
standard input, and is started without a shell."""

import shutil
from argparse import ArgumentParser, Namespace
from random import randrange

from cpmodel.cli import options
from cpmodel.cli.batch import empty_board_of, open_workers
from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.notes import note
from cpmodel.cli.progress import progress_bar
from cpmodel.game.errors import InputError
from cpmodel.tasks.validation.report import AGAINST_BASELINE, AGAINST_PROGRAM, Outcome, Report, Trial
from cpmodel.tasks.validation.validating import DEFAULT_TIME_LIMIT, validate
from cpmodel.writing.output import open_output
from cpmodel.writing.records import counted, json_text, score_text

EXAMPLE = """\
  cpmodel validate --random 100
  cpmodel validate --random 100 --save failures -- ./my_solver"""


_SAME_IN_PYTHON = (
    "random", "clues", "seed", "program", "file_io", "save", "weights", "minimize", "size", "symbols",
    "column", "rules",
)  # fmt: skip


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "cpmodel validate [options] [FILE ...] [-- PROGRAM ARG ...]"
    parser.set_defaults(program=None)
    options.add_files(parser, "boards, or a folder of cases")
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json"])
    parser.add_argument(
        "--random", type=options.positive, metavar="N", help="draw N boards as the contest does"
    )
    options.add_clues(parser, "24-30")
    options.add_seed(parser)
    parser.add_argument(
        "--file-io", action="store_true", help="PROGRAM reads sudoku.in and writes sudoku.out"
    )
    parser.add_argument("--save", metavar="DIR", help="write each board that doesn't pass as a judge case")
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(
        parser, f"for the baseline or PROGRAM, on each board (default: {DEFAULT_TIME_LIMIT:g})"
    )


def _trial_text(trial: Trial, other: str) -> str:
    result, who = trial.result, "stored" if trial.outcome is Outcome.WRONG_STORED_ANSWER else other
    lines = [f"{trial.name}: {trial.outcome}", f"expected (CP-SAT): {score_text(result)}"]
    lines += [f"actual ({who}): {trial.actual}", "board:", str(result.board), *result.board.rules]
    return "\n".join([*lines, "a best grid:", str(result.grid)] if result.grid else lines)


def _trial_fields(trial: Trial) -> dict[str, object]:
    return {
        "name": trial.name,
        "outcome": trial.outcome,
        **trial.result.board.to_dict(),
        "expected": score_text(trial.result),
        "actual": trial.actual,
        "grid": trial.result.grid,
        "seconds": round(trial.seconds, 6),
    }


def _summary(report: Report, other: str, form: str) -> str:
    counts = dict.fromkeys(AGAINST_PROGRAM if other == "program" else AGAINST_BASELINE, 0) | report.counts
    if form == "json":
        return json_text(
            {
                "boards": report.counts.total(),
                "counts": counts,
                "cpsat_seconds": round(report.cpsat_seconds, 6),
                "other_seconds": round(report.other_seconds, 6),
                "seed": report.seed,
                "slowest": report.slowest and _trial_fields(report.slowest),
                "faults": list(map(_trial_fields, report.faults)),
            }
        )
    tally = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
    lines = [
        f"{counted(report.counts.total(), 'board')}: {tally}",
        f"time: CP-SAT {report.cpsat_seconds:.2f} s, {other} {report.other_seconds:.2f} s",
    ]
    if slowest := report.slowest:
        lines.append(f"slowest: {slowest.name}, {slowest.seconds:.2f} s, {slowest.result.board.line}")
    return "\n".join(lines)


def run(args: Namespace) -> Exit:
    if args.program == []:
        raise InputError("give a program after --")
    if args.random and not args.program and any(map(shutil.which, args.files)):
        note("if one of these files is your program, put -- before it")
    other, statuses = "program" if args.program else "baseline", {Exit.ANSWERED}
    if args.random and args.seed is None:
        args.seed = randrange(10**9)
        note(f"--seed {args.seed} repeats this run")

    def on_trial(trial: Trial) -> None:
        if not trial.passed:
            statuses.add(Exit.UNFINISHED if trial.outcome is Outcome.UNCHECKED else Exit.FAULT_FOUND)
            if args.format == "pretty":
                bar.hide()
                output.write_records([_trial_text(trial, other)], spaced=True)
        bar.advance(1)

    def on_error(error: InputError) -> None:
        note(error)
        statuses.add(Exit.BAD_INPUT)

    with open_output(args.output) as output, open_workers(args, holds_the_gil=not args.program) as workers:
        with progress_bar("boards", lambda: None if args.files else args.random) as bar:
            report = validate(
                [empty_board_of(args, args.files)]
                if args.empty
                else args.files or ([] if args.random else ["-"]),
                **{name: getattr(args, name) for name in _SAME_IN_PYTHON},
                time_limit=args.time_limit or DEFAULT_TIME_LIMIT,
                jobs=workers.jobs,
                executor=workers.executor,
                on_trial=on_trial,
                on_error=on_error if args.keep_going else None,
            )
        output.write_records([_summary(report, other, args.format)], spaced=True)
    return most_severe(*statuses)
