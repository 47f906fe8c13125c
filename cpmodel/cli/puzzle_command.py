"""Write N distinct boards of one kind.

unique        one completion
unique-best   several completions, of which one scores best
open          several completions
unsolvable    no completion, though no two clues clash
clashing      no completion, because two clues clash"""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from cpmodel.cli import options
from cpmodel.cli.exits import Exit
from cpmodel.cli.from_options import open_workers
from cpmodel.cli.notes import note
from cpmodel.cli.progress import progress_bar
from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.layout import CLASSIC_SIZES, Layout
from cpmodel.game.ruleset import RuleSet
from cpmodel.game.scoring import Scoring
from cpmodel.game.seeds import seeded_random
from cpmodel.parallel.ordered import flattened, in_batches, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.puzzle.making import make_boards
from cpmodel.tasks.puzzle.orbits import SYMMETRIES
from cpmodel.tasks.puzzle.spec import KINDS, VARIANTS, PuzzleSpec, checked_spec, starting_ruleset
from cpmodel.techniques.catalogue import GRADES
from cpmodel.writing.draft import draft_text
from cpmodel.writing.output import Output, open_output
from cpmodel.writing.records import FIELD_FORMATS, SPACED_FORMATS, board_text, count_with_noun, json_text

EXAMPLE = """\
  cpmodel puzzle 10 --difficulty hard --symmetry rotate180
  cpmodel puzzle 5 --kind open --clues 24-30 --seed 1 --format line
  cpmodel puzzle 4 --technique x-wing --format pretty
  cpmodel puzzle 4 --variant thermo,arrow --difficulty medium -o puzzles.jsonl
  cpmodel puzzle 1 --variant killer | cpmodel render --clues-only --weights flat -o killer.svg"""

_FORMATS_WITHOUT_RULES = ("grid", "line")
_FORMATS = (*_FORMATS_WITHOUT_RULES, "pretty", *FIELD_FORMATS, "draft")

# Up to 9×9, fewer boards than this are dug before worker processes have paid for their start.
_BOARDS_WORTH_PROCESSES = 200
_COST_OF_RATED_BOARD = 5  # A board that must be rated counts as so many that are only dug.
_COST_OF_FITTED_BOARD = 50  # And so does one with rules of its own, or with a stated technique.
_MAX_ROWS_IN_A_BATCH = 64


class _AddToMixture(Action):
    """Joins the names of a repeated --variant, as if they had been given with commas."""

    def __call__(self, parser: ArgumentParser, args: Namespace, name: Any, flag: str | None = None) -> None:
        args.variant = name if args.variant in (None, name) else f"{args.variant},{name}"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the options of `cpmodel puzzle`."""
    parser.add_argument("count", type=options.positive, metavar="N", help="how many boards")
    options.add_output(parser, _FORMATS, default="grid, or json with --variant")
    parser.add_argument(
        "--variant",
        action=_AddToMixture,
        metavar="NAME",
        help=f"draw rules for each board too: {', '.join(VARIANTS)}, or a mixture such as thermo,arrow",
    )
    parser.add_argument("--kind", choices=KINDS, default="unique", help="default: %(default)s")
    parser.add_argument("--difficulty", choices=GRADES, help="the grade that `rate` gives each unique board")
    parser.add_argument(
        "--technique", metavar="NAME", help="one that `rate` uses on each unique board, such as x-wing"
    )
    options.add_clues(parser, "for unique, until no clue can go; for the others, 24-30 of 81 cells")
    parser.add_argument(
        "--symmetry", choices=SYMMETRIES, default="none", help="of the clues, and of a killer's cages"
    )
    parser.add_argument(
        "--completions",
        type=options.span,
        metavar="A-B",
        help="for open and unique-best: from A to B completions",
    )
    options.add_seed(parser)
    options.add_rules(parser)
    options.add_objective(parser)
    options.add_effort(parser)


def run(args: Namespace) -> Exit:
    """Make the boards that the options ask for, and write them."""
    spec = spec_of(args)
    _check_format(spec, args)
    with open_output(args.output) as output:
        write_boards(output, spec, args)
    return Exit.ANSWERED


def _check_format(spec: PuzzleSpec, args: Namespace) -> None:
    """Refuse a format that can't hold these boards, and note one that leaves out their common rules."""
    output_format = _output_format(args)
    if spec.variants and output_format in _FORMATS_WITHOUT_RULES:
        raise InputError(
            f"the {output_format} format would lose each {args.variant} board's own rules; "
            "give --format json or csv, or draft for one board"
        )
    if args.format == "draft" and args.count > 1:
        raise InputError(
            f"a draft holds one board, not {args.count}; ask for 1, or give --format json or csv"
        )
    if output_format in _FORMATS_WITHOUT_RULES and not _is_classic(spec.ruleset):
        note(
            f"the {output_format} format leaves out the rules that these boards need; give them again to "
            "whatever reads the boards, or keep them with --format json"
        )


