"""Each solver takes a board and a time limit, and gives the proved score, -1, or None if it didn't finish."""

import subprocess
from functools import cache

import numpy
from scipy import optimize, sparse

import baseline
import cpmodel
from cpmodel.game.objective import Scoring
from cpmodel.game.ruleset import RuleSet


def _answer(is_proved: bool, score: int | None) -> int | None:
    return (-1 if score is None else score) if is_proved else None


def ours(board: cpmodel.Board, time_limit: float) -> int | None:
    result = cpmodel.solve(board, time_limit=time_limit)
    return _answer(result.status.proved, result.score)


def textbook(board: cpmodel.Board, time_limit: float) -> int | None:
    result = cpmodel.build_model(board, simplify=False).solve(tuned=False, time_limit=time_limit)
    return _answer(result.status.proved, result.score)


def search(board: cpmodel.Board, time_limit: float, order: str = "fewest") -> int | None:
    answer = baseline.solve(board.cells, order=order, time_limit=time_limit)
    return _answer(answer.proved, answer.score)


@cache
def _exactly_one(ruleset: RuleSet) -> optimize.LinearConstraint:
    geometry = ruleset.geometry
    choices = numpy.arange(geometry.area * geometry.size).reshape(geometry.area, geometry.size)
    groups = numpy.vstack([choices, *(choices[list(house.cells)].T for house in ruleset.primitives.houses)])
    matrix = numpy.zeros((len(groups), choices.size))
    numpy.put_along_axis(matrix, groups, 1, axis=1)
    return optimize.LinearConstraint(sparse.csr_array(matrix), 1, 1)


def highs(board: cpmodel.Board, time_limit: float) -> int | None:
    """A 0-1 variable for each cell and digit."""
    geometry = board.geometry
    found = optimize.milp(
        -numpy.outer(Scoring().on(board.ruleset).weights, geometry.digits).ravel(),
        integrality=1,
        bounds=optimize.Bounds(numpy.equal.outer(list(board.cells), geometry.digits).ravel(), 1),
        constraints=_exactly_one(board.ruleset),
        options={"mip_rel_gap": 0, "time_limit": time_limit},
    )
    is_infeasible = found.status == 2
    return _answer(found.success or is_infeasible, round(-found.fun) if found.success else None)


def qqwing_grid(board: cpmodel.Board, time_limit: float) -> cpmodel.Board | None:
    """It knows no score. To prove one it would have to visit every completion, so have it count them."""
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    try:
        done = subprocess.run(command, input=board.line, capture_output=True, text=True, timeout=time_limit)
    except subprocess.TimeoutExpired:
        return None
    return cpmodel.Board.parse(done.stdout.split()[0])
