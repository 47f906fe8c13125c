"""One run of CP-SAT on the score, which starts from the incumbent and adds to it."""

import math

from cpmodel.engine import native
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.model import Model
from cpmodel.engine.runs import unchecked_grid
from cpmodel.game.result import Status
from cpmodel.propagation.candidates import Candidates


def optimize(
    incumbent: Incumbent, candidates: Candidates, parameters: native.Parameters, *, is_long: bool = False
) -> None:
    """Have CP-SAT look for better grids, and record what it finds and proves.

    Its bounds are believed, so `candidates` must leave out no grid that beats the incumbent's best. A run
    that `is_long` passes on each grid and bound as it comes, and not only at its end.
    """
    model = model_with_cutoff(incumbent, candidates)
    listener = _IncumbentUpdater(incumbent) if is_long else None
    response = native.run(model.proto(), parameters, incumbent.deadline, listener)
    incumbent.record_run(response)
    if response.status is Status.INFEASIBLE:
        incumbent.rule_out_better_grids()
    elif response.values:
        _record_bound(incumbent, response.bound)


def model_with_cutoff(incumbent: Incumbent, candidates: Candidates) -> Model:
    """Return a model that optimises the score, among the grids that would be progress for CP-SAT."""
    model = incumbent.new_model(candidates)
    model.set_objective(incumbent.objective, cutoff=incumbent.cutoff_total)
    if incumbent.best_grid and incumbent.is_proved:  # All that is left is to match that grid.
        model.add_hint(incumbent.best_grid.cells)
    return model


def _record_bound(incumbent: Incumbent, cp_sat_bound: float) -> None:
    """Pass on CP-SAT's bound on the total, which is a whole number in a float."""
    if math.isfinite(cp_sat_bound):
        incumbent.tighten_bound(incumbent.objective.sign * round(cp_sat_bound))


class _IncumbentUpdater(native.Listener):
    """A listener that passes each grid and each bound on to the incumbent."""

    def __init__(self, incumbent: Incumbent) -> None:
        super().__init__()
        self._incumbent = incumbent

    def on_solution(self) -> None:
        board = self._incumbent.board
        grid = unchecked_grid(self.values(), board)
        if grid.completes(board):  # A listener must not raise, so it skips a wrong grid.
            self._incumbent.offer_cp_sat_grid(grid)

    def on_bound(self, bound: float) -> None:
        _record_bound(self._incumbent, bound)
