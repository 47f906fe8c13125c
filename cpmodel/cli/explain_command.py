"""Name clues and rules that leave a board no completion. Without any one of them, the others have one."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record
from cpmodel.cli.exits import Exit
from cpmodel.game.result import Status
from cpmodel.tasks.explaining import Explanation, explain
from cpmodel.writing.pretty import board_picture
from cpmodel.writing.records import counted

EXAMPLE = "  cpmodel explain examples/unsolvable.txt"

_KEYS = dict.fromkeys(["board", "status", "conflict", "conflicting_rules"])


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json"])
    options.add_reading(parser)
    options.add_effort(parser)


def _summary(found: Explanation) -> str:
    if found.reason:
        return f"no completion, as {found.reason}"
    clues, rules = found.conflict or [], found.conflicting_rules or []
    named = f": {' '.join(clues)}" if clues else ""
    parts = " and ".join(counted(len(own), noun) for own, noun in [(clues, "clue"), (rules, "rule")] if own)
    if len(clues) + len(rules) > 1:
        return f"these {parts} leave no completion{named}"
    return f"this {parts[2:] or 'layout'} leaves no completion{named}"


def run(args: Namespace) -> Exit:
    def record(index: int, found: Explanation) -> list[Record]:
        if found.status is Status.UNKNOWN:
            batch.flag(Exit.UNFINISHED)
        if args.format == "json":
            return [{"index": index, **found.to_dict()}]
        if found.core is None:
            answer = "it has a completion" if found.status is Status.FEASIBLE else "time ran out (unknown)"
            return [f"Board {index}: {answer}"]
        return [f"Board {index}: {_summary(found)}\n{board_picture(found.core)}"]

    with Batch(args) as batch:
        batch.print(batch.map(partial(explain, time_limit=args.time_limit)), record, _KEYS)
    return batch.status
