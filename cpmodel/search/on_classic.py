"""The searches on the classic kernel, and its arrays."""

from copy import copy

import numpy

from cpmodel.game.board import empty_board
from cpmodel.game.ruleset import RuleSet
from cpmodel.search import classic_kernel as kernel
from cpmodel.search.bit_layout import BitLayout, Words, bit_layout_of
from cpmodel.search.classic_kernel import Digits
from cpmodel.search.slices import Query, Search, Slice

_SLICE_WORK = 1 << 18  # steps × the words of a plane: a few hundredths of a second
_PAGE = 4096  # grids that one slice may list
_BOARDS_A_CALL = 64  # Ctrl-C is noticed only between calls


def _new_stack(layout: BitLayout) -> Words:
    """Each state on it has more cells filled than the one below."""
    return numpy.empty((len(layout.digits) ** 2 + 1, len(layout.start)), numpy.int64)


def _digits(cells: bytes) -> Digits:
    return numpy.frombuffer(bytearray(cells), numpy.uint8)


class ClassicSearch(Search):
    """It takes the same steps as `CoverSearch`."""

    def __init__(self, query: Query) -> None:
        board, without = query.board, query.without
        layout = self._layout = bit_layout_of(board.ruleset)
        self._cells = _digits(board.cells)
        self._lists_grids = bool(query.keys)
        self._stack = _new_stack(layout)
        self._depth = kernel.start(layout, self._stack[0], self._cells)
        if without:
            kernel.forbid(layout, self._stack[0], *without)

    @property
    def is_over(self) -> bool:
        return not self._depth

    def advance(self, max_grids: int, max_steps: int) -> Slice:
        max_grids = min(max_grids, _PAGE if self._lists_grids else _SLICE_WORK)
        max_steps = min(max_steps, _SLICE_WORK // len(self._layout.words))
        grids = numpy.empty((max_grids if self._lists_grids else 0, len(self._cells)), numpy.uint8)
        self._depth, found, steps = kernel.advance(
            self._layout, self._stack, self._depth, self._cells, grids, max_grids, max_steps
        )
        return Slice(found, steps, grids[:found].tobytes())

    def split(self) -> "ClassicSearch | None":
        """It gives away its bottom state, which holds the most work."""
        if self._depth < 2:
            return None
        other = copy(self)
        other._cells = self._cells.copy()
        other._depth = 1
        self._stack = numpy.roll(self._stack, -1, axis=0)
        self._depth -= 1
        return other


def search_many(ruleset: RuleSet, cells: bytes, limit: int, max_steps: int) -> tuple[Words, Digits]:
    """For the boards that stand one after another in `cells`, what `kernel.search_many` gives."""
    layout = bit_layout_of(ruleset)
    stack = _new_stack(layout)
    boards = _digits(cells).reshape(-1, ruleset.geometry.area)
    grids = numpy.zeros_like(boards)
    counts = numpy.empty(len(boards), numpy.int64)
    for first in range(0, len(boards), _BOARDS_A_CALL):
        some = slice(first, first + _BOARDS_A_CALL)
        kernel.search_many(layout, stack, boards[some], grids[some], counts[some], limit, max_steps)
    return counts, grids


def warm_up(ruleset: RuleSet) -> None:
    """Have Numba load or compile every function for such boards, in a moment of our choosing."""
    board = empty_board(ruleset)
    ClassicSearch(Query(board, 1, without=(0, 1))).advance(1, 0)
    search_many(ruleset, board.cells, 1, 0)
