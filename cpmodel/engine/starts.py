"""`Starts`: ever better grids for CP-SAT to start from, by the depth-first search.

The LP sees little of a rule such as anti-knight, and CP-SAT then finds few grids. The search finds many, and
the costs of the houses' multipliers keep it to those that are better. Where it finds none, that is a bound.
"""

from cpmodel.engine.incumbent import Incumbent
from cpmodel.game.board import Board, board_of
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.multipliers import SCALE, find_multipliers
from cpmodel.search.depth_first import Budget, DepthFirst
from cpmodel.search.slices import Query, listing, urgency_of


class Starts:
    def __init__(self, best: Incumbent) -> None:
        self._best = best
        self._multipliers = find_multipliers(best.candidates, best.objective.gains, best.deadline)
        self._searches: dict[float, DepthFirst] = {}
        best.tighten(self._multipliers.bound // SCALE)

    def improve(self, ticks: int) -> None:
        """Until a search has spent so many in vain. One that stopped before goes on."""
        best = self._best
        while best.known_gain < best.bound and not best.deadline.passed:
            search = self._searches.setdefault(best.known_gain, DepthFirst(self._for_a_better_grid()))
            _, finished, grids = search.run(best.deadline, Budget(ticks))
            if not finished:
                return
            for grid in grids:
                best.start_from(relabelled(grid, best.candidates, best.objective.gains))
            if not grids:
                best.tighten(best.known_gain)

    def _for_a_better_grid(self) -> Query:
        best = self._best
        lowest = -sum(map(abs, best.objective.gains)) * best.candidates.board.size
        costs = self._multipliers.costs_for(int(max(lowest, best.known_gain + 1)))
        return listing(best.candidates.board, 1)._replace(costs=costs, urgency=urgency_of(best.objective))


def relabelled(grid: Board, candidates: Candidates, gains: list[int]) -> Board:
    """Where the rules treat all digits alike, those that no clue names go in the order of their gains."""
    if not grid.ruleset.primitives.are_digits_alike:
        return grid
    totals = dict.fromkeys(grid.geometry.digits, 0)
    for digit, gain in zip(grid.cells, gains, strict=True):
        totals[digit] += gain
    free = sorted(totals.keys() - set(candidates.board.cells))
    labels = bytes.maketrans(bytes(sorted(free, key=totals.__getitem__)), bytes(free))
    cells = grid.cells.translate(labels)
    is_kept = all(mask >> digit - 1 & 1 for digit, mask in zip(cells, candidates.masks, strict=True))
    return board_of(grid.ruleset, cells) if is_kept else grid
