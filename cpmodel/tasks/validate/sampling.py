"""Random boards as the contest draws them.

Of each ten, the fifth has clues that clash, the tenth has no completion though no clues clash, and the rest
have several completions.
"""

from collections.abc import Iterator
from random import Random

from cpmodel.completion.random_grids import random_grid
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import RuleSet
from cpmodel.tasks.puzzle.no_completion import clashing_board, unsolvable_board
from cpmodel.tasks.puzzle.orbits import cut_board, orbits_of
from cpmodel.tasks.puzzle.several_completions import open_board


def random_boards(
    count: int, ruleset: RuleSet, clue_counts: range, random: Random, no_clashes: bool
) -> Iterator[Board]:
    """Yield `count` random boards. Each has a seed of its own, so it doesn't depend on how many there are.

    With `no_clashes`, a board with completions stands in for each clashing one, and the rest stay the same.
    """
    for number in range(1, count + 1):
        yield _random_board(number, ruleset, clue_counts, Random(random.getrandbits(64)), no_clashes)


def _random_board(
    number: int, ruleset: RuleSet, clue_counts: range, random: Random, no_clashes: bool
) -> Board:
    """Draw a board of the kind that is due at this number.

    Where so few or so many clues don't give that kind, a board with a completion stands in.
    """
    no_deadline = Deadline()
    grid = random_grid(ruleset, random, no_deadline)
    assert grid is not None, "there is no time limit"
    clue_count = random.choice(clue_counts)
    orbits = orbits_of(ruleset.geometry, "none")

    board = None
    if number % 10 == 0:
        board = unsolvable_board(grid, orbits, clue_count, random, no_deadline)
    elif number % 10 == 5 and clue_count >= 2 and not no_clashes:
        board = clashing_board(grid, orbits, clue_count, random)
    if board is None:
        board = open_board(grid, orbits, clue_count, random, no_deadline)
    if board is None:
        board = cut_board(grid, random.sample(orbits, clue_count))
    return board
