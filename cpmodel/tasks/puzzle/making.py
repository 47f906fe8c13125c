"""`puzzle`: distinct boards of one kind, each cut from a random grid."""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from functools import partial
from random import Random

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import LimitError, whole_number
from cpmodel.game.ruleset import Rules
from cpmodel.game.seeds import seeded
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.puzzle.attempts import AttemptResult, attempt, effort
from cpmodel.tasks.puzzle.spec import PuzzleSpec, Span, checked_spec, starting_rules

_GRIDS_IN_A_ROUND = 256
_MAX_REPEATS = 5000  # in a row
_FAILURES_AFTER_SUCCESS = 10  # times as many, once a board has shown that the spec can be met
_GRACE_SECONDS = 0.35  # beyond a board's time limit, for starting the workers


def puzzle(
    count: int,
    *,
    kind: str = "unique",
    clues: Span | None = None,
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
    completions: Span | None = None,
) -> Generator[Board, None, None]:
    """Make distinct boards of one kind.

    Args:
        count: How many boards.
        kind: "unique" (one completion), "unique-best" (several, of which one scores best), "open" (several),
            "unsolvable" (none, though no two clues clash) or "clashing" (two clues do).
        clues: A number, or a pair with the least and the most. By default a unique board has no clue to
            spare, and the others have 24 to 30 clues in 81 cells.
        symmetry: Of the clues, and a killer's cages: "none", "rotate180", "rotate90", "mirror" or "flip".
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
        completions: For "open" and "unique-best": how many, or a pair with the least and the most.

    Returns:
        The boards, lazily.

    Raises:
        InputError: If no such board can exist, or an argument is not valid.
        LimitError: If time runs out, or a bounded number of tries brings no further board.
    """
    check_time_limit(time_limit)
    objective = scoring_of(weights, minimize).on(starting_rules(size, rules, variant))
    spec = checked_spec(kind, clues, symmetry, objective, time_limit, variant, difficulty, completions)
    return make_boards(whole_number("count", count, least=1), spec, seeded(seed), Workers(jobs, executor))


class _Clock:
    """The time limit binds the wait for each board, whatever grids and failed attempts go into it."""

    def __init__(self, time_limit: float | None) -> None:
        self._limit = time_limit
        self.board_number = 1
        self.restart()

    def restart(self) -> None:
        self._deadline = Deadline(self._limit and self._limit + _GRACE_SECONDS)

    def check(self, timed_out: bool = False) -> None:
        if timed_out or self._deadline.passed:
            raise LimitError(f"the time limit ran out on board {self.board_number}")


def _round(
    count: int, spec: PuzzleSpec, random: Random, workers: Workers, clock: _Clock
) -> Iterator[AttemptResult]:
    """Each attempt has its own seed, so the boards don't depend on who makes them."""
    seeds = [random.getrandbits(64) for _ in range(min(count, _GRIDS_IN_A_ROUND))]
    return flattened(map_batches(partial(attempt, spec), [seeds], workers, on_wait=clock.check))


def make_boards(
    count: int, spec: PuzzleSpec, random: Random, workers: Workers
) -> Generator[Board, None, None]:
    made: set[Board] = set()
    misses: list[Board | None] = []
    repeats = 0
    most_failures = effort(spec.geometry.size).failures
    clock = _Clock(spec.time_limit)
    while True:
        wanted = max(count - len(made), len(misses) + repeats)
        for board, timed_out in _round(wanted, spec, random, workers, clock):
            clock.check(timed_out)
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
                clock.board_number += 1
                clock.restart()
            if repeats == _MAX_REPEATS:
                raise LimitError(f"gave up after {len(made)} of {count} boards: only repeats keep coming")
            if len(misses) == most_failures * (_FAILURES_AFTER_SUCCESS if made else 1):
                raise LimitError(f"gave up after {len(made)} of {count} boards: {_shortfall(spec, misses)}")


def _shortfall(spec: PuzzleSpec, misses: list[Board | None]) -> str:
    if spec.difficulty and not spec.counts:
        return f"found no {spec.difficulty} {spec.geometry} board"
    if not spec.counts:
        return f"found no {spec.variant} layout that has a grid"
    least, most = spec.counts[0], spec.counts[-1]
    clues = least if least == most else f"{least} to {most}"
    cause = f"found no {spec.difficulty or spec.kind} board with {clues} clues"
    if spec.completions:
        cause += f" and {spec.completions[0]} to {spec.completions[-1]} completions"
    reached = [board.clue_count for board in misses if board]
    return f"{cause}; the nearest had {min(reached)}" if reached else cause
