"""The model as a real `CpModel`, for a user to extend."""

import math
from dataclasses import replace

from ortools.sat.python import cp_model

from cpmodel.engine import native
from cpmodel.engine.model import Model
from cpmodel.engine.parameters import OPTIMIZE, SATISFY
from cpmodel.engine.runs import checked_grid
from cpmodel.engine.tracing import Tracer
from cpmodel.game.board import Board, Choice
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.result import Result, Status
from cpmodel.game.values import DECIMAL_PLACES, Number
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles


class BuiltModel:
    """A board's model, as `build_model` gives it.

    Attributes:
        board: The board.
        model: A `CpModel` whose objective value is the true score, until you set an objective of your own.
        cells: `[row][column]` is the cell's variable.
    """

    def __init__(self, board: Board, objective: Objective, simplify: bool) -> None:
        allowed_board = objective.without_forbidden(board)
        candidates = fill_singles(allowed_board) if simplify else None
        if candidates is None:  # Where singles show that there is no completion, the user still gets a model.
            candidates = Candidates.of_clues(allowed_board)
        model = Model(candidates)
        model.set_objective(objective, reduce=simplify)
        self.board = board
        self.model = cp_model.CpModel(model.proto())
        self.model.proto.objective.scaling_factor /= objective.values.denominator
        self.cells = [[self._cell_variable(cell) for cell in row] for row in board.geometry.rows]
        self._objective = objective
        self._digit_literals: dict[Choice, cp_model.IntVar] = {}
        self._unchanged_model = self.model.clone()  # This lets `solve` tell what the user has changed.

    def has_digit(self, row: int, column: int, digit: int) -> cp_model.IntVar:
        """Return the Boolean that says that a cell holds a digit, for your own constraints and objective.

        Args:
            row: Counted from 0, as in `cells[row][column]`.
            column: Counted from 0.
            digit: From 1 to the board's size.

        Raises:
            InputError: If the cell is off the board, or the digit is too high for it.
        """
        size = self.board.size
        row = whole_number("the row", row, least=0, most=size - 1)
        column = whole_number("the column", column, least=0, most=size - 1)
        digit = whole_number("the digit", digit, least=1, most=size)
        choice = (row * size + column, digit)
        if choice not in self._digit_literals:
            self._digit_literals[choice] = self._add_digit_literal(self.model, choice)
            self._add_digit_literal(self._unchanged_model, choice)  # The Boolean alone restricts nothing.
        return self._digit_literals[choice]

    def solve(
        self,
        *,
        parameters: native.Parameters | None = None,
        tuned: bool = True,
        time_limit: float | None = None,
        trace: bool = False,
    ) -> Result:
        """Find the best grid under all the model's constraints, and under its objective.

        Args:
            parameters: CP-SAT's, by name. They are laid over the tuned ones.
            tuned: If false, start from CP-SAT's own defaults instead.
            time_limit: Seconds. A constraint of your own can make the proof slow, so give one.
            trace: Whether to fill the result's `trace` with the score and the bound as they moved.

        Returns:
            The result, which is `restricted` if the model was changed. If you have set an objective, the
            score and the bound are that objective's.

        Raises:
            InputError: If CP-SAT refuses a parameter or the model.
        """
        all_parameters = self._merged_parameters(parameters or {}, tuned)
        deadline = Deadline(time_limit)
        tracer = Tracer(self._as_score, self._minimizes(), deadline) if trace else None
        try:
            response = native.run(self.model.proto, all_parameters, deadline, tracer)
        except native.InvalidModelError as error:
            raise InputError(str(error)) from None
        result = self._result_of(response, deadline)
        is_changed = str(self.model.proto) != str(self._unchanged_model.proto)
        return replace(result, trace=tracer.trace(result) if tracer else (), restricted=is_changed)

    def _cell_variable(self, cell: int) -> cp_model.IntVar:
        variable = self.model.get_int_var_from_proto_index(cell)
        return variable.with_name(self.board.geometry.cell_name(cell))

    def _add_digit_literal(self, model: cp_model.CpModel, choice: Choice) -> cp_model.IntVar:
        cell, digit = choice
        variable = model.get_int_var_from_proto_index(cell)
        literal = model.new_bool_var(f"{self.board.geometry.cell_name(cell)}_is_{digit}")
        model.add(variable == digit).only_enforce_if(literal)
        model.add(variable != digit).only_enforce_if(~literal)
        return literal

    def _has_own_objective(self) -> bool:
        """Say whether the user has replaced or removed the objective that the model was built with."""
        proto = self.model.proto
        if not proto.has_objective():  # Merely reading a missing objective would add an empty one.
            return True
        return str(proto.objective) != str(self._unchanged_model.proto.objective)

    def _minimizes(self) -> bool:
        """Say whether the model minimises. A whole objective that is maximised has a negative factor."""
        proto = self.model.proto
        if proto.has_floating_point_objective():
            return not proto.floating_point_objective.maximize
        return bool(proto.has_objective() and proto.objective.scaling_factor >= 0)

    def _as_score(self, value: float) -> Number | None:
        """Return one of CP-SAT's objective values or bounds without its noise, or None if it is infinite."""
        if not math.isfinite(value):
            return None
        if self.model.proto.has_floating_point_objective():
            return round(value, DECIMAL_PLACES)
        if self._has_own_objective():
            return round(value)
        return self._objective.score_of(round(value * self._objective.values.denominator))

    def _merged_parameters(self, user_parameters: native.Parameters, tuned: bool) -> native.Parameters:
        """Lay the user's parameters over the tuned ones, and refuse a setting that gives wrong answers."""
        merged: dict[str, object] = {}
        if tuned:
            has_nothing_to_bound = self._objective.is_constant and not self._has_own_objective()
            merged.update(SATISFY if has_nothing_to_bound else OPTIMIZE)
            merged["absolute_gap_limit"] = 0  # CP-SAT's default would stop short of the last decimals.
        if "num_search_workers" in user_parameters:
            merged.pop("num_workers", None)  # CP-SAT refuses this parameter's two names together.
        merged.update(user_parameters)
        if merged.get("max_presolve_iterations") == 0:
            raise InputError(
                "max_presolve_iterations=0 can give a false INFEASIBLE; use cp_model_presolve=False"
            )
        return merged

    def _result_of(self, response: native.Response, deadline: Deadline) -> Result:
        """Check CP-SAT's grid, and call it optimal only if its score meets the bound."""
        board = self.board
        objective = self._objective._replace(minimize=self._minimizes())
        if not response.values:
            return Result(board, objective, response.status, seconds=deadline.elapsed, stats=response.stats)
        grid = checked_grid(response.values, board)
        score = self._as_score(response.objective) if self._has_own_objective() else objective.score(grid)
        bound = self._as_score(response.bound)
        # CP-SAT also says OPTIMAL when it stops within a gap limit, which the user may have set.
        is_optimal = response.status is Status.OPTIMAL and score == bound
        status = Status.OPTIMAL if is_optimal else Status.FEASIBLE
        return Result(board, objective, status, score, bound, grid, deadline.elapsed, stats=response.stats)
