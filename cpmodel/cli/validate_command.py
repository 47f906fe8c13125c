"""Compare CP-SAT's answers with the baseline's, or judge your PROGRAM by them.

FILE may be a folder of judge cases, whose stored answers are checked too. PROGRAM gets one board a run on
standard input, and is started without a shell."""

import shutil
from argparse import ArgumentParser, Namespace
from itertools import count
from random import randrange

from cpmodel.cli import options
from cpmodel.cli.batch import empty_board_of, open_workers
from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.notes import note
from cpmodel.cli.progress import progress_bar
from cpmodel.cli.validate_report import FAULTS_IN_FULL, fault_line, fault_text, summary_json, summary_text
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.tasks.validate.report import AGAINST_BASELINE, AGAINST_PROGRAM, Outcome, Trial
from cpmodel.tasks.validate.validating import DEFAULT_TIME_LIMIT, validate
from cpmodel.writing.output import open_output

EXAMPLE = """\
  cpmodel validate --random 100
  cpmodel validate --random 100 --save failures -- ./my_solver"""


_SAME_IN_PYTHON = (
    "random", "clues", "seed", "program", "file_io", "save", "weights", "minimize", "size", "symbols",
    "column", "ignore", "rules", "memory_limit", "shrink", "fail_fast",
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
    parser.add_argument(
        "--memory-limit", type=options.positive, metavar="MB", help="for PROGRAM (default: none)"
    )
    parser.add_argument(
        "--shrink", action="store_true", help="add clues to a board while PROGRAM still fails"
    )
    parser.add_argument("--fail-fast", action="store_true", help="stop at the first fault")
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(
        parser, f"for the baseline or PROGRAM, on each board (default: {DEFAULT_TIME_LIMIT:g})"
    )


def _sources(args: Namespace) -> list[Board | str]:
    if args.empty:
        return [empty_board_of(args, args.files)]
    if args.files or args.random:
        return list(args.files)
    return ["-"]


def run(args: Namespace) -> Exit:
    if args.program == []:
        raise InputError("give a program after --")
    if not args.program and any(map(shutil.which, args.files if args.random else args.files[1:])):
        note("if one of these files is your program, put -- before it")
    if any(file.endswith(".in") for file in args.files):
        note("a .in file is read as boards; to judge cases as stored, with their answers, give the folder")
    if args.random and args.seed is None:
        args.seed = randrange(10**9)
        note(f"--seed {args.seed} repeats this run")

    other = "program" if args.program else "baseline"
    statuses = {Exit.ANSWERED}
    faults = count()

    def on_trial(trial: Trial) -> None:
        if not trial.passed:
            statuses.add(Exit.UNFINISHED if trial.outcome is Outcome.UNCHECKED else Exit.FAULT_FOUND)
            if args.format == "pretty":
                bar.hide()
                number = next(faults)
                text = fault_text(trial, other) if number < FAULTS_IN_FULL else fault_line(trial)
                output.write_records([text], spaced=number <= FAULTS_IN_FULL)
        bar.advance(1)

    def on_error(error: InputError) -> None:
        note(error)
        statuses.add(Exit.BAD_INPUT)

    with open_output(args.output) as output, open_workers(args, holds_the_gil=not args.program) as workers:
        with progress_bar("boards", lambda: None if args.files else args.random) as bar:
            report = validate(
                _sources(args),
                **{name: getattr(args, name) for name in _SAME_IN_PYTHON},
                time_limit=args.time_limit or DEFAULT_TIME_LIMIT,
                jobs=workers.jobs,
                executor=workers.executor,
                on_trial=on_trial,
                on_error=on_error if args.keep_going else None,
            )
        outcomes = list(AGAINST_PROGRAM if args.program else AGAINST_BASELINE)
        if args.memory_limit:
            outcomes.append(Outcome.MEMORY_LIMIT)
        counts = dict.fromkeys(outcomes, 0) | report.counts
        is_json = args.format == "json"
        text = summary_json(report, counts) if is_json else summary_text(report, counts, other)
        output.write_records([text], spaced=True)
    return most_severe(*statuses)
