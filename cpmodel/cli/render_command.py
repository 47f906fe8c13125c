"""Draw the first board on the target, with its best grid, as SVG; or pages of all boards, as HTML."""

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
from cpmodel.tasks.render import booklet
from cpmodel.tasks.render.picture import render
from cpmodel.tasks.solve.best import solve_board

EXAMPLE = """\
  cpmodel render examples/sparse.txt -o board.svg
  cpmodel puzzle 12 | cpmodel render --format html --title "Week 1" -o book.html"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser)
    options.add_empty(parser)
    options.add_output(parser, ["svg", "html"])
    parser.add_argument("--clues-only", action="store_true", help="leave the solutions out")
    parser.add_argument("--title", metavar="TEXT", help="to stand above the picture, or on every sheet")
    text = f"for html: the boards on a sheet (default: {booklet.DEFAULT_PER_PAGE})"
    parser.add_argument("--per-page", type=options.positive, metavar="N", help=text)
    options.add_objective(parser)
    options.add_reading(parser)
    options.add_effort(parser)


def _draw_picture(args: Namespace, batch: Batch, scoring: Scoring) -> str:
    """Return the SVG of the first board."""
    if args.output and args.output.lower().endswith((".html", ".htm")):
        note("this is one picture, as SVG; for pages to print, give --format html")
    number, board = batch.first_board("drawing board {} of {}; --format html draws them all")
    note_clash(number, board)
    if args.clues_only:
        return render(board, title=args.title, weights=scoring.weights, objective=scoring.expression)
    task = partial(solve_board, scoring, args.time_limit)
    [result] = flattened(map_batches(task, [[board]], batch.workers))
    if not result.finished:
        batch.flag(Exit.UNFINISHED)
    return render(result, title=args.title)


def _draw_booklet(args: Namespace, batch: Batch, scoring: Scoring) -> str:
    """Return the HTML of all the boards."""
    per_page = booklet.checked_per_page(args.per_page or booklet.DEFAULT_PER_PAGE)
    boards = dict(booklet.checked_board_list(batch.numbered_boards()))
    task = partial(booklet.entry_of, scoring, args.time_limit, args.clues_only)
    answers = flattened(map_batches(task, [list(boards.values())], batch.workers))
    entries = list(zip(boards, answers, strict=True))
    for number, entry in entries:
        note_clash(number, entry.board)
        if not entry.finished:
            note(f"board {number}: the time limit ran out")
            batch.flag(Exit.UNFINISHED)
    return booklet.booklet_html(entries, args.title, per_page)


def run(args: Namespace) -> Exit:
    if args.output and args.output.lower().endswith((".png", ".jpg", ".jpeg", ".pdf")):
        if args.format == "svg":
            kind = "the picture is SVG"
        else:
            kind = "the page is HTML, which a browser prints to PDF"
        raise InputError(f"{kind}; give a name that ends in .{args.format}", args.output)
    if args.per_page and args.format != "html":
        raise InputError("--per-page needs --format html")
    scoring = scoring_of(args.weights, args.minimize, args.objective)
    draw = _draw_picture if args.format == "svg" else _draw_booklet
    with Batch(args) as batch:
        batch.output.write(draw(args, batch, scoring).encode())
    return batch.status
