"""`candidates`: the digits that each cell has in some completion, and the best score with each."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from numbers import Real

from cpmodel.completion.finding import find_completions
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board, Choice, with_clue
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.game.scoring import Scoring
from cpmodel.game.values import DECIMAL_PLACES, MAX_WEIGHT, Number
from cpmodel.parallel.ahead import run_ahead
from cpmodel.parallel.cancel import on_threads
from cpmodel.parallel.workers import Workers
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.query import Query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.count import DEFAULT_LIMIT
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing.records import count_with_noun
from cpmodel.writing.svg import picture
from cpmodel.writing.svg_overlays import pencil_marks_overlay

# With more completions than this, it is quicker to solve once for each choice than to list them all.
_COMPLETIONS_WORTH_LISTING = 5000
_COMPLETIONS_WORTH_LISTING_IF_TIED = 50  # If all grids score alike, each of those solves is a mere search.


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
    score: Number | None
    best: tuple[tuple[Number | None, ...], ...] | None = field(repr=False)
    counts: tuple[tuple[int, ...], ...] | None = field(default=None, repr=False)
    exact: bool | None = None

    KEYS = ("status", "score", "best")
    COUNT_KEYS = ("counts", "exact")

    @property
    def finished(self) -> bool:
        """Whether there was time for all the work. A count that stopped at its limit is finished."""
        return self.status is not Status.UNKNOWN

    def digits(self) -> list[dict[int, bool]]:
        """Return for each cell the digits that it can hold, each with whether a best grid has it there."""
        return [
            {
                digit: score == self.score and not self.objective.is_constant
                for digit, score in enumerate(scores, 1)
                if score is not None
            }
            for scores in self.best or ()
        ]

    def score_with(self, row: int, column: int, weight: Number) -> Number | None:
        """Return the exact best score if one cell had another weight, or None if there is no completion.

        Args:
            row: Counted from 0.
            column: Counted from 0.
            weight: The cell's new weight, which replaces its old weight or its values.

        Raises:
            InputError: If an argument is not valid, or a limit left the scores unproved.
        """
        size = self.board.size
        row = whole_number("the row", row, least=0, most=size - 1)
        column = whole_number("the column", column, least=0, most=size - 1)
        if not isinstance(weight, Real) or not abs(weight) <= MAX_WEIGHT:
            raise InputError(f"the weight must be a number within ±{MAX_WEIGHT:,}, not {weight}")
        if self.best is None or not self.status.proved:
            raise InputError("a limit left the scores unproved, so nothing exact follows from them")
        # Among the grids with one digit in that cell, the new weight moves every score alike.
        cell = row * size + column
        old_values = [self.objective.score_of(value) for value in self.objective.values.table[cell]]
        new_weight = int(weight) if float(weight).is_integer() else round(float(weight), DECIMAL_PLACES)
        new_scores = [
            round(score - old_values[digit - 1] + new_weight * digit, DECIMAL_PLACES)
            for digit, score in enumerate(self.best[cell], 1)
            if score is not None
        ]
        return min(new_scores, default=None) if self.objective.minimize else max(new_scores, default=None)

    def summary(self) -> str:
        """Return a few words on the score, or on why there is none."""
        if self.counts and self.status is not Status.INFEASIBLE:
            total = sum(self.counts[0])
            return (
                count_with_noun(total, "completion") if self.exact else f"only the first {total} completions"
            )
        if self.status is Status.OPTIMAL and self.objective.is_constant:
            return "the digits that each cell can hold"
        if self.status is Status.OPTIMAL:
            return f"{'lowest' if self.objective.minimize else 'best'} score {self.score}"
        if self.status is Status.UNKNOWN and self.best:
            return "the time limit ran out, so more digits may be possible"
        return "no completion" if self.status is Status.INFEASIBLE else "the time limit ran out"

    def to_dict(self) -> dict[str, object]:
        """Return the record of `candidates --format json`, without its `index`."""
        return record_of(self, self.KEYS + self.COUNT_KEYS if self.counts else self.KEYS)

    def _repr_svg_(self) -> str:
        digits = self.digits()
        caption = self.summary()
        if shows_best_grids(digits):
            caption += "; the best grids' digits are bold"
        return picture(
            self.board, self.objective, caption=caption, overlay=pencil_marks_overlay(self.board, digits)
        )


def shows_best_grids(digits: list[dict[int, bool]]) -> bool:
    """Say whether any digit of `PencilMarks.digits` is singled out as that of a best grid."""
    return any(any(is_in_best_grid.values()) for is_in_best_grid in digits)


def candidates(
    board: Board | str,
    *,
    counts: bool = False,
    limit: int | None = None,
    weights: Weights = "target",
    objective: str | None = None,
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
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for them all. By default there is no limit.
        jobs: How many cores to use. By default, all.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The table of best scores.

    Raises:
        InputError: If an argument is not valid.
    """
    scoring = scoring_of(weights, minimize, objective)
    work = partial(mark_board, scoring, time_limit, count_limit(counts, limit), as_board(board, rules))
    return on_threads(Workers(jobs).jobs, work)


def count_limit(counts: bool, limit: int | None) -> int | None:
    """Check these options, and return the completions to count at most, or None if none are to be counted."""
    if not counts:
        if limit is not None:
            raise InputError("`limit=` goes with `counts=`")
        return None
    return whole_number("limit", DEFAULT_LIMIT if limit is None else limit, least=1)


