"""The course's two flags, `-c N` and `-s FILE`."""

import os
from argparse import ArgumentParser, Namespace

from cpmodel.cli import generate_command, options, solve_command
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Scoring
from cpmodel.tasks.grids.generating import fixed_cells
from cpmodel.tasks.solving import solve_batches
from cpmodel.writing.output import open_output

OUTPUT = "sudoku.txt"
LINE_END = os.linesep  # the course's grader runs on Windows, and splits on CRLF


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(f"the course's flags, which write {OUTPUT}")
    either = group.add_mutually_exclusive_group()
    either.add_argument("-c", dest="count", type=options.positive, metavar="N", help="N distinct grids")
    either.add_argument("-s", dest="file", metavar="FILE", help="any completion of each board in FILE")
    options.add_first(group, default="1")


def _create(count: int, first: int | None) -> Exit:
    board = fixed_cells(9, first or 1, None)
    with open_output(OUTPUT) as output:
        output.line_end = LINE_END
        generate_command.write_with_progress(output, count, board, "grid")
    if first is None:
        note(f"the grids start with 1; give --first D for your own digit, {options.FIRST_DIGIT}")
    return Exit.ANSWERED


def _complete(file: str) -> Exit:
    parser = ArgumentParser()
    solve_command.add_arguments(parser)
    with Batch(parser.parse_args(["--format", "grid", "-o", OUTPUT, "--", file])) as batch:
        batch.output.line_end = LINE_END
        results = solve_batches(batch.feed, Scoring("flat"), None, batch.workers)
        batch.print(results, solve_command.recorder(batch, "grid"), solve_command.KEYS)
    return batch.status


def run(args: Namespace) -> Exit:
    if args.count is not None:
        return _create(args.count, args.first)
    if args.first is not None:
        raise InputError("--first goes with -c, not with -s")
    return _complete(args.file)
