"""The range of a board's scores, and ever tighter bounds on it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from cpmodel.engine.assignment import assignment_bound
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.linear_constraints import linear_constraints_of
from cpmodel.engine.lp_method import LpPurpose, suits_simplex
from cpmodel.engine.pattern_model import pattern_model_of
from cpmodel.engine.pattern_search import solve_pattern_lp
from cpmodel.engine.relaxation import LpSolution, Relaxation, solve_by_sinkhorn_scaling
from cpmodel.engine.stages import solve_in_stages
from cpmodel.game.answer import record_of
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.game.scoring import Scoring
from cpmodel.game.values import Number
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing import notebook, svg
from cpmodel.writing.svg_overlays import heat_map_overlay

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

# "cell" keeps no constraint, each of the next three keeps one kind of house, and "lp" keeps them all.
# So does "pattern", which is the LP of the pattern model.
BOUND_NAMES = ("cell", "row", "column", "box", "lp", "pattern")


@dataclass(frozen=True, eq=False)
class Bounds:
    """The range of a board's scores: lower[name] <= min <= max <= upper[name].

    What doesn't exist, or wasn't proved in time, is None.

    Attributes:
        board: The board.
        status: OPTIMAL if everything is proved, INFEASIBLE if there is no completion, and otherwise UNKNOWN.
        min: The lowest score.
        max: The highest score.
        lower: The lower bounds, named "cell", "row", "column", "box" and "lp". There is one named "pattern"
            too, but only where the pattern model gives one, which it doesn't on a classic board.
        upper: The upper bounds, with the same names.
        fractional: `[row, column, digit - 1]` is the digit's share of the cell in the LP behind upper["lp"].
        digit_ranges: `[row, column]` is the least and the greatest digit of the cell among the best grids.
        reduced_costs: `[row, column, digit - 1]`, from that LP. No completion with that digit there scores
            above upper["lp"] less this. It is infinite where the clues and singles rule the digit out.
        duals: That LP's dual value for each constraint of the houses and rules, by its name in `export`,
            such as "row1_digit5". Those inside a diagram are left out.
    """

    board: Board
    status: Status
    min: Number | None
    max: Number | None
    lower: Mapping[str, float | None]
    upper: Mapping[str, float | None]
    fractional: NDArray[numpy.float64] | None = field(default=None, repr=False)
    digit_ranges: NDArray[numpy.int_] | None = field(default=None, repr=False)
    reduced_costs: NDArray[numpy.float64] | None = field(default=None, repr=False)
    duals: Mapping[str, float] | None = field(default=None, repr=False)

    KEYS = ("status", "min", "max", "lower", "upper")

    @property
    def finished(self) -> bool:
        """Whether everything that was asked for is proved."""
        return self.status.proved

    def to_dict(self) -> dict[str, object]:
        """Return the record of `bounds --format json`, without its `index`."""
        record = record_of(self, self.KEYS)
        if self.digit_ranges is not None:
            record["digit_ranges"] = self.digit_ranges.tolist()
        return record

    def summary(self) -> str:
        """Return the range of the scores in a few words, or why there is none."""
        if self.status is Status.INFEASIBLE:
            return "no completion, so no score to bound"
        if self.min is None or self.max is None:
            return "the time limit ran out"
        return f"scores from {self.min} to {self.max}"

    def _repr_html_(self) -> str:
        if self.status is Status.INFEASIBLE:
            return notebook.section("No completion, so no score to bound")
        parts = [notebook.table(table_of(self))]
        if self.reduced_costs is not None:
            costs = self.reduced_costs.reshape(-1, self.board.size).tolist()
            caption = "Reduced costs: the darker a digit's square, the more it takes off the LP's bound."
            parts.append(
                svg.picture(self.board, caption=caption, overlay=heat_map_overlay(self.board, costs))
            )
        return notebook.section("Bounds on the score", *parts)


def table_of(answer: Bounds) -> list[list[str]]:
    """Return a heading, a row for each kind of bound, and a row for the proved scores, all as text."""

    def shown(value: float | None) -> str:
        return "unknown" if value is None else str(value)

    return [
        ["", "lower", "upper"],
        *([name, shown(answer.lower.get(name)), shown(bound)] for name, bound in answer.upper.items()),
        ["proved", shown(answer.min), shown(answer.max)],
    ]


def bounds(
    board: Board | str,
    *,
    weights: Weights = "target",
    objective: str | None = None,
    time_limit: float | None = None,
    digit_ranges: bool = False,
    rules: Rules = (),
) -> Bounds:
    """Prove a board's lowest and highest score, and work out simpler bounds on them.

    Args:
        board: The board, or its text.
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        time_limit: Seconds for it all. By default there is no limit.
        digit_ranges: Whether to find each cell's range of digits among the best grids, which takes longer.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The scores and the bounds.

    Raises:
        InputError: If an argument is not valid.
    """
    return bound_board(
        scoring_of(weights, expression=objective), time_limit, as_board(board, rules), digit_ranges
    )


def bound_board(
    scoring: Scoring, time_limit: float | None, board: Board, digit_ranges: bool = False
) -> Bounds:
    """Work out the bounds of one board of many. Its time limit starts now, when a worker takes it."""
    import numpy

    deadline = Deadline(time_limit)
    maximise = scoring.on(board.ruleset)
    minimise = maximise._replace(minimize=True)
    candidates = fill_singles(maximise.without_forbidden(board))
    if candidates is None:
        return _no_completion(board)

    # The bounds come first, as they are what is worth having when time is short.
    upper, lp_solution = _named_bounds(candidates, maximise, deadline)
    lower, _ = _named_bounds(candidates, minimise, deadline)
    highest = solve_within(board, maximise, deadline)
    if highest.status is Status.INFEASIBLE:
        return _no_completion(board)
    lowest = solve_within(board, minimise, deadline)
    ranges = _digit_ranges(candidates, highest, deadline) if digit_ranges else None

    has_lp_bounds = upper["lp"] is not None and lower["lp"] is not None
    has_ranges = ranges is not None or not digit_ranges
    finished = highest.finished and lowest.finished and has_lp_bounds and has_ranges
    lp_arrays = _lp_arrays(maximise, lp_solution) if lp_solution else _LpArrays()
    return Bounds(
        board,
        Status.OPTIMAL if finished else Status.UNKNOWN,
        min=lowest.score if lowest.finished else None,
        max=highest.score if highest.finished else None,
        lower=lower,
        upper=upper,
        fractional=lp_arrays.fractional,
        digit_ranges=numpy.reshape(ranges, (board.size, board.size, 2)) if ranges else None,
        reduced_costs=lp_arrays.reduced_costs,
        duals=lp_arrays.duals,
    )


def _no_completion(board: Board) -> Bounds:
    no_bounds = dict.fromkeys(name for name in BOUND_NAMES if name != "pattern")
    return Bounds(board, Status.INFEASIBLE, None, None, no_bounds, no_bounds.copy())


class _LpArrays(NamedTuple):
    """The LP's solution in the forms that `Bounds` offers."""

    fractional: NDArray[numpy.float64] | None = None
    reduced_costs: NDArray[numpy.float64] | None = None
    duals: dict[str, float] | None = None


