"""Print the canonical (minlex) form of each classic board, which it shares with its copies under symmetry."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.cli.presenter import Presenter, Record
from cpmodel.tasks.canonical import CanonicalForm, canonical_batches
from cpmodel.writing.records import board_text, count_with_noun

EXAMPLE = """\
  cpmodel canonical examples/contest.txt
  cpmodel canonical puzzles.csv --unique --format csv -o distinct.csv"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_output(parser, ["line", "grid", "json", "csv"])
    text = "print the first board of each class instead, as it came"
    parser.add_argument("--unique", action="store_true", help=text)
    options.add_reading(parser)
    parser.add_argument("--jobs", type=options.positive, metavar="N", help="cores to use (default: all)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster: tcp://HOST:8786")
    parser.set_defaults(empty=False)


def run(args: Namespace) -> Exit:
    """Print each board's form or, with --unique, the first board of each class."""
    presenter_class = _FirstOfClassPresenter if args.unique else _FormPresenter
    presenter = presenter_class(args.format, CanonicalForm.KEYS)
    with Batch(args) as batch:
        find_all = partial(canonical_batches, workers=batch.workers, keep_going=args.keep_going)
        batch.print_answers(find_all, presenter)
    if isinstance(presenter, _FirstOfClassPresenter):
        note(presenter.tally())
    return batch.status


class _FormPresenter(Presenter[CanonicalForm]):
    def text(self, number: int, answer: CanonicalForm) -> str:
        return board_text(answer.canonical, self.format)


class _FirstOfClassPresenter(Presenter[CanonicalForm]):
    """Shows a board only if no earlier one had its form. All that it keeps is the cells of each form."""

    def __init__(self, format: str, keys: Sequence[str]) -> None:
        super().__init__(format, keys)
        self._forms_seen: set[bytes] = set()
        self._repeat_count = 0

    def records(self, number: int, answer: CanonicalForm) -> list[Record]:
        if answer.canonical.cells in self._forms_seen:
            self._repeat_count += 1
            return []
        self._forms_seen.add(answer.canonical.cells)
        return super().records(number, answer)

    def text(self, number: int, answer: CanonicalForm) -> str:
        return board_text(answer.board, self.format)

    def tally(self) -> str:
        """Return how many boards were kept and how many left out, in words."""
        kept = count_with_noun(len(self._forms_seen), "board")
        return f"left out {count_with_noun(self._repeat_count, 'repeat')}, and kept {kept}"
