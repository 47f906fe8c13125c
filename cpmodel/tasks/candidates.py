"""`candidates`: the digits that each cell has in some completion, and the best score with each."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from cpmodel.completion.finding import find_completions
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
from cpmodel.search.slices import Query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.count import DEFAULT_LIMIT
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing.records import counted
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
            It is FEASIBLE if counting stopped at its limit, and `best` then speaks of those counted.
        score: The best score of all, or None.
        best: `best[cell][digit - 1]` is the best score with that digit in that cell, or None if no
            completion has it. Cells count from 0, row by row. If time ran out, the scores are only the
            best so far, more digits may be possible, and it is None itself if no completion was found.
        counts: If asked for, `counts[cell][digit - 1]` is the number of completions with that digit there.
        exact: With `counts`, whether every completion was counted.
    """

    board: Board
    objective: Objective = field(repr=False)
    status: Status
    score: int | None
    best: tuple[tuple[int | None, ...], ...] | None = field(repr=False)
    counts: tuple[tuple[int, ...], ...] | None = field(default=None, repr=False)
    exact: bool | None = None

    def digits(self) -> list[dict[int, bool]]:
        """For each cell, the digits that it can hold, each with whether a best grid has it there."""
        return [
            {
                digit: score == self.score and not self.objective.is_constant
                for digit, score in enumerate(scores, 1)
                if score is not None
            }
            for scores in self.best or ()
        ]

    def score_with(self, row: int, column: int, weight: int) -> int | None:
        """The exact best score if one cell had another weight, or None if there is no completion.

        Args:
            row: Counted from 0.
            column: Counted from 0.
            weight: The cell's new weight.

        Raises:
            InputError: If an argument is not valid, or a limit left the scores unproved.
        """
        size = self.board.size
        cell = size * whole_number("the row", row, least=0, most=size - 1)
        cell += whole_number("the column", column, least=0, most=size - 1)
        change = whole_number("the weight", weight, least=0, most=MAX_WEIGHT) - self.objective.weights[cell]
        if self.best is None or not self.status.proved:
            raise InputError("a limit left the scores unproved, so nothing exact follows from them")
        scores = [own + change * digit for digit, own in enumerate(self.best[cell], 1) if own is not None]
        return (min if self.objective.minimize else max)(scores, default=None)

    def summary(self) -> str:
        """A few words on the score, or on why there is none."""
        if self.counts and self.status is not Status.INFEASIBLE:
            total = sum(self.counts[0])
            return counted(total, "completion") if self.exact else f"only the first {total} completions"
        if self.status is Status.OPTIMAL and self.objective.is_constant:
            return "the digits that each cell can hold"
        if self.status is Status.OPTIMAL:
            return f"{'lowest' if self.objective.minimize else 'best'} score {self.score}"
        if self.status is Status.UNKNOWN and self.best:
            return "the time limit ran out, so more digits may be possible"
        return "no completion" if self.status is Status.INFEASIBLE else "the time limit ran out"

    def to_dict(self) -> dict[str, object]:
        """The record of `candidates --format json`, without its `index`."""
        best = self.best and list(map(list, self.best))
        record = {**self.board.to_dict(), "status": self.status.value, "score": self.score, "best": best}
        if self.counts:
            record |= {"counts": list(map(list, self.counts)), "exact": self.exact}
        return record

    def _repr_svg_(self) -> str:
        caption = self.summary()
        if any(any(own.values()) for own in self.digits()):
            caption += "; the best grids' digits are bold"
        return picture(
            self.board, self.objective, caption=caption, overlay=pencil_marks(self.board, self.digits())
        )


