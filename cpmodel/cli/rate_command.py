"""Rate how hard each puzzle is for a person, and explain the steps that solve it."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.rate import Rating, rate_within

EXAMPLE = """\
  cpmodel rate examples/unique.txt
  cpmodel rate examples/unique.txt --steps"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    parser.add_argument("--steps", action="store_true", help="explain every step")
    options.add_reading(parser)
    options.add_effort(parser)


def _rate(time_limit: float | None, with_steps: bool, board: Board) -> Rating:
    return rate_within(board, Deadline(time_limit), with_steps=with_steps)


def _text(index: int, rated: Rating, with_steps: bool) -> str:
    if with_steps:
        lines = [f"{number:>4}. {step}" for number, step in enumerate(rated.steps, 1)]
    else:
        lines = [f"{count:>4} x {technique}" for technique, count in rated.techniques.items()]
    return "\n".join([f"Board {index}: {rated.summary()}", *lines])


def run(args: Namespace) -> Exit:
    def record(index: int, rated: Rating) -> list[Record]:
        if rated.status == "none":
            note_clash(index, rated.board)
        elif rated.status == "unknown":
            batch.flag(Exit.UNFINISHED)
        if args.format == "pretty":
            return [_text(index, rated, args.steps)]
        return [{"index": index, **rated.to_dict(steps=args.steps)}]

    keys = ["board", "status", "rating", "grade", "techniques"]
    if args.steps:
        keys.append("steps")
    with Batch(args, holds_the_gil=True) as batch:
        batch.print(batch.map(partial(_rate, args.time_limit, args.steps)), record, dict.fromkeys(keys))
    return batch.status
