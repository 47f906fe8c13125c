"""CP-SAT's parameters for each kind of question. docs/performance.md has what each is worth.

CP-SAT solves anew after each solution, and `max_number_of_conflicts` limits each of those solves and not
their sum. So a run that finds several grids may take more conflicts than its limit.
"""

from typing import Final

_LIGHT_PRESOLVE: Final[dict[str, object]] = {
    # Several workers would lose linearization_level 2 and a repeatable answer, and list some grids twice.
    "num_workers": 1,
    # One pass of presolve is needed: it removes the integers and leaves only Booleans.
    "max_presolve_iterations": 1,
    # The rest of presolve and inprocessing costs more than the search that it saves.
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "cp_model_use_sat_presolve": False,
    "use_sat_inprocessing": False,
    "presolve_inclusion_work_limit": 0,
    "merge_at_most_one_work_limit": 0,
    "find_big_linear_overlap": False,
}

# These find the best grid and prove it best, however long that takes.
OPTIMIZE: Final[dict[str, object]] = {
    **_LIGHT_PRESOLVE,
    "linearization_level": 2,  # This puts the expanded AllDifferents in the LP, whose bound is nearly exact.
    "add_lp_constraints_lazily": False,  # Nearly all of them bind, so start with all.
    "cut_level": 0,  # There is hardly a gap for cuts to close.
}

# These make a short run that branches as the LP's solution suggests. Where the LP is tight, that leads
# straight to a best grid. Elsewhere it leads astray, hence the limits.
LP_GUIDED: Final[dict[str, object]] = {
    **OPTIMIZE,
    "search_branching": "LP_SEARCH",
    "max_number_of_conflicts": 100,
    "max_deterministic_time": 0.2,  # Under some rules a single conflict takes a tenth of a second.
}

# These solve the pattern model. Reduced-cost fixing has already done better than presolve would.
PATTERNS: Final[dict[str, object]] = {**OPTIMIZE, "cp_model_presolve": False}

# These find, list or count grids, with no regard to their score.
SATISFY: Final[dict[str, object]] = {
    **_LIGHT_PRESOLVE,
    "linearization_level": 0,  # With no score to bound, an LP only slows the search.
}

# These make a short first run on a small model, which ends before presolve and the LP would be set up.
NO_PRESOLVE: Final[dict[str, object]] = {
    **SATISFY,
    "cp_model_presolve": False,
    "max_number_of_conflicts": 300,
}

# These make a short first run where any grid will do. It is several times as fast on easy boards, and gives
# up on hard ones. Believe only its grids: with no presolve pass, CP-SAT calls some sound models infeasible.
QUICK_SATISFY: Final[dict[str, object]] = {
    **SATISFY,
    "max_presolve_iterations": 0,
    "max_number_of_conflicts": 300,
}


def with_conflict_limit(parameters: dict[str, object], conflicts: int | None) -> dict[str, object]:
    """Return the parameters with a limit on the number of conflicts, or unchanged if that is None."""
    if not conflicts:
        return parameters
    return {**parameters, "max_number_of_conflicts": conflicts}
