"""`solve_top`: the K best grids of a board."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cpmodel.completion.finding import find_completions
from cpmodel.engine.incumbent import Incumbent
from cpmodel.engine.model import Model
from cpmodel.engine.runs import list_grids
from cpmodel.engine.stages import solve_in_stages
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import whole_number
from cpmodel.game.objective import Objective
from cpmodel.game.result import Progress, Result, Status, for_board
from cpmodel.game.ruleset import Rules
from cpmodel.propagation.candidates import Candidates
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.query import listing_query
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.solve.best import progress_for_board, solve_within

if TYPE_CHECKING:
    from cpmodel.engine.pattern_search import PatternSearch

_COMPLETIONS_WORTH_LISTING = 100


def solve_top(
    board: Board | str,
    count: int,
    *,
    weights: Weights = "target",
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    rules: Rules = (),
) -> list[Result]:
    """Find the best grids of a board, in order.

    Args:
        board: The board to solve, or its text.
        count: How many grids. If the board has fewer, all are given.
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for them all. If they run out, the last result is not proved.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        A result for each grid, where OPTIMAL says that no later grid is better. A board with no completion
        gives one INFEASIBLE result.

    Raises:
        InputError: If an argument is not valid.
    """
    count = whole_number("count", count, least=1)
    scoring = scoring_of(weights, minimize, objective)
    board = as_board(board, rules)
    return rank_within(board, scoring.on(board.ruleset), count, Deadline(time_limit))


def rank_within(
    board: Board, objective: Objective, count: int, deadline: Deadline, on_progress: Progress | None = None
) -> list[Result]:
    """Find the `count` best grids before the deadline, and return them in order, with their ranks."""
    allowed_board = objective.without_forbidden(board)
    few_grids = _all_grids_if_few(allowed_board, deadline) if count > 1 else None
    if few_grids:
        results = _sort_all_grids(allowed_board, objective, few_grids, deadline)
    else:
        on_progress = progress_for_board(on_progress, board)
        results = _solve_repeatedly(allowed_board, objective, count, deadline, on_progress)
    return [replace(for_board(result, board), rank=rank) for rank, result in enumerate(results[:count], 1)]


def _all_grids_if_few(board: Board, deadline: Deadline) -> list[Board] | None:
    """Return all the completions of a setter's puzzle that has few, and otherwise None.

    On such a board, it is very hard for CP-SAT to prove that no grid is left after the last one.
    """
    if not board.rules or board.size > 9:
        return None
    grid_count, finished, grids = find_completions(listing_query(board, _COMPLETIONS_WORTH_LISTING), deadline)
    return list(grids) if finished and grid_count < _COMPLETIONS_WORTH_LISTING else None


def _sort_all_grids(
    board: Board, objective: Objective, grids: list[Board], deadline: Deadline
) -> list[Result]:
    """Return a result for each completion, best first. The very first is the grid that `solve` gives."""
    grid_of_solve = solve_within(board, objective, deadline).grid if len(grids) > 1 else None
    grids = sorted(grids, key=lambda grid: (-objective.gain(grid), grid != grid_of_solve))
    best_score = objective.score(grids[0])
    results = []
    for grid in grids:
        score = objective.score(grid)
        result = Result(board, objective, Status.OPTIMAL, score, score, grid, deadline.elapsed)
        result.restricted = score != best_score
        results.append(result)
    return results


def _solve_repeatedly(
    board: Board, objective: Objective, count: int, deadline: Deadline, on_progress: Progress | None
) -> list[Result]:
    """Return results for at least `count` grids in order, unless the grids or the time run out first.

    The runners-up come from the pattern model where that serves the board, and else from the model on cells.
    """
    best = solve_within(board, objective, deadline, on_progress)
    candidates = fill_singles(board)
    if not candidates or count == 1 or best.status is not Status.OPTIMAL:
        return [best]
    if board.rules and not objective.is_constant:
        from cpmodel.engine.pattern_search import pattern_search_of  # This loads NumPy and GLOP.

        search = pattern_search_of(candidates, objective, deadline)
        if search:
            return _descend_by_patterns(search, candidates, best, count, deadline)
    return _descend_by_cells(candidates, best, count, deadline, on_progress)


def _descend_by_cells(
    candidates: Candidates, best: Result, count: int, deadline: Deadline, on_progress: Progress | None
) -> list[Result]:
    """Go on from the best result in the model on cells.

    Grids that agree on the cells of the reduced objective tie. So each round lists the grids that agree with
    the latest best one, forbids that combination of digits, and solves again.
    """
    objective = best.objective
    weighted_cells = objective.weighted_cells
    latest = best
    results = [best]
    used_combinations: list[list[int]] = []

    def forbid_used_combinations(model: Model) -> None:
        model.add_forbidden_assignments(weighted_cells, used_combinations)

    while latest.grid and latest.status is Status.OPTIMAL and len(results) < count:
        combination = [latest.grid.cells[cell] for cell in weighted_cells]
        used_combinations.append(combination)
        tied_candidates = candidates
        for cell, digit in zip(weighted_cells, combination, strict=True):
            tied_candidates = tied_candidates.with_domain(cell, [digit])
        # One more is asked for than is missing, since the latest grid may be among them.
        ties, finished = list_grids(Model(tied_candidates), count - len(results) + 1, deadline)
        results += [replace(latest, grid=tie, seconds=deadline.elapsed) for tie in ties if tie != latest.grid]
        if not finished:
            results.append(Result(best.board, objective, Status.UNKNOWN, seconds=deadline.elapsed))
            break
        if not weighted_cells or len(results) >= count:
            break
        incumbent = Incumbent(candidates, objective, deadline, forbid_used_combinations, on_progress)
        latest = solve_in_stages(incumbent)
        latest.restricted = latest.score != best.score
        if latest.status is not Status.INFEASIBLE:
            results.append(latest)
    return results


def _descend_by_patterns(
    search: "PatternSearch", candidates: Candidates, best: Result, count: int, deadline: Deadline
) -> list[Result]:
    """Go on from the best result in the pattern model, which has no variables for cells to forbid.

    Each round lists all the grids with the latest score, and then proves the best score below it.
    """
    objective = best.objective
    latest = best
    results = [best]

    def add_tie(grid: Board) -> bool:
        if grid != latest.grid:
            results.append(replace(latest, grid=grid, seconds=deadline.elapsed))
        return len(results) < count

    while latest.grid and latest.status is Status.OPTIMAL and len(results) < count:
        gain = objective.gain(latest.grid)
        if not search.list_grids(gain, gain, add_tie):
            results.append(Result(best.board, objective, Status.UNKNOWN, seconds=deadline.elapsed))
            break
        if len(results) < count:
            incumbent = Incumbent(candidates, objective, deadline)
            search.optimize(incumbent, max_gain=gain - 1)
            latest = replace(incumbent.result(), restricted=True)
            if latest.status is not Status.INFEASIBLE:
                results.append(latest)
    return results
