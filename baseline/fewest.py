"""Branch and bound on the cell with the fewest candidates.

Each node propagates, picks a cell, and tries its digits with the most promising first. It stops as soon as
the bound shows that it can't beat the best grid so far. Each cell's candidates are a bitset.
"""

from collections.abc import Sequence

from baseline.bitsets import BIT_OF, bitset_of, digits_in, highest_digit
from baseline.bound import Bound, reduced_weights
from baseline.constraints import Constraints
from baseline.incumbent import Incumbent
from baseline.objective import Objective
from baseline.propagation import propagate


def search(constraints: Constraints, board: Sequence[int], objective: Objective, best: Incumbent) -> None:
    """Find a completion of the board with the greatest gain under this objective, and leave it in `best`."""
    root_candidates = [bitset_of(digits) for digits in constraints.candidates(board)]
    for cell, extras in objective.extras.items():
        root_candidates[cell] &= bitset_of(extras)
    if not all(root_candidates):
        return
    for machine in constraints.machines:  # Propagation would do this too, but could not be stopped.
        machine.unroll(best.check_time)

    reduced = objective._replace(weights=reduced_weights(constraints, objective.weights))
    bound = Bound(constraints, reduced)
    spreads = reduced.spreads()  # A cell is as heavy as its digit can change the gain.
    weighted_cells = [cell for cell, spread in enumerate(spreads) if spread != 0]
    unweighted_cells = [cell for cell, spread in enumerate(spreads) if spread == 0]

    def choose_cell(candidates: list[int]) -> int | None:
        """Return the heaviest of the open cells with the fewest candidates, or None if none is open.

        The weighted cells come first. Once they are fixed the gain is known, so the bound ends the search of
        the other cells at their first completion.
        """
        for cells in (weighted_cells, unweighted_cells):
            open_cells = [cell for cell in cells if candidates[cell].bit_count() > 1]
            if open_cells:
                return min(open_cells, key=lambda cell: (candidates[cell].bit_count(), -spreads[cell]))
        return None

    def visit(candidates: list[int], newly_fixed: list[int]) -> None:
        """Search all the grids within these candidates."""
        best.enter_node()
        if not propagate(constraints, candidates, newly_fixed):
            return
        cell = choose_cell(candidates)
        if cell is None:
            grid = [highest_digit(bitset) for bitset in candidates]
            best.offer(reduced.total(grid), grid)
            return
        values = reduced.values_of(cell)
        for digit in sorted(digits_in(candidates[cell]), key=values.__getitem__, reverse=True):
            # The bound is tested before each digit, as the one before may have found a better grid.
            if best.gain is not None and not bound.may_exceed(best.gain, candidates):
                return
            child_candidates = candidates.copy()
            child_candidates[cell] = BIT_OF[digit]
            visit(child_candidates, [cell])

    fixed_cells = [cell for cell, bitset in enumerate(root_candidates) if bitset.bit_count() == 1]
    visit(root_candidates, fixed_cells)
