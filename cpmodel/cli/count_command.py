"""Count the completions of each board. `>=N` says that counting stopped at N."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.tasks.counting import DEFAULT_LIMIT, Count, count

EXAMPLE = "  cpmodel count examples/contest.txt --limit 1000"

_KEYS = dict.fromkeys(["board", "count", "exact"])


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["count", "json", "csv"])
    parser.add_argument(
        "--limit",
        type=options.positive,
        default=DEFAULT_LIMIT,
        metavar="N",
        help="stop at N (default: %(default)s)",
    )
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    def record(index: int, counted: Count) -> list[Record]:
        if counted.timed_out:
            note(f"board {index}: the time limit stopped the count")
            batch.flag(Exit.UNFINISHED)
        elif not counted.count:
            note_clash(index, counted.board)
        return [str(counted) if args.format == "count" else {"index": index, **counted.to_dict()}]

    with Batch(args) as batch:
        batch.print(batch.map(partial(count, limit=args.limit, time_limit=args.time_limit)), record, _KEYS)
    return batch.status
