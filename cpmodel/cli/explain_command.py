"""Name clues and rules that leave a board no completion. Without any one of them, the others have one."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.presenter import Presenter
from cpmodel.tasks.explain.explanation import Explanation, explain
from cpmodel.writing.pretty import board_picture

EXAMPLE = """\
  cpmodel explain examples/unsolvable.txt
  cpmodel explain examples/unsolvable.txt --repair"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json"])
    text = "name the fewest clues and rules whose removal leaves a completion too"
    parser.add_argument("--repair", action="store_true", help=text)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    task = partial(explain, repair=args.repair, time_limit=args.time_limit)
    keys = Explanation.KEYS + Explanation.REPAIR_KEYS if args.repair else Explanation.KEYS
    with Batch(args) as batch:
        batch.print_each(task, _ExplanationPresenter(args.format, keys))
    return batch.status


class _ExplanationPresenter(Presenter[Explanation]):
    def text(self, number: int, answer: Explanation) -> str:
        summary = super().text(number, answer)
        if answer.core is None:
            return summary
        if (
            answer.conflicting_rules and not answer.conflict
        ):  # With no clue to show, a picture would be empty.
            return "\n".join([summary, *(f"  {rule}" for rule in answer.core.rules)])
        return f"{summary}\n{board_picture(answer.core)}"
