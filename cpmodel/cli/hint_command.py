"""Name the wrong entries of each puzzle or, if there are none, the steps to the next digit."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.feed import Batches
from cpmodel.cli.presenter import Presenter, note_clash
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.reading.entries import Entries, read_entries
from cpmodel.tasks.hint import Hint, hint

EXAMPLE = """\
  cpmodel hint examples/unique.txt
  echo r1c1=5 r8c5=5 | cpmodel hint examples/unique.txt --entries -"""

Job = tuple[Board, Entries | None]  # A job is a puzzle, with the digits that someone has filled in.


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser, "puzzles")
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json"])
    text = "the digits filled in so far: a board for each puzzle, or a list such as r1c1=5 r2c3=7"
    parser.add_argument("--entries", metavar="FILE", help=text)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    if args.entries == "-" and not args.empty and "-" in (args.files or ["-"]):
        raise InputError("the puzzles and the entries can't both come from standard input")
    task = partial(unless_damaged, partial(_hint_for_job, args.time_limit))
    with Batch(args) as batch:
        batch.print_answers(
            lambda puzzles: map_batches(task, _jobs(puzzles, args), batch.workers),
            _HintPresenter(args.format, Hint.KEYS),
        )
    return batch.status


def _jobs(batches: Batches, args: Namespace) -> Iterator[list[Job | InputError]]:
    """Pair each puzzle with its entries, in batches of one job."""
    entries_of_puzzles: Iterator[Entries] | None = None
    for puzzles in batches:
        for puzzle in puzzles:
            if args.entries is None:
                yield [puzzle if isinstance(puzzle, InputError) else (puzzle, None)]
                continue
            if isinstance(puzzle, InputError):
                raise puzzle  # If we went on, the entries could go to the wrong puzzles.
            if entries_of_puzzles is None:  # The first puzzle tells the size at which to read them.
                entries_of_puzzles = read_entries(args.entries, puzzle, args.symbols)
            entries = next(entries_of_puzzles, None)
            if entries is None:
                raise InputError("it has entries for fewer puzzles than there are", args.entries)
            yield [(puzzle, entries)]
        yield []
    if entries_of_puzzles is not None and next(entries_of_puzzles, None) is not None:
        raise InputError("it has entries for more puzzles than there are", args.entries)


def _hint_for_job(time_limit: float | None, job: Job) -> Hint:
    board, entries = job
    return hint(board, entries=entries, time_limit=time_limit)


class _HintPresenter(Presenter[Hint]):
    def write_notes(self, number: int, answer: Hint) -> None:
        if answer.status == "none":
            note_clash(number, answer.board)

    def text(self, number: int, answer: Hint) -> str:
        return f"{super().text(number, answer)}\n{answer.picture}".rstrip("\n")
