"""The work behind a booklet or a page to play in: each board is graded, and solved if need be."""

from collections.abc import Callable, Iterable
from itertools import islice

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.result import Status
from cpmodel.game.scoring import Scoring
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.tasks.rate import rate_within
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing.handout import Entry, mentions_score

MAX_BOARDS = 2000


def numbered_entries(
    make_entry: Callable[[Board], Entry], numbered_boards: Iterable[tuple[int, Board]], workers: Workers
) -> list[tuple[int, Entry]]:
    """Have the `workers` call `make_entry` on each of the `numbered_boards`, and keep their numbers.

    Raises:
        InputError: If there are no boards, or too many.
    """
    boards = dict(islice(numbered_boards, MAX_BOARDS + 1))  # The input may be endless.
    if not 0 < len(boards) <= MAX_BOARDS:
        raise InputError(f"a booklet or a page holds 1 to {MAX_BOARDS:,} boards")
    entries = flattened(map_batches(make_entry, [list(boards.values())], workers))
    return list(zip(boards, entries, strict=True))


def entry_of(scoring: Scoring, time_limit: float | None, board: Board, *, clues_only: bool) -> Entry:
    """Grade a `board` and solve it under the `scoring`, within one `time_limit`.

    With `clues_only`, it is solved only if a player needs its best score.
    """
    objective = scoring.on(board.ruleset)
    deadline = Deadline(time_limit)
    result = None if clues_only else solve_within(board, objective, deadline)
    rating = rate_within(objective.without_forbidden(board), deadline)
    score_matters = rating.status in ("several", "unknown") and not objective.is_constant
    if result is None and score_matters:
        result = solve_within(board, objective, deadline)

    if rating.status == "none" or (result and result.status is Status.INFEASIBLE):
        grade = "no completion"
    elif rating.status == "several" and not score_matters:
        grade = "several completions"
    else:
        grade = rating.grade or ""

    finished = rating.status != "unknown" and (result is None or result.finished)
    shown_objective = _objective_to_draw(scoring, objective) if score_matters else None
    return Entry(board, objective, shown_objective, grade, result, finished)


def _objective_to_draw(scoring: Scoring, objective: Objective) -> Objective:
    """Return the objective whose weights a player needs to see.

    An expression such as `score - r1c1 ** 2` is no weighted sum, but a player can work it out from the
    weights behind its `score`. So those are drawn. Any other objective is drawn as it is.
    """
    if objective.cell_weights or not mentions_score(objective):
        return objective
    without_expression = scoring._replace(expression=None).on(objective.ruleset)
    return without_expression if without_expression.cell_weights else objective
