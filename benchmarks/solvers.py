"""Each solver takes a board and a time limit, and says how far it came."""

import subprocess
from functools import lru_cache
from typing import NamedTuple

import numpy
from scipy import optimize, sparse

import baseline
import cpmodel
from benchmarks.common import Disagreement
from cpmodel.engine.inequalities import all_constraints, one_digit_a_cell
from cpmodel.game.objective import Scoring
from cpmodel.game.ruleset import RuleSet


class Reached(NamedTuple):
    """A score of -1 stands for no completion, and None for what is unknown."""

    score: int | None = None
    bound: int | None = None

    @property
    def is_proved(self) -> bool:
        return self.score is not None and self.score == self.bound


NO_COMPLETION = Reached(-1, -1)


def check_agreement(board: cpmodel.Board, answers: dict[str, Reached]) -> None:
    """No solver's score may pass another's bound."""
    scores = [answer.score for answer in answers.values() if answer.score is not None]
    if any(
        answer.bound is not None and answer.bound < score for answer in answers.values() for score in scores
    ):
        raise Disagreement(f"{board!r}: {answers}")


def _reached(result: cpmodel.Result) -> Reached:
    return (
        NO_COMPLETION if result.status is cpmodel.Status.INFEASIBLE else Reached(result.score, result.bound)
    )


def ours(board: cpmodel.Board, time_limit: float) -> Reached:
    return _reached(cpmodel.solve(board, time_limit=time_limit))


def textbook(board: cpmodel.Board, time_limit: float) -> Reached:
    return _reached(cpmodel.build_model(board, simplify=False).solve(tuned=False, time_limit=time_limit))


def python_search(board: cpmodel.Board, time_limit: float) -> Reached:
    score, _, proved, _ = baseline.solve(board.cells, time_limit=time_limit)
    return NO_COMPLETION if proved and score is None else Reached(score, score if proved else None)


def c_search(program: str, board: cpmodel.Board, time_limit: float) -> Reached:
    try:
        score = int(
            subprocess.check_output([program], input=str(board), text=True, timeout=time_limit).split()[0]
        )
    except subprocess.TimeoutExpired:
        return Reached()
    return Reached(score, score)


@lru_cache(1)
def _rows(ruleset: RuleSet) -> optimize.LinearConstraint:
    """Each cell has one digit, and the rules hold as they do in our own LP."""
    if ruleset.primitives.diagrams:
        raise NotImplementedError("a diagram needs variables of its own")
    geometry = ruleset.geometry
    rows = [*one_digit_a_cell(geometry), *all_constraints(ruleset.primitives)]
    row, cell, digit, value = numpy.array(
        [(at, *term) for at, (terms, *_) in enumerate(rows) for term in terms]
    ).T
    matrix = sparse.csr_array((value, (row, cell * geometry.size + digit - 1)), (len(rows), geometry.size**3))
    lower = [limit if is_equality else -numpy.inf for _, limit, is_equality, _ in rows]
    return optimize.LinearConstraint(matrix, lower, [row.limit for row in rows])


def highs(board: cpmodel.Board, time_limit: float) -> Reached:
    """A 0-1 variable for each cell and digit."""
    geometry = board.geometry
    found = optimize.milp(
        -numpy.outer(Scoring().on(board.ruleset).weights, geometry.digits).ravel(),
        integrality=1,
        bounds=optimize.Bounds(numpy.equal.outer(list(board.cells), geometry.digits).ravel(), 1),
        constraints=_rows(board.ruleset),
        options={"mip_rel_gap": 0, "time_limit": time_limit},
    )
    if found.x is None:
        return NO_COMPLETION if found.status == 2 else Reached()
    return Reached(
        round(-found.fun), int(-found.mip_dual_bound + 1e-4) if numpy.isfinite(found.mip_dual_bound) else None
    )
