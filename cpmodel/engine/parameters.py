"""CP-SAT's parameters for each kind of question. docs/performance.md has what each is worth."""

from typing import Final

# A max_number_of_conflicts binds each of CP-SAT's internal solves (one for each solution), not their sum.

_LIGHT_PRESOLVE: Final[dict[str, object]] = {
    # Several workers would lose linearization_level 2 and a repeatable answer, and list some grids twice.
    "num_workers": 1,
    # The rest of presolve and inprocessing costs more than the search that it saves.
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "max_presolve_iterations": 1,  # one pass is needed: it removes the integers and leaves only Booleans
    "cp_model_use_sat_presolve": False,
    "use_sat_inprocessing": False,
    "presolve_inclusion_work_limit": 0,
    "merge_at_most_one_work_limit": 0,
    "find_big_linear_overlap": False,
}

OPTIMIZE: Final[dict[str, object]] = {
    **_LIGHT_PRESOLVE,
    "linearization_level": 2,  # puts the expanded AllDifferents into the LP, whose bound is nearly exact
    "add_lp_constraints_lazily": False,  # nearly all of them bind, so start with all
    "cut_level": 0,  # there is hardly a gap for cuts to close
}

# A short try. Where the LP is tight its solution leads straight to a best grid; elsewhere it leads astray.
LP_GUIDED: Final[dict[str, object]] = {
    **OPTIMIZE,
    "search_branching": "LP_SEARCH",
    "max_number_of_conflicts": 100,
    "max_deterministic_time": 0.2,  # under some rules a conflict takes a tenth of a second
}

SATISFY: Final[dict[str, object]] = {
    **_LIGHT_PRESOLVE,
    "linearization_level": 0,  # with no score to bound, an LP only slows the search
}

# A first try on a small model, where the plain search ends before presolve and the LP would be set up.
NO_PRESOLVE: Final[dict[str, object]] = {
    **SATISFY,
    "cp_model_presolve": False,
    "max_number_of_conflicts": 300,
}
# Up to this many open choices. One in a weighted cell counts twice, as it must be searched and not just met.
NO_PRESOLVE_MAX_CHOICES: Final = 360

# A first try where any grid will do: several times as fast on easy boards, and it gives up on hard ones.
# Believe only the grids that it finds. With no presolve pass, CP-SAT calls some sound models infeasible.
QUICK_SATISFY: Final[dict[str, object]] = {
    **SATISFY,
    "max_presolve_iterations": 0,
    "max_number_of_conflicts": 300,
}


def limited(parameters: dict[str, object], conflicts: int | None) -> dict[str, object]:
    """They give up after so many conflicts, if that is not None."""
    return {**parameters, "max_number_of_conflicts": conflicts} if conflicts else parameters
