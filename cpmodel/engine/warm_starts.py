"""Ever better grids for CP-SAT to start from, found by the depth-first search.

The search has no objective. But under the houses' Lagrangian multipliers, a grid gains the bound less the
reduced costs of its digits. So a budget on reduced costs keeps the search to grids that beat the incumbent.
Where it finds none, the incumbent is proved best.
"""

from cpmodel.engine.assignment import best_assignment
from cpmodel.engine.incumbent import Incumbent
from cpmodel.game.board import Board, board_of
from cpmodel.game.values import Table
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import find_multipliers
from cpmodel.search.depth_first import Budget, DepthFirstSearch
from cpmodel.search.query import branching_priorities, listing_query


class WarmStartSearch:
    """A search for grids that beat the incumbent, which can be stopped and resumed.

    Making one computes the multipliers, and gives their bound to the incumbent.
    """

    def __init__(self, incumbent: Incumbent) -> None:
        self._incumbent = incumbent
        self._gains = incumbent.objective.gains
        self._multipliers = find_multipliers(incumbent.candidates, self._gains, incumbent.deadline)
        incumbent.tighten_bound(self._multipliers.whole_bound)
        self._gain_to_beat = incumbent.best_gain
        self._search = self._new_search()

    def improve(self, work: int) -> None:
        """Look for better grids until one search uses up its budget without finding any.

        A search that an earlier call left unfinished goes on, unless the incumbent has improved meanwhile.
        The units of `work` that it has already spent count against this budget too.
        """
        incumbent = self._incumbent
        while not incumbent.is_proved and not incumbent.deadline.passed:
            if incumbent.best_gain > self._gain_to_beat:
                self._gain_to_beat = incumbent.best_gain
                self._search = self._new_search()
            _, finished, grids = self._search.run(incumbent.deadline, Budget(work))
            if not finished:
                return
            if grids:
                [grid] = grids
                incumbent.offer_warm_start(relabel_free_digits(grid, incumbent.candidates, self._gains.table))
            else:
                incumbent.tighten_bound(incumbent.best_gain)

    def _new_search(self) -> DepthFirstSearch:
        """Return a search for one grid that beats the incumbent, or for any grid if there is none yet."""
        incumbent = self._incumbent
        # With no grid to beat, every grid is within the budget, and the costs only order the digits.
        min_gain = int(incumbent.best_gain) + 1 if incumbent.best_grid else -self._gains.limit
        query = listing_query(incumbent.board, 1)._replace(
            costs=self._multipliers.costs_for(min_gain), priorities=branching_priorities(incumbent.objective)
        )
        return DepthFirstSearch(query)


def relabel_free_digits(grid: Board, candidates: Candidates, gains: Table) -> Board:
    """Return the best grid that differs from this one only by a permutation of the digits that no clue names.

    Giving each such digit the cells of one of them is an assignment problem. The grid comes back
    unchanged if a rule tells digits apart, or if the new grid would not keep to the candidates.
    """
    if not grid.ruleset.primitives.are_digits_interchangeable:
        return grid
    free_digits = [digit for digit in grid.geometry.digits if digit not in candidates.board.cells]
    options = []  # The assignment problem numbers the free digits from 1.
    for old_digit in free_digits:
        cells = [cell for cell, digit in enumerate(grid.cells) if digit == old_digit]
        totals = [sum(gains[cell][new_digit - 1] for cell in cells) for new_digit in free_digits]
        options.append(dict(enumerate(totals, 1)))
    new_digits = [free_digits[number - 1] for number in best_assignment(options) or ()]
    new_cells = grid.cells.translate(bytes.maketrans(bytes(free_digits), bytes(new_digits)))
    if all(digit in candidates.digits(cell) for cell, digit in enumerate(new_cells)):
        return board_of(grid.ruleset, new_cells)
    return grid
