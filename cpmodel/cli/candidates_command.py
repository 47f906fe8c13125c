"""List the digits that each cell has in some completion, and prove the best score with each."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Timer

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.cli.presenter import Presenter, note_clash
from cpmodel.game.result import Status
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.candidates import PencilMarks, count_limit, mark_board, shows_best_grids
from cpmodel.tasks.count import DEFAULT_LIMIT
from cpmodel.writing.pretty import counts_picture, pencil_picture

EXAMPLE = "  cpmodel candidates examples/contest.txt"

_SECONDS_BEFORE_NOTE = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    text = "count the completions with each digit in each cell, and solve for nothing"
    parser.add_argument("--counts", action="store_true", help=text)
    text = f"stop that count at N completions (default: {DEFAULT_LIMIT})"
    parser.add_argument("--limit", type=options.positive, metavar="N", help=text)
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    limit = count_limit(args.counts, args.limit)
    scoring = scoring_of(args.weights, args.minimize, args.objective)
    slow_scores = _SlowScores(has_objective=args.objective is not None)
    task = partial(mark_board, scoring, args.time_limit, limit, while_scoring=slow_scores.watch)
    keys = PencilMarks.KEYS + PencilMarks.COUNT_KEYS if args.counts else PencilMarks.KEYS
    with Batch(args) as batch:
        batch.print_each(task, _CandidatesPresenter(args.format, keys))
    return batch.status


class _SlowScores:
    """Says once how to do without the scores, if some board has waited long for them."""

    def __init__(self, *, has_objective: bool) -> None:
        remedy = "--weights flat without --objective" if has_objective else "--weights flat"
        self._unsaid = [f"the best score with each digit takes long to prove; {remedy} leaves the scores out"]

    @contextmanager
    def watch(self) -> Iterator[None]:
        """Write the note if the work in this context takes long."""
        timer = Timer(_SECONDS_BEFORE_NOTE, self._say)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _say(self) -> None:
        with suppress(IndexError):  # Of several workers, only one can take the note from the list.
            note(self._unsaid.pop())


class _CandidatesPresenter(Presenter[PencilMarks]):
    def write_notes(self, number: int, answer: PencilMarks) -> None:
        if answer.status is Status.INFEASIBLE:
            note_clash(number, answer.board)

    def text(self, number: int, answer: PencilMarks) -> str:
        heading = super().text(number, answer)
        digits = answer.digits()
        if not any(digits):
            return heading
        if answer.counts:
            return (
                f"{heading}; below, how many have each digit\n{counts_picture(answer.board, answer.counts)}"
            )
        if shows_best_grids(digits):
            heading += "; the best grids' digits are in parentheses"
        return f"{heading}\n{pencil_picture(answer.board, digits)}"
