"""Answer the easy boards of a batch together, before the others go to the workers one by one.

A board is easy if singles or a short search settle it. Handing such a board to a worker takes far longer than
solving it, so a large file of them is solved in arrays instead.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

from cpmodel.completion.engines import first_search_budget
from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import RuleSet
from cpmodel.search.kernels import Kernel, kernel_for
from cpmodel.search.loading import LOADER

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Answer = TypeVar("Answer")

_COUNT_NOT_KNOWN = -1
_SMALLEST_BATCH = 16  # Fewer boards are as fast one by one.
_BOARDS_WORTH_NUMPY = 350  # One by one, this many take as long as NumPy takes to load.
_STEPS_PER_UNSOLVED_BOARD = 20  # This is a guess at the search that a board needs if singles don't solve it.


class EasyBoards(Generic[Answer]):
    """A shortcut for `map_batches`, which answers what it can of each batch.

    `answer_group` takes boards that share a rule set. It returns an answer for each, or None for a board that
    is not easy.
    """

    def __init__(self, answer_group: Callable[[list[Board]], Sequence[Answer | None]]) -> None:
        self._answer_group = answer_group
        self._boards_seen = 0

    def __call__(self, batch: Sequence[Board | InputError]) -> list[Answer | None]:
        """Return an answer or None for each board of the batch."""
        self._boards_seen += len(batch)
        answers: list[Answer | None] = [None] * len(batch)
        if len(batch) < _SMALLEST_BATCH or self._boards_seen < _BOARDS_WORTH_NUMPY:
            return answers

        groups: dict[RuleSet, dict[int, Board]] = defaultdict(dict)
        for position, board in enumerate(batch):
            if isinstance(board, Board):
                groups[board.ruleset][position] = board
        for group in groups.values():
            # An error, such as weights of another size, is raised again when a worker gets that board.
            with suppress(InputError):
                for position, answer in zip(group, self._answer_group(list(group.values())), strict=True):
                    answers[position] = answer
        return answers


def quick_counts(
    boards: list[Board], limit: int, deadline: Deadline
) -> tuple[NDArray[numpy.int64], NDArray[numpy.uint8]]:
    """Count the completions of boards that share a rule set, where that takes little work.

    Returns:
        Each board's count up to `limit`, which is -1 if it is not known; and a row of cells for each board,
        which is its first completion if its count is 1 or more.
    """
    ruleset = boards[0].ruleset
    cells = b"".join([board.cells for board in boards])
    kernel = kernel_for(ruleset)

    def can_search_in_bulk() -> bool:
        """Say whether the compiled kernel is ready. Once enough work is charged, this waits to load it."""
        return kernel is Kernel.CLASSIC and LOADER.compiled_form(kernel, ruleset, deadline) is not None

    if not can_search_in_bulk():
        # Singles in NumPy spare loading the kernel. If they leave many boards, loading it becomes worthwhile.
        import numpy

        from cpmodel.propagation.bulk import BulkSingles

        is_solved, grids = BulkSingles(ruleset.primitives).fill(cells)
        unsolved_count = len(boards) - int(is_solved.sum())
        LOADER.charge(kernel, ruleset, _STEPS_PER_UNSOLVED_BOARD * unsolved_count)
        if not can_search_in_bulk():
            return numpy.where(is_solved, 1, _COUNT_NOT_KNOWN), grids

    from cpmodel.search.classic.compiled_search import count_many

    return count_many(ruleset, cells, limit, first_search_budget(ruleset).work)