def _lp_arrays(objective: Objective, solution: LpSolution) -> _LpArrays:
    """Arrange the LP's solution by row, column and digit, and round off the noise of floating point."""
    import numpy

    shape = (objective.ruleset.geometry.size,) * 3
    denominator = objective.values.denominator
    names = [constraint.name for constraint in linear_constraints_of(objective.ruleset.primitives)]
    # Adding 0.0 turns -0.0 into 0.0.
    return _LpArrays(
        fractional=numpy.reshape(solution.shares, shape).round(9) + 0.0,
        reduced_costs=(numpy.reshape(solution.reduced_costs(), shape) / denominator).round(9) + 0.0,
        duals={
            name: round(dual / denominator, 9) + 0.0
            for name, dual in zip(names, solution.duals, strict=False)
        },
    )


def _named_bounds(
    candidates: Candidates, objective: Objective, deadline: Deadline
) -> tuple[dict[str, float | None], LpSolution | None]:
    """Return the bounds on the best score by their names, and the solution of the LP if there was time."""
    ruleset = objective.ruleset
    houses_kept = {
        "cell": (),
        "row": ruleset.geometry.rows,
        "column": ruleset.geometry.columns,
        "box": ruleset.layout.regions,
    }
    gains = objective.gains.table
    best_gains: dict[str, float | None] = {
        name: assignment_bound(candidates, gains, houses) for name, houses in houses_kept.items()
    }
    lp_solution = _solve_lp(candidates, objective, deadline)
    best_gains["lp"] = lp_solution.value if lp_solution else None
    pattern_bound = _pattern_bound(candidates, objective, deadline)
    if pattern_bound is not None:  # A None would break the programs that compare all of a board's bounds.
        best_gains["pattern"] = pattern_bound
    named_bounds = {
        name: None if gain is None else _as_score(gain, objective) for name, gain in best_gains.items()
    }
    return named_bounds, lp_solution


