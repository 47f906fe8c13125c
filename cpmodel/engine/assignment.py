"""The assignment bound, which keeps the constraints of some disjoint houses and drops all others.

Filling one house is an assignment problem between its cells and the digits. Houses that share no cell are
independent of each other, so their optima add up.
"""

from collections.abc import Sequence

from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

from cpmodel.propagation.candidates import Candidates


def assignment_bound(
    candidates: Candidates, gains: Sequence[int], houses: Sequence[Sequence[int]]
) -> int | None:
    """Return an upper bound on the sum of gain × digit, or None if one of the houses can't be filled.

    Each house is a list of cells. A cell that is in none of them takes its best candidate.
    """
    best_terms = [max(gain * digit for digit in candidates.digits(cell)) for cell, gain in enumerate(gains)]
    bound = sum(best_terms)
    for house in houses:
        # The solver minimises, so an arc costs what the cell loses against its best candidate.
        solver = SimpleLinearSumAssignment()
        for position, cell in enumerate(house):
            for digit in candidates.digits(cell):
                loss = best_terms[cell] - gains[cell] * digit
                solver.add_arc_with_cost(position, digit - 1, loss)
        if solver.solve() != solver.OPTIMAL:
            return None
        bound -= solver.optimal_cost()
    return bound
