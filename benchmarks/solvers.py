"""cpmodel and its peers behind one interface: each maximises a board's score within a time limit."""

import math
import shutil
import subprocess
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy
from scipy import optimize, sparse

import baseline
import cpmodel
from cpmodel.engine.linear_constraints import linear_constraints_of, one_digit_per_cell
from cpmodel.game.ruleset import RuleSet
from cpmodel.reading.weights import Weights, scoring_of

OURS = "cpmodel"  # This is our name in the tables.

_MILP_INFEASIBLE = 2  # This is a status of SciPy's `milp`.
_BOUND_TOLERANCE = 1e-4  # HiGHS's bound is a float, which may fall just short of the whole number it means.


class Disagreement(Exception):
    """Two solvers gave answers that can't both be right."""


class Answer(NamedTuple):
    """How far a solver came. In both fields, -1 stands for no completion and None for what is unknown.

    Scores with decimals are scaled to whole numbers.

    Attributes:
        score: The best score that it found.
        bound: The score that it proved no grid can exceed.
    """

    score: int | None
    bound: int | None

    @property
    def is_proved(self) -> bool:
        return self.score is not None and self.score == self.bound


NO_COMPLETION = Answer(score=-1, bound=-1)
NOTHING_KNOWN = Answer(score=None, bound=None)

# A solver takes a board and a time limit in seconds.
Solver = Callable[[cpmodel.Board, float], Answer]


def check_agreement(board: cpmodel.Board, answers: dict[str, Answer]) -> None:
    """Raise Disagreement if, among the answers for this board, some score exceeds some bound."""
    scores = [answer.score for answer in answers.values() if answer.score is not None]
    bounds = [answer.bound for answer in answers.values() if answer.bound is not None]
    if scores and bounds and max(scores) > min(bounds):
        raise Disagreement(f"{board!r}: {answers}")


def by_cpmodel(board: cpmodel.Board, time_limit: float, weights: Weights = "target") -> Answer:
    return _answer_of(cpmodel.solve(board, weights=weights, time_limit=time_limit))


def by_textbook_cp_sat(board: cpmodel.Board, time_limit: float) -> Answer:
    """Solve the plain model, with CP-SAT's default parameters."""
    built = cpmodel.build_model(board, simplify=False)
    return _answer_of(built.solve(tuned=False, time_limit=time_limit))


def _answer_of(result: cpmodel.Result) -> Answer:
    if result.status is cpmodel.Status.INFEASIBLE:
        return NO_COMPLETION
    denominator = result.objective.values.denominator
    score, bound = (
        None if value is None else round(value * denominator) for value in (result.score, result.bound)
    )
    return Answer(score, bound)


def by_baseline(board: cpmodel.Board, time_limit: float) -> Answer:
    """Solve a classic board by the baseline's search, which has no bound until it has a proof."""
    searched = baseline.solve(board.cells, time_limit=time_limit)
    if not searched.proved:
        return Answer(searched.score, bound=None)
    if searched.score is None:
        return NO_COMPLETION
    return Answer(searched.score, bound=searched.score)


def compile_c_search(folder: Path) -> str | None:
    """Compile search.c into this folder, and return the program's path, or None if there is no compiler."""
    compiler = shutil.which("gcc") or shutil.which("clang")
    if compiler is None:
        return None
    program = str(folder / "search.exe")
    subprocess.run([compiler, "-O2", "-o", program, Path(__file__).with_name("search.c")], check=True)
    return program


def by_c_search(program: str, board: cpmodel.Board, time_limit: float) -> Answer:
    """Solve a classic 9x9 board with the program from `compile_c_search`. It answers only at its end."""
    try:
        output = subprocess.check_output([program], input=str(board), text=True, timeout=time_limit)
    except subprocess.TimeoutExpired:
        return NOTHING_KNOWN
    best_score, _completion_count = map(int, output.split())
    return Answer(best_score, bound=best_score)


def by_highs(board: cpmodel.Board, time_limit: float, weights: Weights = "target") -> Answer:
    """Solve a 0-1 model with HiGHS. It has a variable for each cell and digit, cell by cell."""
    digits = board.geometry.digits
    points = numpy.ravel(scoring_of(weights).on(board.ruleset).values.table)
    is_clue = numpy.equal.outer(list(board.cells), digits).ravel()
    result = optimize.milp(
        -points,  # SciPy always minimises.
        integrality=1,
        bounds=optimize.Bounds(lb=is_clue, ub=1),
        constraints=_linear_constraints(board.ruleset),
        options={"mip_rel_gap": 0, "time_limit": time_limit},
    )
    if result.x is None:
        return NO_COMPLETION if result.status == _MILP_INFEASIBLE else NOTHING_KNOWN
    score = round(-result.fun)
    if not numpy.isfinite(result.mip_dual_bound):
        return Answer(score, bound=None)
    return Answer(score, bound=math.floor(-result.mip_dual_bound + _BOUND_TOLERANCE))


@lru_cache(maxsize=1)  # The boards of a race mostly share their rules.
def _linear_constraints(ruleset: RuleSet) -> optimize.LinearConstraint:
    """Return the rows of the 0-1 model: each cell has one digit, and the rules hold as in our own LP."""
    if ruleset.primitives.diagrams:
        raise NotImplementedError("a diagram needs variables of its own")
    size = ruleset.geometry.size
    constraints = [*one_digit_per_cell(ruleset.geometry), *linear_constraints_of(ruleset.primitives)]
    entries = [(row, *term) for row, constraint in enumerate(constraints) for term in constraint.terms]
    rows, cells, digits, coefficients = numpy.array(entries).T
    columns = cells * size + (digits - 1)
    matrix = sparse.csr_array((coefficients, (rows, columns)), shape=(len(constraints), size**3))
    lower = [constraint.limit if constraint.is_equality else -numpy.inf for constraint in constraints]
    upper = [constraint.limit for constraint in constraints]
    return optimize.LinearConstraint(matrix, lower, upper)