def _pattern_bound(candidates: Candidates, objective: Objective, deadline: Deadline) -> float | None:
    """Return the optimum of the pattern model's LP, or None if there is no such model, or no time."""
    model = None if deadline.passed else pattern_model_of(candidates, objective)
    solution = solve_pattern_lp(model, deadline) if model else None
    return solution.value if solution else None


def _solve_lp(candidates: Candidates, objective: Objective, deadline: Deadline) -> LpSolution | None:
    """Solve the linear relaxation, or approximate it on a large board. Return None if that fails."""
    if deadline.passed:
        return None
    geometry = objective.ruleset.geometry
    primitives = objective.ruleset.primitives
    if not suits_simplex(geometry.size, LpPurpose.BE_EXACT):
        return solve_by_sinkhorn_scaling(candidates, objective.gains, deadline)
    diagrams = [diagram.restricted_to(candidates.masks) for diagram in primitives.diagrams]
    relaxation = Relaxation(geometry, objective.gains, linear_constraints_of(primitives), diagrams)
    return relaxation.solve(candidates, deadline)


def _as_score(gain: float, objective: Objective) -> Number:
    """Return a bound on the gain as one on the score, without the noise of floating point.

    It keeps three decimal places, or as many as the scores have. A whole number is an int.
    """
    denominator = objective.values.denominator
    places = max(3, round(math.log10(denominator)))
    score = round(objective.sign * gain / denominator, places)
    return int(score) if score.is_integer() else score


def _digit_ranges(candidates: Candidates, best: Result, deadline: Deadline) -> list[tuple[int, int]] | None:
    """Return each cell's least and greatest digit among the best grids, or None if time runs out.

    For each cell in turn, it looks for a best grid with a digit outside that cell's range so far. A grid that
    is found widens the ranges of all the cells.
    """
    if best.status is not Status.OPTIMAL or best.grid is None:
        return None
    ranges = [(digit, digit) for digit in best.grid.cells]
    for cell in best.board.geometry.cells:
        while True:
            least, greatest = ranges[cell]
            digits_outside = [digit for digit in candidates.digits(cell) if not least <= digit <= greatest]
            if not digits_outside:
                break
            incumbent = Incumbent(candidates.with_domain(cell, digits_outside), best.objective, deadline)
            rival = solve_in_stages(incumbent)
            if not rival.finished:
                return None
            if rival.grid is None or rival.score != best.score:
                break
            ranges = [
                (min(low, digit), max(high, digit))
                for (low, high), digit in zip(ranges, rival.grid.cells, strict=True)
            ]
    return ranges
