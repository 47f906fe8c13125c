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
        self._cells, self._lists, self._stack = _digits(board.cells), bool(query.keys), _new_stack(layout)
        self._depth = kernel.start(layout, self._stack[0], self._cells)
        if without:
            kernel.forbid(layout, self._stack[0], *without)

    @property
    def is_over(self) -> bool:
        return not self._depth

    def advance(self, max_grids: int, max_steps: int) -> Slice:
        layout, page = self._layout, min(max_grids, _PAGE) if self._lists else 0
        grids = numpy.empty((page, len(self._cells)), numpy.uint8)
        limits = page or min(max_grids, _SLICE_WORK), min(max_steps, _SLICE_WORK // len(layout.words))
        self._depth, found, steps = kernel.advance(
            layout, self._stack, self._depth, self._cells, grids, *limits
        )
        return Slice(found, steps, grids[:found].tobytes())

    def split(self) -> "ClassicSearch | None":
        """It gives away its bottom state, which holds the most work."""
        if self._depth < 2:
            return None
        other = copy(self)
        other._cells, other._depth = self._cells.copy(), 1
        self._stack, self._depth = numpy.roll(self._stack, -1, axis=0), self._depth - 1
        return other


def search_many(ruleset: RuleSet, cells: bytes, limit: int, max_steps: int) -> tuple[Words, Digits]:
    """For the boards that stand one after another in `cells`, what `kernel.search_many` gives."""
    layout, boards = bit_layout_of(ruleset), _digits(cells).reshape(-1, ruleset.geometry.area)
    stack, grids, counts = _new_stack(layout), numpy.zeros_like(boards), numpy.empty(len(boards), numpy.int64)
    for first in range(0, len(boards), 64):  # Ctrl-C is noticed between calls
        some = slice(first, first + 64)
        kernel.search_many(layout, stack, boards[some], grids[some], counts[some], limit, max_steps)
    return counts, grids


def warm_up(ruleset: RuleSet) -> None:
    """Have Numba load or compile every function for such boards, in a moment of our choosing."""
    board = empty_board(ruleset)
    ClassicSearch(Query(board, 1, without=(0, 1))).advance(1, 0)
    search_many(ruleset, board.cells, 1, 0)
