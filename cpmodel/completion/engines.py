"""Decide which engine looks for a board's completions, and for how long.

The depth-first search is hundreds of times as fast at each node, but CP-SAT learns from its conflicts. So the
search goes first and lists the grids, and CP-SAT gets the boards that the search can't finish. Every budget
counts work and not time, so that an answer can be repeated.
"""

from typing import NamedTuple

from cpmodel.game.ruleset import RuleSet
from cpmodel.search.depth_first import Budget
from cpmodel.search.kernels import Kernel, kernel_for

_SHORT_RUN_CONFLICTS = 3000
_REFUTATION_CONFLICTS = 3000
_SHORT_RUN_GRIDS = 50  # With so many grids the work is to list them, and the search is better at that.


class CpSatLimits(NamedTuple):
    """The conflicts and the grids after which a run of CP-SAT gives up. None means no limit."""

    conflicts: int | None = None
    grids: int | None = None


class PatternRefutation(NamedTuple):
    """A run of CP-SAT on the pattern model, which can only show that there is no completion."""

    conflicts: int


# An attempt is a run of the depth-first search within a `Budget`, or one of those two runs of CP-SAT.
Attempt = Budget | CpSatLimits | PatternRefutation


def first_search_budget(ruleset: RuleSet, has_costs: bool = False) -> Budget:
    """Return about as much work as CP-SAT would need to start up, and then to list each grid."""
    if kernel_for(ruleset, has_costs) is Kernel.GENERAL:
        return Budget(work=60_000_000, work_per_grid=200_000)
    return Budget(work=7_000_000 // ruleset.geometry.size**3, work_per_grid=400)


def plan_attempts(
    ruleset: RuleSet, has_costs: bool = False, max_conflicts: int | None = None
) -> list[Attempt]:
    """Return the attempts to make in turn, until one of them finishes.

    A second search resumes where the first one stopped. The last attempt has no limit, unless the caller
    would rather give up than wait for more than `max_conflicts`.
    """
    first_search = first_search_budget(ruleset, has_costs)
    if max_conflicts:
        return [first_search, CpSatLimits(conflicts=max_conflicts)]
    if ruleset.geometry.size > 9:  # On a large board, a search that starts badly seldom ends.
        return [first_search, CpSatLimits()]
    is_general = kernel_for(ruleset, has_costs) is Kernel.GENERAL
    longer_search = first_search._replace(work=2_000_000_000 if is_general else 20_000_000)
    short_cp_sat = CpSatLimits(_SHORT_RUN_CONFLICTS, _SHORT_RUN_GRIDS)
    # Regions that have no grid are very hard to refute cell by cell, but have few patterns. The pattern model
    # leaves out a classic board, and knows no more rules than the classic kernel does.
    may_have_pattern_model = bool(ruleset.lines) and not is_general
    refutation = [PatternRefutation(_REFUTATION_CONFLICTS)] if may_have_pattern_model else []
    return [first_search, *refutation, short_cp_sat, longer_search, CpSatLimits()]
