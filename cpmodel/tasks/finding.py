"""Completions with no regard to their score: by search, and by CP-SAT where the search goes badly.

The search is hundreds of times as fast at each step, but CP-SAT learns from its dead ends. So they take
turns, each with more effort than before.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from cpmodel.game.board import Board, Choice, boards_of
from cpmodel.game.deadline import Deadline
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.depth_first import Found, Query, patience_for, search
from cpmodel.search.loading import suits_the_kernel

_FIRST_CONFLICTS = 3000
_LONG_SEARCH_STEPS = 20_000_000  # up to 9×9. On larger boards, a search that goes badly seldom ends.


def listing(board: Board, limit: int) -> Query:
    """A query whose keys are the grids themselves."""
    return Query(board, limit, partial(boards_of, board.ruleset))


def find_completions(query: Query, deadline: Deadline, conflicts: int | None = None) -> Found:
    """It is unfinished only if time runs out, or CP-SAT meets so many `conflicts`."""
    found = search(query, deadline)
    tries = _harder_tries(query, deadline, conflicts)
    while not found.finished and not deadline.passed and (later := next(tries, None)):
        found = later if later.finished or later.number > found.number else found
    return found


def is_solvable(
    board: Board, deadline: Deadline, conflicts: int | None = None, without: Choice | None = None
) -> bool | None:
    """None where `find_completions` is unfinished."""
    found = find_completions(Query(board, 1, without=without), deadline, conflicts)
    return bool(found.number) if found.finished else None


def _harder_tries(query: Query, deadline: Deadline, conflicts: int | None) -> Iterator[Found]:
    ruleset, candidates = query.board.ruleset, fill_singles(query.board, query.without)
    assert candidates, "the search would have ended at its first step"
    if conflicts:
        yield _by_cp_sat(query, candidates, deadline, conflicts)
        return
    if ruleset.primitives.linear:
        from cpmodel.engine.tight_sums import narrowed_by_sums

        yield _by_cp_sat(query, candidates, deadline, _FIRST_CONFLICTS)
        candidates = narrowed_by_sums(candidates, deadline)
    elif suits_the_kernel(ruleset) and ruleset.geometry.size <= 9:
        yield _by_cp_sat(query, candidates, deadline, _FIRST_CONFLICTS)
        yield search(query, deadline, patience_for(ruleset)._replace(steps=_LONG_SEARCH_STEPS))
    yield _by_cp_sat(query, candidates, deadline, None)


def _by_cp_sat(query: Query, candidates: Candidates, deadline: Deadline, conflicts: int | None) -> Found:
    # Only now is the solver worth the time that it takes to load.
    from cpmodel.engine.model import Model
    from cpmodel.engine.parameters import satisfy
    from cpmodel.engine.search import count_grids

    tally, keys = Counter[Any](), query.keys
    keep = (lambda grid: tally.update(keys(grid.cells))) if keys else None
    return Found(*count_grids(Model(candidates), query.limit, deadline, satisfy(conflicts), keep), tally)
