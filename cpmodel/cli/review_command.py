"""Say whether each draft has one completion, and what can go, what to add, or what conflicts."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.presenter import Presenter
from cpmodel.tasks.review import Review, review

EXAMPLE = """\
  cpmodel review examples/contest.txt
  cpmodel review examples/contest.txt --steps"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    parser.add_argument("--steps", action="store_true", help="show how far logic gets, step by step")
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    task = partial(review, steps=args.steps, time_limit=args.time_limit)
    keys = Review.KEYS + Review.STEP_KEYS if args.steps else Review.KEYS
    with Batch(args) as batch:
        batch.print_each(task, Presenter(args.format, keys))
    return batch.status
