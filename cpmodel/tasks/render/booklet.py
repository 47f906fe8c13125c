"""`render_booklet`: puzzles on pages to print, with their grades, and their solutions at the back."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Result
from cpmodel.game.ruleset import Rules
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
    """`label` is the grade, or what stands in its place. `finished` says that no time limit struck."""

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
    task = partial(entry_of, scoring_of(weights, minimize), time_limit, clues_only)
    entries = flattened(map_batches(task, [within_limit(as_boards(boards, rules))], Workers(jobs)))
    return page_of(list(enumerate(entries, 1)), title, per_page)


def checked_per_page(per_page: int) -> int:
    return whole_number("`per_page=`", per_page, least=1, most=MAX_PER_PAGE)


def within_limit(items: Iterable[Item]) -> list[Item]:
    found = list(islice(items, MAX_BOARDS + 1))
    if not 0 < len(found) <= MAX_BOARDS:
        raise InputError(f"a booklet holds 1 to {MAX_BOARDS:,} boards")
    return found


def entry_of(scoring: Scoring, time_limit: float | None, clues_only: bool, board: Board) -> Entry:
    objective, deadline = scoring.on(board.ruleset), Deadline(time_limit)
    result = None if clues_only else solve_within(board, objective, deadline)
    rated = rate_within(board, deadline)
    score_matters = rated.status in ("several", "unknown") and not objective.is_constant
    several = "Target Sudoku" if score_matters else "several completions"
    label = rated.grade or {"several": several, "none": "no completion"}.get(rated.status, "")
    finished = rated.status != "unknown" and (not result or result.status.proved)
    return Entry(board, objective, label, score_matters, result, finished)


def page_of(entries: Sequence[tuple[int, Entry]], title: str | None, per_page: int) -> str:
    """Each entry comes with its number."""
    puzzles, solutions = [], []
    for number, (board, objective, label, score_matters, result, _) in entries:
        weights = objective.weights if score_matters else ()
        notes = rule_captions(board)
        if score_matters:
            best = "lowest" if objective.minimize else "highest"
            notes.append(f"{WEIGHTS_CAPTION} Find the grid with the {best} sum of digit × weight.")
        heading = " · ".join(filter(None, [heading_of(board), label]))
        puzzles.append(Figure(number, heading, plain_picture(board, None, weights), " ".join(notes)))
        if result:
            summary = _solution_heading(result, score_matters)
            solutions.append(Figure(number, summary, plain_picture(board, result.grid, weights)))
    return booklet(title, puzzles, solutions, per_page)


def _solution_heading(result: Result, score_matters: bool) -> str:
    if not result.status.proved:
        return result_summary(result)
    if not result.grid:
        return "no completion"
    return f"score {result.score}" if score_matters else ""
