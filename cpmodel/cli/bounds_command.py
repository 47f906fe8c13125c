"""Prove the lowest and the highest score of each board, and set simpler bounds beside them."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.presenter import Fields, Presenter, note_clash
from cpmodel.game.result import Status
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.bounds import BOUND_NAMES, Bounds, bound_board, table_of

EXAMPLE = "  cpmodel bounds examples/lp-gap.txt"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    options.add_weights(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    task = partial(bound_board, scoring_of(args.weights, expression=args.objective), args.time_limit)
    with Batch(args) as batch:
        batch.print_each(task, _BoundsPresenter(args.format, Bounds.KEYS))
    return batch.status


class _BoundsPresenter(Presenter[Bounds]):
    def blank_fields(self) -> Fields:
        blank_bounds = dict.fromkeys(BOUND_NAMES)  # In CSV, each bound has a column of its own.
        return {**super().blank_fields(), "lower": blank_bounds, "upper": blank_bounds}

    def csv_columns(self, keep_going: bool) -> list[str]:
        """Put the pattern bounds last, so that a program finds every older column in its place."""
        return sorted(super().csv_columns(keep_going), key=lambda column: column.endswith("_pattern"))

    def write_notes(self, number: int, answer: Bounds) -> None:
        if answer.status is Status.INFEASIBLE:
            note_clash(number, answer.board)

    def text(self, number: int, answer: Bounds) -> str:
        if answer.status is Status.INFEASIBLE:
            return super().text(number, answer)
        rows = [f"  {name:<7}{lower:>12} {upper:>12}" for name, lower, upper in table_of(answer)]
        return "\n".join([f"Board {number}", *rows])
