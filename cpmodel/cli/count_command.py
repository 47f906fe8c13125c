"""Count the completions of each board. `>=N` says that counting stopped at N."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.cli.presenter import Fields, Presenter, note_clash
from cpmodel.tasks.count import DEFAULT_LIMIT, Count, count_batches, count_spec
from cpmodel.writing.chart import score_chart

EXAMPLE = """\
  cpmodel count examples/contest.txt --limit 1000
  cpmodel count --empty --estimate
  cpmodel count examples/contest.txt --best
  cpmodel count examples/contest.txt --scores"""


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options of `count`."""
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["count", "json", "csv"])
    parser.add_argument(
        "--limit",
        type=options.positive,
        default=DEFAULT_LIMIT,
        metavar="N",
        help="stop at N (default: %(default)s)",
    )
    parser.add_argument(
        "--estimate", action="store_true", help="past the limit, estimate the number: ~6.7e21"
    )
    options.add_seed(parser)
    parser.add_argument("--scores", action="store_true", help="how many completions have each score")
    near = parser.add_mutually_exclusive_group()
    text = "only the completions with the best score"
    near.add_argument("--best", dest="within", action="store_const", const=0, help=text)
    near.add_argument("--within", type=options.points, metavar="K", help="only those within K points of it")
    options.add_objective(parser, default=None)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    """Count the completions of each board, and print the counts."""
    spec = count_spec(
        args.limit,
        args.time_limit,
        args.estimate,
        args.seed,
        args.scores,
        args.within,
        args.weights,
        args.objective,
        args.minimize,
    )
    keys = Count.record_keys(within=args.within is not None, estimate=args.estimate, scores=args.scores)
    with Batch(args) as batch:
        count_all = partial(count_batches, spec=spec, workers=batch.workers)
        batch.print_answers(count_all, _CountPresenter(args.format, keys))
    return batch.status


class _CountPresenter(Presenter[Count]):
    def write_notes(self, number: int, answer: Count) -> None:
        if answer.timed_out:
            note(f"board {number}: the time limit stopped the count")
        elif answer.estimate_failed:
            note(f"board {number}: too few probes reached a grid for an estimate")
        elif answer.count == 0:
            note_clash(number, answer.board)

    def fields(self, answer: Count) -> Fields:
        fields = answer.to_dict()
        for key in self.keys:
            fields.setdefault(key, None)  # An estimate that failed still has its keys.
        return fields

    def text(self, number: int, answer: Count) -> str:
        if answer.scores is None:
            return str(answer)
        return "\n".join([super().text(number, answer), *score_chart(answer.scores)])
