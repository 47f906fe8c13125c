"""`puzzle`: distinct boards of one kind, each cut from a random grid."""

from collections.abc import Generator
from concurrent.futures import Executor
from functools import partial
from random import Random
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import LimitError, whole_number
from cpmodel.game.ruleset import Rules
from cpmodel.game.seeds import seeded
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.grids.generating import sample_grids
from cpmodel.tasks.puzzles.digging import unique_board
from cpmodel.tasks.puzzles.graded import graded_board
from cpmodel.tasks.puzzles.jigsaw import with_regions
from cpmodel.tasks.puzzles.killer import with_cages
from cpmodel.tasks.puzzles.kinds import open_board, unique_best_board, unsolvable_board
from cpmodel.tasks.puzzles.orbits import choose, cut
from cpmodel.tasks.puzzles.spec import Clues, PuzzleSpec, checked_spec, starting_rules
from cpmodel.techniques.ladder import GRADES

_GRIDS_IN_A_ROUND = 256
_MAX_REPEATS = 5000  # in a row


class Effort(NamedTuple):
    """How often one grid is dug, and how many grids in a row may fail."""

    digs: int
    failures: int


_EFFORT_UP_TO_SIZE = {9: Effort(100, 20), 12: Effort(20, 5), 16: Effort(3, 2), 25: Effort(1, 1)}
_FAILURES_AFTER_SUCCESS = 10  # times as many, once a board has shown that the spec can be met


def _effort(size: int) -> Effort:
    return next(effort for most, effort in _EFFORT_UP_TO_SIZE.items() if size <= most)


class Attempt(NamedTuple):
    """What came of one grid. The board may have too many clues."""

    board: Board | None
    timed_out: bool = False


def puzzle(
    count: int,
    *,
    kind: str = "unique",
    clues: Clues | None = None,
    symmetry: str = "none",
    size: int = 9,
    seed: int | None = None,
    weights: Weights = "target",
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    rules: Rules = (),
    variant: str | None = None,
    difficulty: str | None = None,
) -> Generator[Board, None, None]:
    """Make distinct boards of one kind.

    Args:
        count: How many boards.
        kind: "unique" (one completion), "unique-best" (several, of which one scores best), "open" (several)
            or "unsolvable" (none, though no two clues clash).
        clues: A number, or a pair with the least and the most. By default a unique board has no clue to
            spare, and the others have 24 to 30 clues in 81 cells.
        symmetry: Of the clues' places: "none", "rotate180", "rotate90", "mirror" or "flip".
        size: The cells in a row.
        seed: A number, 0 or more, that repeats the run.
        weights: "target", "flat", the path of a file, or numbers in rows or flat.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for each board. By default there is no limit.
        jobs: How many boards are worked on at once. By default, one for each core.
        executor: Any `concurrent.futures.Executor`, in place of our own threads.
        rules: Lines such as "diagonal", which every board has.
        variant: "killer" or "jigsaw", to draw cages or regions for each unique board too.
        difficulty: The grade that `rate` gives each unique board: "easy", "medium", "hard" or "expert".

    Returns:
        The boards, lazily.

    Raises:
        InputError: If no such board can exist, or an argument is not valid.
        LimitError: If time runs out, or a bounded number of tries brings no further board.
    """
    check_time_limit(time_limit)
    objective = scoring_of(weights, minimize).on(starting_rules(size, rules, variant))
    spec = checked_spec(kind, clues, symmetry, objective, time_limit, variant, difficulty)
    return make_boards(whole_number("count", count, least=1), spec, seeded(seed), Workers(jobs, executor))


def _attempt(spec: PuzzleSpec, job: tuple[Board, int]) -> Attempt:
    grid, random, deadline = job[0], Random(job[1]), Deadline(spec.time_limit)
    count = random.choice(spec.counts) if spec.counts else 0
    board: Board | None
    if spec.kind == "unique":
        board = _unique(grid, spec, count if spec.counts else None, random, deadline)
    elif spec.kind == "open":
        board = open_board(grid, spec, count, random)
    elif spec.kind == "unique-best":
        board = unique_best_board(grid, spec, count, random, deadline)
    else:
        board = unsolvable_board(grid, spec, count, random, deadline)
    return Attempt(board, deadline.passed)


def _unique(
    grid: Board, spec: PuzzleSpec, count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    if spec.variant == "killer":
        grid, needs_no_clue = with_cages(grid, random, deadline)
        if needs_no_clue:
            orbits = choose(spec.orbits, count or 0, random)
            return None if orbits is None else cut(grid, orbits)
    elif spec.variant == "jigsaw":
        if not (jigsaw := with_regions(grid, random, deadline)):
            return None
        grid = jigsaw
    digs = _effort(grid.size).digs
    if spec.difficulty is None:
        return unique_board(grid, spec.orbits, count, digs, random, deadline)
    try:
        return graded_board(
            grid, spec.orbits, count, list(GRADES).index(spec.difficulty), digs, random, deadline
        )
    except LimitError:
        return None


def _round(count: int, spec: PuzzleSpec, random: Random, workers: Workers) -> Generator[Attempt, None, None]:
    """Every grid has its own seed, so the boards don't depend on who makes them."""
    grids = sample_grids(min(count, _GRIDS_IN_A_ROUND), spec.objective.ruleset, random.getrandbits(64))
    jobs = [(grid, random.getrandbits(64)) for grid in grids]
    return flattened(map_batches(partial(_attempt, spec), [jobs], workers))


def make_boards(
    count: int, spec: PuzzleSpec, random: Random, workers: Workers
) -> Generator[Board, None, None]:
    made: set[Board] = set()
    misses: list[Board | None] = []
    repeats, failures = 0, _effort(spec.geometry.size).failures
    while True:
        for board, timed_out in _round(max(count - len(made), len(misses) + repeats), spec, random, workers):
            if timed_out:
                raise LimitError(f"the time limit ran out on board {len(made) + 1}")
            if board is None or (spec.counts and board.clue_count not in spec.counts):
                misses.append(board)
            elif board in made:
                repeats += 1
            else:
                made.add(board)
                misses, repeats = [], 0
                yield board
                if len(made) == count:
                    return
            if repeats == _MAX_REPEATS:
                raise LimitError(f"gave up after {len(made)} of {count} boards: only repeats keep coming")
            if len(misses) == failures * (_FAILURES_AFTER_SUCCESS if made else 1):
                raise LimitError(f"gave up after {len(made)} of {count} boards: {_shortfall(spec, misses)}")


def _shortfall(spec: PuzzleSpec, misses: list[Board | None]) -> str:
    if spec.difficulty and not spec.counts:
        return f"found no {spec.difficulty} {spec.geometry} board"
    if not spec.counts:
        return f"found no {spec.variant} layout that has a grid"
    least, most = spec.counts[0], spec.counts[-1]
    clues = least if least == most else f"{least} to {most}"
    cause = f"found no {spec.difficulty or spec.kind} board with {clues} clues"
    reached = [board.clue_count for board in misses if board]
    return f"{cause}; the nearest had {min(reached)}" if reached else cause
