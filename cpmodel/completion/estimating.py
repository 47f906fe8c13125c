"""Knuth's estimate of the number of completions.

A *probe* fills the board with random digits, and never goes back. If it reaches a grid, its weight is the
product of the numbers of digits that it had to pick from, and otherwise 0. The mean weight is the count.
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

_ROUND_WORK = 2000 * 9**5  # probes × size⁵, which is how a probe's time grows
_MAX_ROUNDS = 200
_LEAST_PROBES = 1000  # fewer could all be alike by chance
_WANTED_MARGIN = 0.02  # the interval's half-width, as a share of the estimate
_MAX_MARGIN = 0.2  # beyond it, a few heavy probes make the estimate, and the interval is not to be trusted
_Z_95 = 1.96


class Interval(NamedTuple):
    low: float
    estimate: float
    high: float


def _compiled_probes() -> Callable[[Board, NDArray[numpy.float64]], NDArray[numpy.float64]]:
    from cpmodel.search.compiled_general import probes

    probes(Board.empty(4), numpy.empty((0, 16)))
    return probes


def estimate_completions(
    board: Board, seed: int, deadline: Deadline, rounds: int | None = None
) -> tuple[Interval | None, bool]:
    """The estimate, unless it is too rough; and whether there was time for all the probes."""
    if not (probes := LOADER.load(_compiled_probes, _compiled_probes, deadline)):
        return None, False
    random = numpy.random.default_rng(seed)
    shape = _ROUND_WORK // max(9, board.size) ** 5, board.geometry.area
    # Weights can pass the range of a float, so the sums of them and of their squares are logarithms.
    sums = numpy.full(2, -math.inf)
    number = 0
    margin = math.inf
    for _ in range(rounds or _MAX_ROUNDS):
        raise_if_cancelled()
        logs = probes(board, random.random(shape))
        number += len(logs)
        logs = logs[logs >= 0]  # of the probes that reached a grid
        sums = numpy.logaddexp(sums, numpy.logaddexp.reduce(numpy.outer(logs, [1, 2])))
        if number >= _LEAST_PROBES and len(logs):
            margin = _Z_95 * math.sqrt(max(0, math.exp(sums[1] - 2 * sums[0]) - 1 / number))
        if margin <= _WANTED_MARGIN or deadline.passed:
            break
    finished = margin <= _WANTED_MARGIN or not deadline.passed
    if margin > _MAX_MARGIN or sums[0] > math.log(sys.float_info.max):
        return None, finished
    mean = math.exp(sums[0]) / number
    return Interval(*(float(f"{mean * (1 + side * margin):.4g}") for side in (-1, 0, 1))), finished
