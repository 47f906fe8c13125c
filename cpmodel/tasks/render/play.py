"""`play`: a page in which to play boards, in a browser or in Jupyter."""

from collections.abc import Iterable
from functools import partial

from cpmodel.game.board import Board
from cpmodel.game.deadline import check_time_limit
from cpmodel.game.ruleset import Rules
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board, as_boards
from cpmodel.tasks.render.entries import entry_of, numbered_entries
from cpmodel.tasks.render.picture import check_credits
from cpmodel.writing.play.page import PlayPage, play_page


def play(
    boards: Board | str | Iterable[Board | str],
    *,
    title: str | None = None,
    author: str | None = None,
    weights: Weights = "target",
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    rules: Rules = (),
) -> PlayPage:
    """Make a page in which to play boards. It works offline, and holds each best score but no solution.

    Args:
        boards: A board or its text, or several of them, 2,000 at most.
        title: The page's heading. By default, a single board's own title.
        author: A name to follow the heading.
        weights: "target", "flat", the path of a file, or numbers. They are shown where the score matters.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for each board. By default there is no limit.
        jobs: How many boards are worked on at once. By default, one for each core.
        rules: Lines such as "diagonal", which are added to every board's own.

    Returns:
        One self-contained HTML page, as text. Jupyter shows it as a game to play in place.

    Raises:
        InputError: If an argument is not valid.
    """
    check_time_limit(time_limit)
    check_credits(title, author)
    make_entry = partial(entry_of, scoring_of(weights, minimize, objective), time_limit, clues_only=True)
    all_boards = [as_board(boards, rules)] if isinstance(boards, Board | str) else as_boards(boards, rules)
    entries = numbered_entries(make_entry, enumerate(all_boards, 1), Workers(jobs))
    return play_page(entries, title=title, author=author)
