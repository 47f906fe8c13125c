"""Find the completions of a board, with no regard to their score.

`find_completions` runs the attempts that `plan_attempts` lists. The other functions ask it common questions.
"""

from collections import Counter
from enum import StrEnum
from typing import Any, NamedTuple

from cpmodel.completion.engines import CpSatLimits, PatternRefutation, first_search_budget, plan_attempts
from cpmodel.game.board import Board, Choice
from cpmodel.game.deadline import Deadline
from cpmodel.game.scoring import Scoring
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.depth_first import DepthFirstSearch, SearchResult
from cpmodel.search.query import Query, listing_query


class Uniqueness(StrEnum):
    """How many completions a board has, in the words of the commands' records."""

    UNIQUE = "unique"
    SEVERAL = "several"
    NONE = "none"
    UNKNOWN = "unknown"  # Time ran out.


class OnlyCompletion(NamedTuple):
    """Whether a board has exactly one completion. If so, `grid` is that completion, and otherwise None."""

    uniqueness: Uniqueness
    grid: Board | None = None


def find_completions(query: Query, deadline: Deadline, max_conflicts: int | None = None) -> SearchResult:
    """Find the completions that the query asks for, with whichever engine gets there.

    The result is unfinished only if time runs out, or if CP-SAT gives up after `max_conflicts`. It then holds
    what the most successful attempt found.
    """
    search = DepthFirstSearch(query)
    most_found = SearchResult(0, False, Counter())
    for attempt in plan_attempts(query.board.ruleset, bool(query.costs), max_conflicts):
        if isinstance(attempt, PatternRefutation):
            may_have_none = most_found.number == 0
            is_refuted = may_have_none and _is_refuted_by_patterns(query, deadline, attempt.conflicts)
            found = SearchResult(number=0, finished=is_refuted, tally=Counter())
        elif isinstance(attempt, CpSatLimits):
            found = _find_by_cp_sat(query, deadline, attempt)
        else:
            found = search.run(deadline, attempt)
        if found.finished:
            return found
        if found.number > most_found.number:
            most_found = found
        if deadline.passed:
            break
    return most_found


def find_before_optimising(board: Board, limit: int, deadline: Deadline) -> SearchResult:
    """List up to `limit` completions, to learn whether the optimiser has any choice to make.

    As a rule this is one short search, since CP-SAT is about to get the board anyway. But a setter's puzzle
    is proved unique far sooner with no objective, so a small board under rules gets every attempt.
    """
    query = listing_query(board, limit)
    if board.rules and board.size <= 9:
        return find_completions(query, deadline)
    return search(query, deadline)


def search(query: Query, deadline: Deadline) -> SearchResult:
    """Run the first short search alone, and never load CP-SAT."""
    budget = first_search_budget(query.board.ruleset, bool(query.costs))
    return DepthFirstSearch(query).run(deadline, budget)


def is_solvable(
    board: Board, deadline: Deadline, max_conflicts: int | None = None, without: Choice | None = None
) -> bool | None:
    """Say whether the board has a completion, or one that avoids the choice `without`.

    Return None if time runs out, or if CP-SAT gives up after `max_conflicts`.
    """
    found = find_completions(Query(board, 1, without=without), deadline, max_conflicts)
    return found.number > 0 if found.finished else None


def find_only_completion(board: Board, deadline: Deadline) -> OnlyCompletion:
    """Return the board's only completion, or the reason why there isn't exactly one."""
    grid_count, finished, grids = find_completions(listing_query(board, 2), deadline)
    if not finished:
        return OnlyCompletion(Uniqueness.UNKNOWN)
    if grid_count == 0:
        return OnlyCompletion(Uniqueness.NONE)
    if grid_count > 1:
        return OnlyCompletion(Uniqueness.SEVERAL)
    [grid] = grids
    return OnlyCompletion(Uniqueness.UNIQUE, grid)


def cp_sat_finds_a_completion(board: Board, deadline: Deadline, max_conflicts: int) -> bool:
    """Give a second opinion that rests on none of our own propagation: CP-SAT gets the bare clues."""
    from cpmodel.engine.model import Model
    from cpmodel.engine.parameters import SATISFY, with_conflict_limit
    from cpmodel.engine.runs import count_grids

    model = Model(Candidates.of_clues(board))
    grid_count, _ = count_grids(model, 1, deadline, with_conflict_limit(SATISFY, max_conflicts))
    return grid_count > 0


def _is_refuted_by_patterns(query: Query, deadline: Deadline, max_conflicts: int) -> bool:
    """Say whether the pattern model shows that the query's board has no completion."""
    from cpmodel.engine.pattern_model import pattern_model_of
    from cpmodel.engine.pattern_search import has_no_exact_cover

    candidates = fill_singles(query.board, query.without)
    if candidates is None:
        return True
    model = pattern_model_of(candidates, Scoring("flat").on(query.board.ruleset))
    return model is not None and has_no_exact_cover(model, deadline, max_conflicts)


def _find_by_cp_sat(query: Query, deadline: Deadline, limits: CpSatLimits) -> SearchResult:
    """Answer the query with one run of CP-SAT, which starts from nothing that the search has found."""
    # Only now is the solver worth the time that it takes to load.
    from cpmodel.engine.model import Model
    from cpmodel.engine.parameters import SATISFY, with_conflict_limit
    from cpmodel.engine.runs import count_grids

    candidates = fill_singles(query.board, query.without)
    if candidates is None:
        return SearchResult(0, True, Counter())
    # A caller who limits only the conflicts is in a hurry, and an LP over the sums would take too long.
    is_in_a_hurry = limits.conflicts is not None and limits.grids is None
    if query.board.ruleset.primitives.linear and not is_in_a_hurry:
        from cpmodel.engine.tight_sums import narrowed_by_sums

        candidates = narrowed_by_sums(candidates, deadline)
    model = Model(candidates)
    if query.costs:
        model.add_reduced_cost_budget(query.costs)

    tally = Counter[Any]()
    keys_of = query.keys
    tally_grid = (lambda grid: tally.update(keys_of(grid.cells))) if keys_of else None
    max_grids = min(query.limit, limits.grids or query.limit)
    parameters = with_conflict_limit(SATISFY, limits.conflicts)
    grid_count, finished = count_grids(model, max_grids, deadline, parameters, tally_grid)
    stopped_short_of_the_query = grid_count == max_grids and max_grids < query.limit
    return SearchResult(grid_count, finished and not stopped_short_of_the_query, tally)
