"""The model as a real `CpModel`, for a user to extend."""

from dataclasses import replace

from ortools.sat.python import cp_model

from cpmodel.engine import native
from cpmodel.engine.model import Model
from cpmodel.engine.runs import best_grid, tuned_parameters
from cpmodel.engine.tracing import Tracer
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result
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
        model = Model((fill_singles(board) if simplify else None) or Candidates.of_clues(board))
        model.set_objective(objective, reduce=simplify)
        self.board = board
        self.model = cp_model.CpModel(model.proto())
        self.cells = [[self._variable(cell) for cell in row] for row in board.geometry.rows]
        self._objective = objective
        self._objective_as_built = str(self.model.proto.objective)
        self._model_as_built = str(self.model.proto)

    def _variable(self, cell: int) -> cp_model.IntVar:
        return self.model.get_int_var_from_proto_index(cell).with_name(self.board.geometry.cell_name(cell))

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
        chosen = {**(tuned_parameters(self._objective) if tuned else {}), **(parameters or {})}
        if "num_search_workers" in chosen and "num_workers" not in (parameters or {}):
            chosen.pop("num_workers", None)  # CP-SAT refuses its old name and its new one together
        if chosen.get("max_presolve_iterations") == 0:
            raise InputError(
                "max_presolve_iterations=0 can give a false INFEASIBLE; use cp_model_presolve=False"
            )
        deadline = Deadline(time_limit)
        tracer = Tracer(self._objective, deadline) if trace else None
        try:
            result = best_grid(self.model.proto, self.board, self._objective, deadline, chosen, tracer)
        except native.InvalidModelError as error:
            raise InputError(str(error)) from None
        is_changed = str(self.model.proto) != self._model_as_built
        return replace(result, trace=tracer.trace(result) if tracer else (), restricted=is_changed)
