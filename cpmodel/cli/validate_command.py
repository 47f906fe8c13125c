"""Compare CP-SAT's answers with the baseline's, or judge your PROGRAM by them.

FILE may be a folder of judge cases, whose stored answers are checked too. PROGRAM gets one board a run on
standard input, and is started without a shell."""

import shutil
from argparse import ArgumentParser, Namespace

from cpmodel.cli import options
from cpmodel.cli.exits import Exit
from cpmodel.cli.from_options import empty_board_of, open_workers
from cpmodel.cli.notes import note
from cpmodel.cli.progress import progress_bar
from cpmodel.cli.validate_listener import Listener
from cpmodel.cli.validate_report import summary_json, summary_text
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.workers import Workers
from cpmodel.tasks.validate.report import Outcome, Report
from cpmodel.tasks.validate.validating import DEFAULT_TIME_LIMIT, fresh_seed, validate
from cpmodel.writing.output import open_output

EXAMPLE = """\
  cpmodel validate --random 100
  cpmodel validate --random 100 --save failures -- ./my_solver
  cpmodel validate data --format csv --jobs 1 -- ./my_solver"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the options of `cpmodel validate`. The words after -- are put in `program` by `cli.main`."""
    parser.usage = "cpmodel validate [options] [FILE ...] [-- PROGRAM ARG ...]"
    parser.set_defaults(program=None)
    options.add_files(parser, "boards, or a folder of cases")
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    parser.add_argument(
        "--random", type=options.positive, metavar="N", help="draw N boards as the contest does"
    )
    options.add_clues(parser, "24-30")
    parser.add_argument("--no-clashes", action="store_true", help="draw no board whose clues clash")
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


def run(args: Namespace) -> Exit:
    """Print each fault as it is found, and then a summary. In CSV, print a row for each case instead."""
    if args.program == []:
        raise InputError("give a program after --")
    _note_likely_mistakes(args)
    if args.random and args.seed is None:
        args.seed = fresh_seed()
        note(f"--seed {args.seed} repeats this run")

    second_opinion = "program" if args.program else "baseline"
    board_count = None if args.files else args.random
    # The baseline is Python, so threads can't share its work. A program runs in its own process anyway.
    with open_output(args.output) as output, open_workers(args, holds_the_gil=not args.program) as workers:
        with progress_bar("boards", lambda: board_count) as bar:
            listener = Listener(args, output, bar, second_opinion)
            report = _validate(args, workers, listener)
        counts = dict.fromkeys(_outcomes_always_shown(args), 0) | report.counts
        if args.format == "json":
            output.write_records([summary_json(report, counts)])
        elif args.format == "pretty":
            output.write_records([summary_text(report, counts, second_opinion)], spaced=True)
    return listener.status


def _note_likely_mistakes(args: Namespace) -> None:
    # Without --random, the first file is needed for its boards, so it isn't taken for a program.
    possible_programs = args.files if args.random else args.files[1:]
    if not args.program and any(shutil.which(file) for file in possible_programs):
        note("if one of these files is your program, put -- before it")
    if any(file.endswith(".in") for file in args.files):
        note("a .in file is read as boards; to judge cases as stored, with their answers, give the folder")


def _validate(args: Namespace, workers: Workers, listener: Listener) -> Report:
    """Call `validate` with the command's options."""
    return validate(
        _sources(args),
        random=args.random,
        clues=args.clues,
        seed=args.seed,
        program=args.program,
        file_io=args.file_io,
        save=args.save,
        weights=args.weights,
        objective=args.objective,
        minimize=args.minimize,
        size=args.size,
        symbols=args.symbols,
        column=args.column,
        ignore=args.ignore,
        time_limit=args.time_limit or DEFAULT_TIME_LIMIT,
        jobs=workers.jobs,
        executor=workers.executor,
        on_trial=listener.on_trial,
        on_error=listener.on_error if args.keep_going else None,
        rules=args.rules,
        memory_limit=args.memory_limit,
        shrink=args.shrink,
        fail_fast=args.fail_fast,
        no_clashes=args.no_clashes,
        on_shrink=listener.on_shrink,
    )


def _sources(args: Namespace) -> list[Board | str]:
    """Return the boards and files to validate. If nothing else gives boards, they are on standard input."""
    if args.empty:
        return [empty_board_of(args, args.files)]
    if args.files or args.random:
        return list(args.files)
    return ["-"]


def _outcomes_always_shown(args: Namespace) -> list[Outcome]:
    """Return the outcomes that the summary lists even if no board had them."""
    if not args.program:
        return [Outcome.BY_SEARCH, Outcome.BY_CERTIFICATE, Outcome.DISAGREED, Outcome.UNCHECKED]
    outcomes = [Outcome.ACCEPTED, Outcome.WRONG_ANSWER, Outcome.TIME_LIMIT, Outcome.RUN_TIME_ERROR]
    if args.memory_limit:
        outcomes.append(Outcome.MEMORY_LIMIT)
    return outcomes
