"""Say whether each draft has one completion, and what can go, what to add, or what conflicts."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record
from cpmodel.cli.exits import Exit
from cpmodel.tasks.review import KEYS, Review, review

EXAMPLE = "  cpmodel review examples/contest.txt"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    def record(index: int, found: Review) -> list[Record]:
        if not found.finished:
            batch.flag(Exit.UNFINISHED)
        if args.format == "pretty":
            return [f"Board {index}: {found.summary()}"]
        return [{"index": index, **found.to_dict()}]

    with Batch(args) as batch:
        answers = batch.map(partial(review, time_limit=args.time_limit))
        batch.print(answers, record, dict.fromkeys(["board", *KEYS]))
    return batch.status
