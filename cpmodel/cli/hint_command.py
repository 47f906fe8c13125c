"""Name the wrong entries of each puzzle or, if there are none, the steps to the next digit."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from io import StringIO

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.feed import Batches
from cpmodel.cli.notes import note
from cpmodel.cli.presenter import Presenter, note_clash
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.scoring import Scoring
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.reading.entries import Entries, is_list_of_entries, read_entries
from cpmodel.tasks.arguments import is_board_text
from cpmodel.tasks.hint.answer import Hint, wrong_entries_picture
from cpmodel.tasks.hint.hinting import hint_for_board, scoring_to_aim_for
from cpmodel.writing.pretty import wants_colour

EXAMPLE = """\
  cpmodel hint examples/unique.txt
  cpmodel hint examples/unique.txt --entries r1c2=5 r8c5=5
  cpmodel hint examples/sparse.txt --best"""

Job = tuple[Board, Entries | None]  # A job is a puzzle, with the digits that someone has filled in.


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser, "puzzles")
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json"])
    text = "the digits filled in so far: a list such as r1c1=5 r2c3=7, or a file with a board for each puzzle"
    parser.add_argument("--entries", action="append", default=[], metavar="LIST|FILE", help=text)
    text = "the column, or JSON key, of that file that holds the entries"
    parser.add_argument("--entries-column", metavar="NAME", help=text)
    parser.add_argument("--best", action="store_true", help="aim for the best score, as in a Target puzzle")
    options.add_objective(parser, default=None)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    """Pair each puzzle with its entries, if any, and print its hint."""
    _gather_entries(args)
    _check_source_of_entries(args)
    scoring = scoring_to_aim_for(args.best, args.weights, args.minimize, args.objective)
    task = partial(unless_damaged, partial(_hint_for_job, scoring, args.time_limit))
    keys = Hint.KEYS + Hint.BEST_KEYS if args.best else Hint.KEYS
    with Batch(args) as batch:
        batch.print_answers(
            lambda puzzles: map_batches(task, _jobs(puzzles, args), batch.workers),
            _HintPresenter(args.format, keys, batch.output.is_terminal),
        )
    return batch.status


def _is_typed_list(word: str) -> bool:
    return is_list_of_entries(word) and not os.path.exists(word)


def _is_typed_in(entries: str) -> bool:
    """Say whether the value of --entries is the entries themselves, and not the name of a file."""
    return _is_typed_list(entries) or is_board_text(entries)


def _gather_entries(args: Namespace) -> None:
    """Make `args.entries` one text, or None.

    A list may come in parts: --entries may be repeated, and without quotes the later entries look like files.
    """
    parts = args.entries
    if parts and all(map(_is_typed_list, parts)):
        args.entries = " ".join([*parts, *filter(_is_typed_list, args.files)])
        args.files = [word for word in args.files if not _is_typed_list(word)]
    elif len(parts) > 1:
        raise InputError("--entries takes one file, or a list such as r1c1=5 r2c3=7")
    else:
        args.entries = parts[0] if parts else None


def _check_source_of_entries(args: Namespace) -> None:
    """Refuse options under which the puzzles would be read again as their own entries."""
    if args.entries is None or _is_typed_in(args.entries):
        if args.entries_column is not None:
            raise InputError("--entries-column needs --entries FILE")
    elif args.entries == "-":
        if not args.empty and "-" in (args.files or ["-"]):
            raise InputError("the puzzles and the entries can't both come from standard input")
    elif args.entries_column is None and any(_is_same_file(args.entries, file) for file in args.files):
        cause = "it holds the puzzles too, so name the column of the entries with --entries-column NAME"
        raise InputError(cause, args.entries)


def _is_same_file(first: str, second: str) -> bool:
    return os.path.exists(first) and os.path.exists(second) and os.path.samefile(first, second)


def _entries_of_puzzles(args: Namespace, first_puzzle: Board) -> Iterator[Entries]:
    """Return the entries of each puzzle. The first puzzle tells the size at which to read them."""
    source = StringIO(args.entries) if _is_typed_in(args.entries) else args.entries
    return read_entries(source, first_puzzle, args.symbols, args.entries_column)


def _jobs(batches: Batches, args: Namespace) -> Iterator[list[Job | InputError]]:
    """Pair each puzzle with its entries, in batches of one job."""
    entries_of_puzzles: Iterator[Entries] | None = None
    has_noted_bare_clues = False
    for puzzles in batches:
        for puzzle in puzzles:
            if args.entries is None:
                yield [puzzle if isinstance(puzzle, InputError) else (puzzle, None)]
                continue
            if isinstance(puzzle, InputError):
                raise puzzle  # If we went on, the entries could go to the wrong puzzles.
            if entries_of_puzzles is None:
                entries_of_puzzles = _entries_of_puzzles(args, puzzle)
            entries = next(entries_of_puzzles, None)
            if entries is None:
                raise InputError("it has entries for fewer puzzles than there are", args.entries)
            if isinstance(entries, Board) and entries.cells == puzzle.cells and not has_noted_bare_clues:
                note("a board of --entries is only its puzzle's clues, so nothing counts as filled in there")
                has_noted_bare_clues = True
            yield [(puzzle, entries)]
        yield []  # An empty batch has all the answers so far printed, before more puzzles are awaited.
    if entries_of_puzzles is not None and next(entries_of_puzzles, None) is not None:
        raise InputError("it has entries for more puzzles than there are", args.entries)


def _hint_for_job(scoring: Scoring | None, time_limit: float | None, job: Job) -> Hint:
    board, entries = job
    return hint_for_board(scoring, time_limit, board, entries)


class _HintPresenter(Presenter[Hint]):
    """Shows a hint above its picture. On a terminal, wrong entries are red."""

    def __init__(self, format: str, keys: Sequence[str], is_terminal: bool) -> None:
        super().__init__(format, keys)
        self._is_terminal = is_terminal
        self._has_suggested_best = False

    def write_notes(self, number: int, answer: Hint) -> None:
        if answer.status == "none":
            note_clash(number, answer.board)
        if answer.status == "several" and not self._has_suggested_best:
            note("for a Target puzzle, whose aim is the best score, give --best")
            self._has_suggested_best = True

    def text(self, number: int, answer: Hint) -> str:
        picture = answer.picture
        if answer.wrong and wants_colour(self._is_terminal):
            picture = wrong_entries_picture(answer, colour=True)
        return f"{super().text(number, answer)}\n{picture}".rstrip("\n")
