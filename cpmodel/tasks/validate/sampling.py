"""Random boards as the contest draws them. Of each ten, the fifth has clues that clash, the tenth has no
completion for a less plain reason, and the rest have several.
"""

from collections.abc import Iterator
from random import Random

from cpmodel.completion.random_grids import random_grid
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Scoring
from cpmodel.game.ruleset import RuleSet
from cpmodel.tasks.puzzle.kinds import clashing_board, open_board, unsolvable_board
from cpmodel.tasks.puzzle.orbits import cut
from cpmodel.tasks.puzzle.spec import PuzzleSpec


def random_boards(count: int, ruleset: RuleSet, clue_counts: range, random: Random) -> Iterator[Board]:
    """Each has a seed of its own, so it doesn't depend on how many there are."""
    spec = PuzzleSpec("open", (), "none", Scoring().on(ruleset))
    return (
        _board(number, spec, clue_counts, Random(random.getrandbits(64))) for number in range(1, count + 1)
    )


def _board(number: int, spec: PuzzleSpec, clue_counts: range, random: Random) -> Board:
    """Where so few or so many clues don't give the kind that is due, one with a completion stands in."""
    grid = random_grid(spec.objective.ruleset, random, Deadline())
    assert grid, "there is no time limit"
    clues = random.choice(clue_counts)
    board = None
    if number % 10 == 0:
        board = unsolvable_board(grid, spec, clues, random, Deadline())
    elif number % 10 == 5 and clues >= 2:
        board = clashing_board(grid, spec, clues, random)
    return (
        board
        or open_board(grid, spec, clues, random, Deadline())
        or cut(grid, random.sample(spec.orbits, clues))
    )
