"""One attempt to make a board of the stated kind from one grid, and how much effort it gets."""

from random import Random
from typing import NamedTuple

from cpmodel.completion.random_grids import random_grid
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import LimitError
from cpmodel.tasks.puzzle.digging import unique_board
from cpmodel.tasks.puzzle.graded import graded_board
from cpmodel.tasks.puzzle.jigsaw import with_regions
from cpmodel.tasks.puzzle.killer import with_cages
from cpmodel.tasks.puzzle.kinds import clashing_board, open_board, unique_best_board, unsolvable_board
from cpmodel.tasks.puzzle.orbits import choose, cut
from cpmodel.tasks.puzzle.spec import PuzzleSpec
from cpmodel.techniques.catalogue import GRADES


class Effort(NamedTuple):
    """How often one grid is dug, and how many grids in a row may fail."""

    digs: int
    failures: int


_EFFORT_UP_TO_SIZE = {9: Effort(100, 20), 12: Effort(20, 5), 16: Effort(3, 2), 25: Effort(1, 1)}


def effort(size: int) -> Effort:
    return next(effort for most, effort in _EFFORT_UP_TO_SIZE.items() if size <= most)


class AttemptResult(NamedTuple):
    """What came of one grid. The board may have too many clues."""

    board: Board | None
    timed_out: bool = False


def attempt(spec: PuzzleSpec, seed: int) -> AttemptResult:
    random, deadline = Random(seed), Deadline(spec.time_limit)
    if not (grid := random_grid(spec.objective.ruleset, random, deadline)):
        return AttemptResult(None, timed_out=True)
    count = random.choice(spec.counts) if spec.counts else 0
    board: Board | None
    if spec.kind == "unique":
        board = _unique(grid, spec, count if spec.counts else None, random, deadline)
    elif spec.completions:
        from cpmodel.tasks.puzzle.climbing import climbed_board  # which loads NumPy

        board = climbed_board(grid, spec, count, random, deadline)
    elif spec.kind == "clashing":
        board = clashing_board(grid, spec, count, random)
    elif spec.kind == "open":
        board = open_board(grid, spec, count, random, deadline)
    elif spec.kind == "unique-best":
        board = unique_best_board(grid, spec, count, random, deadline)
    else:
        board = unsolvable_board(grid, spec, count, random, deadline)
    return AttemptResult(board, deadline.passed)


def _unique(
    grid: Board, spec: PuzzleSpec, count: int | None, random: Random, deadline: Deadline
) -> Board | None:
    if spec.variant == "killer":
        grid, needs_no_clue = with_cages(grid, spec.symmetry, random, deadline)
        if needs_no_clue and spec.difficulty is None:
            orbits = choose(spec.orbits, count or 0, random)
            return None if orbits is None else cut(grid, orbits)
    elif spec.variant == "jigsaw":
        if not (jigsaw := with_regions(grid, random, deadline)):
            return None
        grid = jigsaw
    digs = effort(grid.size).digs
    if spec.difficulty is None:
        return unique_board(grid, spec.orbits, count, digs, random, deadline)
    grade = list(GRADES).index(spec.difficulty)
    try:
        return graded_board(grid, spec.orbits, count, grade, digs, random, deadline)
    except LimitError:
        return None
