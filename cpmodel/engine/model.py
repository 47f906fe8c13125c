"""The CP-SAT model. With a variable x(c) and a weight w(c) for each cell c:

    maximise    Σ w(c) · x(c)
    subject to  x(c) is one of the cell's candidates
                AllDifferent(x(c) for c in h)        for each house h: a row, a column, a box

Under a table of values, the objective has a term value(c, d) · [x(c) = d] wherever a weight falls short.
Further rules add their primitives: more AllDifferents, linear constraints, and decision diagrams (MDDs).
Below, [x(c) = d] is the Boolean that says that cell c holds the digit d. docs/model.md explains the model.
"""

from collections import defaultdict
from typing import assert_never

from cpmodel.engine.builder import Builder, Literal
from cpmodel.game.diagrams import Diagram
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.objective import Objective
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive, Primitives
from cpmodel.game.reduction import split_table
from cpmodel.propagation.candidates import Candidates, Costs


class Model(Builder):
    """A model whose solutions are the completions of `board` that keep to `candidates`.

    The cells' variables come first, so a cell's number is also its variable, and a solution starts with the
    digits of its grid. The model has no objective until `set_objective` is called.
    """

    def __init__(self, candidates: Candidates) -> None:
        super().__init__()
        self.candidates = candidates
        self.board = candidates.board
        primitives = self.board.ruleset.primitives

        for cell in self.board.geometry.cells:
            self.new_variable(candidates.digits(cell))
        for primitive in primitives.all:
            self._add_primitive(primitive)
        # Houses and AllDifferents alone imply nothing that we add.
        if not primitives.are_digits_interchangeable:
            self._add_implied_constraints(primitives)

    def set_objective(self, objective: Objective, *, reduce: bool = True, cutoff: int | None = None) -> None:
        """Optimise the objective's total, and forbid totals that are worse than `cutoff`.

        With `reduce`, the sum has fewer cells and a constant, and still gives every grid its true total.
        """
        reduction = objective.reduction if reduce else split_table(objective.values.table)
        terms = list(enumerate(reduction.weights))
        for (cell, digit), bonus in reduction.bonuses.items():
            if digit in self.candidates.digits(cell):
                terms.append((self.equals(cell, digit), bonus))
        self.optimize(terms, reduction.constant, minimize=objective.minimize, cutoff=cutoff)

    def add_reduced_cost_budget(self, costs: Costs) -> None:
        """Limit a grid's reduced costs: Σ cost(c, d) · [x(c) = d] ≤ budget."""
        terms = []
        for cell, cell_costs in enumerate(costs.table):
            for digit in self.candidates.digits(cell):
                cost = cell_costs[digit - 1]
                if cost:
                    terms.append((self.equals(cell, digit), cost))
        self.add_linear(terms, most=costs.budget)

    def _add_primitive(self, primitive: Primitive) -> None:
        """Add the constraint that states one primitive of the rules."""
        match primitive:
            case House(cells=cells) | AllDifferent(cells):
                self.add_all_different(self._cells_that_could_clash(cells))
            case Linear():
                self._add_sum(primitive)
            case Diagram(cells) if len(cells) == 2:
                self.add_allowed_assignments(cells, sorted(primitive.allowed_pairs()))
            case Diagram():
                self._add_decision_diagram(primitive.restricted_to(self.candidates.masks))
            case AllowedDigits():
                pass  # The candidates, and so the domains, keep to it already.
            case _:
                assert_never(primitive)

    def _cells_that_could_clash(self, cells: tuple[int, ...]) -> list[int]:
        """Return the cells that share a candidate with another. The rest differ from every cell anyway."""
        masks = self.candidates.masks
        seen_digits = 0
        shared_digits = 0
        for cell in cells:
            shared_digits |= seen_digits & masks[cell]
            seen_digits |= masks[cell]
        return [cell for cell in cells if masks[cell] & shared_digits]

    def _add_sum(self, linear: Linear) -> None:
        """Require that least ≤ Σ coefficient(c) · x(c) ≤ most."""
        self.add_linear(zip(linear.cells, linear.coefficients, strict=True), linear.least, linear.most)

    def _add_decision_diagram(self, diagram: Diagram) -> None:
        """Require that the cells' digits spell a path of the diagram, along which one unit then flows.

        There is a Boolean flow for each digit of each arc, and

            Σ flows with the digit d in the layer of cell c  =  [x(c) = d]
            Σ flows into a node  =  Σ flows out of it  =  [the path passes that node]
        """
        flows_into: dict[int, list[Literal]] = {}  # The top node has none.
        for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
            flows_out_of = defaultdict(list)
            flows_into_next_layer = defaultdict(list)
            flows_with_digit = defaultdict(list)
            for source, digit_mask, target in arcs:
                for digit in digits_in(digit_mask):
                    flow = self.new_boolean()
                    flows_out_of[source].append(flow)
                    flows_into_next_layer[target].append(flow)
                    flows_with_digit[digit].append(flow)

            for digit in self.candidates.digits(cell):
                self._add_sum_equal_to(flows_with_digit[digit], self.equals(cell, digit))
            for node in flows_into:
                is_on_path = self.new_boolean()
                self._add_sum_equal_to(flows_into[node], is_on_path)
                self._add_sum_equal_to(flows_out_of[node], is_on_path)
            flows_into = flows_into_next_layer

    def _add_sum_equal_to(self, literals: list[Literal], total: Literal) -> None:
        """Require that Σ literals = total, in the form Σ literals + (1 - total) = 1."""
        self.add_exactly_one([*literals, ~total])

    def _add_implied_constraints(self, primitives: Primitives) -> None:
        """Add redundant constraints that follow from the sums. They lose no grid, but shorten the search."""
        from cpmodel.propagation.implied import implied_constraints  # A classic board need not load this.

        implied = implied_constraints(primitives)
        for linear in implied.sums:
            self._add_sum(linear)
        for group in implied.groups:
            self._add_choice_of_digit_set(group)

    def _add_choice_of_digit_set(self, group: AllDifferent) -> None:
        """Require that the group holds one of its sets of digits, such as {1, 4} or {2, 3} for a sum of 5.

        Exactly one set is chosen, and for each digit d,

            Σ [x(c) = d] over the group's cells  +  Σ [the set is chosen] over the sets without d  =  1
        """
        is_chosen = {digit_set: self.new_boolean() for digit_set in group.digit_sets}
        self.add_exactly_one(is_chosen.values())
        for digit in self.board.geometry.digits:
            possible_cells = [cell for cell in group.cells if digit in self.candidates.digits(cell)]
            placements = [self.equals(cell, digit) for cell in possible_cells]
            omissions = [is_chosen[digit_set] for digit_set in is_chosen if digit not in digits_in(digit_set)]
            self.add_exactly_one(placements + omissions)
