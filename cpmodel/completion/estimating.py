"""Estimate the number of completions by Knuth's method.

A *probe* fills the board with random digits, and never backtracks. If it reaches a grid, its weight is the
product of the numbers of digits that it had to pick from, and otherwise 0. The expected weight is the number
of completions, so the mean of many probes estimates it.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.parallel.cancel import raise_if_cancelled
from cpmodel.search.loading import LOADER

Floats = NDArray[numpy.float64]

_WORK_PER_ROUND = 2000 * 9**5  # Work is probes × size⁵, since that is how a probe's time grows.
_MAX_ROUNDS = 200
_MIN_PROBES = 1000  # Fewer could all be alike by chance.
_WANTED_MARGIN = 0.02  # A margin is the interval's half-width, as a share of the estimate.
_MAX_MARGIN = 0.2  # Beyond it, a few heavy probes make the estimate, and the interval is not to be trusted.
_Z_95 = 1.96  # The standard deviations on either side of the mean that hold 95% of a normal distribution.


class Interval(NamedTuple):
    """An estimate with its 95% confidence interval."""

    low: float
    estimate: float
    high: float


class _ProbeWeights:
    """The running sums of the probes' weights. They can pass the range of a float, so they are logarithms."""

    def __init__(self) -> None:
        self.probe_count = 0
        self.log_sum = -math.inf
        self.log_sum_of_squares = -math.inf

    def add(self, log_weights: Floats) -> None:
        """Take in the logarithms of some probes' weights, where a negative one stands for a dead end."""
        self.probe_count += len(log_weights)
        successes = log_weights[log_weights >= 0]
        self.log_sum = numpy.logaddexp(self.log_sum, numpy.logaddexp.reduce(successes))
        self.log_sum_of_squares = numpy.logaddexp(
            self.log_sum_of_squares, numpy.logaddexp.reduce(2 * successes)
        )

    def margin(self) -> float:
        """Return the half-width of the 95% interval as a share of the mean. It is infinite at first."""
        if self.probe_count < _MIN_PROBES or self.log_sum == -math.inf:
            return math.inf
        # The variance of the mean, over the mean squared, is Σw² / (Σw)² - 1/n.
        relative_variance = math.exp(self.log_sum_of_squares - 2 * self.log_sum) - 1 / self.probe_count
        return _Z_95 * math.sqrt(max(0, relative_variance))

    def interval(self) -> Interval | None:
        """Return the estimate, or None if it is too rough to trust or too large for a float."""
        margin = self.margin()
        if margin > _MAX_MARGIN or self.log_sum > math.log(sys.float_info.max):
            return None
        mean = math.exp(self.log_sum) / self.probe_count
        return Interval(_rounded(mean * (1 - margin)), _rounded(mean), _rounded(mean * (1 + margin)))


def estimate_completions(
    board: Board, seed: int, deadline: Deadline, rounds: int | None = None
) -> tuple[Interval | None, bool]:
    """Run rounds of probes until the estimate is close enough, or for so many `rounds` at most.

    Returns:
        The estimate, or None if it is too rough; and whether there was time for all the probes.
    """
    run_probes = LOADER.load(_load_probes, _load_probes, deadline)
    if run_probes is None:
        return None, False
    random = numpy.random.default_rng(seed)
    probes_per_round = _WORK_PER_ROUND // max(9, board.size) ** 5
    weights = _ProbeWeights()
    for _ in range(rounds or _MAX_ROUNDS):
        raise_if_cancelled()
        weights.add(run_probes(board, random.random((probes_per_round, board.geometry.area))))
        if weights.margin() <= _WANTED_MARGIN or deadline.passed:
            break
    finished = weights.margin() <= _WANTED_MARGIN or not deadline.passed
    return weights.interval(), finished


def _load_probes() -> Callable[[Board, Floats], Floats]:
    """Compile or load the function that runs probes. It takes a row of random numbers for each probe."""
    from cpmodel.search.general.compiled_search import run_probes

    board = Board.empty(4)
    run_probes(board, numpy.empty((0, board.geometry.area)))  # Numba compiles at the first call.
    return run_probes


def _rounded(value: float) -> float:
    """Round to four significant digits, which is more than the estimate can claim."""
    return float(f"{value:.4g}")
