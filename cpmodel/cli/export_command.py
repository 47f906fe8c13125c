"""Write the first board's model for another solver."""

from argparse import ArgumentParser, Namespace

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.exporting import MODEL_FORMATS, model_text

EXAMPLE = "  cpmodel export examples/sparse.txt --format mps -o model.mps"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    parser.add_argument("--format", choices=MODEL_FORMATS, required=True)
    options.add_output(parser)
    options.add_objective(parser)
    options.add_reading(parser)
    parser.set_defaults(jobs=1, scheduler=None)


def run(args: Namespace) -> Exit:
    scoring = scoring_of(args.weights, args.minimize)
    with Batch(args) as batch:
        _, board = batch.first_board("exporting board {} of {}; a model holds one")
        batch.output.write(model_text(board, scoring.on(board.ruleset), args.format).encode())
    return batch.status