def mark_board(
    scoring: Scoring,
    time_limit: float | None,
    limit: int | None,
    board: Board,
    *,
    while_scoring: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> PencilMarks:
    """Find the candidates of one board of many. With a `limit`, count its completions up to that too.

    If each candidate takes a solve for its best score, those solves run in the context `while_scoring()`.
    """
    objective = scoring.on(board.ruleset)
    survey = _ChoiceSurvey(objective.without_forbidden(board), objective, Deadline(time_limit))
    status = survey.find_best_scores(while_scoring) if limit is None else survey.list_completions(limit)

    geometry = board.geometry
    choices_by_cell = [[(cell, digit) for digit in geometry.digits] for cell in geometry.cells]
    best = None
    if survey.best_scores or status.proved:
        best = tuple(tuple(map(survey.best_scores.get, choices)) for choices in choices_by_cell)
    score = survey.better(survey.best_scores.values()) if status is Status.OPTIMAL else None
    if limit is None:
        return PencilMarks(board, objective, status, score, best)
    counts = tuple(tuple(survey.counts[choice] for choice in choices) for choices in choices_by_cell)
    return PencilMarks(board, objective, status, score, best, counts, exact=status.proved)


class _ChoiceSurvey:
    """What is known so far of each choice of a digit for a cell.

    Attributes:
        best_scores: The best score so far of each choice that some completion is known to have.
        counts: How many of the listed completions have each choice.
        better: `max`, or `min` if the lowest score is the best.
    """

    def __init__(self, board: Board, objective: Objective, deadline: Deadline) -> None:
        self._board = board
        self._objective = objective
        self._deadline = deadline
        self.best_scores: dict[Choice, Number] = {}
        self.counts = Counter[Choice]()
        self.better = min if objective.minimize else max

    def find_best_scores(self, while_scoring: Callable[[], AbstractContextManager[object]]) -> Status:
        """Prove the best score of every choice: by listing the completions if they are few, or by solving."""
        is_tied = self._objective.is_constant
        limit = _COMPLETIONS_WORTH_LISTING_IF_TIED if is_tied else _COMPLETIONS_WORTH_LISTING
        status = self.list_completions(limit)
        if status is not Status.FEASIBLE:
            return status
        with nullcontext() if is_tied else while_scoring():
            return Status.OPTIMAL if self._solve_each_choice() else Status.UNKNOWN

    def list_completions(self, limit: int) -> Status:
        """Take in the completions up to `limit`. The status is FEASIBLE if there may be more."""
        size = self._board.size
        query = Query(self._board, limit, partial(_tally_totals_and_choices, self._objective))
        grid_count, finished, tally = find_completions(query, self._deadline)
        worst_first = sorted(tally.items(), reverse=self._objective.minimize)
        for (total, choice_number), count in worst_first:
            cell, digit_index = divmod(choice_number, size)
            self.best_scores[cell, digit_index + 1] = self._objective.score_of(total)
            self.counts[cell, digit_index + 1] += count
        if not finished:
            return Status.UNKNOWN
        if grid_count == limit:
            return Status.FEASIBLE
        return Status.OPTIMAL if grid_count else Status.INFEASIBLE

    def _solve_each_choice(self) -> bool:
        """Solve the board with each choice as a further clue, and say whether all were proved in time.

        A choice needs no solve of its own once it has been seen in a grid with the best score of all.
        """
        board = self._board

        def solve_with(choice: Choice) -> Result:
            return solve_within(with_clue(board, *choice), self._objective, self._deadline)

        overall = solve_within(board, self._objective, self._deadline)
        self._take_in(overall)
        candidates = fill_singles(board)
        if not overall.finished or candidates is None:
            return False
        choices = ((cell, digit) for cell in board.geometry.cells for digit in candidates.digits(cell))
        # This generator is lazy, so it skips the choices that the solves before have settled.
        unsettled = (choice for choice in choices if self.best_scores.get(choice) != overall.score)
        with run_ahead(solve_with, unsettled) as results:
            for _, result in results:
                self._take_in(result)
                if not result.finished or self._deadline.passed:
                    return False
        return True

    def _take_in(self, result: Result) -> None:
        """Offer the result's score to every choice in its grid."""
        if result.grid and result.score is not None:
            for choice in enumerate(result.grid.cells):
                known_score = self.best_scores.get(choice, result.score)
                self.best_scores[choice] = self.better(result.score, known_score)


def _tally_totals_and_choices(objective: Objective, cells: bytes) -> dict[tuple[int, int], int]:
    """Count how many of the grids in `cells` have each pair of a total and a choice.

    A choice stands here as its number, which is cell × size + digit - 1.
    """
    import numpy

    from cpmodel.completion.totals import as_grids, totals_of

    geometry = objective.ruleset.geometry
    choice_count = geometry.area * geometry.size
    grids = as_grids(cells, objective)
    distinct_totals, total_numbers = numpy.unique(totals_of(grids, objective), return_inverse=True)
    choice_numbers = numpy.arange(geometry.area) * geometry.size + grids - 1
    # Each pair is packed into one integer, so that NumPy can count the pairs.
    packed_pairs = total_numbers[:, None] * choice_count + choice_numbers
    distinct_pairs, counts = numpy.unique(packed_pairs, return_counts=True)
    total_numbers, choice_numbers = numpy.divmod(distinct_pairs, choice_count)
    pairs = zip(distinct_totals[total_numbers].tolist(), choice_numbers.tolist(), strict=True)
    return dict(zip(pairs, counts.tolist(), strict=True))
