"""Draw the first board with its best grid, as SVG; or all boards, as pages to print or a page to play in."""

from argparse import ArgumentParser, Namespace
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.batch import Batch
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.cli.presenter import note_clash
from cpmodel.game.errors import InputError
from cpmodel.game.scoring import Scoring
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.reading.weights import scoring_of
from cpmodel.tasks.render.booklet import DEFAULT_PER_PAGE, checked_per_page
from cpmodel.tasks.render.entries import entry_of, numbered_entries
from cpmodel.tasks.render.picture import render
from cpmodel.tasks.solve.best import solve_board
from cpmodel.writing.booklet import booklet
from cpmodel.writing.handout import Entry
from cpmodel.writing.play.page import play_page

EXAMPLE = """\
  cpmodel render examples/sparse.txt -o board.svg
  cpmodel puzzle 12 | cpmodel render --title "Week 1" -o book.html
  cpmodel puzzle 3 --kind unique-best | cpmodel render --format play -o play.html"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["svg", "html", "play"], default="svg, or html if the output ends in .html")
    parser.add_argument("--clues-only", action="store_true", help="leave the solutions out")
    parser.add_argument("--title", metavar="TEXT", help="to stand above the picture, or on every page")
    parser.add_argument("--author", metavar="TEXT", help="a name to follow the title")
    text = f"for html: the puzzles on a sheet (default: {DEFAULT_PER_PAGE})"
    parser.add_argument("--per-page", type=options.positive, metavar="N", help=text)
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def _draw_picture(args: Namespace, batch: Batch, scoring: Scoring) -> str:
    """Return the SVG of the first board."""
    number, board = batch.first_board("drawing board {} of {}; --format html draws them all")
    note_clash(number, board)
    draw = partial(render, title=args.title, author=args.author)
    if args.clues_only:
        return draw(board, weights=scoring.weights, objective=scoring.expression)
    task = partial(solve_board, scoring, args.time_limit)
    [result] = flattened(map_batches(task, [[board]], batch.workers))
    if not result.finished:
        batch.flag(Exit.UNFINISHED)
    return draw(result)


def _draw_booklet(args: Namespace, batch: Batch, scoring: Scoring) -> str:
    """Return the HTML of the pages to print."""
    per_page = checked_per_page(args.per_page or DEFAULT_PER_PAGE)
    entries = _entries(batch, scoring, args.time_limit, clues_only=args.clues_only)
    return booklet(
        entries, title=args.title, author=args.author, per_page=per_page, clues_only=args.clues_only
    )


def _draw_play_page(args: Namespace, batch: Batch, scoring: Scoring) -> str:
    """Return the HTML of the page to play in."""
    entries = _entries(batch, scoring, args.time_limit, clues_only=True)
    return play_page(entries, title=args.title, author=args.author)


def _entries(
    batch: Batch, scoring: Scoring, time_limit: float | None, *, clues_only: bool
) -> list[tuple[int, Entry]]:
    """Work on all the boards, and give a note for each that has a clash or runs out of time."""
    make_entry = partial(entry_of, scoring, time_limit, clues_only=clues_only)
    entries = numbered_entries(make_entry, batch.numbered_boards(), batch.workers)
    for number, entry in entries:
        note_clash(number, entry.board)
        if not entry.finished:
            note(f"board {number}: the time limit ran out")
            batch.flag(Exit.UNFINISHED)
    return entries


def _chosen_format(args: Namespace) -> str:
    """Return the format that --format or the output's suffix asks for. Refuse a suffix that we can't make."""
    output_name = (args.output or "").lower()
    chosen: str = args.format or ("html" if output_name.endswith((".html", ".htm", ".pdf")) else "svg")
    if output_name.endswith((".png", ".jpg", ".jpeg", ".pdf")):
        if chosen == "svg":
            advice = "the picture is SVG; give a name that ends in .svg"
        else:
            advice = "the page is HTML, which a browser prints to PDF; give a name that ends in .html"
        raise InputError(advice, args.output)
    return chosen


def run(args: Namespace) -> Exit:
    args.format = _chosen_format(args)
    if args.per_page and args.format != "html":
        raise InputError("--per-page needs --format html")
    scoring = scoring_of(args.weights, args.minimize, args.objective)
    draw = {"svg": _draw_picture, "html": _draw_booklet, "play": _draw_play_page}[args.format]
    with Batch(args) as batch:
        batch.output.write(draw(args, batch, scoring).encode())
    return batch.status
