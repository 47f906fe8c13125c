"""The stages of a solve, in order. The first proof ends it. docs/model.md says what each is for."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from cpmodel.engine import native, parameters
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.runs import checked_grid, grid_of, whole_bound
from cpmodel.engine.sources import Purpose, suits_simplex
from cpmodel.game.deadline import Deadline
from cpmodel.game.result import Result, Status
from cpmodel.propagation.candidates import Candidates

_FIRST_TURN = 0.5  # in CP-SAT's deterministic seconds. It proves most boards.
_TICKS_A_SECOND = 600_000_000


def solve_in_stages(best: Incumbent) -> Result:
    best.tighten(_cell_bound(best))
    stages = _stages(best)
    while not best.is_over and (stage := next(stages, None)):
        stage()
    return best.result()


def _cell_bound(best: Incumbent) -> float:
    """It is loose but costs nothing, so that a result always has a bound."""
    constant, weights = best.objective.reduced()
    sign = best.objective.sign
    terms = (
        max((sign * weight * digit for digit in best.candidates.digits(cell)), default=-math.inf)
        for cell, weight in enumerate(weights)
        if weight
    )
    return sign * constant + sum(terms)


def _stages(best: Incumbent) -> Iterator[Callable[[], None]]:
    """Each is chosen once the one before has run."""
    candidates, objective = best.candidates, best.objective
    if objective.is_constant:
        yield partial(_optimize, best, candidates, parameters.QUICK_SATISFY)
        yield partial(_optimize, best, _narrowed(candidates, best.deadline), parameters.SATISFY)
        return
    cells = [*candidates.board.geometry.cells, *objective.weighted_cells]
    if candidates.open_choices(cells) <= parameters.NO_PRESOLVE_MAX_CHOICES:
        yield partial(_optimize, best, candidates, parameters.NO_PRESOLVE)
    if suits_simplex(candidates.board.size, Purpose.GUIDE_A_SOLVE):
        yield partial(_optimize, best, candidates, parameters.LP_GUIDED)
        if not (candidates.board.ruleset.primitives.are_all_houses or best.constrain):
            yield from _in_turns(best, _narrowed(candidates, best.deadline))
    else:
        from cpmodel.engine.cheap_choices import CheapChoices  # which loads NumPy

        cheap = CheapChoices(best)
        yield cheap.bound
        yield cheap.widen
        if not best.grid:
            yield partial(_find_any, best)
        yield cheap.improve
        candidates = cheap.within_the_gap()
    yield partial(_optimize, best, _narrowed(candidates, best.deadline), parameters.OPTIMIZE, is_long=True)


def _in_turns(best: Incumbent, candidates: Candidates) -> Iterator[Callable[[], None]]:
    """Under rules CP-SAT may find few grids. While it lags behind the search, they take ever longer turns."""

    def by_cp_sat() -> None:
        _optimize(best, candidates, {**parameters.OPTIMIZE, "max_deterministic_time": seconds}, is_long=True)

    seconds = _FIRST_TURN
    yield by_cp_sat
    from cpmodel.engine.starts import Starts  # which loads NumPy

    starts = Starts(best)
    yield partial(starts.improve, int(seconds * _TICKS_A_SECOND))
    while best.gain < best.known_gain or not best.start:
        if best.start and best.bound <= best.known_gain:
            for cell in best.objective.weighted_cells:
                candidates = candidates.narrowed(cell, [best.start.cells[cell]])
        yield by_cp_sat
        seconds *= 3
        yield partial(starts.improve, int(seconds * _TICKS_A_SECOND))


def _narrowed(candidates: Candidates, deadline: Deadline) -> Candidates:
    if not candidates.board.ruleset.primitives.linear:
        return candidates
    from cpmodel.engine.tight_sums import narrowed_by_sums  # which loads GLOP

    return narrowed_by_sums(candidates, deadline)


def _find_any(best: Incumbent) -> None:
    response = native.run(best.model(best.candidates).proto(), parameters.SATISFY, best.deadline)
    best.stats.update(response.stats)
    if response.values:
        best.offer(checked_grid(response.values, best.candidates.board))
    elif response.status is Status.INFEASIBLE:
        best.tighten(-math.inf)


def _optimize(
    best: Incumbent, candidates: Candidates, chosen: native.Parameters, is_long: bool = False
) -> None:
    """Search for grids that beat the best. `candidates` must hold them all, as its bounds are believed."""
    objective = best.objective
    model = best.model(candidates)
    model.set_objective(objective, worst=None if best.wanted is None else objective.sign * best.wanted)
    if best.start and best.bound <= best.known_gain:
        model.add_hint(best.start.cells)
    response = native.run(model.proto(), chosen, best.deadline, _Updater(best) if is_long else None)
    best.stats.update(response.stats)
    if response.values:
        best.offer(checked_grid(response.values, candidates.board))
    if chosen is parameters.QUICK_SATISFY:  # only its grids are believed, and then all grids score alike
        best.tighten(best.gain if best.grid else math.inf)
    elif response.status is Status.INFEASIBLE:
        best.tighten(-math.inf)
    elif response.values:
        _tighten(best, response.bound)


def _tighten(best: Incumbent, bound: float) -> None:
    if (whole := whole_bound(bound, best.objective)) is not None:
        best.tighten(best.objective.sign * whole)


class _Updater(native.Listener):
    """Passes on a long search's grids and bounds as they come."""

    def __init__(self, best: Incumbent) -> None:
        super().__init__()
        self._best = best

    def on_solution(self) -> None:
        grid = grid_of(self.values(), self._best.candidates.board)
        if grid.completes(self._best.candidates.board):  # an error can't be raised from here
            self._best.offer(grid)

    def on_bound(self, bound: float) -> None:
        _tighten(self._best, bound)
