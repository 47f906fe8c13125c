"""The time that `puzzle` needs for a board of each variant, on one core."""

import math
import time
from statistics import mean

import cpmodel
from benchmarks.effort import Effort
from benchmarks.tables import markdown_table
from cpmodel.tasks.puzzle.spec import VARIANTS

_MIXTURE = "thermo,arrow"


def table(effort: Effort, seed: int) -> str:
    """Return a row for each variant, with the means for a puzzle of no stated grade and for a medium one."""
    board_count = math.ceil(effort.board_count / 3)
    # A run of single boards only shows that the benchmark works, and small ones do that much sooner.
    size = 9 if effort.board_count > 1 else 6
    # The first puzzle of a process also loads the search, which is no part of any variant's time.
    _measure(_MIXTURE, None, 1, size, seed)

    rows = [
        [
            variant,
            *_measure(variant, None, board_count, size, seed),
            *_measure(variant, "medium", board_count, size, seed),
        ]
        for variant in (*VARIANTS, _MIXTURE)
    ]
    header = [f"making a {size}×{size} puzzle", "time", "clues", "rules", "time if medium", "clues", "rules"]
    return markdown_table(header, rows)


def _measure(variant: str, difficulty: str | None, board_count: int, size: int, seed: int) -> list[str]:
    """Make some puzzles, and return their mean time, number of clues and number of rules."""
    start = time.perf_counter()
    boards = list(
        cpmodel.puzzle(board_count, variant=variant, difficulty=difficulty, size=size, seed=seed, jobs=1)
    )
    seconds = (time.perf_counter() - start) / board_count
    clue_count = mean(board.clue_count for board in boards)
    rule_count = mean(len(board.ruleset.rules) for board in boards)
    return [f"{seconds:.2f} s", f"{clue_count:.1f}", f"{rule_count:.0f}"]
