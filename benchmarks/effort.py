"""How much work a run of the benchmarks does."""

from typing import NamedTuple


class Effort(NamedTuple):
    """The sizes of a run's inputs, and its time limits.

    Attributes:
        clue_counts: The clue counts at which the time to a proof is measured.
        board_count: The boards for each clue count. The slower tables take a share of this number.
        time_limit: The seconds that a solver gets for one board.
        scale: The factor by which the inputs of the large batches shrink.
        runs: How often each whole command is timed.
        large_boards: The size and the clue count of each large board.
        large_time_limits: The seconds after which the gaps on large boards are taken.
        open_clues: The clues of a board that stands for nearly empty ones.
        values_time_limit: The seconds for a board under random values, which are far harder than the target.
    """

    clue_counts: range
    board_count: int
    time_limit: float
    scale: float
    runs: int
    large_boards: tuple[tuple[int, int], ...]
    large_time_limits: tuple[float, ...]
    open_clues: int
    values_time_limit: float

    def scaled(self, full_count: int) -> int:
        """Return how many of something to use where a full run uses `full_count`. It is at least 1."""
        return max(1, round(full_count * self.scale))


FULL = Effort(
    clue_counts=range(4, 41, 4),
    board_count=31,
    time_limit=1,
    scale=1,
    runs=3,
    large_boards=((16, 64), (25, 60), (25, 160)),
    large_time_limits=(1, 4, 16),
    open_clues=3,
    values_time_limit=60,
)
QUICK = Effort(
    clue_counts=range(8, 41, 8),
    board_count=5,
    time_limit=0.3,
    scale=0.05,
    runs=1,
    large_boards=((16, 64),),
    large_time_limits=(1, 2),
    open_clues=3,
    values_time_limit=2,
)
