"""The time that cpmodel and HiGHS need to prove the best score under tables of random values."""

import math
from collections.abc import Callable
from functools import partial

import numpy
from numpy.random import Generator
from numpy.typing import NDArray

import cpmodel
from benchmarks import proofs, solvers
from benchmarks.effort import Effort

_SHAPE = (81, 9)
_CLUES = 20
_CONFIDENCE = 3.0  # A simulated classifier gives the right digit this much more than its noise does.
_NOISE = 1.2


def _whole_values(_grid: cpmodel.Board, random: Generator) -> NDArray[numpy.int64]:
    return random.integers(-50, 50, _SHAPE)


def _log_probabilities(grid: cpmodel.Board, random: Generator) -> NDArray[numpy.float64]:
    """Return what a noisy classifier might say of each cell of the grid."""
    is_right_digit = numpy.equal.outer(list(grid.cells), range(1, 10))
    logits = random.normal(0, _NOISE, _SHAPE) + _CONFIDENCE * is_right_digit
    return logits - numpy.logaddexp.reduce(logits, axis=1, keepdims=True)


# Each row of the table has a label, the number of clues, and a function that draws the values.
_CASES: list[tuple[str, int, Callable[[cpmodel.Board, Generator], NDArray]]] = [
    ("whole values from -50 to 49, no clues", 0, _whole_values),
    (f"whole values from -50 to 49, {_CLUES} clues", _CLUES, _whole_values),
    ("a classifier's log-probabilities, no clues", 0, _log_probabilities),
]


def table(effort: Effort, seed: int) -> str:
    """Return a table of times, with a row for each kind of values. Every board has values of its own."""
    board_count = math.ceil(effort.board_count / 7)
    time_limit = effort.values_time_limit
    random = numpy.random.default_rng(seed)
    times_by_label = {}
    for label, clue_count, draw_values in _CASES:
        times: dict[str, list[float]] = {}
        for grid in cpmodel.puzzle(board_count, clues=81, seed=seed):
            is_clue = random.permutation(81) < clue_count
            board = cpmodel.Board(numpy.ravel(grid) * is_clue)
            values = draw_values(grid, random)
            entrants = {
                solvers.OURS: partial(solvers.by_cpmodel, weights=values),
                "HiGHS": partial(solvers.by_highs, weights=values),
            }
            for name, seconds in proofs.race(entrants, [board], time_limit).items():
                times.setdefault(name, []).extend(seconds)
        times_by_label[label] = times
    return proofs.table(times_by_label, heading="values")
