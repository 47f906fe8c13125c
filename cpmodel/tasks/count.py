"""`count`: how many completions a board has, and how many have each score."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from cpmodel.completion.easy import EasyBoards, quick_counts
from cpmodel.completion.finding import find_completions
from cpmodel.completion.near_best import count_within
from cpmodel.completion.unnamed_digits import count_by_symmetry
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Status
from cpmodel.game.ruleset import Rules
from cpmodel.game.seeds import seeded
from cpmodel.parallel.cancel import on_threads
from cpmodel.parallel.ordered import map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.slices import Query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing.chart import score_chart
from cpmodel.writing.records import counted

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
    """

    board: Board
    count: int
    exact: bool
    timed_out: bool = False
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    scores: dict[int, int] | None = field(default=None, hash=False)
    within: int | None = None
    score: int | None = None

    def to_dict(self) -> dict[str, object]:
        """The record of `count --format json`, without its `index`."""
        record = {**self.board.to_dict(), "count": self.count, "exact": self.exact}
        if self.within is not None:
            record["score"] = self.score
        if self.estimate is not None:
            record |= {"estimate": self.estimate, "low": self.low, "high": self.high}
        if self.scores is not None:
            record["scores"] = {str(score): number for score, number in self.scores.items()}
        return record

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
        """The count in a few words."""
        words = counted(self.count, "completion") if self.exact else f"{self} completions"
        if self.score is not None:
            how_near = f"within {self.within} of" if self.within else "with"
            words += f" {how_near} the best score, {self.score}"
        if self.scores is not None and not self.exact:
            words += f"; the chart has only the first {self.count} found, which are no fair sample"
        return words

    def _repr_html_(self) -> str:
        from cpmodel.writing import notebook

        return notebook.page(self.summary(), notebook.lines(score_chart(self.scores or {})))


class CountSpec(NamedTuple):
    """With a `seed`, a count that isn't exact is estimated. With `scores`, those are tallied."""

    limit: int
    time_limit: float | None
    seed: int | None
    scoring: Scoring
    scores: bool
    within: int | None


def count(
    board: Board | str,
    *,
    limit: int = DEFAULT_LIMIT,
    estimate: bool = False,
    seed: int | None = None,
    scores: bool = False,
    within: int | None = None,
    weights: Weights | None = None,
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
        minimize: For `within`, whether the lowest score is the best.
        time_limit: Seconds after which to stop. By default there is no limit.
        jobs: How many cores a long count may use. By default, all.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The count, whether it is exact, and what else was asked for.

    Raises:
        InputError: If an argument is not valid.
    """
    spec = count_spec(limit, time_limit, estimate, seed, scores, within, weights, minimize)
    threads = Workers(jobs).jobs
    work = partial(_count_board, spec, as_board(board, rules))
    return on_threads(threads, work) if spec.limit > DEFAULT_LIMIT else work()  # short counts use one


def count_spec(
    limit: int,
    time_limit: float | None,
    estimate: bool,
    seed: int | None,
    scores: bool,
    within: int | None,
    weights: Weights | None,
    minimize: bool,
) -> CountSpec:
    if seed is not None and not estimate:
        raise InputError("`seed=` goes with `estimate=`")
    if within is None and weights is not None and not scores:
        raise InputError("`weights=` goes with `scores=` or `within=`")
    if within is None and minimize:
        raise InputError("`minimize=` goes with `within=`")
    if within is not None and estimate:
        raise InputError("`estimate=` is of all completions, so it goes without `within=`")
    return CountSpec(
        whole_number("limit", limit, least=1),
        time_limit,
        seeded(seed).getrandbits(64) if estimate else None,
        scoring_of("target" if weights is None else weights, minimize),
        scores,
        None if within is None else whole_number("`within=`", within, least=0),
    )


def count_batches(
    batches: Iterable[Sequence[Board | InputError]], spec: CountSpec, workers: Workers
) -> Generator[list[Count | InputError], None, None]:
    is_plain = spec.seed is None and not spec.scores and spec.within is None
    shortcut = EasyBoards(partial(_easy_counts, spec)) if is_plain else None
    return map_batches(partial(unless_damaged, partial(_count_board, spec)), batches, workers, shortcut)


def _easy_counts(spec: CountSpec, boards: list[Board]) -> list[Count | None]:
    """It stops at 2, so that long counts are left to the workers."""
    counts, _ = quick_counts(boards, min(2, spec.limit), Deadline(spec.time_limit))
    return [
        Count(board, found, exact=found < spec.limit) if found in (0, 1, spec.limit) else None
        for board, found in zip(boards, counts.tolist(), strict=True)
    ]


def _count_board(spec: CountSpec, board: Board) -> Count:
    deadline = Deadline(spec.time_limit)
    if spec.within is not None:
        return _count_near_the_best(spec, spec.within, board, deadline)
    if spec.scores:
        keys = partial(_scores, spec.scoring.on(board.ruleset))
        found, finished, tally = find_completions(Query(board, spec.limit, keys), deadline)
        scores = dict(sorted(tally.items()))
    else:
        found, finished = count_by_symmetry(board, spec.limit, deadline)
        scores = None
    result = Count(board, found, finished and found < spec.limit, not finished, scores=scores)
    return result if spec.seed is None else _with_estimate(result, spec.seed, deadline)


def _count_near_the_best(spec: CountSpec, within: int, board: Board, deadline: Deadline) -> Count:
    objective = spec.scoring.on(board.ruleset)
    best = solve_within(board, objective, deadline)
    score = best.score if best.status.proved else None
    if score is not None:
        query = Query(board, spec.limit, partial(_scores, objective) if spec.scores else None)
        found, finished, tally = count_within(query, objective, score, within, deadline)
    else:
        found, tally = 0, Counter()
        finished = best.status is Status.INFEASIBLE
    scores = dict(sorted(tally.items())) if spec.scores else None
    return Count(
        board, found, finished and found < spec.limit, not finished, scores=scores, within=within, score=score
    )


def _scores(objective: Objective, cells: bytes) -> list[int]:
    import numpy

    grids = numpy.frombuffer(cells, numpy.uint8).reshape(-1, len(objective.weights))
    return list((grids @ objective.weights).tolist())


def _with_estimate(result: Count, seed: int, deadline: Deadline) -> Count:
    if result.exact:
        return replace(result, estimate=result.count, low=result.count, high=result.count)
    from cpmodel.completion.estimating import estimate_completions  # which loads NumPy

    interval, finished = estimate_completions(result.board, seed, deadline)
    result = replace(result, timed_out=result.timed_out or not finished)
    if interval is None:
        return result
    low, middle, high = (max(result.count, end) for end in interval)
    return replace(result, estimate=middle, low=low, high=high)
