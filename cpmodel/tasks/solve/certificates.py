"""Proofs that can be checked without trusting a solver. docs/certificates.md has the format.

A certificate is a claim, such as "2870 is this board's best score", and a branch-and-bound tree that proves
it. A node of the tree is a set of candidates. Each is either split on a digit of a cell, or closed by
Lagrangian multipliers whose bound shows that it holds no better grid.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from cpmodel.engine.lagrangian_bound import SCALE, LagrangianRelaxation
from cpmodel.engine.linear_constraints import LinearConstraint, linear_constraints_of
from cpmodel.engine.lp_method import LpPurpose
from cpmodel.engine.pattern_model import pattern_model_of
from cpmodel.game.board import Board, Choice, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, LimitError
from cpmodel.game.layout import USUAL_BOXES
from cpmodel.game.objective import Gains, Objective
from cpmodel.game.result import Progress, Result, require_answer
from cpmodel.game.scoring import Scoring
from cpmodel.propagation.candidates import Candidates
from cpmodel.tasks.solve.top import rank_within

Certificate = dict[str, Any]
Step = dict[str, list[int]]  # It holds either a "branch" or "multipliers".

MAX_STEPS = 16_000  # With more, a certificate's line could pass the checker's limit.
MAX_STEPS_ABOVE_12 = 200  # On a larger board, each step's LP is slow.
_MAX_MULTIPLIERS = 4_000_000  # This is for all the steps of a proof together.
_STEPS_BEFORE_A_FORECAST = 100
_FORECAST_MARGIN = 3  # We give up early only if the forecast is so many times the limit.
_PATTERNS_OF_AN_OPEN_BOARD = 1500

_TIE_BREAK = 1e-6  # Where all shares are whole, this makes us branch on a digit that the LP uses.
_BASE_IMPORTANCE = 0.5  # For branching, a cell counts this much, and up to 1 more if it moves the score.


class RefutedError(RuntimeError):
    """The search for a proof met a grid that beats the result."""


class CertifiedRanking(NamedTuple):
    """A board's best grids, and a certificate for the first of them.

    Attributes:
        ranked: A result for each grid, from the best down.
        certificate: The certificate. It is empty if none was wanted.
        why_unfinished: The reason why the certificate has no proof, or None.
    """

    ranked: list[Result]
    certificate: Certificate
    why_unfinished: str | None = None

    @property
    def board(self) -> Board:
        return self.ranked[0].board

    @property
    def finished(self) -> bool:
        """Whether every grid is proved, and so is the certificate if one was wanted."""
        return self.why_unfinished is None and all(result.finished for result in self.ranked)

    def to_dict(self) -> dict[str, object]:
        """Return the record of the best grid."""
        return self.ranked[0].to_dict()

    def summary(self) -> str:
        """Return the summary of the best grid."""
        return self.ranked[0].summary()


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
    return _certificate_with_proof(result, Deadline(time_limit))


def rank_and_certify(
    scoring: Scoring,
    time_limit: float | None,
    count: int,
    wants_proof: bool,
    on_progress: Progress | None,
    board: Board,
) -> CertifiedRanking:
    """Find a board's `count` best grids and, if `wants_proof`, certify the first, all in one time limit."""
    deadline = Deadline(time_limit)
    ranked = rank_within(board, scoring.on(board.ruleset), count, deadline, on_progress)
    if not wants_proof:
        return CertifiedRanking(ranked, {})
    best = ranked[0]
    if not best.status.proved:
        return CertifiedRanking(ranked, _certificate_without_proof(best), "its answer is not proved")
    try:
        return CertifiedRanking(ranked, _certificate_with_proof(best, deadline))
    except LimitError as error:
        return CertifiedRanking(ranked, _certificate_without_proof(best), str(error))


def _certificate_without_proof(result: Result) -> Certificate:
    """Return an unfinished certificate, which states the problem and, if the result is proved, its claim."""
    is_proved = result.status.proved
    return {
        **_problem(result.board, result.objective),
        "direction": "min" if result.objective.minimize else "max",
        "board": result.board.line,
        "score": result.score if is_proved else None,
        "grid": result.grid.line if result.grid and is_proved else None,
        "scale": SCALE,
        "proof": None,
    }


def _problem(board: Board, objective: Objective) -> Certificate:
    """Return a certificate's first keys, in the lowest version that can state the rules and the objective."""
    rules = {"rules": list(board.rules), "constraints": []}
    diagrams = [list(diagram.cells) for diagram in board.ruleset.primitives.diagrams]
    table, denominator, forbidden = objective.values
    weights = objective.cell_weights
    if not weights or denominator > 1 or objective.has_negative_values:
        values: list[list[int | None]] = [list(row) for row in table]
        for cell, digit in forbidden:
            values[cell][digit - 1] = None
        return {"version": 4, **rules, "diagrams": diagrams, "values": values, "denominator": denominator}
    if diagrams:
        return {"version": 3, **rules, "diagrams": diagrams, "weights": list(weights)}
    if board.rules:
        return {"version": 2, **rules, "weights": list(weights)}
    return {"version": 1, "box": list(USUAL_BOXES[board.size]), "weights": list(weights)}


