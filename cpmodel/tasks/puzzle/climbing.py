"""A stated number of completions, by hill climbing: move a clue, and keep it if that is nearer."""

from math import log
from random import Random

from cpmodel.completion.estimating import estimate_completions
from cpmodel.completion.unnamed_digits import count_by_symmetry
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle.kinds import best_grids
from cpmodel.tasks.puzzle.orbits import choose, cut
from cpmodel.tasks.puzzle.spec import PuzzleSpec

_QUICK_COUNT = 5000  # above it, an estimate is cheaper than a count
_IDLE_MOVES = 150  # in a row, that bring it no nearer


def climbed_board(
    grid: Board, spec: PuzzleSpec, count: int, random: Random, deadline: Deadline
) -> Board | None:
    assert spec.completions
    if (kept := choose(spec.orbits, count, random)) is None:
        return None
    tried = kept
    nearest = float("inf")
    idle = 0
    while idle < _IDLE_MOVES and not deadline.passed:
        board = cut(grid, tried)
        distance = _distance(board, spec.completions, random, deadline)
        if not distance and (spec.kind == "open" or len(best_grids(board, spec, deadline)) == 1):
            return board
        idle = 0 if distance < nearest else idle + 1
        if distance <= nearest:
            kept, nearest = tried, distance
        if not kept:
            break
        old = random.choice(kept)
        blank = [orbit for orbit in spec.orbits if len(orbit) == len(old) and orbit not in kept]
        new = random.choice(blank or [old])
        tried = [new if orbit == old else orbit for orbit in kept]
    return None


def _distance(board: Board, wanted: range, random: Random, deadline: Deadline) -> float:
    """The logarithm of the factor by which the count misses. Only an exact count gives 0."""
    found: float = count_by_symmetry(board, _QUICK_COUNT, deadline)[0]
    if found == _QUICK_COUNT:
        guess, _ = estimate_completions(board, random.getrandbits(64), deadline, rounds=1)
        if guess and (guess.high < wanted.start or guess.low >= wanted.stop):
            found = guess.estimate
        elif wanted.stop > _QUICK_COUNT:
            found = count_by_symmetry(board, wanted.stop, deadline)[0]
    return max(0, log(wanted.start / max(1, found)), log(max(1, found) / wanted[-1]))