def _is_classic(ruleset: RuleSet) -> bool:
    """Return whether these are the rules that bare cells are read with. They may state the usual boxes."""
    size = ruleset.geometry.size
    return (
        not ruleset.rules and size in CLASSIC_SIZES and ruleset.layout.regions == Layout.usual(size).regions
    )


def _output_format(args: Namespace) -> str:
    default = "json" if args.variant else "grid"
    return args.format or default


def spec_of(args: Namespace) -> PuzzleSpec:
    """Return the checked request that the options make."""
    scoring = scoring_of(args.weights, args.minimize, args.objective)
    return checked_spec(
        scoring.on(starting_ruleset(args.size, args.rules, args.variant)),
        kind=args.kind,
        clues=args.clues,
        symmetry=args.symmetry,
        time_limit=args.time_limit,
        variant=args.variant,
        difficulty=args.difficulty,
        technique=args.technique,
        completions=args.completions,
    )


def write_boards(output: Output, spec: PuzzleSpec, args: Namespace) -> None:
    """Make the boards, and write each as it comes. `args` has their number, format, seed and workers."""
    output_format = _output_format(args)
    with (
        open_workers(args, holds_the_gil=_is_worth_processes(args.count, spec, output_format)) as workers,
        closing(make_boards(args.count, spec, seeded_random(args.seed), workers)) as boards,
        progress_bar("boards", lambda: args.count, wanted=not output.is_terminal) as bar,
    ):
        for record in _records(boards, spec, output_format, workers, output.is_terminal):
            output.write_records([record], spaced=output_format in SPACED_FORMATS)
            bar.advance(1)


def _is_worth_processes(count: int, spec: PuzzleSpec, output_format: str) -> bool:
    """Return whether the run is long enough for processes. Threads can't share its work, which is Python."""
    if spec.geometry.size > 9:
        return count > 1
    if spec.families or (spec.goal and spec.goal.technique):
        cost_of_board = _COST_OF_FITTED_BOARD
    elif spec.goal or output_format == "csv":
        cost_of_board = _COST_OF_RATED_BOARD
    else:
        cost_of_board = 1
    return count * cost_of_board >= _BOARDS_WORTH_PROCESSES


def _records(
    boards: Iterator[Board], spec: PuzzleSpec, output_format: str, workers: Workers, is_terminal: bool
) -> Iterator[str]:
    if output_format == "csv":
        return _csv_rows(boards, spec, workers)
    if output_format == "json":
        return (json_text({"index": index, **board.to_dict()}) for index, board in enumerate(boards, 1))
    if output_format == "draft":
        return map(draft_text, boards)
    if output_format == "pretty":
        return _pictures(boards, spec, is_terminal)
    return (board_text(board, output_format) for board in boards)


def _pictures(boards: Iterator[Board], spec: PuzzleSpec, is_terminal: bool) -> Iterator[str]:
    """Yield a heading and a picture for each board. The weights are shaded where the puzzle is about them."""
    from cpmodel.writing.pretty import board_picture, wants_colour  # The other formats never load this.

    shading = spec.objective if spec.kind == "unique-best" and wants_colour(is_terminal) else None
    for index, board in enumerate(boards, 1):
        heading = f"Board {index}: {count_with_noun(board.clue_count, 'clue')}"
        yield f"{heading}\n{board_picture(board, shading=shading)}"


def _csv_rows(boards: Iterator[Board], spec: PuzzleSpec, workers: Workers) -> Iterator[str]:
    """Have the workers solve and rate the boards, and yield their rows. The first comes with the header."""
    # Only this format needs these modules, so the others start without them.
    from cpmodel.tasks.puzzle.data_set import COLUMNS, data_set_row
    from cpmodel.writing.table import CsvTable

    table = CsvTable(COLUMNS, has_rules=bool(spec.variants or spec.ruleset.lines))
    # A variant gives each board rules of its own, so the scoring is applied to each board anew.
    scoring = Scoring(spec.objective.weights, spec.objective.minimize)
    row_of_board = partial(data_set_row, scoring, spec.time_limit)
    rows = flattened(map_batches(row_of_board, in_batches(boards, _MAX_ROWS_IN_A_BATCH), workers))
    for index, row in enumerate(rows, 1):
        yield table.row({"index": index, **row})
