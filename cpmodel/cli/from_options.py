"""The input and the workers that a command's shared options ask for."""

import os
import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import StringIO

from cpmodel.cli.feed import Feed
from cpmodel.cli.notes import note
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.workers import Workers
from cpmodel.reading.boards import Reader
from cpmodel.reading.text import Source

_LONGEST_WORD_SHOWN = 40
# No file is named like this, so it is a board, though it may have a cell too few.
_ONLY_CELLS = re.compile(r"[0-9.]{12,}")


@contextmanager
def open_workers(args: Namespace, *, holds_the_gil: bool = False) -> Iterator[Workers]:
    """Open a Dask cluster if one is named, processes for work that `holds_the_gil`, or else threads."""
    threads = Workers(args.jobs)
    if args.scheduler is not None:
        from cpmodel.parallel.cluster import cluster_workers

        with cluster_workers(args.scheduler, args.jobs, note) as workers:
            yield workers
    elif holds_the_gil and threads.jobs > 1:
        from cpmodel.parallel.processes import process_workers

        with process_workers(threads.jobs) as workers:
            yield workers
    else:
        yield threads


def empty_board_of(args: Namespace, files: list[str]) -> Board:
    """Return the board that --empty stands for."""
    if files and not os.path.exists(files[0]) and (args.rules or getattr(args, "objective", None)):
        stray_word = files[0][:_LONGEST_WORD_SHOWN]
        advice = "if that belongs to a rule or an objective, put the whole of it in quotes"
        raise InputError(f"--empty stands in place of a file, but {stray_word!r} is given too; {advice}")
    if files or args.column:
        raise InputError("--empty stands in place of a file, so give no FILE and no --column")
    return Board.empty(len(args.symbols) if args.symbols else args.size, rules=args.rules)


def feed_of(args: Namespace) -> Feed:
    """Return the boards to answer: the empty one, those of the files, or those of standard input."""
    if args.empty:
        board = empty_board_of(args, args.files)
        return Feed([StringIO(f"{board.line}\n")], Reader(board.size, rules=board.rules))
    reader = Reader(args.size, args.symbols, args.column, args.rules, args.ignore)
    files = [file for name in args.files or ["-"] for file in _files_named_by(name)]
    return Feed(files, reader, args.keep_going)


def _board_or_path(argument: str) -> Source:
    """Return a board or a setter's puzzle as a file that holds it, and any other argument as it is."""
    from cpmodel.reading.pasted import is_setters_puzzle
    from cpmodel.tasks.arguments import is_board_text

    if is_board_text(argument) or _ONLY_CELLS.fullmatch(argument) or is_setters_puzzle(argument):
        return StringIO(f"{argument}\n")
    return argument


def _files_named_by(name: str) -> Sequence[Source]:
    """Return what an argument stands for: a file, the `.in` files of a folder of cases, or a board itself."""
    if name != "-" and not os.path.exists(name):
        return [_board_or_path(name)]
    if name == "-" or not os.path.isdir(name):
        return [name]
    from cpmodel.tasks.solve.cases import case_files  # A plain solve doesn't wait for this.

    return [str(path) for path in case_files(name)]
