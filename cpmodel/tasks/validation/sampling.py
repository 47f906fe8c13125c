"""Random boards as the contest draws them: several completions, and every tenth board with none."""

from collections.abc import Iterator
from random import Random

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.objective import Scoring
from cpmodel.game.ruleset import RuleSet
from cpmodel.tasks.grids.generating import sample_grids
from cpmodel.tasks.puzzles.kinds import open_board, unsolvable_board
from cpmodel.tasks.puzzles.orbits import cut
from cpmodel.tasks.puzzles.spec import PuzzleSpec

_GRIDS_IN_A_ROUND = 250


def random_boards(count: int, ruleset: RuleSet, clue_counts: range, random: Random) -> Iterator[Board]:
    """Where so few or so many clues don't give that kind of board, one with a completion stands in."""
    spec = PuzzleSpec("open", (), "none", Scoring().on(ruleset))
    for first in range(0, count, _GRIDS_IN_A_ROUND):
        grids = sample_grids(min(_GRIDS_IN_A_ROUND, count - first), ruleset, random.getrandbits(64))
        for number, grid in enumerate(grids, first + 1):
            clues = random.choice(clue_counts)
            board = unsolvable_board(grid, spec, clues, random, Deadline()) if number % 10 == 0 else None
            yield (
                board
                or open_board(grid, spec, clues, random, Deadline())
                or cut(grid, random.sample(spec.orbits, clues))
            )
