"""`render_booklet`: puzzles on pages to print, with their grades, and their solutions at the back."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result
from cpmodel.game.ruleset import Rules
from cpmodel.game.scoring import Scoring
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_boards
from cpmodel.tasks.rate import rate_within
from cpmodel.tasks.render.picture import check_title
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing.html import Figure, booklet
from cpmodel.writing.pretty import result_summary
from cpmodel.writing.svg import WEIGHTS_CAPTION, heading_of, plain_picture, rule_captions

Item = TypeVar("Item")

DEFAULT_PER_PAGE = 4
MAX_PER_PAGE = 30
MAX_BOARDS = 2000


class Entry(NamedTuple):
    """All that a booklet needs to know about one board.

    Attributes:
        board: The puzzle.
        objective: The weights and the direction of its score.
        label: Its grade or, if it has none, the reason, such as "no completion".
        score_matters: Whether it may have completions with different scores, so its weights are printed.
        result: Its best grid, or None if the booklet has no solutions.
        finished: Whether the work on it ended within the time limit.
    """

    board: Board
    objective: Objective
    label: str
    score_matters: bool
    result: Result | None
    finished: bool


def render_booklet(
    boards: Iterable[Board | str],
    *,
    title: str | None = None,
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
        per_page: How many boards a sheet has, from 1 to 30.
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
    check_title(title)
    per_page = checked_per_page(per_page)
    make_entry = partial(entry_of, scoring_of(weights, minimize, objective), time_limit, clues_only)
    batch = checked_board_list(as_boards(boards, rules))
    entries = flattened(map_batches(make_entry, [batch], Workers(jobs)))
    return booklet_html(list(enumerate(entries, 1)), title, per_page)


def checked_per_page(per_page: int) -> int:
    """Return `per_page`, or raise `InputError` if a sheet can't have that many boards."""
    return whole_number("`per_page=`", per_page, least=1, most=MAX_PER_PAGE)


def checked_board_list(items: Iterable[Item]) -> list[Item]:
    """List the `items`, one for each board, or raise `InputError` if there are none or too many."""
    listed = list(islice(items, MAX_BOARDS + 1))  # The input may be endless.
    if not 0 < len(listed) <= MAX_BOARDS:
        raise InputError(f"a booklet holds 1 to {MAX_BOARDS:,} boards")
    return listed


def entry_of(scoring: Scoring, time_limit: float | None, clues_only: bool, board: Board) -> Entry:
    """Grade a `board`, and solve it under the `scoring` unless `clues_only`, within one `time_limit`."""
    objective = scoring.on(board.ruleset)
    deadline = Deadline(time_limit)
    result = None if clues_only else solve_within(board, objective, deadline)
    rating = rate_within(board, deadline)
    score_matters = rating.status in ("several", "unknown") and not objective.is_constant

    if rating.grade:
        label = rating.grade
    elif rating.status == "several":
        label = "Target Sudoku" if score_matters else "several completions"
    elif rating.status == "none":
        label = "no completion"
    else:
        label = ""

    finished = rating.status != "unknown" and (result is None or result.status.proved)
    return Entry(board, objective, label, score_matters, result, finished)


def booklet_html(entries: Sequence[tuple[int, Entry]], title: str | None, per_page: int) -> str:
    """Return the booklet's HTML, with the `title` and `per_page` boards on each sheet.

    The `entries` come with their numbers, which skip any damaged board of the input.
    """
    puzzles = []
    solutions = []
    for number, entry in entries:
        printed_weights = entry.objective.cell_weights if entry.score_matters else ()
        picture = plain_picture(entry.board, weights=printed_weights)
        puzzles.append(Figure(number, _puzzle_heading(entry), picture, _instructions(entry)))
        if entry.result is not None:
            solved_picture = plain_picture(entry.board, entry.result.grid, printed_weights)
            heading = _solution_heading(entry.result, entry.score_matters)
            solutions.append(Figure(number, heading, solved_picture))
    return booklet(title, puzzles, solutions, per_page)


def _puzzle_heading(entry: Entry) -> str:
    parts = [heading_of(entry.board), entry.label]
    return " · ".join(part for part in parts if part)


def _instructions(entry: Entry) -> str:
    """Return the small print below a puzzle: its rules and, if the score matters, its goal."""
    sentences = rule_captions(entry.board)
    if entry.score_matters:
        sentences.append(_goal(entry.objective))
    return " ".join(sentences)


def _goal(objective: Objective) -> str:
    """Tell the player what to aim for. A table of values is too large to print, so it is only referred to."""
    best = "lowest" if objective.minimize else "highest"
    if objective.cell_weights:
        return f"{WEIGHTS_CAPTION} Find the grid with the {best} sum of digit × weight."
    if objective.expression:
        return f"Find the grid with the {best} value of {objective.expression}."
    return f"Find the grid whose digits have the {best} total in the table of values."


def _solution_heading(result: Result, score_matters: bool) -> str:
    if not result.status.proved:
        return result_summary(result)
    if not result.grid:
        return "no completion"
    return f"score {result.score}" if score_matters else ""
