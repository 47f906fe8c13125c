"""Count the completions of each board. `>=N` says that counting stopped at N."""

from argparse import ArgumentParser, Namespace

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.tasks.count import DEFAULT_LIMIT, Count, count_batches, count_spec
from cpmodel.writing.chart import score_chart

EXAMPLE = """\
  cpmodel count examples/contest.txt --limit 1000
  cpmodel count --empty --estimate
  cpmodel count examples/contest.txt --best
  cpmodel count examples/contest.txt --scores"""


def add_arguments(parser: ArgumentParser) -> None:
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
    near.add_argument("--within", type=int, metavar="K", help="only those within K points of it")
    options.add_objective(parser, default=None)
    options.add_reading(parser)
    options.add_effort(parser)


def _chart(index: int, found: Count) -> str:
    return "\n".join([f"Board {index}: {found.summary()}", *score_chart(found.scores or {})])


def run(args: Namespace) -> Exit:
    def record(index: int, found: Count) -> list[Record]:
        if found.timed_out:
            note(f"board {index}: the time limit stopped the count")
            batch.flag(Exit.UNFINISHED)
        elif args.estimate and found.estimate is None:
            note(f"board {index}: too few probes reached a grid for an estimate")
            batch.flag(Exit.UNFINISHED)
        elif not found.count:
            note_clash(index, found.board)
        if args.format == "count":
            return [_chart(index, found) if args.scores else str(found)]
        fields = found.to_dict()
        return [{"index": index, **fields, **{key: fields.get(key) for key in keys}}]

    keys = ["board", "count", "exact"]
    if args.within is not None:
        keys.append("score")
    if args.estimate:
        keys += ["estimate", "low", "high"]
    if args.scores:
        keys.append("scores")
    spec = count_spec(
        args.limit,
        args.time_limit,
        args.estimate,
        args.seed,
        args.scores,
        args.within,
        args.weights,
        args.minimize,
    )
    with Batch(args) as batch:
        batch.print(count_batches(batch.feed, spec, batch.workers), record, dict.fromkeys(keys))
    return batch.status
