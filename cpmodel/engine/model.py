"""The CP-SAT model. With a variable x(c) and a weight w(c) for each cell c:

    maximise    Σ w(c) · x(c)
    subject to  x(c) is one of the cell's candidates
                AllDifferent(x(c) for c in h)        for each house h: a row, a column, a box

and a constraint for each other primitive of the rules.
"""

from collections import defaultdict
from typing import assert_never

from cpmodel.engine.builder import Builder, Variable
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.objective import Objective
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitives
from cpmodel.propagation.candidates import Candidates, Costs


class Model(Builder):
    """Its solutions are a board's completions within some candidates. Cell c is variable number c."""

    def __init__(self, candidates: Candidates) -> None:
        super().__init__()
        self.candidates = candidates
        self.board = candidates.board
        primitives = self.board.ruleset.primitives

        for cell in self.board.geometry.cells:
            self.new_variable(candidates.digits(cell))
        for primitive in primitives.all:
            match primitive:
                case House(cells=cells) | AllDifferent(cells):
                    self.add_all_different(self._contested(cells))
                case Linear(cells, coefficients, least, most):
                    self.add_linear(zip(cells, coefficients, strict=True), least, most)
                case Diagram((_, _) as cells):
                    self.add_allowed_assignments(cells, sorted(primitive.pairs()))
                case Diagram():
                    self._add_flow(primitive.within(candidates.masks))
                case AllowedDigits():
                    pass  # the candidates keep to it
                case _:
                    assert_never(primitive)
        if not primitives.are_digits_alike:
            self._add_implied(primitives)

    def set_objective(self, objective: Objective, *, reduce: bool = True, worst: int | None = None) -> None:
        """Reduced, it has fewer cells and a constant, and gives every grid the same score."""
        constant, weights = objective.reduced() if reduce else (0, objective.weights)
        self.optimize(enumerate(weights), constant, minimize=objective.minimize, worst=worst)

    def add_budget(self, costs: Costs) -> None:
        terms = [
            (self.new_literal(cell, digit), own[digit - 1])
            for cell, own in enumerate(costs.table)
            for digit in self.candidates.digits(cell)
            if own[digit - 1]
        ]
        self.add_linear(terms, most=costs.budget)

    def _add_flow(self, diagram: Diagram) -> None:
        """One unit flows from top to bottom, with a Boolean for each arc and digit. `~x` is "not x"."""
        entering: dict[int, list[Variable]] = {}
        for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
            above, entering = entering, defaultdict(list)
            leaving, spelling = defaultdict(list), defaultdict(list)
            for source, digits, target in arcs:
                for digit in digits_in(digits):
                    flow = self.new_variable((0, 1))
                    leaving[source].append(flow)
                    entering[target].append(flow)
                    spelling[digit].append(flow)
            for digit in self.candidates.digits(cell):
                self.add_exactly_one([*spelling[digit], ~self.new_literal(cell, digit)])
            for node, flows in above.items():
                is_passed = self.new_variable((0, 1))
                self.add_exactly_one([*flows, ~is_passed])
                self.add_exactly_one([*leaving[node], ~is_passed])

    def _add_implied(self, primitives: Primitives) -> None:
        from cpmodel.propagation.implied import implied_by

        implied = implied_by(primitives)
        for cells, coefficients, least, most in implied.sums:
            self.add_linear(zip(cells, coefficients, strict=True), least, most)
        for group in implied.groups:
            self._choose_a_digit_set(group)

    def _choose_a_digit_set(self, group: AllDifferent) -> None:
        """Each digit stands in one of the group's cells, or else a set without it is chosen."""
        is_chosen = {digits: self.new_variable((0, 1)) for digits in group.digit_sets}
        self.add_exactly_one(is_chosen.values())
        for digit in self.board.geometry.digits:
            places = [
                self.new_literal(cell, digit) for cell in group.cells if digit in self.candidates.digits(cell)
            ]
            sets_without = [chosen for digits, chosen in is_chosen.items() if digit not in digits_in(digits)]
            self.add_exactly_one(places + sets_without)

    def _contested(self, cells: tuple[int, ...]) -> list[Variable]:
        """The cells that share a candidate with another. The others differ from every cell anyway."""
        masks = self.candidates.masks
        seen = shared = 0
        for cell in cells:
            shared |= seen & masks[cell]
            seen |= masks[cell]
        return [cell for cell in cells if masks[cell] & shared]
