"""One attempt to make a board: draw a random grid, and apply the method for the wanted kind to it."""

from random import Random
from typing import NamedTuple

from cpmodel.completion.random_grids import random_grid
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import LimitError
from cpmodel.tasks.puzzle.digging import minimal_board, unique_board
from cpmodel.tasks.puzzle.graded import graded_board
from cpmodel.tasks.puzzle.jigsaw import with_regions
from cpmodel.tasks.puzzle.killer import with_cages
from cpmodel.tasks.puzzle.no_completion import clashing_board, unsolvable_board
from cpmodel.tasks.puzzle.orbits import choose_orbits, cut_board
from cpmodel.tasks.puzzle.several_completions import open_board, unique_best_board
from cpmodel.tasks.puzzle.spec import PuzzleSpec


class Effort(NamedTuple):
    """How hard we try before giving up.

    Attributes:
        max_digs: How often one grid may be dug.
        max_failures: How many attempts in a row may fail, each on a grid of its own.
    """

    max_digs: int
    max_failures: int


# A dig takes far longer on a larger board, so it gets fewer.
_EFFORT_UP_TO_SIZE = {
    9: Effort(max_digs=100, max_failures=20),
    12: Effort(max_digs=20, max_failures=5),
    16: Effort(max_digs=3, max_failures=2),
    25: Effort(max_digs=1, max_failures=1),
}


def effort_for(size: int) -> Effort:
    return next(effort for largest_size, effort in _EFFORT_UP_TO_SIZE.items() if size <= largest_size)


class AttemptResult(NamedTuple):
    """What came of one grid.

    Attributes:
        board: The board, or None if the attempt failed. It may have more clues than were asked for.
        timed_out: Whether the time limit ran out. The board is then not to be trusted.
    """

    board: Board | None
    timed_out: bool


def attempt(spec: PuzzleSpec, seed: int) -> AttemptResult:
    """Try to make a board from one random grid. The seed decides every random choice."""
    random = Random(seed)
    deadline = Deadline(spec.time_limit)
    grid = random_grid(spec.ruleset, random, deadline)
    if grid is None:
        return AttemptResult(None, timed_out=True)
    clue_count = random.choice(spec.clue_counts) if spec.clue_counts else None
    board = _board_of_wanted_kind(grid, spec, clue_count, random, deadline)
    return AttemptResult(board, timed_out=deadline.passed)


def _board_of_wanted_kind(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    """Hand the grid to the method for the spec's kind, which returns None if it fails on this grid."""
    if spec.variant == "killer":
        return _killer_board(grid, spec, clue_count, random, deadline)
    if spec.variant == "jigsaw":
        return _jigsaw_board(grid, spec, clue_count, random, deadline)
    if spec.kind == "unique":
        return _dug_board(grid, spec, clue_count, random, deadline)

    assert clue_count is not None, "only a unique board can do without a number of clues"
    if spec.completions is not None:
        from cpmodel.tasks.puzzle.climbing import climbed_board  # It loads NumPy, which takes time.

        return climbed_board(grid, spec, clue_count, random, deadline)
    if spec.kind == "open":
        return open_board(grid, spec.orbits, clue_count, random, deadline)
    if spec.kind == "unique-best":
        return unique_best_board(grid, spec, clue_count, random, deadline)
    if spec.kind == "clashing":
        return clashing_board(grid, spec.orbits, clue_count, random)
    return unsolvable_board(grid, spec.orbits, clue_count, random, deadline)


def _killer_board(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    caged_grid, needs_no_clue = with_cages(grid, spec.symmetry, random, deadline)
    if not needs_no_clue or spec.difficulty is not None:
        return _dug_board(caged_grid, spec, clue_count, random, deadline)
    # The cages alone make it unique, so any clues will do.
    kept = choose_orbits(spec.orbits, clue_count or 0, random)
    return None if kept is None else cut_board(caged_grid, kept)


def _jigsaw_board(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    jigsaw_grid = with_regions(grid, random, deadline)
    if jigsaw_grid is None:
        return None
    return _dug_board(jigsaw_grid, spec, clue_count, random, deadline)


def _dug_board(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    """Dig a unique board, with the spec's difficulty and `clue_count` clues where those are given."""
    max_digs = effort_for(grid.size).max_digs
    if spec.difficulty is not None:
        try:
            return graded_board(grid, spec.orbits, clue_count, spec.difficulty, max_digs, random, deadline)
        except LimitError:  # The deadline has passed, which `attempt` reports.
            return None
    if clue_count is None:
        return minimal_board(grid, spec.orbits, random, deadline)
    return unique_board(grid, spec.orbits, clue_count, max_digs, random, deadline)
