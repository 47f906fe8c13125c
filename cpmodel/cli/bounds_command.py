"""Prove the lowest and the highest score of each board, and set simpler bounds beside them."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Fields, Record, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.game.result import Status
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.bounds import BOUND_NAMES, Bounds, bound_board, table_of

EXAMPLE = "  cpmodel bounds examples/lp-gap.txt"

_KEYS: Fields = dict.fromkeys(["board", "status", "min", "max"])
_KEYS |= {side: dict.fromkeys(BOUND_NAMES) for side in ("lower", "upper")}


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json", "csv"])
    options.add_weights(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def _table(index: int, found: Bounds) -> str:
    if found.status is Status.INFEASIBLE:
        return f"Board {index}: no completion, so no score to bound"
    rows = (f"  {name:<6} {low:>12} {high:>12}" for name, low, high in table_of(found))
    return "\n".join([f"Board {index}", *rows])


def run(args: Namespace) -> Exit:
    def record(index: int, found: Bounds) -> list[Record]:
        if found.status is Status.INFEASIBLE:
            note_clash(index, found.board)
        elif found.status is Status.UNKNOWN:
            batch.flag(Exit.UNFINISHED)
        if args.format == "pretty":
            return [_table(index, found)]
        return [{"index": index, **found.to_dict()}]

    scoring = scoring_of(args.weights)
    with Batch(args) as batch:
        batch.print(batch.map(partial(bound_board, scoring, args.time_limit)), record, _KEYS)
    return batch.status
