"""The shortcut that answers a batch's easy boards together: those that a short search settles."""

from __future__ import annotations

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
    from cpmodel.search.bit_layout import Words
    from cpmodel.search.classic_kernel import Digits

Answer = TypeVar("Answer")

_LEAST_BATCH = 16  # fewer are as fast one by one
_BOARDS_WORTH_NUMPY = 350  # one by one, these take as long as NumPy takes to load
_STEPS_FOR_A_BOARD = 20  # a guess, for one that singles don't complete


class EasyBoards(Generic[Answer]):
    """Called on a batch, it has `answer` take the boards of each rule set. None stands for no answer."""

    def __init__(self, answer: Callable[[list[Board]], Sequence[Answer | None]]) -> None:
        self._answer = answer
        self._seen = 0

    def __call__(self, batch: Sequence[Board | InputError]) -> list[Answer | None]:
        self._seen += len(batch)
        groups: dict[RuleSet, dict[int, Board]] = {}
        if len(batch) >= _LEAST_BATCH and self._seen >= _BOARDS_WORTH_NUMPY:
            for index, board in enumerate(batch):
                if isinstance(board, Board):
                    groups.setdefault(board.ruleset, {})[index] = board
        answers: dict[int, Answer | None] = {}
        for boards in groups.values():
            with suppress(InputError):  # weights of another size are reported in that board's turn
                answers.update(zip(boards, self._answer(list(boards.values())), strict=True))
        return list(map(answers.get, range(len(batch))))


def quick_counts(boards: list[Board], limit: int, deadline: Deadline) -> tuple[Words, Digits]:
    """Each board's count up to `limit`, or -1 if that isn't quickly known; and its first grid.

    Singles in NumPy spare loading the kernel, unless they leave many boards.
    """
    ruleset = boards[0].ruleset
    cells = b"".join([board.cells for board in boards])
    engine, budget = kernel_for(ruleset), first_search_budget(ruleset).work
    is_classic = engine is Kernel.CLASSIC
    if not (is_classic and LOADER.compiled(engine, ruleset, deadline)):
        from cpmodel.propagation.bulk import BulkSingles

        is_solved, grids = BulkSingles(ruleset.primitives).close(cells)
        LOADER.charge(engine, ruleset, _STEPS_FOR_A_BOARD * int((~is_solved).sum()))
        if not (is_classic and LOADER.compiled(engine, ruleset, deadline)):
            return 2 * is_solved.astype("int64") - 1, grids  # 1 if solved, and otherwise -1
    from cpmodel.search.on_classic import search_many

    return search_many(ruleset, cells, limit, budget or 0)
