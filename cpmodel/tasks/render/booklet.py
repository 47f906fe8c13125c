"""`render_booklet`: puzzles on pages to print, with their grades, and their solutions at the back."""

from collections.abc import Iterable
from functools import partial

from cpmodel.game.board import Board
from cpmodel.game.deadline import check_time_limit
from cpmodel.game.errors import whole_number
from cpmodel.game.ruleset import Rules
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_boards
from cpmodel.tasks.render.entries import entry_of, numbered_entries
from cpmodel.tasks.render.picture import check_credits
from cpmodel.writing.booklet import booklet

DEFAULT_PER_PAGE = 4
MAX_PER_PAGE = 30


def render_booklet(
    boards: Iterable[Board | str],
    *,
    title: str | None = None,
    author: str | None = None,
    per_page: int = DEFAULT_PER_PAGE,
    clues_only: bool = False,
    weights: Weights = "target",
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    rules: Rules = (),
) -> str:
    """Lay out puzzles on sheets of A4 or Letter, with numbers and grades, and the solutions at the back.

    Args:
        boards: Boards or their texts, 2,000 at most.
        title: Text to stand on every sheet.
        author: A name to stand beside the title.
        per_page: How many puzzles a sheet has, from 1 to 30. If there are fewer in all, they are larger.
        clues_only: Whether to leave the solutions out.
        weights: "target", "flat", the path of a file, or numbers. They are printed where the score matters.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for each board. By default there is no limit.
        jobs: How many boards are worked on at once. By default, one for each core.
        rules: Lines such as "diagonal", which are added to every board's own.

    Returns:
        One self-contained HTML page, as text.

    Raises:
        InputError: If an argument is not valid.
    """
    check_time_limit(time_limit)
    check_credits(title, author)
    per_page = checked_per_page(per_page)
    make_entry = partial(
        entry_of, scoring_of(weights, minimize, objective), time_limit, clues_only=clues_only
    )
    entries = numbered_entries(make_entry, enumerate(as_boards(boards, rules), 1), Workers(jobs))
    return booklet(entries, title=title, author=author, per_page=per_page, clues_only=clues_only)


def checked_per_page(per_page: int) -> int:
    """Return `per_page`, or raise `InputError` if a sheet can't have that many boards."""
    return whole_number("`per_page=`", per_page, least=1, most=MAX_PER_PAGE)
