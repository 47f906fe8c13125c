"""Branch and bound on the cell with the fewest candidates.

Each node propagates, picks a cell, and tries its digits with the most promising first. It stops as soon as
the bound shows that it can't beat the best grid so far. Each cell's candidates are a bitset.
"""

from collections.abc import Sequence

from baseline.bitsets import BIT_OF, bitset_of, digits_in, highest_digit
from baseline.board import score
from baseline.bound import Bound, reduced_weights
from baseline.constraints import Constraints
from baseline.incumbent import Incumbent
from baseline.propagation import propagate


def search(constraints: Constraints, board: Sequence[int], weights: Sequence[int], best: Incumbent) -> None:
    """Find a completion of the board with the greatest gain under these weights, and leave it in `best`."""
    reduced = reduced_weights(constraints, weights)
    bound = Bound(constraints, reduced)
    weighted_cells = [cell for cell, weight in enumerate(reduced) if weight != 0]
    unweighted_cells = [cell for cell, weight in enumerate(reduced) if weight == 0]

    def choose_cell(candidates: list[int]) -> int | None:
        """Return the heaviest of the open cells with the fewest candidates, or None if none is open.

        The weighted cells come first. Once they are fixed the gain is known, so the bound ends the search of
        the other cells at their first completion.
        """
        for cells in (weighted_cells, unweighted_cells):
            open_cells = [cell for cell in cells if candidates[cell].bit_count() > 1]
            if open_cells:
                return min(open_cells, key=lambda cell: (candidates[cell].bit_count(), -abs(reduced[cell])))
        return None

    def visit(candidates: list[int], newly_fixed: list[int]) -> None:
        """Search all the grids within these candidates."""
        best.enter_node()
        if not propagate(constraints, candidates, newly_fixed):
            return
        cell = choose_cell(candidates)
        if cell is None:
            grid = [highest_digit(bitset) for bitset in candidates]
            best.offer(score(reduced, grid), grid)
            return
        digits = digits_in(candidates[cell])
        if reduced[cell] > 0:
            digits.reverse()
        for digit in digits:
            # The bound is tested before each digit, as the one before may have found a better grid.
            if best.gain is not None and not bound.may_exceed(best.gain, candidates):
                return
            child_candidates = candidates.copy()
            child_candidates[cell] = BIT_OF[digit]
            visit(child_candidates, [cell])

    root_candidates = [bitset_of(digits) for digits in constraints.candidates(board)]
    if all(root_candidates):
        fixed_cells = [cell for cell, bitset in enumerate(root_candidates) if bitset.bit_count() == 1]
        visit(root_candidates, fixed_cells)
