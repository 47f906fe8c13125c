"""`solve`, `solve_many` and `build_model`: the best completion of a board."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING

from cpmodel.completion.easy import EasyBoards, quick_counts
from cpmodel.completion.finding import find_completions, search
from cpmodel.game.board import Board, boards_of
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Objective, Scoring
from cpmodel.game.result import Progress, Result, Status
from cpmodel.game.ruleset import Rules
from cpmodel.parallel.cancel import on_threads
from cpmodel.parallel.ordered import flattened, in_batches, map_batches, unless_damaged
from cpmodel.parallel.workers import Workers
from cpmodel.propagation.singles import fill_singles
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.search.slices import listing
from cpmodel.tasks.arguments import as_board, as_boards

if TYPE_CHECKING:
    from cpmodel.engine.built import BuiltModel


def solve(
    board: Board | str,
    *,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    on_progress: Progress | None = None,
    rules: Rules = (),
) -> Result:
    """Find the best completion of a board, and prove it best.

    Args:
        board: The board to solve, or its text.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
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
    work = partial(solve_board, scoring_of(weights, minimize), time_limit, board, on_progress)
    return on_threads(threads, work) if board.size > 9 else work()  # only large boards can use threads


def solve_many(
    boards: Iterable[Board | str],
    *,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    rules: Rules = (),
) -> Generator[Result, None, None]:
    """Solve many boards in parallel, in bounded memory.

    Args:
        boards: Boards or their texts, such as a pandas column. They are taken as they are needed.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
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
    scoring = scoring_of(weights, minimize)
    batches = in_batches(as_boards(boards, rules))
    task = partial(solve_board, scoring, time_limit)
    shortcut = EasyBoards(partial(_easy_results, scoring, time_limit))
    return flattened(map_batches(task, batches, Workers(jobs, executor), shortcut))


def solve_batches(
    batches: Iterable[Sequence[Board | InputError]],
    scoring: Scoring,
    time_limit: float | None,
    workers: Workers,
    on_progress: Progress | None = None,
) -> Generator[list[Result | InputError], None, None]:
    task = partial(unless_damaged, partial(solve_board, scoring, time_limit, on_progress=on_progress))
    return map_batches(task, batches, workers, EasyBoards(partial(_easy_results, scoring, time_limit)))


def build_model(
    board: Board | str,
    *,
    weights: Weights = "target",
    minimize: bool = False,
    simplify: bool = True,
    rules: Rules = (),
) -> BuiltModel:
    """Build the CP-SAT model of a board, to add constraints of your own or to try other parameters.

    Args:
        board: The board to model, or its text.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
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
    return BuiltModel(board, scoring_of(weights, minimize).on(board.ruleset), simplify)


def solve_board(
    scoring: Scoring, time_limit: float | None, board: Board, on_progress: Progress | None = None
) -> Result:
    return solve_within(board, scoring.on(board.ruleset), Deadline(time_limit), on_progress)


def solve_within(
    board: Board, objective: Objective, deadline: Deadline, on_progress: Progress | None = None
) -> Result:
    """The search answers where there is no choice to make: no completion, one, or no score to improve."""
    # A setter's puzzle is proved unique far sooner with no objective, even where that takes CP-SAT.
    find = find_completions if board.rules and board.size <= 9 else search
    number, finished, grids = find(listing(board, _completions_worth_finding(objective)), deadline)
    if finished and not number:
        return Result(board, objective, Status.INFEASIBLE, seconds=deadline.elapsed)
    if finished and number == 1:
        [grid] = grids
        score = objective.score(grid)
        return Result(board, objective, Status.OPTIMAL, score, score, grid, deadline.elapsed)

    # Only now is the solver worth the time that it takes to load.
    from cpmodel.engine.incumbent import Incumbent
    from cpmodel.engine.stages import solve_in_stages

    if not (candidates := fill_singles(board)):
        return Result(board, objective, Status.INFEASIBLE, seconds=deadline.elapsed)
    best = Incumbent(candidates, objective, deadline, on_progress=on_progress)
    for grid in grids:
        best.start_from(grid)
    return solve_in_stages(best)


def _completions_worth_finding(objective: Objective) -> int:
    """A second one shows that there is a choice to make, unless all score alike."""
    return 1 if objective.is_constant else 2


def _easy_results(scoring: Scoring, time_limit: float | None, boards: list[Board]) -> list[Result | None]:
    objective, deadline = scoring.on(boards[0].ruleset), Deadline(time_limit)
    counts, cells = quick_counts(boards, _completions_worth_finding(objective), deadline)
    grids = boards_of(objective.ruleset, cells.tobytes())
    scores = (cells @ objective.weights).tolist()
    seconds = deadline.elapsed / len(boards)
    return [
        Result(board, objective, Status.OPTIMAL, score, score, grid, seconds) if count == 1 else None
        for board, count, grid, score in zip(boards, counts.tolist(), grids, scores, strict=True)
    ]
