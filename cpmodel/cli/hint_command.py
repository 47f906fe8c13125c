"""Name the wrong entries of each puzzle or, if there are none, the steps to the next digit."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.reading.entries import Entries, read_entries
from cpmodel.tasks.hint import Hint, hint

EXAMPLE = """\
  cpmodel hint examples/unique.txt
  echo r1c1=5 r8c5=5 | cpmodel hint examples/unique.txt --entries -"""

Job = tuple[Board, Entries | None]


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser, "puzzles")
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json"])
    text = "the digits filled in so far: a board for each puzzle, or a list such as r1c1=5 r2c3=7"
    parser.add_argument("--entries", metavar="FILE", help=text)
    options.add_reading(parser)
    options.add_effort(parser)


def _jobs(args: Namespace, batch: Batch) -> Iterator[list[Job | InputError]]:
    entries: Iterator[Entries] | None = None
    for boards in batch.feed:
        for board in boards:
            if args.entries is None:
                yield [board if isinstance(board, InputError) else (board, None)]
                continue
            if isinstance(board, InputError):
                raise board  # or the entries could go to the wrong puzzles
            entries = entries or read_entries(args.entries, board, args.symbols)
            if (own := next(entries, None)) is None:
                raise InputError("it has entries for fewer puzzles than there are", args.entries)
            yield [(board, own)]
        yield []
    if entries and next(entries, None) is not None:
        raise InputError("it has entries for more puzzles than there are", args.entries)


def _hint(time_limit: float | None, job: Job) -> Hint:
    board, entries = job
    return hint(board, entries=entries, time_limit=time_limit)


def run(args: Namespace) -> Exit:
    def record(index: int, found: Hint) -> list[Record]:
        if found.status == "none":
            note_clash(index, found.board)
        elif found.status == "unknown":
            batch.flag(Exit.UNFINISHED)
        if args.format == "json":
            return [{"index": index, **found.to_dict()}]
        return [f"Board {index}: {found.summary()}\n{found.picture}".rstrip("\n")]

    if args.entries == "-" and not args.empty and "-" in (args.files or ["-"]):
        raise InputError("the puzzles and the entries can't both come from standard input")
    task = partial(unless_damaged, partial(_hint, args.time_limit))
    with Batch(args) as batch:
        keys = dict.fromkeys(["board", "status", "wrong", "steps"])
        batch.print(map_batches(task, _jobs(args, batch), batch.workers), record, keys)
    return batch.status
