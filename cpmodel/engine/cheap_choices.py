"""The stages for large boards, which give CP-SAT only the choices that the multipliers call cheap.

A grid of such a restricted model is a grid of the board. But its "infeasible" says nothing of the board,
unless it kept every choice that a grid of some score could have.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from cpmodel.engine import native
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.parameters import SATISFY
from cpmodel.engine.runs import checked_grid
from cpmodel.game.board import Board
from cpmodel.game.result import Status
from cpmodel.parallel.ahead import run_ahead
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import SCALE, find_multipliers

_FIRST_THRESHOLD = SCALE // 20
_WIDENING = 1.6
_CONFLICTS = 5000  # for one try; setting up a 25×25 model takes about as long
_CHOICES_WORTH_A_TRY = 500  # see `improve`


class Try(NamedTuple):
    """A search among some choices. With `gain`, it is for a grid that gains so much or more."""

    is_kept: NDArray[numpy.bool_]
    on_end: Callable[[Status], object]
    seed: int = 0
    conflicts: int = _CONFLICTS
    gain: int | None = None
    start: Board | None = None


class CheapChoices:
    def __init__(self, best: Incumbent) -> None:
        self._best = best
        self._random = numpy.random.default_rng(0)
        self._threshold = self._reach = float(_FIRST_THRESHOLD)
        self._step = 1

    def bound(self) -> None:
        best = self._best
        self._multipliers = find_multipliers(best.candidates, best.objective.gains, best.deadline)
        self._costs = self._multipliers.costs
        best.tighten(self._multipliers.bound // SCALE)

    def widen(self) -> None:
        """Raise the threshold on a choice's cost until there is a grid."""

        def on_end(threshold: float, status: Status) -> None:
            self._threshold = self._reach = threshold

        def tries() -> Iterator[Try]:
            threshold, kept = float(_FIRST_THRESHOLD), 0
            while kept < len(self._costs):
                is_kept = self._costs <= threshold
                if is_kept.sum() >= min(1.03 * kept, len(self._costs)):  # or it is nearly the last try again
                    kept = is_kept.sum()
                    yield Try(is_kept, partial(on_end, threshold))
                threshold *= _WIDENING

        self._run(tries(), lambda: self._best.grid is not None)

    def improve(self) -> None:
        """Take turns at three kinds of try, until they have long brought no better grid.

        The exact search that follows slows down steeply with its choices, so more tries are worth it.
        """
        best = self._best

        def tries() -> Iterator[Try]:
            gain = best.gain
            last_success = 0
            for number in count(1):
                if best.gain > gain:
                    gain = best.gain
                    last_success = number
                if number - last_success > (self._can_beat().sum() / _CHOICES_WORTH_A_TRY) ** 3:
                    return
                kind = (self._restart, self._repair, self._restart, self._refute)[number % 4]
                yield kind()._replace(seed=number)

        self._run(tries(), lambda: False)

    def within_the_gap(self) -> Candidates:
        return self._multipliers.restricted(self._can_beat())

    def _can_beat(self) -> NDArray[numpy.bool_]:
        """A choice that costs more than the gap is in no better grid."""
        return self._costs <= self._multipliers.budget(int(self._best.gain) + 1)

    def _restart(self) -> Try:
        """Anew, near the lowest threshold that gives grids. Good grids of a tight board lie far apart."""
        threshold = self._threshold

        def on_end(status: Status) -> None:
            self._threshold *= {Status.INFEASIBLE: 1.15, Status.UNKNOWN: 0.97}.get(status, 0.85)

        noise = self._random.uniform(0.75, 1.25, len(self._costs))
        return Try(self._can_beat() & (self._costs <= threshold * noise), on_end, conflicts=2 * _CONFLICTS)

    def _repair(self) -> Try:
        """From the best grid, with its own choices and a random few of the cheap ones."""
        grid, multipliers = self._best.grid, self._multipliers
        assert grid, "only a grid can be improved"
        is_own = numpy.frombuffer(grid.cells, numpy.uint8)[multipliers.cells] == multipliers.digits

        def on_end(status: Status) -> None:
            self._reach *= {Status.INFEASIBLE: 1.3, Status.UNKNOWN: 0.8}.get(status, 1)

        is_near = self._costs <= self._reach * self._random.exponential(1, len(self._costs))
        return Try(self._can_beat() & (is_own | is_near), on_end, gain=int(self._best.gain) + 1, start=grid)

    def _refute(self) -> Try:
        """Show that no grid comes within some points of the bound. This try loses no such grid."""
        gain = int(max(self._best.gain + 1, self._best.bound + 1 - self._step))

        def on_end(status: Status) -> None:
            if status is Status.INFEASIBLE:
                self._best.tighten(gain - 1)
                self._step *= 2
            elif status is Status.UNKNOWN:
                self._step = max(1, self._step // 2)

        return Try(self._costs <= self._multipliers.budget(gain), on_end, gain=gain)

    def _run(self, tries: Iterator[Try], is_done: Callable[[], bool]) -> None:
        best = self._best
        with run_ahead(self._search, tries) as ended:
            for one, response in ended:
                best.stats.update(response.stats)
                if response.values:
                    best.offer(checked_grid(response.values, best.candidates.board))
                one.on_end(response.status)
                if best.is_over or is_done():
                    return

    def _search(self, one: Try) -> native.Response:
        multipliers = self._multipliers
        model = self._best.model(multipliers.restricted(one.is_kept))
        if one.gain is not None:  # a sum of costs, unlike the score, prunes without an LP
            model.add_budget(multipliers.costs_for(one.gain))
        if one.start:
            model.add_hint(one.start.cells)
        chosen = {**SATISFY, "max_number_of_conflicts": one.conflicts, "random_seed": one.seed}
        return native.run(model.proto(), chosen, self._best.deadline)