def candidates(
    board: Board | str,
    *,
    counts: bool = False,
    limit: int | None = None,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    rules: Rules = (),
) -> PencilMarks:
    """Find the digits that each cell has in some completion, and prove the best score with each.

    Args:
        board: The board, or its text.
        counts: Whether to count the completions with each digit in each cell. Nothing is then solved for.
        limit: The completions at which that count stops: 100,000 by default.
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
    scoring = scoring_of(weights, minimize)
    work = partial(mark_board, scoring, time_limit, count_limit(counts, limit), as_board(board, rules))
    return on_threads(Workers(jobs).jobs, work)


def count_limit(counts: bool, limit: int | None) -> int | None:
    """None if nothing is to be counted."""
    if limit is not None and not counts:
        raise InputError("`limit=` goes with `counts=`")
    return whole_number("limit", DEFAULT_LIMIT if limit is None else limit, least=1) if counts else None


def mark_board(scoring: Scoring, time_limit: float | None, limit: int | None, board: Board) -> PencilMarks:
    """With a `limit`, completions are counted up to that."""
    objective, geometry = scoring.on(board.ruleset), board.geometry
    found = _BestScores(objective)
    status = found.find(board, limit, Deadline(time_limit))
    rows = [[(cell, digit) for digit in geometry.digits] for cell in geometry.cells]
    best = tuple(tuple(map(found.scores.get, row)) for row in rows) if found.scores or status.proved else None
    score = (min if objective.minimize else max)(found.scores.values()) if status is Status.OPTIMAL else None
    if limit is None:
        return PencilMarks(board, objective, status, score, best)
    counts = tuple(tuple(found.counts[choice] for choice in row) for row in rows)
    return PencilMarks(board, objective, status, score, best, counts, status.proved)


def _choices_by_score(objective: Objective, cells: bytes) -> dict[tuple[int, int], int]:
    """How many of these grids have each score together with each choice, which is cell × size + digit - 1."""
    import numpy

    size, area = objective.ruleset.geometry.size, len(objective.weights)
    grids = numpy.frombuffer(cells, numpy.uint8).reshape(-1, area)
    keys = (grids @ objective.weights)[:, None] * area * size + numpy.arange(area) * size + grids - 1
    distinct, numbers = numpy.unique(keys, return_counts=True)
    return {
        divmod(key, area * size): own for key, own in zip(distinct.tolist(), numbers.tolist(), strict=True)
    }


class _BestScores:
    """`scores` has the best so far for each choice that some completion has."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.scores: dict[Choice, int] = {}
        self.counts = Counter[Choice]()

    def find(self, board: Board, limit: int | None, deadline: Deadline) -> Status:
        most = limit or (_WORTH_LISTING_ALIKE if self.objective.is_constant else _WORTH_LISTING)
        query = Query(board, most, partial(_choices_by_score, self.objective))
        number, finished, tally = find_completions(query, deadline)
        for (score, at), count in sorted(tally.items(), reverse=self.objective.minimize):
            choice = at // board.size, at % board.size + 1
            self.scores[choice] = score
            self.counts[choice] += count
        if finished and number == most:
            if limit:
                return Status.FEASIBLE
            finished = self._solve_each_choice(board, deadline)
        if not finished:
            return Status.UNKNOWN
        return Status.OPTIMAL if number else Status.INFEASIBLE

    def _solve_each_choice(self, board: Board, deadline: Deadline) -> bool:
        """A grid with the best score of all settles every choice that it has."""

        def solve_with(choice: Choice) -> Result:
            return solve_within(with_clue(board, *choice), self.objective, deadline)

        overall = solve_within(board, self.objective, deadline)
        left = fill_singles(board)
        if not (self._add(overall) and left):
            return False
        choices = ((cell, digit) for cell in board.geometry.cells for digit in left.digits(cell))
        unsettled = (choice for choice in choices if self.scores.get(choice) != overall.score)
        with run_ahead(solve_with, unsettled) as results:
            return all(self._add(result) and not deadline.passed for _, result in results)

    def _add(self, result: Result) -> bool:
        if result.grid and result.score is not None:
            better = min if self.objective.minimize else max
            for choice in enumerate(result.grid.cells):
                self.scores[choice] = better(result.score, self.scores.get(choice, result.score))
        return result.status.proved
