"""Prove the best score of each board, or -1 where there is no completion."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, note_clash
from cpmodel.cli.exits import Exit
from cpmodel.game.result import Result, Status
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.solving import solve_batches
from cpmodel.writing.pretty import result_text, wants_colour
from cpmodel.writing.records import grid_text, json_text, result_fields, score_text

EXAMPLE = """\
  cpmodel solve examples/contest.txt
  cpmodel solve examples/sparse.txt --minimize --format pretty"""

_JSON_KEYS = ("score", "bound", "grid", "seconds")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_output(parser, ["score", "grid", "line", "pretty", "json"])
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def recorder(batch: Batch, form: str) -> Callable[[int, Result], str]:
    colour = wants_colour(batch.output.is_terminal)

    def record(index: int, result: Result) -> str:
        if result.status is Status.INFEASIBLE:
            note_clash(index, result.board)
        elif result.status is not Status.OPTIMAL:
            batch.flag(Exit.UNFINISHED)
        if form == "score":
            return score_text(result)
        if form == "json":
            return json_text({"index": index, **result_fields(result)})
        if form == "pretty":
            return result_text(f"Board {index}", result, colour)
        return grid_text(result, form)

    return record


def run(args: Namespace) -> Exit:
    scoring = scoring_of(args.weights, args.minimize)
    with Batch(args) as batch:
        results = solve_batches(batch.feed, scoring, args.time_limit, batch.workers)
        batch.print(results, recorder(batch, args.format), _JSON_KEYS)
    return batch.status
