"""`count`: how many completions a board has, and how many have each score."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from cpmodel.completion.easy import EasyBoards, quick_counts
from cpmodel.completion.finding import find_completions
from cpmodel.completion.near_best import checked_margin, count_near_best
from cpmodel.completion.unnamed_digits import count_by_symmetry
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.ruleset import Rules
from cpmodel.game.scoring import Scoring
from cpmodel.game.seeds import seeded_random
from cpmodel.game.values import Number
from cpmodel.parallel.cancel import on_threads
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.query import Query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing.chart import score_chart
from cpmodel.writing.records import count_with_noun

DEFAULT_LIMIT = 100_000


@dataclass(frozen=True)
class Count:
    """The number of a board's completions. `str` gives it as the command does: "12", ">=100" or "~6.7e21".

    Attributes:
        board: The board.
        count: How many were found.
        exact: Whether those are all.
        timed_out: Whether the time limit stopped the count or the estimate.
        estimate: If asked for, the likely number of all completions. None if too few probes reached a grid.
        low: The lower end of the estimate's 95% interval.
        high: Its upper end.
        scores: If asked for, how many of the completions found have each score, lowest score first.
        within: If not None, only the completions within so many points of the best score are counted.
        score: That best score. None if there is no completion, or time ran out before it was proved.
        estimate_failed: Whether an estimate was asked for, and there is none.
    """

    board: Board
    count: int
    exact: bool
    timed_out: bool = False
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    scores: dict[Number, int] | None = field(default=None, hash=False)
    within: Number | None = None
    score: Number | None = None
    estimate_failed: bool = field(default=False, repr=False, compare=False)

    @staticmethod
    def record_keys(*, within: bool, estimate: bool, scores: bool) -> list[str]:
        """Return the keys of the JSON record that follow the board's own.

        Args:
            within: Whether only the completions near the best score are counted.
            estimate: Whether there is an estimate.
            scores: Whether the completions of each score are counted.
        """
        keys = ["count", "exact"]
        if within:
            keys.append("score")
        if estimate:
            keys += ["estimate", "low", "high"]
        if scores:
            keys.append("scores")
        return keys

    @property
    def finished(self) -> bool:
        """Whether there was time for the count, and there is an estimate if one was asked for."""
        return not self.timed_out and not self.estimate_failed

    def to_dict(self) -> dict[str, object]:
        """Return the record of `count --format json`, without its `index`."""
        keys = self.record_keys(
            within=self.within is not None, estimate=self.estimate is not None, scores=self.scores is not None
        )
        return record_of(self, keys)

    def __str__(self) -> str:
        if self.exact:
            return str(self.count)
        if self.estimate is None:
            return f">={self.count}"
        if self.estimate < 1000:
            return f"~{self.estimate:.0f}"
        mantissa, exponent = f"{self.estimate:.1e}".split("e")
        return f"~{mantissa}e{int(exponent)}"

    def summary(self) -> str:
        """Return the count in a few words."""
        words = count_with_noun(self.count, "completion") if self.exact else f"{self} completions"
        if self.score is not None:
            how_near = f"within {self.within} of" if self.within else "with"
            words += f" {how_near} the best score, {self.score}"
        if self.scores is not None and not self.exact:
            words += f"; the chart has only the first {self.count} found, which are no fair sample"
        return words

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        return notebook.section(self.summary(), notebook.preformatted(score_chart(self.scores or {})))


class CountSpec(NamedTuple):
    """The options of `count`, checked once for any number of boards. `count` explains them.

    `estimate_seed` is None unless an estimate is wanted.
    """

    limit: int
    time_limit: float | None
    estimate_seed: int | None
    scoring: Scoring
    scores: bool
    within: Number | None


def count(
    board: Board | str,
    *,
    limit: int = DEFAULT_LIMIT,
    estimate: bool = False,
    seed: int | None = None,
    scores: bool = False,
    within: Number | None = None,
    weights: Weights | None = None,
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    rules: Rules = (),
) -> Count:
    """Count the completions of a board.

    Args:
        board: The board, or its text.
        limit: The count at which to stop.
        estimate: Whether to estimate the number where the limit is reached.
        seed: A number, 0 or more, that repeats the estimate.
        scores: Whether to count the completions of each score too.
        within: If given, count only those whose score is within so many points of the best. With 0, the best.
        weights: For the scores: "target" (the default), "flat", the path of a file, or numbers.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: For `within`, whether the lowest score is the best.
        time_limit: Seconds after which to stop. By default there is no limit.
        jobs: How many cores a long count may use. By default, all.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The count, whether it is exact, and what else was asked for.

    Raises:
        InputError: If an argument is not valid.
    """
    spec = count_spec(limit, time_limit, estimate, seed, scores, within, weights, objective, minimize)
    threads = Workers(jobs).jobs
    board = as_board(board, rules)
    if spec.limit <= DEFAULT_LIMIT:  # A count this short is not worth sharing among threads.
        return _count_board(spec, board)
    return on_threads(threads, partial(_count_board, spec, board))


def count_spec(
    limit: int,
    time_limit: float | None,
    estimate: bool,
    seed: int | None,
    scores: bool,
    within: Number | None,
    weights: Weights | None,
    objective: str | None,
    minimize: bool,
) -> CountSpec:
    """Check the options of `count`, and that they go together."""
    if seed is not None and not estimate:
        raise InputError("`seed=` goes with `estimate=`")
    if within is None and weights is not None and not scores:
        raise InputError("`weights=` goes with `scores=` or `within=`")
    if within is None and objective is not None and not scores:
        raise InputError("`objective=` goes with `scores=` or `within=`")
    if within is None and minimize:
        raise InputError("`minimize=` goes with `within=`")
    if within is not None and estimate:
        raise InputError("`estimate=` is of all completions, so it goes without `within=`")
    return CountSpec(
        limit=whole_number("limit", limit, least=1),
        time_limit=time_limit,
        estimate_seed=seeded_random(seed).getrandbits(64) if estimate else None,
        scoring=scoring_of("target" if weights is None else weights, minimize, objective),
        scores=scores,
        within=None if within is None else checked_margin(within),
    )


def count_batches(
    batches: Iterable[Sequence[Board | InputError]], spec: CountSpec, workers: Workers
) -> Generator[list[Count | InputError], None, None]:
    """Count a stream of boards on the workers, and yield the counts in order, as `map_batches` does."""
    is_plain_count = spec.estimate_seed is None and not spec.scores and spec.within is None
    shortcut = EasyBoards(partial(_count_easy_boards, spec)) if is_plain_count else None
    task = partial(unless_damaged, partial(_count_board, spec))
    return map_batches(task, batches, workers, shortcut)


def _count_easy_boards(spec: CountSpec, boards: list[Board]) -> list[Count | None]:
    """Answer the boards that have no completion or one. Longer counts are left to the workers, as None."""
    counts, _ = quick_counts(boards, min(2, spec.limit), Deadline(spec.time_limit))
    final_counts = (0, 1, spec.limit)
    return [
        Count(board, grid_count, exact=grid_count < spec.limit) if grid_count in final_counts else None
        for board, grid_count in zip(boards, counts.tolist(), strict=True)
    ]


def _count_board(spec: CountSpec, board: Board) -> Count:
    """Count one board's completions, with whatever else the options ask for."""
    deadline = Deadline(spec.time_limit)
    if spec.within is not None:
        return _count_near_best(spec, spec.within, board, deadline)
    scores = None
    counted_board = board
    if spec.scores:
        objective = spec.scoring.on(board.ruleset)
        counted_board = objective.without_forbidden(board)
        grid_count, finished, tally = find_completions(_query(spec, counted_board, objective), deadline)
        scores = _by_score(tally, objective)
    else:
        grid_count, finished = count_by_symmetry(board, spec.limit, deadline)
    is_exact = finished and grid_count < spec.limit
    answer = Count(board, grid_count, is_exact, timed_out=not finished, scores=scores)
    if spec.estimate_seed is None:
        return answer
    return _with_estimate(answer, counted_board, spec.estimate_seed, deadline)


