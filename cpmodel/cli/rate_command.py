"""Rate how hard each puzzle is for a person, and explain the steps that solve it."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.presenter import Fields, Presenter, note_clash
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.rate import Rating, rate_within

EXAMPLE = """\
  cpmodel rate examples/unique.txt
  cpmodel rate examples/unique.txt --steps"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    parser.add_argument("--steps", action="store_true", help="explain every step")
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    task = partial(_rate_board, args.time_limit, args.steps)
    with Batch(args, holds_the_gil=True) as batch:
        batch.print_each(task, _RatingPresenter(args.format, args.steps))
    return batch.status


def _rate_board(time_limit: float | None, with_steps: bool, board: Board) -> Rating:
    return rate_within(board, Deadline(time_limit), with_steps=with_steps)


class _RatingPresenter(Presenter[Rating]):
    """Shows a rating with every step, or else with a count of each technique."""

    def __init__(self, format: str, shows_steps: bool) -> None:
        super().__init__(format, Rating.KEYS + Rating.STEP_KEYS if shows_steps else Rating.KEYS)
        self._shows_steps = shows_steps

    def write_notes(self, number: int, answer: Rating) -> None:
        if answer.status == "none":
            note_clash(number, answer.board)

    def fields(self, answer: Rating) -> Fields:
        return answer.to_dict(steps=self._shows_steps)

    def text(self, number: int, answer: Rating) -> str:
        if self._shows_steps:
            lines = [f"{step_number:>4}. {step}" for step_number, step in enumerate(answer.steps, 1)]
        else:
            lines = [f"{count:>4} x {technique}" for technique, count in answer.techniques.items()]
        return "\n".join([super().text(number, answer), *lines])
