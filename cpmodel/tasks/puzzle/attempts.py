"""One attempt to make a board: draw a random grid, and apply the method for the wanted kind to it."""

from random import Random
from typing import NamedTuple

from cpmodel.completion.random_grids import random_grid, random_image
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import LimitError
from cpmodel.tasks.puzzle.digging import minimal_board, unique_board
from cpmodel.tasks.puzzle.graded import graded_board
from cpmodel.tasks.puzzle.jigsaw import with_regions
from cpmodel.tasks.puzzle.no_completion import clashing_board, unsolvable_board
from cpmodel.tasks.puzzle.practice import practice_board
from cpmodel.tasks.puzzle.several_completions import open_board, unique_best_board
from cpmodel.tasks.puzzle.spec import PuzzleSpec
from cpmodel.tasks.puzzle.variants import needs_its_rules, variant_board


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
# A grid is dug many times for a classic board, but gets one drawing of rules. So more of those miss a goal.
_MORE_FAILURES_FOR_DRAWN_RULES = 5
_MORE_FAILURES_FOR_A_TECHNIQUE = 10  # Only one dig in several thousand needs a jellyfish.


def effort_for(spec: PuzzleSpec) -> Effort:
    """Return how hard to try for a board of this spec."""
    size = spec.geometry.size
    effort = next(effort for largest_size, effort in _EFFORT_UP_TO_SIZE.items() if size <= largest_size)
    if spec.goal is None:
        return effort
    if spec.families:
        return effort._replace(max_failures=effort.max_failures * _MORE_FAILURES_FOR_DRAWN_RULES)
    # With a stated number of clues, that number is the likelier obstacle, and the user should soon be told.
    if spec.goal.technique is not None and not spec.clue_counts:
        return effort._replace(max_failures=effort.max_failures * _MORE_FAILURES_FOR_A_TECHNIQUE)
    return effort


class AttemptResult(NamedTuple):
    """What came of one grid.

    Attributes:
        board: The board, or None if the attempt failed. Its clues may not be as many as were asked for.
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
    try:
        board = _board_of_wanted_kind(random_image(grid, random), spec, clue_count, random, deadline)
    except LimitError:  # The deadline passed while the techniques were solving a board.
        return AttemptResult(None, timed_out=True)
    return AttemptResult(board, timed_out=deadline.passed)


def _board_of_wanted_kind(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    """Hand the grid to the method for the spec's kind, which returns None if it fails on this grid."""
    if "jigsaw" in spec.variants:
        return _jigsaw_board(grid, spec, clue_count, random, deadline)
    if spec.kind == "unique":
        return _unique_board(grid, spec, clue_count, random, deadline)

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


def _jigsaw_board(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    jigsaw_grid = with_regions(grid, random, deadline)
    if jigsaw_grid is None:
        return None
    jigsaw_grid = random_image(jigsaw_grid, random)
    board = _unique_board(jigsaw_grid, spec, clue_count, random, deadline)
    # A jigsaw's grid may fit the boxes too, and then its clues might do without the regions.
    if board is not None and clue_count is None and spec.ruleset.is_valid(jigsaw_grid.cells):
        return board if needs_its_rules(board, spec.ruleset, deadline) else None
    return board


def _unique_board(
    grid: Board, spec: PuzzleSpec, clue_count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    """Make a unique board, with the spec's families and goal and `clue_count` clues where those are given."""
    if spec.families:
        return variant_board(grid, spec, clue_count, random, deadline)
    max_digs = effort_for(spec).max_digs
    if spec.goal is not None and spec.goal.technique is not None:
        return practice_board(grid, spec.orbits, clue_count, spec.goal, max_digs, random, deadline)
    if spec.goal is not None:
        return graded_board(grid, spec.orbits, clue_count, spec.goal.grade, max_digs, random, deadline)
    if clue_count is None:
        return minimal_board(grid, spec.orbits, random, deadline)
    return unique_board(grid, spec.orbits, clue_count, max_digs, random, deadline)