def _certificate_with_proof(result: Result, deadline: Deadline) -> Certificate:
    constraints = list(linear_constraints_of(result.board.ruleset.primitives))
    certificate = _certificate_without_proof(result)
    certificate["proof"] = _branch_and_bound(result, constraints, deadline)
    if "constraints" in certificate:  # Version 1 leaves it to the checker to derive them.
        certificate["constraints"] = [_constraint_record(constraint) for constraint in constraints]
    return certificate


def _constraint_record(constraint: LinearConstraint) -> dict[str, object]:
    relation = "equals" if constraint.is_equality else "at_most"
    return {"terms": [list(term) for term in constraint.terms], relation: constraint.limit}


def _branch_and_bound(result: Result, constraints: list[LinearConstraint], deadline: Deadline) -> list[Step]:
    """Return the steps, depth first, of a tree that shows that no grid beats the result.

    Raises:
        LimitError: If the tree needs too many steps or too much time, or GLOP fails.
        RefutedError: If a node's LP yields a grid that does beat the result.
    """
    board, objective = result.board, result.objective
    if result.grid is None:
        # With no gains every completion is worth 0. So if none reaches 0, there is none.
        gains = Gains([[0] * board.size] * board.geometry.area)
        unreachable_gain = 0
    else:
        gains = objective.gains
        unreachable_gain = objective.gain(result.grid) + 1
    root = Candidates.of_clues(objective.without_forbidden(board))
    relaxation = LagrangianRelaxation(root, gains, constraints)
    max_steps = _step_limit(board, relaxation.multiplier_count)

    steps: list[Step] = []
    # Each node comes with its share of the tree, if all splits were even. A cell with no candidate is a proof
    # in itself.
    open_nodes = [(root, 1.0)] if all(root.masks) else []
    closed_share = 0.0
    while open_nodes:
        if len(steps) == max_steps:
            raise LimitError(f"the proof needs more than the limit of {max_steps:,} steps")
        if len(steps) == _STEPS_BEFORE_A_FORECAST and _is_hopeless(root, objective, closed_share, max_steps):
            raise LimitError(
                "its proof rests on the pattern model, which a certificate can't state, and one on cells "
                f"would need far more than the limit of {max_steps:,} steps"
            )
        node, share = open_nodes.pop()
        purpose = LpPurpose.START_A_PROOF if node is root else LpPurpose.BE_EXACT
        lp_solution = relaxation.solve_lp(node, purpose, deadline)
        if lp_solution is None:
            reason = "the time limit stopped the proof" if deadline.passed else "GLOP failed on an LP"
            raise LimitError(reason)

        multipliers = relaxation.multipliers_from(lp_solution.duals)
        if relaxation.scaled_bound(node, multipliers) < SCALE * unreachable_gain:
            steps.append({"multipliers": multipliers})
            closed_share += share
            continue

        _raise_if_refuted(result, lp_solution.shares)
        cell, digit = _choose_branch(node, lp_solution.shares, objective.reduction.spreads)
        steps.append({"branch": [cell, digit]})
        # The format has the half with the digit first, so that goes on top of the stack.
        open_nodes.append((node.with_domain(cell, set(node.digits(cell)) - {digit}), share / 2))
        open_nodes.append((node.with_domain(cell, [digit]), share / 2))
    return steps


def _is_hopeless(root: Candidates, objective: Objective, closed_share: float, max_steps: int) -> bool:
    """Say whether the tree will be far too large, given the share of it that its first steps have closed.

    That forecast is rough, so it is only believed on an open board that the pattern model serves, where the
    LP on cells is known to be blind to the rules.
    """
    forecast_steps = _STEPS_BEFORE_A_FORECAST / closed_share if closed_share else math.inf
    if forecast_steps < _FORECAST_MARGIN * max_steps:
        return False
    model = pattern_model_of(root, objective)
    return model is not None and len(model.gains) > _PATTERNS_OF_AN_OPEN_BOARD


def _step_limit(board: Board, multipliers_per_leaf: int) -> int:
    limit_for_size = MAX_STEPS if board.size <= 12 else MAX_STEPS_ABOVE_12
    limit_for_multipliers = 2 * _MAX_MULTIPLIERS // multipliers_per_leaf  # Half of the steps are leaves.
    return min(limit_for_size, limit_for_multipliers)


def _raise_if_refuted(result: Result, shares: list[list[float]]) -> None:
    """Round an LP's solution to a digit for each cell, and raise if that is a grid that beats the result."""
    digits = [cell_shares.index(max(cell_shares)) + 1 for cell_shares in shares]
    grid = board_of(result.board.ruleset, bytes(digits))
    objective = result.objective
    if not grid.completes(result.board):
        return
    if result.grid is None or objective.gain(grid) > objective.gain(result.grid):
        raise RefutedError(f"the grid {grid.line} completes the board and scores {objective.score(grid)}")


def _choose_branch(node: Candidates, shares: list[list[float]], spreads: Sequence[int]) -> Choice:
    """Return the cell and digit whose share is most fractional, preferring cells that move the score."""
    widest_spread = max(spreads) or 1

    def priority(choice: Choice) -> float:
        cell, digit = choice
        share = shares[cell][digit - 1]
        fractionality = min(share, 1 - share)
        importance = _BASE_IMPORTANCE + spreads[cell] / widest_spread
        return (fractionality + _TIE_BREAK * share) * importance

    open_cells = [cell for cell, mask in enumerate(node.masks) if mask.bit_count() > 1]
    choices = [(cell, digit) for cell in open_cells for digit in node.digits(cell)]
    return max(choices, key=priority)
