"""Draw the first board of a file on the target, with its best grid and score, as SVG."""

from argparse import ArgumentParser, Namespace
from itertools import chain

from cpmodel.cli import options
from cpmodel.cli.batch import feed_of, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.rendering import render
from cpmodel.tasks.solving import solve_board
from cpmodel.writing.output import open_output

EXAMPLE = "  cpmodel render examples/sparse.txt -o board.svg"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="none, or -, is standard input")
    options.add_empty(parser)
    options.add_output(parser)
    parser.add_argument("--clues-only", action="store_true", help="draw the board without solving it")
    options.add_objective(parser)
    options.add_reading(parser)


def _first_board(args: Namespace) -> tuple[int, Board, Exit]:
    first, status, count = None, Exit.ANSWERED, 0
    feed = feed_of(args, [args.file] if args.file is not None else [])
    for count, entry in enumerate(chain.from_iterable(feed), 1):
        if isinstance(entry, InputError):
            note(entry)
            status = Exit.BAD_INPUT
        else:
            first = first or (count, entry)
    if first is None:
        raise InputError("there is no sound board to draw")
    if count > 1:
        note(f"drawing board {first[0]} of {count}")
    return *first, status


def run(args: Namespace) -> Exit:
    if args.output and args.output.lower().endswith((".png", ".jpg", ".jpeg", ".pdf")):
        raise InputError("the picture is SVG; give a name that ends in .svg", args.output)
    scoring = scoring_of(args.weights, args.minimize)
    with open_output(args.output) as output:
        index, board, status = _first_board(args)
        note_clash(index, board)
        if args.clues_only:
            svg = render(board, weights=scoring.weights)
        else:
            svg = render(solve_board(scoring, None, board))
        output.write(svg.encode())
    return status
