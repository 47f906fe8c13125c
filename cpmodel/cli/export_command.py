"""Write each board as a link to play or edit it, or the first board as a draft or a model."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.cli.presenter import Presenter
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.export import (
    FORMATS,
    MODEL_FORMATS,
    Exported,
    check_format,
    checked_credits,
    export_for_setters,
    export_model,
)

EXAMPLE = """\
  cpmodel export examples/sparse.txt --format mps -o model.mps
  cpmodel puzzle 1 --variant killer | cpmodel export --format sudokupad --title 'Week 1'"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    parser.add_argument("--format", choices=FORMATS, required=True)
    options.add_output(parser)
    parser.add_argument("--title", metavar="TEXT", help="for a link or a draft, in place of the board's own")
    parser.add_argument("--author", metavar="TEXT", help="likewise")
    options.add_objective(parser, default=None)
    options.add_reading(parser)
    options.add_effort(parser, "to find each link's solution (default: none)")


def run(args: Namespace) -> Exit:
    """Write the first board as a model or a draft, or else every board as a link or a string."""
    check_format(args.format, args.weights, args.objective, args.minimize)
    credits = checked_credits(args.format, args.title, args.author)
    scoring = scoring_of(args.weights or "target", args.minimize, args.objective)
    with Batch(args) as batch:
        if args.format in MODEL_FORMATS:
            _, board = batch.first_board("exporting board {} of {}; a model holds one")
            _write_file(batch, export_model(board, scoring.on(board.ruleset), args.format))
        elif args.format == "draft":
            _, board = batch.first_board("exporting board {} of {}; a draft holds one")
            _write_file(batch, export_for_setters(args.format, credits, args.time_limit, board))
        else:
            task = partial(export_for_setters, args.format, credits, args.time_limit)
            batch.print_each(partial(_export_or_refuse, task), _ExportPresenter(args.format, keys=()))
    return batch.status


def _write_file(batch: Batch, exported: Exported) -> None:
    """Write a text that is a whole file, and its notes."""
    for message in exported.notes:
        note(message)
    # A title from the command line may hold bytes that are no text.
    batch.output.write(exported.text.encode(errors="backslashreplace"))


def _export_or_refuse(task: Callable[[Board], Exported], board: Board) -> Exported | InputError:
    """Give a board that the format can't hold an error in its place, so that later boards are exported."""
    try:
        return task(board)
    except InputError as error:
        return error


class _ExportPresenter(Presenter[Exported]):
    def write_notes(self, number: int, answer: Exported) -> None:
        for message in answer.notes:
            note(f"board {number}: {message}")

    def text(self, number: int, answer: Exported) -> str:
        return answer.summary()
