"""The range of a board's scores, and ever tighter bounds on it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cpmodel.engine.assignment import assignment_bound
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.inequalities import all_constraints
from cpmodel.engine.relaxation import Relaxation, Relaxed, scaled_relaxation
from cpmodel.engine.sources import Purpose, suits_simplex
from cpmodel.engine.stages import solve_in_stages
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import solve_within
from cpmodel.writing import notebook, svg
from cpmodel.writing.svg_overlays import heat_map

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

# Each bound keeps the houses of the kind that it is named for. The last keeps everything.
BOUND_NAMES = ("cell", "row", "column", "box", "lp")


@dataclass(frozen=True, eq=False)
class Bounds:
    """The range of a board's scores: lower[name] <= min <= max <= upper[name].

    What doesn't exist, or wasn't proved in time, is None.

    Attributes:
        board: The board.
        status: OPTIMAL if everything is proved, INFEASIBLE if there is no completion, and otherwise UNKNOWN.
        min: The lowest score.
        max: The highest score.
        lower: The lower bounds, named "cell", "row", "column", "box" and "lp".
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
    min: int | None
    max: int | None
    lower: Mapping[str, float | None]
    upper: Mapping[str, float | None]
    fractional: NDArray[numpy.float64] | None = field(default=None, repr=False)
    digit_ranges: NDArray[numpy.int_] | None = field(default=None, repr=False)
    reduced_costs: NDArray[numpy.float64] | None = field(default=None, repr=False)
    duals: Mapping[str, float] | None = field(default=None, repr=False)

    def to_dict(self) -> dict[str, object]:
        """The record of `bounds --format json`, without its `index`."""
        scores = {"min": self.min, "max": self.max, "lower": dict(self.lower), "upper": dict(self.upper)}
        ranges = {} if self.digit_ranges is None else {"digit_ranges": self.digit_ranges.tolist()}
        return {**self.board.to_dict(), "status": self.status.value, **scores, **ranges}

    def _repr_html_(self) -> str:
        if self.status is Status.INFEASIBLE:
            return notebook.page("No completion, so no score to bound")
        parts = [notebook.table(table_of(self))]
        if self.reduced_costs is not None:
            costs = self.reduced_costs.reshape(-1, self.board.size).tolist()
            caption = "Reduced costs: the darker a digit's square, the more it takes off the LP's bound."
            parts.append(svg.picture(self.board, caption=caption, overlay=heat_map(self.board, costs)))
        return notebook.page("Bounds on the score", *parts)


def table_of(found: Bounds) -> list[list[str]]:
    rows = [(name, found.lower[name], found.upper[name]) for name in BOUND_NAMES]
    rows.append(("proved", found.min, found.max))
    return [
        ["", "lower", "upper"],
        *(["unknown" if own is None else str(own) for own in row] for row in rows),
    ]


def bounds(
    board: Board | str,
    *,
    weights: Weights = "target",
    time_limit: float | None = None,
    digit_ranges: bool = False,
    rules: Rules = (),
) -> Bounds:
    """Prove a board's lowest and highest score, and work out simpler bounds on them.

    Args:
        board: The board, or its text.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
        time_limit: Seconds for it all. By default there is no limit.
        digit_ranges: Whether to find each cell's range of digits among the best grids, which takes longer.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The scores and the bounds.

    Raises:
        InputError: If an argument is not valid.
    """
    return bound_board(scoring_of(weights), time_limit, as_board(board, rules), digit_ranges)


def bound_board(
    scoring: Scoring, time_limit: float | None, board: Board, digit_ranges: bool = False
) -> Bounds:
    import numpy

    deadline = Deadline(time_limit)
    high = scoring.on(board.ruleset)
    low = high._replace(minimize=True)
    candidates = fill_singles(board)
    nothing = Bounds(
        board, Status.INFEASIBLE, None, None, dict.fromkeys(BOUND_NAMES), dict.fromkeys(BOUND_NAMES)
    )
    if candidates is None:
        return nothing
    # The bounds come first, as they are what is worth having when time is short.
    upper, relaxed = _named_bounds(candidates, high, deadline)
    lower, _ = _named_bounds(candidates, low, deadline)
    highest = solve_within(board, high, deadline)
    if highest.status is Status.INFEASIBLE:
        return nothing
    lowest = solve_within(board, low, deadline)
    ranges = _digit_ranges(candidates, highest, deadline) if digit_ranges else None
    is_whole = highest.status.proved and lowest.status.proved and (ranges or not digit_ranges)
    square = (board.size, board.size, -1)
    shares = reduced_costs = duals = None
    if relaxed:  # adding 0.0 turns -0.0 into 0.0
        shares = numpy.reshape(relaxed.shares, square).round(9) + 0.0
        reduced_costs = numpy.reshape(relaxed.reduced_costs(), square).round(9) + 0.0
        names = [constraint.name for constraint in all_constraints(board.ruleset.primitives)]
        duals = {name: round(dual, 9) + 0.0 for name, dual in zip(names, relaxed.duals, strict=False)}
    return Bounds(
        board,
        Status.OPTIMAL if is_whole else Status.UNKNOWN,
        lowest.score if lowest.status.proved else None,
        highest.score if highest.status.proved else None,
        lower,
        upper,
        shares,
        numpy.reshape(ranges, square) if ranges else None,
        reduced_costs,
        duals,
    )


def _named_bounds(
    candidates: Candidates, objective: Objective, deadline: Deadline
) -> tuple[dict[str, float | None], Relaxed | None]:
    """The bounds by their names, and the LP's solution."""
    geometry, primitives = objective.ruleset.geometry, objective.ruleset.primitives
    gains = objective.gains
    houses = (), geometry.rows, geometry.columns, objective.ruleset.layout.regions
    found: dict[str, float | None] = {
        kind: assignment_bound(candidates, gains, own)
        for kind, own in zip(BOUND_NAMES[:-1], houses, strict=True)
    }
    if deadline.passed:
        relaxed = None
    elif not suits_simplex(geometry.size, Purpose.BE_EXACT):
        relaxed = scaled_relaxation(candidates, gains, deadline)
    else:
        diagrams = [diagram.within(candidates.masks) for diagram in primitives.diagrams]
        lp = Relaxation(geometry, gains, all_constraints(primitives), diagrams)
        relaxed = lp.solve(candidates, deadline)
    found["lp"] = relaxed.value if relaxed else None
    return {name: gain and _tidy(objective.sign * gain) for name, gain in found.items()}, relaxed


def _tidy(value: float) -> float:
    """Without the noise of floating point."""
    value = round(float(value), 3)
    return int(value) if value.is_integer() else value


def _digit_ranges(candidates: Candidates, best: Result, deadline: Deadline) -> list[tuple[int, int]] | None:
    """Ask each cell for a best grid with a digit outside its range so far. Each one found widens them all."""
    if best.status is not Status.OPTIMAL or best.grid is None:
        return None
    ranges = [(digit, digit) for digit in best.grid.cells]
    for cell in best.board.geometry.cells:
        while others := [d for d in candidates.digits(cell) if not ranges[cell][0] <= d <= ranges[cell][1]]:
            found = solve_in_stages(Incumbent(candidates.narrowed(cell, others), best.objective, deadline))
            if not found.status.proved:
                return None
            if found.grid is None or found.score != best.score:
                break
            ranges = [
                (min(low, d), max(high, d)) for (low, high), d in zip(ranges, found.grid.cells, strict=True)
            ]
    return ranges
