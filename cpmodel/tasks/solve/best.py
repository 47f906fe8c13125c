"""`solve`, `solve_many` and `build_model`: the best completion of a board."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING

from cpmodel.completion.easy import EasyBoards, quick_counts
from cpmodel.completion.finding import find_before_optimising
from cpmodel.game.board import Board, boards_of
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective
from cpmodel.game.result import Progress, Result, Status, for_board
from cpmodel.game.ruleset import Rules
from cpmodel.game.scoring import Scoring
from cpmodel.parallel.cancel import on_threads
from cpmodel.parallel.ordered import flattened, in_batches, map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.arguments import as_board, as_boards

if TYPE_CHECKING:
    from cpmodel.engine.built import BuiltModel


def solve(
    board: Board | str,
    *,
    weights: Weights = "target",
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    on_progress: Progress | None = None,
    rules: Rules = (),
) -> Result:
    """Find the best completion of a board, and prove it best.

    Args:
        board: The board to solve, or its text.
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds, after which the result may be unproved. By default there is no limit.
        jobs: How many cores a large board may use. By default, all. It changes no proved result.
        on_progress: Called with the result so far at each better grid or bound, from another thread.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The status, the score and the grid. A board with no completion is INFEASIBLE, not an error.

    Raises:
        InputError: If an argument is not valid.
    """
    board = as_board(board, rules)
    threads = Workers(jobs).jobs
    work = partial(solve_board, scoring_of(weights, minimize, objective), time_limit, board, on_progress)
    if board.size <= 9:  # Only the stages for large boards can use several threads.
        return work()
    return on_threads(threads, work)


def solve_many(
    boards: Iterable[Board | str],
    *,
    weights: Weights = "target",
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    rules: Rules = (),
) -> Generator[Result, None, None]:
    """Solve many boards in parallel, in bounded memory.

    Args:
        boards: Boards or their texts, such as a pandas column. They are taken as they are needed.
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for each board. By default there is no limit.
        jobs: How many boards are worked on at once. By default, one for each core.
        executor: Any `concurrent.futures.Executor`, in place of our own threads.
        rules: Lines such as "diagonal", which are added to every board's own.

    Returns:
        What `solve` gives for each board, lazily and in order.

    Raises:
        InputError: If an argument is not valid, or, in its turn, a board.
    """
    check_time_limit(time_limit)
    scoring = scoring_of(weights, minimize, objective)
    batches = in_batches(as_boards(boards, rules))
    task = partial(solve_board, scoring, time_limit)
    shortcut = EasyBoards(partial(_solve_easy_boards, scoring, time_limit))
    return flattened(map_batches(task, batches, Workers(jobs, executor), shortcut))


def solve_batches(
    batches: Iterable[Sequence[Board | InputError]],
    scoring: Scoring,
    time_limit: float | None,
    workers: Workers,
    on_progress: Progress | None = None,
) -> Generator[list[Result | InputError], None, None]:
    """Solve a stream of boards on the workers, and yield the results in order, as `map_batches` does."""
    task = partial(unless_damaged, partial(solve_board, scoring, time_limit, on_progress=on_progress))
    shortcut = EasyBoards(partial(_solve_easy_boards, scoring, time_limit))
    return map_batches(task, batches, workers, shortcut)


def build_model(
    board: Board | str,
    *,
    weights: Weights = "target",
    objective: str | None = None,
    minimize: bool = False,
    simplify: bool = True,
    rules: Rules = (),
) -> BuiltModel:
    """Build the CP-SAT model of a board, to add constraints of your own or to try other parameters.

    Args:
        board: The board to model, or its text.
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        simplify: If false, it is the textbook model: no singles are filled, and the objective has every cell.
        rules: Lines such as "diagonal", which are added to the board's own.

    Returns:
        The model. Add constraints to `.model` over `.cells`, and then call `.solve()`.

    Raises:
        InputError: If an argument is not valid.
    """
    from cpmodel.engine.built import BuiltModel

    board = as_board(board, rules)
    return BuiltModel(board, scoring_of(weights, minimize, objective).on(board.ruleset), simplify)


def solve_board(
    scoring: Scoring, time_limit: float | None, board: Board, on_progress: Progress | None = None
) -> Result:
    """Solve one board of many. Its time limit starts now, when a worker takes it."""
    return solve_within(board, scoring.on(board.ruleset), Deadline(time_limit), on_progress)


def solve_within(
    board: Board, objective: Objective, deadline: Deadline, on_progress: Progress | None = None
) -> Result:
    """Find the best completion before the deadline, among those that have no forbidden choice."""
    allowed_board = objective.without_forbidden(board)
    if allowed_board is board:
        return _solve_allowed_board(board, objective, deadline, on_progress)
    result = _solve_allowed_board(allowed_board, objective, deadline, progress_for_board(on_progress, board))
    return for_board(result, board)


def progress_for_board(on_progress: Progress | None, board: Board) -> Progress | None:
    """Return a function that tells `on_progress` of each result as one of this board."""
    if on_progress is None:
        return None
    return lambda result: on_progress(for_board(result, board))


def _solve_allowed_board(
    board: Board, objective: Objective, deadline: Deadline, on_progress: Progress | None
) -> Result:
    """Find the best completion of a board whose own rules keep out any forbidden choices.

    The search answers where there is no choice to make: the board has no completion, has only one, or all its
    completions score alike. Any other board goes to CP-SAT, which starts from the grids that the search met.
    """
    limit = _completions_worth_finding(objective)
    grid_count, finished, grids = find_before_optimising(board, limit, deadline)
    if finished and grid_count == 0:
        return Result(board, objective, Status.INFEASIBLE, seconds=deadline.elapsed)
    if finished and grid_count == 1:
        [grid] = grids
        score = objective.score(grid)
        return Result(board, objective, Status.OPTIMAL, score, score, grid, deadline.elapsed)

    # Only now is the solver worth the time that it takes to load.
    from cpmodel.engine.incumbent import Incumbent
    from cpmodel.engine.stages import solve_in_stages

    candidates = fill_singles(board)
    if candidates is None:
        return Result(board, objective, Status.INFEASIBLE, seconds=deadline.elapsed)
    incumbent = Incumbent(candidates, objective, deadline, on_progress=on_progress)
    for grid in grids:
        incumbent.offer_warm_start(grid)
    return solve_in_stages(incumbent)


def _completions_worth_finding(objective: Objective) -> int:
    """Return 2, since a second grid shows that there is a choice to make, or 1 if all grids score alike."""
    return 1 if objective.is_constant else 2


def _solve_easy_boards(
    scoring: Scoring, time_limit: float | None, boards: list[Board]
) -> list[Result | None]:
    """Answer the boards that leave no choice to make. The others are left to the workers, as None."""
    objective = scoring.on(boards[0].ruleset)
    if objective.values.forbidden:
        return [None] * len(boards)
    from cpmodel.completion.totals import totals_of  # This loads NumPy.

    deadline = Deadline(time_limit)
    counts, first_grids = quick_counts(boards, _completions_worth_finding(objective), deadline)
    grids = boards_of(objective.ruleset, first_grids.tobytes())
    totals = totals_of(first_grids, objective)
    denominator = objective.values.denominator
    scores = (totals if denominator == 1 else totals / denominator).tolist()
    seconds = deadline.elapsed / len(boards)
    return [
        Result(board, objective, Status.OPTIMAL, score, score, grid, seconds) if count == 1 else None
        for board, count, grid, score in zip(boards, counts.tolist(), grids, scores, strict=True)
    ]
