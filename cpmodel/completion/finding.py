"""Completions with no regard to their score, by the engines that `plan_attempts` chooses."""

from collections import Counter
from typing import Any

from cpmodel.completion.engines import CpSatLimits, first_search_budget, plan_attempts
from cpmodel.game.board import Board, Choice
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.depth_first import DepthFirst, Found
from cpmodel.search.slices import Query, listing


def find_completions(query: Query, deadline: Deadline, conflicts: int | None = None) -> Found:
    """It is unfinished only if time runs out, or CP-SAT meets so many `conflicts`."""
    search = DepthFirst(query)
    best = Found(0, False, Counter())
    for attempt in plan_attempts(query.board.ruleset, bool(query.costs), conflicts):
        if isinstance(attempt, CpSatLimits):
            found = _by_cp_sat(query, deadline, attempt)
        else:
            found = search.run(deadline, attempt)
        if found.finished:
            return found
        best = max(best, found, key=lambda own: own.number)
        if deadline.passed:
            break
    return best


def search(query: Query, deadline: Deadline) -> Found:
    return DepthFirst(query).run(deadline, first_search_budget(query.board.ruleset, bool(query.costs)))


def is_solvable(
    board: Board, deadline: Deadline, conflicts: int | None = None, without: Choice | None = None
) -> bool | None:
    """None where `find_completions` is unfinished."""
    found = find_completions(Query(board, 1, without=without), deadline, conflicts)
    return bool(found.number) if found.finished else None


def only_completion(board: Board, deadline: Deadline) -> Board | str:
    """Or else "several", "none" or "unknown"."""
    number, finished, grids = find_completions(listing(board, 2), deadline)
    if not finished:
        return "unknown"
    if number != 1:
        return "several" if number else "none"
    grid: Board = next(iter(grids))
    return grid


def _by_cp_sat(query: Query, deadline: Deadline, attempt: CpSatLimits) -> Found:
    # Only now is the solver worth the time that it takes to load.
    from cpmodel.engine.model import Model
    from cpmodel.engine.parameters import SATISFY, limited
    from cpmodel.engine.runs import count_grids

    if not (candidates := fill_singles(query.board, query.without)):
        return Found(0, True, Counter())
    if candidates.board.ruleset.primitives.linear and (attempt.grids or not attempt.conflicts):
        from cpmodel.engine.tight_sums import narrowed_by_sums

        candidates = narrowed_by_sums(candidates, deadline)
    model = Model(candidates)
    if query.costs:
        model.add_budget(query.costs)
    tally = Counter[Any]()
    keys = query.keys
    keep = (lambda grid: tally.update(keys(grid.cells))) if keys else None
    limit = min(query.limit, attempt.grids or query.limit)
    number, finished = count_grids(model, limit, deadline, limited(SATISFY, attempt.conflicts), keep)
    return Found(number, finished and (number < limit or limit == query.limit), tally)
