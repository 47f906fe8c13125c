"""The model as a real `CpModel`, for a user to extend."""

from dataclasses import replace

from ortools.sat.python import cp_model

from cpmodel.engine import native
from cpmodel.engine.model import Model
from cpmodel.engine.parameters import OPTIMIZE, SATISFY
from cpmodel.engine.runs import checked_grid, rounded_bound
from cpmodel.engine.tracing import Tracer
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles


class BuiltModel:
    """A board's model, as `build_model` gives it.

    Attributes:
        board: The board.
        model: A `CpModel` whose objective value is the true score.
        cells: `[row][column]` is the cell's variable.
    """

    def __init__(self, board: Board, objective: Objective, simplify: bool) -> None:
        candidates = fill_singles(board) if simplify else None
        if candidates is None:  # Where singles show that there is no completion, the user still gets a model.
            candidates = Candidates.of_clues(board)
        model = Model(candidates)
        model.set_objective(objective, reduce=simplify)
        self.board = board
        self.model = cp_model.CpModel(model.proto())
        self.cells = [[self._cell_variable(cell) for cell in row] for row in board.geometry.rows]
        self._objective = objective
        # These two texts let `solve` tell what the user has changed.
        self._objective_as_built = str(self.model.proto.objective)
        self._model_as_built = str(self.model.proto)

    def solve(
        self,
        *,
        parameters: native.Parameters | None = None,
        tuned: bool = True,
        time_limit: float | None = None,
        trace: bool = False,
    ) -> Result:
        """Find the best grid under all the model's constraints.

        Args:
            parameters: CP-SAT's, by name. They are laid over the tuned ones.
            tuned: If false, start from CP-SAT's own defaults instead.
            time_limit: Seconds. A constraint of your own can make the proof slow, so give one.
            trace: Whether to fill the result's `trace` with the score and the bound as they moved.

        Returns:
            The result, which is `restricted` if the model was changed.

        Raises:
            InputError: If CP-SAT refuses a parameter or the model, or the objective was replaced.
        """
        if str(self.model.proto.objective) != self._objective_as_built:
            raise InputError("the model's objective is no longer the score; solve it with your own CpSolver")
        all_parameters = self._merged_parameters(parameters or {}, tuned)
        deadline = Deadline(time_limit)
        tracer = Tracer(self._objective, deadline) if trace else None
        try:
            response = native.run(self.model.proto, all_parameters, deadline, tracer)
        except native.InvalidModelError as error:
            raise InputError(str(error)) from None
        result = self._result_of(response, deadline)
        is_changed = str(self.model.proto) != self._model_as_built
        return replace(result, trace=tracer.trace(result) if tracer else (), restricted=is_changed)

    def _cell_variable(self, cell: int) -> cp_model.IntVar:
        variable = self.model.get_int_var_from_proto_index(cell)
        return variable.with_name(self.board.geometry.cell_name(cell))

    def _merged_parameters(self, user_parameters: native.Parameters, tuned: bool) -> native.Parameters:
        """Lay the user's parameters over the tuned ones, and refuse a setting that gives wrong answers."""
        merged: dict[str, object] = {}
        if tuned:
            merged.update(SATISFY if self._objective.is_constant else OPTIMIZE)
        if "num_search_workers" in user_parameters:
            merged.pop("num_workers", None)  # CP-SAT refuses this parameter's two names together.
        merged.update(user_parameters)
        if merged.get("max_presolve_iterations") == 0:
            raise InputError(
                "max_presolve_iterations=0 can give a false INFEASIBLE; use cp_model_presolve=False"
            )
        return merged

    def _result_of(self, response: native.Response, deadline: Deadline) -> Result:
        """Check CP-SAT's grid, work out its score again, and call it optimal only if that meets the bound."""
        board, objective = self.board, self._objective
        if not response.values:
            return Result(board, objective, response.status, seconds=deadline.elapsed, stats=response.stats)
        grid = checked_grid(response.values, board)
        score = objective.score(grid)
        bound = rounded_bound(response.bound, objective)
        # CP-SAT also says OPTIMAL when it stops within a gap limit, which the user may have set.
        is_optimal = response.status is Status.OPTIMAL and score == bound
        status = Status.OPTIMAL if is_optimal else Status.FEASIBLE
        return Result(board, objective, status, score, bound, grid, deadline.elapsed, stats=response.stats)
