"""`puzzle`: distinct boards of one kind, each cut from a random grid."""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from functools import partial
from random import Random

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline, check_time_limit
from cpmodel.game.errors import LimitError, whole_number
from cpmodel.game.ruleset import Rules
from cpmodel.game.seeds import seeded_random
from cpmodel.parallel.ordered import flattened, map_batches
from cpmodel.parallel.workers import Workers
from cpmodel.reading.weights import Weights, scoring_of
from cpmodel.tasks.puzzle.attempts import AttemptResult, attempt, effort_for
from cpmodel.tasks.puzzle.spec import PuzzleSpec, Span, checked_spec, starting_ruleset

_MAX_ATTEMPTS_IN_A_ROUND = 256
_MAX_REPEATS_IN_A_ROW = 5000
# Once a board has shown that the spec can be met, so many times as many attempts may fail.
_PATIENCE_AFTER_SUCCESS = 10
_GRACE_SECONDS = 0.35  # This is added to a board's time limit, for starting the workers.


def puzzle(
    count: int,
    *,
    kind: str = "unique",
    clues: Span | None = None,
    symmetry: str = "none",
    size: int | None = None,
    seed: int | None = None,
    weights: Weights = "target",
    objective: str | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    rules: Rules = (),
    variant: str | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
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
        size: The cells in a row: 9, unless the rules' layout has another size.
        seed: A number, 0 or more, that repeats the run. With other options it gives unrelated boards.
        weights: "target", "flat", the path of a file, or an array of weights or of values.
        objective: The score as an expression, in which `score` stands for the score under the weights.
        minimize: Whether the lowest score is the best.
        time_limit: Seconds for each board. By default there is no limit.
        jobs: How many boards are worked on at once. By default, one for each core.
        executor: Any `concurrent.futures.Executor`, in place of our own threads.
        rules: Lines such as "diagonal", which every board has.
        variant: What to draw for each unique board too: "killer", "jigsaw", "thermo", "arrow", "whisper",
            "renban", "kropki", "xv" or "sandwich", or a mixture such as "thermo,arrow".
        difficulty: The grade that `rate` gives each unique board: "easy", "medium", "hard" or "expert".
        technique: A technique that `rate` uses on each unique board, such as "X-wing". No step is harder,
            unless `difficulty` is above the technique's own grade.
        completions: For "open" and "unique-best": how many, or a pair with the least and the most.

    Returns:
        The boards, lazily.

    Raises:
        InputError: If no such board can exist, or an argument is not valid.
        LimitError: If time runs out, or a bounded number of tries brings no further board.
    """
    check_time_limit(time_limit)
    scoring = scoring_of(weights, minimize, objective)
    spec = checked_spec(
        scoring.on(starting_ruleset(size, rules, variant)),
        kind=kind,
        clues=clues,
        symmetry=symmetry,
        time_limit=time_limit,
        variant=variant,
        difficulty=difficulty,
        technique=technique,
        completions=completions,
    )
    return make_boards(
        whole_number("count", count, least=1), spec, seeded_random(seed), Workers(jobs, executor)
    )


def make_boards(
    count: int, spec: PuzzleSpec, random: Random, workers: Workers
) -> Generator[Board, None, None]:
    """Yield `count` distinct boards that meet the spec, running attempts in rounds until there are enough.

    Raises:
        LimitError: If time runs out, or too many attempts in a row fail or repeat a board.
    """
    # Otherwise one seed would give an easy puzzle and a hard one the same solution.
    random = Random(f"{random.getrandbits(64)} {spec.fingerprint}")
    made: set[Board] = set()
    clock = _BoardClock(spec.time_limit)
    max_failures = effort_for(spec).max_failures
    # These two count from the last new board. A failure is None, or a board with a wrong number of clues.
    failures: list[Board | None] = []
    repeats = 0
    while True:
        # The rounds grow while attempts are in vain, so that the last few boards keep all workers busy.
        attempt_count = max(count - len(made), len(failures) + repeats)
        for board, timed_out in _run_round(attempt_count, spec, random, workers, clock):
            if timed_out:
                raise clock.limit_error()
            clock.check()
            if board is None or not _has_wanted_clue_count(board, spec):
                failures.append(board)
            elif board in made:
                repeats += 1
            else:
                made.add(board)
                yield board
                if len(made) == count:
                    return
                failures = []
                repeats = 0
                clock.start_next_board()

            if repeats == _MAX_REPEATS_IN_A_ROW:
                raise LimitError(f"gave up after {len(made)} of {count} boards: only repeats keep coming")
            patience = _PATIENCE_AFTER_SUCCESS if made else 1
            if len(failures) == patience * max_failures:
                cause = _describe_failures(spec, failures)
                raise LimitError(f"gave up after {len(made)} of {count} boards: {cause}")


class _BoardClock:
    """The time limit on the wait for each board, however many grids and failed attempts go into it."""

    def __init__(self, time_limit: float | None) -> None:
        self._seconds = None if time_limit is None else time_limit + _GRACE_SECONDS
        self._board_number = 1
        self._deadline = Deadline(self._seconds)

    def start_next_board(self) -> None:
        self._board_number += 1
        self._deadline = Deadline(self._seconds)

    def check(self) -> None:
        """Raise a `LimitError` if the present board is overdue."""
        if self._deadline.passed:
            raise self.limit_error()

    def limit_error(self) -> LimitError:
        return LimitError(f"the time limit ran out on board {self._board_number}")


def _run_round(
    attempt_count: int, spec: PuzzleSpec, random: Random, workers: Workers, clock: _BoardClock
) -> Iterator[AttemptResult]:
    """Hand some attempts to the workers, and yield their results in order.

    Each attempt has its own seed, so the boards don't depend on which worker makes them.
    """
    seeds = [random.getrandbits(64) for _ in range(min(attempt_count, _MAX_ATTEMPTS_IN_A_ROUND))]
    return flattened(map_batches(partial(attempt, spec), [seeds], workers, on_wait=clock.check))


def _has_wanted_clue_count(board: Board, spec: PuzzleSpec) -> bool:
    return not spec.clue_counts or board.clue_count in spec.clue_counts


def _describe_failures(spec: PuzzleSpec, failures: list[Board | None]) -> str:
    """Say what could not be found and, if any attempt gave a board, the nearest number of clues."""
    goal = spec.goal
    needing = f" that needs {goal.technique!r}" if goal and goal.technique else ""
    if not spec.clue_counts:
        # Digging alone can't fail, so the obstacle was the goal or else the variant.
        if goal is None and not spec.families:
            return "found no jigsaw layout that has a grid"
        words = [goal and goal.grade, str(spec.geometry), ",".join(spec.variants)]
        return f"found no {' '.join(filter(None, words))} board{needing}"

    least = spec.clue_counts[0]
    most = spec.clue_counts[-1]
    clues = str(least) if least == most else f"{least} to {most}"
    cause = f"found no {goal.grade if goal else spec.kind} board with {clues} clues{needing}"
    if spec.completions:
        cause += f" and {spec.completions[0]} to {spec.completions[-1]} completions"
    reached_counts = [board.clue_count for board in failures if board is not None]
    if reached_counts:
        nearest = min(reached_counts, key=lambda count: max(least - count, count - most))
        cause += f"; the nearest had {nearest}"
    return cause