def _count_near_best(spec: CountSpec, within: Number, board: Board, deadline: Deadline) -> Count:
    """Prove the best score, and then count the completions within so many points of it."""
    objective = spec.scoring.on(board.ruleset)
    best = solve_within(board, objective, deadline)
    if best.grid is None or not best.finished:
        grid_count = 0
        tally = Counter[int]()
        finished = best.finished
    else:
        query = _query(spec, objective.without_forbidden(board), objective)
        grid_count, finished, tally = count_near_best(query, objective, best.grid, within, deadline)
    return Count(
        board,
        grid_count,
        exact=finished and grid_count < spec.limit,
        timed_out=not finished,
        scores=_by_score(tally, objective) if spec.scores else None,
        within=within,
        score=best.score if best.finished else None,
    )


def _query(spec: CountSpec, board: Board, objective: Objective) -> Query:
    """Return the query for a count, which tallies the grids by their totals if scores are wanted."""
    if not spec.scores:
        return Query(board, spec.limit)
    from cpmodel.completion.totals import list_totals  # This loads NumPy.

    return Query(board, spec.limit, partial(list_totals, objective))


def _by_score(count_by_total: Counter[int], objective: Objective) -> dict[Number, int]:
    return {objective.score_of(total): count for total, count in sorted(count_by_total.items())}


def _with_estimate(answer: Count, board: Board, seed: int, deadline: Deadline) -> Count:
    """Add an estimate of all the completions of the board. An exact count is its own estimate."""
    if answer.exact:
        return replace(answer, estimate=answer.count, low=answer.count, high=answer.count)
    from cpmodel.completion.estimating import estimate_completions  # This loads NumPy.

    interval, finished = estimate_completions(board, seed, deadline)
    answer = replace(answer, timed_out=answer.timed_out or not finished)
    if interval is None:
        return replace(answer, estimate_failed=True)
    # There can't be fewer completions than were counted.
    low, estimate, high = (max(answer.count, value) for value in interval)
    return replace(answer, estimate=estimate, low=low, high=high)
