"""Write N distinct boards of one kind.

unique        one completion
unique-best   several completions, of which one scores best
open          several completions
unsolvable    no completion, though no two clues clash
clashing      no completion, because two clues clash"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import open_workers
from cpmodel.cli.exits import Exit
from cpmodel.cli.progress import progress_bar
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Scoring
from cpmodel.game.seeds import seeded
from cpmodel.parallel.ordered import flattened, in_batches, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.puzzle.making import make_boards
from cpmodel.tasks.puzzle.orbits import SYMMETRIES
from cpmodel.tasks.puzzle.spec import KINDS, VARIANTS, PuzzleSpec, checked_spec, starting_rules
from cpmodel.techniques.catalogue import GRADES
from cpmodel.writing.output import Output, open_output
from cpmodel.writing.records import FIELD_FORMATS, SPACED_FORMATS, board_text, json_text

EXAMPLE = """\
  cpmodel puzzle 10 --difficulty hard --symmetry rotate180
  cpmodel puzzle 5 --kind open --clues 24-30 --seed 1 --format line
  cpmodel puzzle 1 --variant killer | cpmodel render --clues-only --weights flat -o killer.svg"""

_BOARDS_WORTH_PROCESSES = 200  # fewer are dug before the processes have paid for their start


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("count", type=options.positive, metavar="N", help="how many boards")
    options.add_output(parser, ["grid", "line", "json", "csv"], default="grid, or json with --variant")
    parser.add_argument("--variant", choices=VARIANTS, help="draw cages or regions for each board too")
    parser.add_argument("--kind", choices=KINDS, default="unique", help="default: %(default)s")
    parser.add_argument("--difficulty", choices=GRADES, help="the grade that `rate` gives each unique board")
    options.add_clues(parser, "for unique, until no clue can go; for the others, 24-30 of 81 cells")
    parser.add_argument(
        "--symmetry", choices=SYMMETRIES, default="none", help="of the clues, and of a killer's cages"
    )
    text = "for open and unique-best: from A to B completions"
    parser.add_argument("--completions", type=options.span, metavar="A-B", help=text)
    options.add_seed(parser)
    options.add_rules(parser)
    options.add_objective(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    form = args.format or ("json" if args.variant else "grid")
    if args.variant and form not in FIELD_FORMATS:
        raise InputError(
            f"the {form} format would lose a {args.variant} board's own rules; give --format json or csv"
        )
    scoring = scoring_of(args.weights, args.minimize)
    objective = scoring.on(starting_rules(args.size, args.rules, args.variant))
    spec = checked_spec(
        args.kind,
        args.clues,
        args.symmetry,
        objective,
        args.time_limit,
        args.variant,
        args.difficulty,
        args.completions,
    )
    with open_output(args.output) as output:
        write_boards(output, args.count, spec, form, args)
    return Exit.ANSWERED


def write_boards(output: Output, count: int, spec: PuzzleSpec, form: str, args: Namespace) -> None:
    """`args` has the seed and the workers."""
    is_rated = spec.difficulty is not None or form == "csv"
    work = 5 * count if is_rated else count
    is_long = work >= _BOARDS_WORTH_PROCESSES if spec.geometry.size <= 9 else count > 1
    with (
        open_workers(args, holds_the_gil=is_long) as workers,
        closing(make_boards(count, spec, seeded(args.seed), workers)) as boards,
        progress_bar("boards", lambda: count, wanted=not output.is_terminal) as bar,
    ):
        for text in _texts(boards, spec, form, workers):
            output.write_records([text], spaced=form in SPACED_FORMATS)
            bar.advance(1)


def _texts(boards: Iterator[Board], spec: PuzzleSpec, form: str, workers: Workers) -> Iterator[str]:
    if form == "json":
        return (json_text({"index": index, **board.to_dict()}) for index, board in enumerate(boards, 1))
    if form != "csv":
        return (board_text(board, form) for board in boards)
    from cpmodel.tasks.puzzle.data_set import COLUMNS, row_of
    from cpmodel.writing.table import CsvTable

    scoring = Scoring(spec.objective.weights, spec.objective.minimize)
    table = CsvTable(COLUMNS)
    table.set_columns((), has_rules=bool(spec.variant or spec.objective.ruleset.lines))
    rows = map_batches(partial(row_of, scoring, spec.time_limit), in_batches(boards, 64), workers)
    return (table.row((), (), {"index": index, **row}) for index, row in enumerate(flattened(rows), 1))
