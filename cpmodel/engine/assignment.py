"""The bound from houses that share no cell: each gets the best assignment of the digits to its cells."""

from collections.abc import Sequence

from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

from cpmodel.propagation.candidates import Candidates


def assignment_bound(
    candidates: Candidates, gains: Sequence[int], houses: Sequence[Sequence[int]]
) -> int | None:
    """On the sum of gain × digit. Other cells take their best candidate. None if a house can't be filled."""
    best = [max(gain * digit for digit in candidates.digits(cell)) for cell, gain in enumerate(gains)]
    total = sum(best)
    for house in houses:
        solver = SimpleLinearSumAssignment()
        for place, cell in enumerate(house):
            for digit in candidates.digits(cell):
                solver.add_arc_with_cost(place, digit - 1, best[cell] - gains[cell] * digit)
        if solver.solve() != solver.OPTIMAL:
            return None
        total -= solver.optimal_cost()
    return total
