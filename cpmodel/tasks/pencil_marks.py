"""`candidates`: the digits that each cell has in some completion, and the best score with each."""

from dataclasses import dataclass, field
from functools import partial

from cpmodel.game.board import Board, Choice, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import MAX_WEIGHT, Objective, Scoring
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.parallel.ahead import run_ahead
from cpmodel.parallel.cancel import on_threads
from cpmodel.parallel.workers import Workers
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.slices import listing
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.finding import find_completions
from cpmodel.tasks.solving import solve_within
from cpmodel.writing.svg import picture
from cpmodel.writing.svg_overlays import pencil_marks

_WORTH_LISTING = 5000  # completions. With more, it is quicker to solve for each choice.
_WORTH_LISTING_ALIKE = 50  # if all score alike, as each solve is then a mere search


@dataclass(frozen=True)
class PencilMarks:
    """What each cell of a board can hold. It draws itself in Jupyter.

    Attributes:
        board: The board.
        objective: Its weights and direction.
        status: OPTIMAL if every entry of `best` is proved, INFEASIBLE, or UNKNOWN if time ran out.
        score: The best score of all, or None.
        best: `best[cell][digit - 1]` is the best score with that digit in that cell, or None if no
            completion has it. Cells count from 0, row by row. If time ran out, the scores are only the
            best so far, more digits may be possible, and it is None itself if no completion was found.
    """

    board: Board
    objective: Objective = field(repr=False)
    status: Status
    score: int | None
    best: tuple[tuple[int | None, ...], ...] | None = field(repr=False)

    def digits(self) -> list[dict[int, bool]]:
        """For each cell, the digits that it can hold, each with whether a best grid has it there."""
        return [
            {digit: score == self.score for digit, score in enumerate(scores, 1) if score is not None}
            for scores in self.best or ()
        ]

    def score_with(self, row: int, column: int, weight: int) -> int | None:
        """The exact best score if one cell had another weight, or None if there is no completion.

        Args:
            row: Counted from 0.
            column: Counted from 0.
            weight: The cell's new weight.

        Raises:
            InputError: If an argument is not valid, or the time limit left the scores unproved.
        """
        size = self.board.size
        cell = size * whole_number("the row", row, least=0, most=size - 1)
        cell += whole_number("the column", column, least=0, most=size - 1)
        change = whole_number("the weight", weight, least=0, most=MAX_WEIGHT) - self.objective.weights[cell]
        if self.best is None or not self.status.proved:
            raise InputError("the time limit left the scores unproved, so nothing exact follows from them")
        scores = [own + change * digit for digit, own in enumerate(self.best[cell], 1) if own is not None]
        return (min if self.objective.minimize else max)(scores, default=None)

    def summary(self) -> str:
        """A few words on the score, or on why there is none."""
        if self.status is Status.OPTIMAL:
            return f"{'lowest' if self.objective.minimize else 'best'} score {self.score}"
        if self.status is Status.UNKNOWN and self.best:
            return "the time limit ran out, so more digits may be possible"
        return "no completion" if self.status is Status.INFEASIBLE else "the time limit ran out"

    def to_dict(self) -> dict[str, object]:
        """The record of `candidates --format json`, without its `index`."""
        best = self.best and list(map(list, self.best))
        return {**self.board.to_dict(), "status": self.status.value, "score": self.score, "best": best}

    def _repr_svg_(self) -> str:
        caption = self.summary()
        if self.status is Status.OPTIMAL:
            caption += "; the best grids' digits are bold"
        return picture(
            self.board, self.objective, caption=caption, overlay=pencil_marks(self.board, self.digits())
        )


def candidates(
    board: Board | str,
    *,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    rules: Rules = (),
) -> PencilMarks:
    """Find the digits that each cell has in some completion, and prove the best score with each.

    Args:
        board: The board, or its text.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for them all. By default there is no limit.
        jobs: How many cores to use. By default, all.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The table of best scores.

    Raises:
        InputError: If an argument is not valid.
    """
    work = partial(mark_board, scoring_of(weights, minimize), time_limit, as_board(board, rules))
    return on_threads(Workers(jobs).jobs, work)


def mark_board(scoring: Scoring, time_limit: float | None, board: Board) -> PencilMarks:
    found = _BestScores(scoring.on(board.ruleset))
    is_proved = found.find(board, Deadline(time_limit))
    geometry, scores, objective = board.geometry, found.scores, found.objective
    table = tuple(tuple(scores.get((cell, digit)) for digit in geometry.digits) for cell in geometry.cells)
    if not is_proved:
        return PencilMarks(board, objective, Status.UNKNOWN, None, table if scores else None)
    best = (min if objective.minimize else max)(scores.values(), default=None)
    return PencilMarks(board, objective, Status.OPTIMAL if scores else Status.INFEASIBLE, best, table)


class _BestScores:
    """`scores` has the best so far for each choice that some completion has."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.scores: dict[Choice, int] = {}

    def find(self, board: Board, deadline: Deadline) -> bool:
        """Whether all are proved in time."""
        limit = _WORTH_LISTING_ALIKE if self.objective.is_constant else _WORTH_LISTING
        number, finished, grids = find_completions(listing(board, limit), deadline)
        objective = self.objective
        for grid in sorted(grids, key=lambda grid: objective.sign * objective.score(grid)):
            self.scores |= dict.fromkeys(enumerate(grid.cells), objective.score(grid))
        return self._solve_each_choice(board, deadline) if finished and number == limit else finished

    def _solve_each_choice(self, board: Board, deadline: Deadline) -> bool:
        """A grid with the best score of all settles every choice that it has."""

        def solve_with(choice: Choice) -> Result:
            return solve_within(with_clue(board, *choice), self.objective, deadline)

        overall, left = solve_within(board, self.objective, deadline), fill_singles(board)
        if not (self._add(overall) and left):
            return False
        choices = ((cell, digit) for cell in board.geometry.cells for digit in left.digits(cell))
        with run_ahead(
            solve_with, (own for own in choices if self.scores.get(own) != overall.score)
        ) as results:
            return all(self._add(result) and not deadline.passed for _, result in results)

    def _add(self, result: Result) -> bool:
        if result.grid and result.score is not None:
            better = min if self.objective.minimize else max
            for choice in enumerate(result.grid.cells):
                self.scores[choice] = better(result.score, self.scores.get(choice, result.score))
        return result.status.proved
