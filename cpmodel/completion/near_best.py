"""Find the completions whose score is within some points of the best.

Lagrangian multipliers give each choice of a digit for a cell a reduced cost, and a grid scores their bound
less the reduced costs of its choices. So the wanted grids are just those whose reduced costs stay within a
budget, which the search enforces as one more constraint.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from numbers import Integral, Real

from cpmodel.completion.finding import find_completions, search
from cpmodel.completion.unnamed_digits import count_by_symmetry
from cpmodel.game.board import Board, board_of
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.values import Number
from cpmodel.propagation.candidates import Costs
from cpmodel.propagation.singles import fill_singles
from cpmodel.search.depth_first import Budget, DepthFirstSearch, SearchResult
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.query import Query, branching_priorities, listing_query

_FILLINGS_ON_FIRST_PAGE = 64
_PAGE_GROWTH = 8
_UNLIMITED_BUDGET = Budget(work=2**62)


def restricted_to_near_best(
    query: Query, objective: Objective, best_grid: Board, within: Number, deadline: Deadline
) -> Query:
    """Return the query for only those completions that score within so many points of the best grid."""
    candidates = fill_singles(query.board)
    margin = _whole_margin(objective, within)
    if candidates is None or margin >= sum(objective.reduction.spreads):  # No two scores are further apart.
        return query

    from cpmodel.propagation.multipliers import find_multipliers  # This loads NumPy.

    multipliers = find_multipliers(candidates, objective.gains, deadline)
    costs = multipliers.costs_for(objective.gain(best_grid) - margin)
    return query._replace(costs=costs, priorities=branching_priorities(objective))


def count_near_best(
    query: Query, objective: Objective, best_grid: Board, within: Number, deadline: Deadline
) -> SearchResult:
    """Count the completions within so many points of the best grid. Any keys of the query must be totals."""
    board = query.board
    query = restricted_to_near_best(query, objective, best_grid, within, deadline)
    if query.costs is None:  # The margin leaves no completion out.
        return find_completions(query, deadline)
    best_gain = objective.gain(best_grid)
    least_gain = best_gain - _whole_margin(objective, within)
    if board.rules:
        counted = _count_by_patterns(query, objective, least_gain, best_gain, deadline)
        if counted is not None:
            return counted
    few_cells_move_the_score = 2 * len(objective.weighted_cells) <= board.geometry.area
    if few_cells_move_the_score and kernel_for(board.ruleset) is Kernel.CLASSIC:
        return _count_by_fillings(query, query.costs, objective, least_gain, deadline)
    return find_completions(query, deadline)


def _count_by_fillings(
    query: Query, costs: Costs, objective: Objective, least_gain: int, deadline: Deadline
) -> SearchResult:
    """Count the grids that gain at least so much, by filling only the cells that move the score.

    All the completions of one filling score alike, so the classic kernel and symmetry can count them, which
    is far faster than the search with costs.
    """
    weighted_cells = objective.weighted_cells
    reduction = objective.reduction
    count_by_total = Counter[int]()
    grids_so_far = 0
    for filling in _fillings(query.board, weighted_cells, costs, deadline):
        values = [reduction.table[cell][filling.cells[cell] - 1] for cell in weighted_cells]
        total = reduction.constant + sum(values)
        # The budget charged each blank only its cheapest digit, so a filling may still score too badly.
        if objective.sign * total >= least_gain:
            grid_count, finished = count_by_symmetry(filling, query.limit - grids_so_far, deadline)
            grids_so_far += grid_count
            if grid_count:
                count_by_total[total] += grid_count
            if grids_so_far == query.limit or not finished:
                return SearchResult(grids_so_far, finished, count_by_total)
        if deadline.passed:
            break
    return SearchResult(grids_so_far, not deadline.passed, count_by_total)


def _count_by_patterns(
    query: Query, objective: Objective, least_gain: int, best_gain: int, deadline: Deadline
) -> SearchResult | None:
    """Count the grids between two gains in the pattern model. Return None where that model doesn't serve.

    A short search goes first, as it lists grids far faster than CP-SAT wherever it finds them at all.
    """
    from cpmodel.engine.pattern_model import pattern_model_of
    from cpmodel.engine.pattern_search import PatternSearch

    candidates = fill_singles(query.board)
    model = pattern_model_of(candidates, objective) if candidates else None
    if model is None:
        return None
    searched = search(query, deadline)
    if searched.finished:
        return searched
    count_by_total = Counter[int]()

    def tally(grid: Board) -> bool:
        """Count a grid, and say whether more are wanted."""
        count_by_total[objective.total(grid)] += 1
        return count_by_total.total() < query.limit

    finished = PatternSearch(model, deadline).list_grids(least_gain, best_gain, tally)
    counted = SearchResult(count_by_total.total(), finished, count_by_total)
    return counted if finished or counted.number > searched.number else searched


def checked_margin(within: object) -> Number:
    """Return the option `within` as a plain number of points, or raise InputError."""
    if isinstance(within, Integral):
        return whole_number("`within=`", within, least=0)
    if not isinstance(within, Real) or not 0 <= float(within) < math.inf:
        raise InputError(f"`within=` must be a number, 0 or more, not {within}")
    return float(within)


def _whole_margin(objective: Objective, within: Number) -> int:
    """Return by how much the total may fall short of the best. It reads 0.1 as exactly a tenth."""
    from fractions import Fraction

    return math.floor(Fraction(str(within)) * objective.values.denominator)


def _fillings(board: Board, cells: list[int], costs: Costs, deadline: Deadline) -> Iterator[Board]:
    """Yield the board with each way to fill these cells that the costs allow, until time runs out.

    The search branches only on these cells, so each filling comes once, though it may have no completion. The
    order doesn't depend on the limit. So the search is run again with ever higher limits, and the fillings
    that an earlier run has given are skipped.
    """
    is_to_fill = [cell in cells for cell in board.geometry.cells]
    already_given = 0
    limit = _FILLINGS_ON_FIRST_PAGE
    while True:
        # The search never branches on a cell whose priority is 0, and may leave it blank.
        query = listing_query(board, limit)._replace(costs=costs, priorities=is_to_fill)
        filling_count, _, partial_grids = DepthFirstSearch(query).run(deadline, _UNLIMITED_BUDGET)
        for partial_grid in islice(partial_grids, already_given, None):
            digits = bytearray(board.cells)
            for cell in cells:
                digits[cell] = partial_grid.cells[cell]
            yield board_of(board.ruleset, bytes(digits))
        if filling_count < limit:
            return
        already_given = filling_count
        limit *= _PAGE_GROWTH
