"""Proofs that can be checked without trusting a solver. docs/certificates.md has the format."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice, repeat
from operator import sub
from typing import Any, NamedTuple

from cpmodel.engine.inequalities import Constraint, all_constraints
from cpmodel.engine.relaxation import Relaxation, Relaxed, scaled_relaxation
from cpmodel.engine.sources import Purpose, suits_simplex
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.diagrams import Diagram
from cpmodel.game.errors import InputError, LimitError
from cpmodel.game.layout import USUAL_BOXES
from cpmodel.game.objective import Scoring
from cpmodel.game.result import Progress, Result, require_answer
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import SCALE
from cpmodel.tasks.solve.top import rank_within

Certificate = dict[str, Any]

MAX_STEPS = 16_000  # with more, a line could pass the checker's limit
MAX_STEPS_ABOVE_12 = 200
_MAX_MULTIPLIERS = 4_000_000  # in all the steps, of which half have some
_NOISE = 1e-6


class RefutedError(RuntimeError):
    """The search for a proof met a grid that beats the result."""


def _claim(result: Result) -> Certificate:
    """A certificate with no proof yet."""
    board, objective = result.board, result.objective
    is_proved = result.status.proved
    if diagrams := board.ruleset.primitives.diagrams:
        head = {"version": 3, "rules": list(board.rules), "constraints": []}
        head["diagrams"] = [list(diagram.cells) for diagram in diagrams]
    elif board.rules:
        head = {"version": 2, "rules": list(board.rules), "constraints": []}
    else:
        head = {"version": 1, "box": list(USUAL_BOXES[board.size])}
    return head | {
        "weights": list(objective.weights),
        "direction": "min" if objective.minimize else "max",
        "board": board.line,
        "score": result.score if is_proved else None,
        "grid": result.grid.line if result.grid and is_proved else None,
        "scale": SCALE,
        "proof": None,
    }


def certify(result: Result, *, time_limit: float | None = None) -> Certificate:
    """Make a proof of a result, which can be checked without trusting any solver.

    Args:
        result: A proved result of `solve`.
        time_limit: Seconds. By default there is no limit.

    Returns:
        The certificate, ready for `json.dumps` and `baseline.verify`.

    Raises:
        InputError: If the result is unproved or restricted.
        LimitError: If the proof would pass the limit on its time or on its steps.
    """
    if not require_answer(result).status.proved:
        raise InputError("only a Result that is optimal or infeasible has a certificate")
    return _certificate(result, Deadline(time_limit))


def _certificate(result: Result, deadline: Deadline) -> Certificate:
    constraints = list(all_constraints(result.board.ruleset.primitives))
    certificate = _claim(result) | {"proof": _proof(result, constraints, deadline)}
    if result.board.rules:
        certificate["constraints"] = [
            {"terms": list(map(list, terms)), "equals" if is_equality else "at_most": limit}
            for terms, limit, is_equality, _ in constraints
        ]
    return certificate


def _proof(result: Result, constraints: list[Constraint], deadline: Deadline) -> list[dict[str, list[int]]]:
    """Branch and bound on the LP, depth first. A part of the search is closed by its rounded duals."""
    geometry, objective = result.board.geometry, result.objective
    if result.score is None:  # with no gains every completion is worth 0, so show that none reaches 0
        gains, goal = [0] * geometry.area, 0
    else:
        gains, goal = objective.gains, objective.sign * result.score + 1
    start = Candidates.of_clues(result.board)
    diagrams = [diagram.within(start.masks) for diagram in result.board.ruleset.primitives.diagrams]
    lp = cache(lambda: Relaxation(geometry, gains, constraints, diagrams, 100 + sum(map(abs, gains))))
    is_free = [own.is_equality for own in constraints]  # to be negative
    is_free += [True] * sum(geometry.size * len(diagram.cells) for diagram in diagrams)

    def relax(part: Candidates) -> Relaxed | None:
        if suits_simplex(geometry.size, Purpose.BE_EXACT if steps else Purpose.START_A_PROOF):
            return lp().solve(part, deadline)
        return scaled_relaxation(part, gains, deadline)

    max_steps = MAX_STEPS if geometry.size <= 12 else MAX_STEPS_ABOVE_12
    max_steps = min(max_steps, 2 * _MAX_MULTIPLIERS // len(is_free))
    steps: list[dict[str, list[int]]] = []
    parts = [start] if all(start.masks) else []
    while parts:
        if len(steps) == max_steps:
            raise LimitError(f"the proof needs more than the limit of {max_steps:,} steps")
        part = parts.pop()
        relaxed = relax(part)
        if relaxed is None:
            raise LimitError(
                "the time limit stopped the proof" if deadline.passed else "GLOP failed on an LP"
            )
        duals = chain(relaxed.duals, repeat(0))  # scaling gives the houses' only
        multipliers = [
            round(SCALE * (dual if free else max(0, dual)))
            for free, dual in zip(is_free, duals, strict=False)
        ]
        if _scaled_bound(part, gains, constraints, diagrams, multipliers) < SCALE * goal:
            steps.append({"multipliers": multipliers})
            continue
        _refuse_if_beaten(result, relaxed.shares)
        cell, digit = _branch(part, relaxed.shares, objective.reduced()[1])
        steps.append({"branch": [cell, digit]})
        parts += [part.narrowed(cell, set(part.digits(cell)) - {digit}), part.narrowed(cell, [digit])]
    return steps


def _scaled_bound(
    part: Candidates,
    gains: Sequence[int],
    constraints: list[Constraint],
    diagrams: list[Diagram],
    multipliers: list[int],
) -> float:
    worth = [[SCALE * gain * digit for digit in range(part.board.size + 1)] for gain in gains]
    rest = iter(multipliers)
    total = 0
    for (terms, limit, *_), multiplier in zip(constraints, rest, strict=False):
        if multiplier:
            total += multiplier * limit
            for cell, digit, coefficient in terms:
                worth[cell][digit] -= multiplier * coefficient
    for diagram in diagrams:
        weights = [list(islice(rest, part.board.size)) for _ in diagram.cells]
        if (heaviest := diagram.within(part.masks).heaviest(weights)) is None:
            return -math.inf
        total += heaviest
        for cell, own in zip(diagram.cells, weights, strict=True):
            worth[cell][1:] = map(sub, worth[cell][1:], own)
    return total + sum(max(own[digit] for digit in part.digits(cell)) for cell, own in enumerate(worth))


def _refuse_if_beaten(result: Result, shares: list[list[float]]) -> None:
    grid = board_of(result.board.ruleset, bytes(own.index(max(own)) + 1 for own in shares))
    if grid.completes(result.board):
        score = result.objective.score(grid)
        if result.score is None or result.objective.sign * (score - result.score) > 0:
            raise RefutedError(f"the grid {grid.line} completes the board and scores {score}")


def _branch(part: Candidates, shares: list[list[float]], weights: Sequence[int]) -> tuple[int, int]:
    """The share that is furthest from whole, counting for more in a cell that moves the score."""
    heaviest = max(map(abs, weights)) or 1

    def priority(choice: tuple[int, int]) -> float:
        cell, digit = choice
        share = shares[cell][digit - 1]
        return (min(share, 1 - share) + _NOISE * share) * (0.5 + abs(weights[cell]) / heaviest)

    open_cells = [cell for cell, mask in enumerate(part.masks) if mask.bit_count() > 1]
    return max(((cell, digit) for cell in open_cells for digit in part.digits(cell)), key=priority)


class Certified(NamedTuple):
    """A board's best grids, and a certificate for the first. One with no proof comes with the reason."""

    ranked: list[Result]
    certificate: Certificate
    why_unfinished: str | None = None


def rank_and_certify(
    scoring: Scoring,
    time_limit: float | None,
    count: int,
    wants_proof: bool,
    on_progress: Progress | None,
    board: Board,
) -> Certified:
    deadline = Deadline(time_limit)
    ranked = rank_within(board, scoring.on(board.ruleset), count, deadline, on_progress)
    if not wants_proof:
        return Certified(ranked, {})
    if not ranked[0].status.proved:
        return Certified(ranked, _claim(ranked[0]), "its answer is not proved")
    try:
        return Certified(ranked, _certificate(ranked[0], deadline))
    except LimitError as error:
        return Certified(ranked, _claim(ranked[0]), str(error))
