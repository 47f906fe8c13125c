"""The assignment bound, which keeps the constraints of some disjoint houses and drops all others.

Filling one house is an assignment problem between its cells and the digits. Houses that share no cell are
independent of each other, so their optima add up.
"""

from collections.abc import Mapping, Sequence

from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

from cpmodel.game.values import Table
from cpmodel.propagation.candidates import Candidates


def assignment_bound(candidates: Candidates, gains: Table, houses: Sequence[Sequence[int]]) -> int | None:
    """Return an upper bound on a grid's gain, or None if one of the houses can't be filled.

    Each house is a list of cells. A cell that is in none of them takes its best candidate.
    """
    gain_by_digit = [
        {digit: cell_gains[digit - 1] for digit in candidates.digits(cell)}
        for cell, cell_gains in enumerate(gains)
    ]
    best_gains = [max(options.values()) for options in gain_by_digit]
    for house in houses:
        digits = best_assignment([gain_by_digit[cell] for cell in house])
        if digits is None:
            return None
        for cell, digit in zip(house, digits, strict=True):
            best_gains[cell] = gain_by_digit[cell][digit]
    return sum(best_gains)


def best_assignment(options: Sequence[Mapping[int, int]]) -> list[int] | None:
    """Give n places the numbers 1 to n so that they gain most. Return None if that can't be done.

    `options[place]` has the gain of each number that the place may take.
    """
    solver = SimpleLinearSumAssignment()
    for place, gain_of in enumerate(options):
        best_gain = max(gain_of.values())
        for number, gain in gain_of.items():
            solver.add_arc_with_cost(place, number - 1, best_gain - gain)  # The solver minimises the loss.
    if solver.solve() != solver.OPTIMAL:
        return None
    return [solver.right_mate(place) + 1 for place in range(len(options))]
