"""The incumbent, which is the best grid so far, and the dual bound. All stages of a solve share them.

The stages always maximise. So they compare *gains*: a gain is a grid's whole total, negated when minimising.
"""

import math
from collections import Counter
from collections.abc import Callable

from cpmodel.engine import native
from cpmodel.engine.model import Model
from cpmodel.engine.runs import checked_grid
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Objective
from cpmodel.game.result import Progress, Result, Status
from cpmodel.game.values import Number
from cpmodel.propagation.candidates import Candidates


class Incumbent:
    """One board's problem, and all that its solve has found and proved so far.

    Two grids are kept, because CP-SAT is the optimiser. A grid of the depth-first search is only a warm
    start: the solve goes on until CP-SAT has matched it, and it is the result only if time runs out first.

    Attributes:
        candidates: The board, and the digits that its cells may take.
        objective: The weights and the direction.
        deadline: The time limit for all the stages.
        constrain: A function that adds the caller's own constraints to each model, or None.
        best_grid: The best grid from any source, or None. In a tie it is CP-SAT's.
        best_gain: The gain of `best_grid`, or minus infinity.
        cp_sat_grid: The best grid that CP-SAT has found, or None.
        cp_sat_gain: The gain of `cp_sat_grid`, or minus infinity.
        dual_bound: No grid that beats `best_grid` gains more than this. Once there is no such grid, the
            bound may fall below `best_gain`, as far as minus infinity.
        stats: CP-SAT's counts, summed over its runs.
    """

    def __init__(
        self,
        candidates: Candidates,
        objective: Objective,
        deadline: Deadline,
        constrain: Callable[[Model], object] | None = None,
        on_progress: Progress | None = None,
    ) -> None:
        self.candidates = candidates
        self.objective = objective
        self.deadline = deadline
        self.constrain = constrain
        self.best_grid: Board | None = None
        self.best_gain = -math.inf
        self.cp_sat_grid: Board | None = None
        self.cp_sat_gain = -math.inf
        self.dual_bound = math.inf
        self.stats: Counter[str] = Counter()
        self._on_progress = on_progress

    @property
    def board(self) -> Board:
        return self.candidates.board

    @property
    def is_proved(self) -> bool:
        """Whether it is proved that no grid beats `best_grid` or, if that is None, that there is no grid."""
        return self.dual_bound <= self.best_gain

    @property
    def is_cp_sat_behind(self) -> bool:
        """Whether CP-SAT has yet to match a grid of the depth-first search."""
        return self.cp_sat_gain < self.best_gain

    @property
    def is_finished(self) -> bool:
        """Whether the solve ends here: CP-SAT's grid is proved best, there is no grid, or time is up."""
        return self.dual_bound <= self.cp_sat_gain or self.deadline.passed

    @property
    def cutoff_total(self) -> int | None:
        """The worst total that is still worth CP-SAT's search, or None while any grid is."""
        if self.best_grid is None:
            return None
        gain = self.best_gain if self.is_cp_sat_behind else self.best_gain + 1
        return self.objective.sign * int(gain)

    def new_model(self, candidates: Candidates) -> Model:
        """Return a model of the board within these candidates, with the caller's own constraints."""
        model = Model(candidates)
        if self.constrain:
            self.constrain(model)
        return model

    def offer_warm_start(self, grid: Board) -> None:
        """Take a grid of the depth-first search as a warm start, if it is the best so far."""
        gain = self.objective.gain(grid)
        if gain > self.best_gain:
            self.best_grid = grid
            self.best_gain = gain
            self._report_progress()

    def offer_cp_sat_grid(self, grid: Board) -> None:
        """Keep a grid of CP-SAT's if it beats CP-SAT's earlier ones."""
        gain = self.objective.gain(grid)
        if gain <= self.cp_sat_gain:
            return
        self.cp_sat_grid = grid
        self.cp_sat_gain = gain
        if gain == self.best_gain:
            self.best_grid = grid
        elif gain > self.best_gain:
            self.best_grid = grid
            self.best_gain = gain
            self._report_progress()

    def record_run(self, response: native.Response) -> None:
        """Take the counts and the grid of a run of CP-SAT. What the run proves is for the caller to say."""
        self.stats.update(response.stats)
        if response.values:
            self.offer_cp_sat_grid(checked_grid(response.values, self.board))

    def tighten_bound(self, gain: float) -> None:
        """Record a proof that no better grid gains more than this."""
        if gain < self.dual_bound:
            self.dual_bound = gain
            self._report_progress()

    def rule_out_better_grids(self) -> None:
        """Record a proof that there is no better grid or, if none was found, no grid at all."""
        self.tighten_bound(-math.inf)

    def result(self) -> Result:
        """Return what is known so far, in scores and not gains."""
        if self.is_proved:
            status = Status.OPTIMAL if self.best_grid else Status.INFEASIBLE
        else:
            status = Status.FEASIBLE if self.best_grid else Status.UNKNOWN
        return Result(
            self.board,
            self.objective,
            status,
            score=self._score_of(self.best_gain),
            bound=self._score_of(max(self.best_gain, self.dual_bound)),
            grid=self.best_grid,
            seconds=self.deadline.elapsed,
            stats=dict(self.stats),
        )

    def _score_of(self, gain: float) -> Number | None:
        return self.objective.score_of(self.objective.sign * int(gain)) if math.isfinite(gain) else None

    def _report_progress(self) -> None:
        if self._on_progress:
            self._on_progress(self.result())
