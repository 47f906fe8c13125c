"""The stages of a solve, from the cheapest to the surest. docs/model.md follows a board through them.

Each stage adds grids or a tighter dual bound to the same `Incumbent`. The solve ends as soon as the bound
meets CP-SAT's grid, or time runs out.

Several stages import what they need when they run, so that an easy board waits for neither NumPy nor GLOP.
"""

import math
from collections.abc import Callable

from cpmodel.engine import native, parameters
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.lp_method import LpPurpose, suits_simplex
from cpmodel.engine.optimizing import model_with_cutoff, optimize
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Result, Status
from cpmodel.propagation.candidates import Candidates

Stage = Callable[[Incumbent], None]

# A larger model is worth its presolve and its LP. `_has_few_candidates` says how candidates are counted.
_MAX_CANDIDATES_FOR_PLAIN_SEARCH = 360


def solve_in_stages(incumbent: Incumbent) -> Result:
    """Run the stages that suit the incumbent's board until one finishes the solve, and return the result."""
    incumbent.tighten_bound(_cell_bound(incumbent))
    for stage in _choose_stages(incumbent):
        if incumbent.is_finished:
            break
        stage(incumbent)
    return incumbent.result()


def _choose_stages(incumbent: Incumbent) -> list[Stage]:
    """Return the stages for a board, in order. The last one finishes any solve that has enough time."""
    if incumbent.objective.is_constant:
        return [_quick_search_for_any_grid, _exact_search_for_any_grid]

    stages: list[Stage] = []
    if _has_few_candidates(incumbent):
        stages.append(_plain_search)
    if suits_simplex(incumbent.board.size, LpPurpose.GUIDE_A_SOLVE):
        stages.append(_lp_guided_search)
        if incumbent.board.rules and not incumbent.constrain:
            stages.append(_search_by_patterns)
        if _needs_warm_starts(incumbent):
            stages.append(_alternating_search)
        stages.append(_exact_search)
    else:
        stages.append(_search_by_reduced_costs)
    return stages


def _cell_bound(incumbent: Incumbent) -> float:
    """Return the gain if every cell could take its best candidate.

    This bound is loose, but it costs nothing, and gives every result a bound.
    """
    objective = incumbent.objective
    reduction = objective.reduction
    bound: float = objective.sign * reduction.constant
    for cell in objective.weighted_cells:
        values = [reduction.table[cell][digit - 1] for digit in incumbent.candidates.digits(cell)]
        bound += max((objective.sign * value for value in values), default=-math.inf)
    return bound


def _has_few_candidates(incumbent: Incumbent) -> bool:
    """Return whether the model is so small that the plain search is likely to finish it."""
    candidates = incumbent.candidates
    in_all_cells = candidates.count_open_choices(incumbent.board.geometry.cells)
    # These count twice: the search must go through them all, where elsewhere any that fits will do.
    in_weighted_cells = candidates.count_open_choices(incumbent.objective.weighted_cells)
    return in_all_cells + in_weighted_cells <= _MAX_CANDIDATES_FOR_PLAIN_SEARCH


def _needs_warm_starts(incumbent: Incumbent) -> bool:
    """Return whether CP-SAT may find few grids on its own, and the depth-first search can supply them."""
    if incumbent.constrain:  # The depth-first search doesn't know the caller's own constraints.
        return False
    return not incumbent.board.ruleset.primitives.are_all_houses


# The stages where the score matters


def _plain_search(incumbent: Incumbent) -> None:
    """Search briefly with no presolve and no LP, since setting those up takes longer than such a search."""
    optimize(incumbent, incumbent.candidates, parameters.NO_PRESOLVE)


def _lp_guided_search(incumbent: Incumbent) -> None:
    """Follow the LP's solution briefly. Where the LP is tight, that leads straight to a best grid."""
    optimize(incumbent, incumbent.candidates, parameters.LP_GUIDED)


def _search_by_patterns(incumbent: Incumbent) -> None:
    """Finish the solve with the pattern model, if that serves this board."""
    from cpmodel.engine.alternation import turns_with_search
    from cpmodel.engine.pattern_search import pattern_search_of

    search = pattern_search_of(incumbent.candidates, incumbent.objective, incumbent.deadline)
    if search:
        # Under random weights CP-SAT may take very long here, and finds no grid until the very end. So the
        # depth-first search takes turns with it, and a solve that runs out of time still has a grid.
        search.optimize(incumbent, turns=turns_with_search(incumbent))


def _alternating_search(incumbent: Incumbent) -> None:
    """Let CP-SAT and the depth-first search take turns, for as long as CP-SAT lags behind."""
    from cpmodel.engine.alternation import alternate

    alternate(incumbent, _pruned_by_sums(incumbent.candidates, incumbent.deadline))


def _exact_search(incumbent: Incumbent) -> None:
    """Search with the LP and no limit."""
    _exact_search_within(incumbent, incumbent.candidates)


def _exact_search_within(incumbent: Incumbent, candidates: Candidates) -> None:
    remaining = _pruned_by_sums(candidates, incumbent.deadline)
    optimize(incumbent, remaining, parameters.OPTIMIZE, is_long=True)


def _search_by_reduced_costs(incumbent: Incumbent) -> None:
    """Solve a large board, whose LP is too slow, by giving CP-SAT only candidates of low reduced cost."""
    from cpmodel.engine.improvement import improve
    from cpmodel.engine.reduced_cost_fixing import ReducedCostFixing

    fixing = ReducedCostFixing(incumbent)
    incumbent.tighten_bound(fixing.lagrangian_bound)
    if incumbent.is_finished:
        return
    threshold = fixing.widen_until_feasible()
    if incumbent.cp_sat_grid is None and not incumbent.is_finished:
        _search_without_objective(incumbent)
    if not incumbent.is_finished:
        improve(fixing, threshold)
    if not incumbent.is_finished:
        _exact_search_within(incumbent, fixing.candidates_within_gap())


def _search_without_objective(incumbent: Incumbent) -> None:
    """Find any grid among all the candidates, or prove that there is none."""
    model = incumbent.new_model(incumbent.candidates)
    response = native.run(model.proto(), parameters.SATISFY, incumbent.deadline)
    incumbent.record_run(response)
    if response.status is Status.INFEASIBLE:
        incumbent.rule_out_better_grids()


# The stages where all grids have the same score. The cell bound is that score, so any grid ends the solve.


def _quick_search_for_any_grid(incumbent: Incumbent) -> None:
    """Search briefly with parameters under which a grid is believed, but "infeasible" is not."""
    model = model_with_cutoff(incumbent, incumbent.candidates)
    incumbent.record_run(native.run(model.proto(), parameters.QUICK_SATISFY, incumbent.deadline))


def _exact_search_for_any_grid(incumbent: Incumbent) -> None:
    """Search with no LP and no limit."""
    optimize(incumbent, _pruned_by_sums(incumbent.candidates, incumbent.deadline), parameters.SATISFY)


def _pruned_by_sums(candidates: Candidates, deadline: Deadline) -> Candidates:
    """Remove the candidates that the rules' sums leave no room for, which pays before a long search."""
    if not candidates.board.ruleset.primitives.linear:
        return candidates
    from cpmodel.engine.tight_sums import narrowed_by_sums

    return narrowed_by_sums(candidates, deadline)
