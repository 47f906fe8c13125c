"""The searches on the compiled classic kernel: one that can pause and go on, and one for many boards at once.

The kernel allocates nothing, so its arrays are made here.
"""

from copy import copy

import numpy

from cpmodel.game.board import empty_board
from cpmodel.game.ruleset import RuleSet
from cpmodel.search.classic.bit_layout import BitLayout, Words, bit_layout_of
from cpmodel.search.classic.kernel import Digits, advance, count_each, forbid, place_clues
from cpmodel.search.kernels import Search, Slice
from cpmodel.search.query import Query

# A step takes time in proportion to the words of a plane. This many make a few hundredths of a second.
_STEPS_TIMES_WORDS_PER_SLICE = 1 << 18
_LISTED_GRIDS_PER_SLICE = 4096
_BOARDS_PER_CALL = 64  # Ctrl-C is noticed only between calls.


class CompiledClassicSearch(Search):
    """A search on the compiled classic kernel. It takes the same steps as the form in Python."""

    def __init__(self, query: Query) -> None:
        self._layout = bit_layout_of(query.board.ruleset)
        self._lists_grids = query.keys is not None
        # All states write their digits here. One that fills the board has overwritten those of dead ends.
        self._cells = _writable_digits(query.board.cells)
        self._stack = _new_stack(self._layout)
        self._depth = 1 if place_clues(self._layout, self._stack[0], self._cells) else 0
        if query.without:
            forbid(self._layout, self._stack[0], *query.without)

    @property
    def is_over(self) -> bool:
        return not self._depth

    def advance(self, max_grids: int, max_work: int) -> Slice:
        steps_per_slice = _STEPS_TIMES_WORDS_PER_SLICE // len(self._layout.words)
        max_steps = min(max_work, steps_per_slice)
        # A grid takes a step, so the second limit only keeps the number within a word.
        max_grids = min(max_grids, _LISTED_GRIDS_PER_SLICE if self._lists_grids else steps_per_slice)
        grids = numpy.empty((max_grids if self._lists_grids else 0, len(self._cells)), numpy.uint8)
        self._depth, grid_count, steps = advance(
            self._layout, self._stack, self._depth, self._cells, grids, max_grids, max_steps
        )
        return Slice(grid_count, steps, grids[:grid_count].tobytes())

    def split(self) -> "CompiledClassicSearch | None":
        if self._depth < 2:
            return None
        # The other search takes over the array, and uses only its bottom state. We go on with a copy.
        other = copy(self)
        other._cells = self._cells.copy()
        other._depth = 1
        self._stack = numpy.roll(self._stack, -1, axis=0)
        self._depth -= 1
        return other


def count_many(ruleset: RuleSet, cells: bytes, limit: int, max_steps: int) -> tuple[Words, Digits]:
    """Count the completions of many boards, whose cells stand one board after another in `cells`.

    Return each board's count up to `limit`, or -1 if that takes more than `max_steps`. Return also a row for
    each board with its first grid, or with zeros if none was found.
    """
    layout = bit_layout_of(ruleset)
    stack = _new_stack(layout)
    boards = _writable_digits(cells).reshape(-1, ruleset.geometry.area)
    first_grids = numpy.zeros_like(boards)
    counts = numpy.empty(len(boards), numpy.int64)
    for first in range(0, len(boards), _BOARDS_PER_CALL):
        batch = slice(first, first + _BOARDS_PER_CALL)
        count_each(layout, stack, boards[batch], first_grids[batch], counts[batch], limit, max_steps)
    return counts, first_grids


def warm_up(ruleset: RuleSet) -> None:
    """Have Numba load or compile every function for such boards now, and not in the middle of a search."""
    board = empty_board(ruleset)
    CompiledClassicSearch(Query(board, 1, without=(0, 1))).advance(max_grids=1, max_work=0)
    count_many(ruleset, board.cells, limit=1, max_steps=0)


def _new_stack(layout: BitLayout) -> Words:
    """Return room for the deepest stack, in which each state has one more cell filled than the one below."""
    area = len(layout.digits) ** 2
    return numpy.empty((area + 1, len(layout.empty_board)), numpy.int64)


def _writable_digits(cells: bytes) -> Digits:
    return numpy.frombuffer(bytearray(cells), numpy.uint8)
