"""Prove the best score of each board, or -1 where there is no completion."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.cli.solve_presenter import ResultPresenter
from cpmodel.game.errors import InputError
from cpmodel.game.scoring import Scoring
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.solve.best import solve_batches
from cpmodel.writing.records import FIELD_FORMATS

EXAMPLE = """\
  cpmodel solve examples/contest.txt
  cpmodel solve examples/sparse.txt --minimize --format pretty
  cpmodel puzzle 5 --kind open | cpmodel solve --cases data"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["score", "grid", "line", "pretty", "json", "csv"], default="score")
    parser.add_argument(
        "--top", type=options.positive, metavar="K", help="the K best grids, in pretty, json or csv"
    )
    parser.add_argument("--certificate", metavar="FILE", help="write a proof of each answer")
    parser.add_argument("--cases", metavar="DIR", help="add a judge case for each board: 001.in and 001.out")
    parser.add_argument("--answer-suffix", choices=[".out", ".ans"], help="for --cases (default: .out)")
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    """Solve each board, with whatever else the options ask for."""
    has_chosen_format = args.format is not None
    args.format = args.format or "score"
    if args.top and args.format not in (*FIELD_FORMATS, "pretty"):
        raise InputError("--top needs --format pretty, json or csv")
    if args.answer_suffix and args.cases is None:
        raise InputError("--answer-suffix needs --cases")
    scoring = scoring_of(args.weights, args.minimize, args.objective)
    with Batch(args) as batch:
        if args.top or args.certificate is not None or args.cases is not None:
            from cpmodel.cli.solve_extras import print_with_extras  # A plain solve doesn't wait for this.

            print_with_extras(args, batch, scoring)
        else:
            print_results(args, batch, scoring)
        if batch.output.is_terminal and not has_chosen_format:
            note("each line is a board's best score; add --format pretty to see its grid")
    return batch.status


def print_results(args: Namespace, batch: Batch, scoring: Scoring) -> None:
    """Solve each board of the batch, and print its result."""
    solve_all = partial(
        solve_batches,
        scoring=scoring,
        time_limit=args.time_limit,
        workers=batch.workers,
        on_progress=batch.on_progress,
    )
    batch.print_answers(solve_all, ResultPresenter(args.format, batch.output.is_terminal))
