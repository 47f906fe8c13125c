"""CP-SAT and the depth-first search take ever longer turns at a board with rules.

The LP sees little of a rule such as anti-knight, and CP-SAT then finds few grids. The search finds many, and
each raises the cutoff for CP-SAT's next turn. Turns are measured in work and not in time, so that a solve can
be repeated.
"""

from collections.abc import Iterator

from cpmodel.engine import parameters
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.optimizing import optimize
from cpmodel.propagation.candidates import Candidates

_FIRST_TURN_SECONDS = 0.5  # These are CP-SAT's deterministic seconds. The first turn proves most boards.
_TURN_GROWTH = 3
_SEARCH_WORK_PER_SECOND = 600_000_000  # The search gets so many units of work for each second of CP-SAT's.


def alternate(incumbent: Incumbent, candidates: Candidates) -> None:
    """Take turns until the solve is finished, or the search ends a turn with no better grid than CP-SAT's."""
    seconds = _FIRST_TURN_SECONDS
    _take_cp_sat_turn(incumbent, candidates, seconds)
    if incumbent.is_finished:
        return

    from cpmodel.engine.warm_starts import WarmStartSearch  # This loads NumPy.

    search = WarmStartSearch(incumbent)
    while True:
        search.improve(int(seconds * _SEARCH_WORK_PER_SECOND))
        has_caught_up = incumbent.cp_sat_grid is not None and not incumbent.is_cp_sat_behind
        if incumbent.is_finished or has_caught_up:
            return
        _take_cp_sat_turn(incumbent, candidates, seconds)
        if incumbent.is_finished:
            return
        seconds *= _TURN_GROWTH


def turns_with_search(incumbent: Incumbent) -> Iterator[float]:
    """Yield the seconds of ever longer turns for CP-SAT, and let the search take a turn between each two."""
    seconds = _FIRST_TURN_SECONDS * _TURN_GROWTH
    yield seconds
    from cpmodel.engine.warm_starts import WarmStartSearch  # This loads NumPy.

    search = WarmStartSearch(incumbent)
    while True:
        search.improve(int(seconds * _SEARCH_WORK_PER_SECOND))
        seconds *= _TURN_GROWTH
        yield seconds


def _take_cp_sat_turn(incumbent: Incumbent, candidates: Candidates, seconds: float) -> None:
    """Run the exact search for so many deterministic seconds."""
    if incumbent.best_grid and incumbent.is_proved:
        # CP-SAT only has to match that grid's score, so fix the cells that decide it.
        for cell in incumbent.objective.weighted_cells:
            candidates = candidates.with_domain(cell, [incumbent.best_grid.cells[cell]])
    optimize(incumbent, candidates, {**parameters.OPTIMIZE, "max_deterministic_time": seconds}, is_long=True)
