"""Prove the best score of each board, or -1 where there is no completion."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.game.errors import InputError
from cpmodel.game.result import Result, Status
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.solve.best import solve_batches
from cpmodel.writing.records import FIELD_FORMATS, grid_text, score_text

EXAMPLE = """\
  cpmodel solve examples/contest.txt
  cpmodel solve examples/sparse.txt --minimize --format pretty
  cpmodel puzzle 5 --kind open | cpmodel solve --cases data"""

KEYS = dict.fromkeys(["board", "status", "score", "bound", "grid", "seconds"])


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["score", "grid", "line", "pretty", "json", "csv"])
    parser.add_argument(
        "--top", type=options.positive, metavar="K", help="the K best grids, in pretty, json or csv"
    )
    parser.add_argument("--certificate", metavar="FILE", help="write a proof of each answer")
    parser.add_argument("--cases", metavar="DIR", help="add a judge case for each board: 001.in and 001.out")
    parser.add_argument("--answer-suffix", choices=[".out", ".ans"], help="for --cases (default: .out)")
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def recorder(batch: Batch, form: str) -> Callable[..., list[Record]]:
    """A function from a board's number, its result and maybe its rank, to the record."""

    def record(index: int, result: Result, rank: int | None = None) -> list[Record]:
        if result.status is Status.INFEASIBLE:
            note_clash(index, result.board)
        elif result.status is not Status.OPTIMAL:
            batch.flag(Exit.UNFINISHED)
            batch.watch.forget(result.board)
        if form == "score":
            return [score_text(result)]
        if form in FIELD_FORMATS:
            return [{"index": index, **({"rank": rank} if rank else {}), **result.to_dict()}]
        if form == "pretty":
            from cpmodel.writing.pretty import result_text, wants_colour

            heading = f"Board {index}, rank {rank}" if rank else f"Board {index}"
            return [result_text(heading, result, wants_colour(batch.output.is_terminal))]
        return [grid_text(result, form)]

    return record


def run(args: Namespace) -> Exit:
    if args.top and args.format not in (*FIELD_FORMATS, "pretty"):
        raise InputError("--top needs --format pretty, json or csv")
    if args.answer_suffix and args.cases is None:
        raise InputError("--answer-suffix needs --cases")
    scoring = scoring_of(args.weights, args.minimize)
    with Batch(args) as batch:
        record = recorder(batch, args.format)
        if args.top or args.certificate is not None or args.cases is not None:
            from cpmodel.cli.solve_extras import print_with_extras

            print_with_extras(args, batch, scoring, record, KEYS)
        else:
            results = solve_batches(batch.feed, scoring, args.time_limit, batch.workers, batch.on_progress)
            batch.print(results, record, KEYS)
    return batch.status
