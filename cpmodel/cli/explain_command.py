"""Name clues and rules that leave a board no completion. Without any one of them, the others have one."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch, Record
from cpmodel.cli.exits import Exit
from cpmodel.game.result import Status
from cpmodel.tasks.explain.explanation import Explanation, explain
from cpmodel.writing.pretty import board_picture

EXAMPLE = """\
  cpmodel explain examples/unsolvable.txt
  cpmodel explain examples/unsolvable.txt --repair"""

_KEYS = ["board", "status", "conflict", "conflicting_rules"]
_REPAIR_KEYS = ["repair", "repair_rules", "repair_proved"]


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["pretty", "json"])
    text = "name the fewest clues and rules whose removal leaves a completion too"
    parser.add_argument("--repair", action="store_true", help=text)
    options.add_reading(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    def record(index: int, found: Explanation) -> list[Record]:
        if found.status is Status.UNKNOWN or found.repair_proved is False:
            batch.flag(Exit.UNFINISHED)
        if args.format == "json":
            return [{"index": index, **found.to_dict()}]
        lines = [f"Board {index}: {found.summary()}"]
        if found.core and (found.conflict or not found.conflicting_rules):
            lines.append(board_picture(found.core))
        elif found.core:
            lines += (f"  {rule}" for rule in found.core.rules)
        return ["\n".join(lines)]

    keys = [*_KEYS, *_REPAIR_KEYS] if args.repair else _KEYS
    task = partial(explain, repair=args.repair, time_limit=args.time_limit)
    with Batch(args) as batch:
        batch.print(batch.map(task), record, dict.fromkeys(keys))
    return batch.status
