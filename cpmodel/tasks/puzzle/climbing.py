"""Boards with a stated number of completions, by hill climbing.

Each step moves an orbit of clues to a blank orbit of the same length. The move is kept unless it takes the
number of completions further from the wanted range.
"""

from math import inf, log
from random import Random

from cpmodel.completion.estimating import estimate_completions
from cpmodel.completion.unnamed_digits import count_by_symmetry
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.tasks.puzzle.orbits import Orbit, choose_orbits, cut_board
from cpmodel.tasks.puzzle.several_completions import is_unique_best
from cpmodel.tasks.puzzle.spec import PuzzleSpec

_QUICK_COUNT_LIMIT = 5000  # Above this many completions, an estimate is cheaper than a count.
_MAX_IDLE_MOVES = 150  # The climb gives up after so many moves in a row that bring it no nearer.


def climbed_board(
    grid: Board, spec: PuzzleSpec, clue_count: int, random: Random, deadline: Deadline
) -> Board | None:
    """Cut a board from the grid that has the spec's kind and number of completions.

    Return None if the climb stalls. A count that the deadline cuts short is too low, so the board can be
    trusted only if the deadline has not passed.
    """
    assert spec.completions is not None
    kept = choose_orbits(spec.orbits, clue_count, random)
    if kept is None:
        return None
    proposed = kept
    best_distance = inf
    idle_moves = 0
    while idle_moves < _MAX_IDLE_MOVES and not deadline.passed:
        board = cut_board(grid, proposed)
        distance = _distance(board, spec.completions, random, deadline)
        if distance == 0 and (spec.kind == "open" or is_unique_best(board, spec, deadline)):
            return board
        idle_moves = 0 if distance < best_distance else idle_moves + 1
        if distance <= best_distance:
            kept = proposed
            best_distance = distance
        if not kept:  # An empty board has no clue to move.
            break
        proposed = _with_one_orbit_moved(kept, spec.orbits, random)
    return None


def _with_one_orbit_moved(kept: list[Orbit], orbits: list[Orbit], random: Random) -> list[Orbit]:
    """Replace a random orbit of `kept` by a blank one of the same length, if there is any."""
    source = random.choice(kept)
    blank = [orbit for orbit in orbits if len(orbit) == len(source) and orbit not in kept]
    destination = random.choice(blank or [source])
    return [destination if orbit == source else orbit for orbit in kept]


def _distance(board: Board, wanted: range, random: Random, deadline: Deadline) -> float:
    """Return the logarithm of the factor by which the number of completions misses the wanted range."""
    completions = max(1, _rough_count(board, wanted, random, deadline))
    if completions < wanted[0]:
        return log(wanted[0] / completions)
    if completions > wanted[-1]:
        return log(completions / wanted[-1])
    return 0


def _rough_count(board: Board, wanted: range, random: Random, deadline: Deadline) -> float:
    """Return the number of completions. It is exact within `wanted`, and may be rough outside."""
    count, _ = count_by_symmetry(board, _QUICK_COUNT_LIMIT, deadline)
    if count < _QUICK_COUNT_LIMIT:
        return count
    interval, _ = estimate_completions(board, random.getrandbits(64), deadline, rounds=1)
    if interval is not None and (interval.high < wanted.start or interval.low >= wanted.stop):
        return interval.estimate
    if wanted.stop > _QUICK_COUNT_LIMIT:
        count, _ = count_by_symmetry(board, wanted.stop, deadline)
    return count
