"""List the digits that each cell has in some completion, and prove the best score with each."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.game.result import Status
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.pencil_marks import PencilMarks, mark_board
from cpmodel.writing.pretty import pencil_picture

EXAMPLE = "  cpmodel candidates examples/contest.txt"

_KEYS = dict.fromkeys(["board", "status", "score", "best"])


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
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
        if marks.status is Status.OPTIMAL:
            heading += "; the best grids' digits are in parentheses"
        return [
            f"{heading}\n{pencil_picture(marks.board, marks.digits())}" if any(marks.digits()) else heading
        ]

    task = partial(mark_board, scoring_of(args.weights, args.minimize), args.time_limit)
    with Batch(args) as batch:
        batch.print(batch.map(task), record, _KEYS)
    return batch.status
