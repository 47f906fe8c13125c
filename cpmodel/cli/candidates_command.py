"""List the digits that each cell has in some completion, and prove the best score with each."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.game.result import Status
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.candidates import PencilMarks, count_limit, mark_board
from cpmodel.tasks.count import DEFAULT_LIMIT
from cpmodel.writing.pretty import counts_picture, pencil_picture

EXAMPLE = "  cpmodel candidates examples/contest.txt"

_KEYS = ["board", "status", "score", "best"]


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    text = "count the completions with each digit in each cell, and solve for nothing"
    parser.add_argument("--counts", action="store_true", help=text)
    text = f"stop that count at N completions (default: {DEFAULT_LIMIT})"
    parser.add_argument("--limit", type=options.positive, metavar="N", help=text)
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    def record(index: int, marks: PencilMarks) -> list[Record]:
        if marks.status is Status.INFEASIBLE:
            note_clash(index, marks.board)
        elif marks.status is Status.UNKNOWN:
            batch.flag(Exit.UNFINISHED)
        if args.format != "pretty":
            return [{"index": index, **marks.to_dict()}]
        heading = f"Board {index}: {marks.summary()}"
        if not any(digits := marks.digits()):
            return [heading]
        if marks.counts:
            heading += "; below, how many have each digit"
            return [f"{heading}\n{counts_picture(marks.board, marks.counts)}"]
        if any(any(own.values()) for own in digits):
            heading += "; the best grids' digits are in parentheses"
        return [f"{heading}\n{pencil_picture(marks.board, digits)}"]

    keys = [*_KEYS, "counts", "exact"] if args.counts else _KEYS
    limit = count_limit(args.counts, args.limit)
    task = partial(mark_board, scoring_of(args.weights, args.minimize), args.time_limit, limit)
    with Batch(args) as batch:
        batch.print(batch.map(task), record, dict.fromkeys(keys))
    return batch.status
