"""The CP-SAT model. With a variable x(c) and a weight w(c) for each cell c:

    maximise    Σ w(c) · x(c)
    subject to  x(c) is one of the cell's candidates
                AllDifferent(x(c) for c in h)        for each house h: a row, a column, a box

and a constraint for each other primitive of the rules.
"""

from cpmodel.engine.builder import Builder, Variable
from cpmodel.game.objective import Objective
from cpmodel.propagation.candidates import Candidates


class Model(Builder):
    """Its solutions are a board's completions within some candidates. Cell c is variable number c."""

    def __init__(self, candidates: Candidates) -> None:
        super().__init__()
        self.candidates = candidates
        self.board = candidates.board
        primitives = self.board.ruleset.primitives

        for cell in self.board.geometry.cells:
            self.new_variable(candidates.digits(cell))
        for group in primitives.houses + primitives.all_different:
            self.add_all_different(self._contested(group.cells))
        for cells, coefficients, total in primitives.linear:
            self.add_linear(zip(cells, coefficients, strict=True), total, total)
        for table in primitives.tables:
            self.add_allowed_assignments(table.cells, sorted(table.pairs))

    def set_objective(self, objective: Objective, *, reduce: bool = True, worst: int | None = None) -> None:
        """Reduced, it has fewer cells and a constant, and gives every grid the same score."""
        constant, weights = objective.reduced() if reduce else (0, objective.weights)
        self.optimize(enumerate(weights), constant, minimize=objective.minimize, worst=worst)

    def _contested(self, cells: tuple[int, ...]) -> list[Variable]:
        """The cells that share a candidate with another. The others differ from every cell anyway."""
        masks = self.candidates.masks
        seen = shared = 0
        for cell in cells:
            shared |= seen & masks[cell]
            seen |= masks[cell]
        return [cell for cell in cells if masks[cell] & shared]
