"""The bounds of a certificate: Lagrangian multipliers in whole numbers, and the exact bound that they give.

Move each constraint into the objective, as multiplier × (limit - sum). That lowers no grid's gain, provided
that an inequality's multiplier is not negative. With no constraint left, each cell takes its best digit, and
the total is a bound. So floating point may suggest the multipliers, but the bound doesn't rest on it.

The checker in `baseline` does the same arithmetic, and docs/certificates.md gives the argument in full.
"""

import math
from functools import cached_property
from itertools import chain, islice, repeat

from cpmodel.engine.linear_constraints import LinearConstraint
from cpmodel.engine.lp_method import LpPurpose, suits_simplex
from cpmodel.engine.relaxation import LpSolution, Relaxation, solve_by_sinkhorn_scaling
from cpmodel.game.deadline import Deadline
from cpmodel.game.diagrams import Diagram
from cpmodel.game.objective import Gains
from cpmodel.propagation.candidates import Candidates

SCALE = 10_000  # A certificate's multipliers are whole numbers, in units of 1/SCALE of a gain.
_BASE_PENALTY = 100  # Breaking a constraint must have a price even where all the gains are 0.
# GLOP takes minutes over the flow of a larger diagram. That one stays out of the LP, with multipliers of 0,
# and closes only the nodes that leave it no path.
_MOST_ARCS_IN_LP = 20_000


class LagrangianRelaxation:
    """The relaxation of one board, which gives a bound at any node of a branch-and-bound tree.

    A node is a subset of the `root` candidates.
    Multipliers and bounds are whole, in units of 1/SCALE. There is a multiplier for each of the
    `constraints`, and then for each digit of each cell of each diagram.
    """

    def __init__(self, root: Candidates, gains: Gains, constraints: list[LinearConstraint]) -> None:
        self._geometry = root.board.geometry
        self._gains = gains
        self._constraints = constraints
        self._diagrams = [
            diagram.restricted_to(root.masks) for diagram in root.board.ruleset.primitives.diagrams
        ]
        self._may_be_negative = [constraint.is_equality for constraint in constraints]
        for diagram in self._diagrams:
            self._may_be_negative += [True] * (self._geometry.size * len(diagram.cells))

    @property
    def multiplier_count(self) -> int:
        return len(self._may_be_negative)

    def solve_lp(self, node: Candidates, purpose: LpPurpose, deadline: Deadline) -> LpSolution | None:
        """Solve the node's LP by the method that suits the purpose. Return None if that fails in time."""
        if suits_simplex(self._geometry.size, purpose):
            return self._elastic_lp.solve(node, deadline)
        return solve_by_sinkhorn_scaling(node, self._gains, deadline)

    def multipliers_from(self, duals: list[float]) -> list[int]:
        """Round an LP's duals to valid multipliers. Those that Sinkhorn scaling leaves out become 0."""
        remaining = chain(duals, repeat(0.0))
        all_duals = list(islice(remaining, len(self._constraints)))
        for diagram in self._diagrams:
            count = self._geometry.size * len(diagram.cells)
            all_duals += islice(remaining, count) if _is_in_lp(diagram) else [0.0] * count
        return [
            round(SCALE * (dual if may_be_negative else max(0, dual)))
            for dual, may_be_negative in zip(all_duals, self._may_be_negative, strict=True)
        ]

    def scaled_bound(self, node: Candidates, multipliers: list[int]) -> float:
        """Return a number that SCALE × gain can't exceed in any grid of the node.

        It is minus infinity if the node leaves a diagram no path, and otherwise whole.
        """
        geometry = self._geometry
        # profits[cell][digit - 1] is that choice's coefficient in the objective, as constraints move into it.
        profits = [[SCALE * gain for gain in cell_gains] for cell_gains in self._gains.table]
        bound = 0

        constraint_count = len(self._constraints)
        for constraint, multiplier in zip(self._constraints, multipliers[:constraint_count], strict=True):
            if multiplier:
                bound += multiplier * constraint.limit
                for cell, digit, coefficient in constraint.terms:
                    profits[cell][digit - 1] -= multiplier * coefficient

        # A diagram takes its multipliers off the cells. A grid is one of its paths, so the longest path gives
        # back at least as much as any grid has lost.
        diagram_multipliers = iter(multipliers[constraint_count:])
        for diagram in self._diagrams:
            arc_lengths = [list(islice(diagram_multipliers, geometry.size)) for _ in diagram.cells]
            longest_path = diagram.restricted_to(node.masks).heaviest_path_weight(arc_lengths)
            if longest_path is None:
                return -math.inf
            bound += longest_path
            for cell, lengths in zip(diagram.cells, arc_lengths, strict=True):
                profits[cell] = [
                    profit - length for profit, length in zip(profits[cell], lengths, strict=True)
                ]

        for cell, cell_profits in enumerate(profits):
            bound += max(cell_profits[digit - 1] for digit in node.digits(cell))
        return bound

    @cached_property
    def _elastic_lp(self) -> Relaxation:
        """The LP, which is built on first use. It is elastic, so that an infeasible node has duals too."""
        # The penalty outweighs any gain, so a node that is a full grid and breaks a house is always closed.
        penalty = _BASE_PENALTY + 2 * self._gains.limit
        return Relaxation(
            self._geometry, self._gains, self._constraints, filter(_is_in_lp, self._diagrams), penalty
        )


def _is_in_lp(diagram: Diagram) -> bool:
    return sum(map(len, diagram.layers)) <= _MOST_ARCS_IN_LP
