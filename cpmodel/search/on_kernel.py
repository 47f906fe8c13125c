"""The searches on the kernel: its arrays, and slices that are short enough for Ctrl-C and time limits."""

from concurrent.futures import ThreadPoolExecutor

import numpy

from cpmodel.game.board import Board, Choice, empty_board
from cpmodel.game.ruleset import RuleSet
from cpmodel.parallel.cancel import share_of_threads
from cpmodel.search import kernel
from cpmodel.search.bit_layout import BitLayout, Words, bit_layout_of
from cpmodel.search.kernel import Digits, Floats
from cpmodel.search.on_cover import Slice

_SLICE_WORK = 1 << 18  # steps × the words of a plane: a few hundredths of a second
_PAGE = 4096  # grids that one slice may list


def _new_stack(layout: BitLayout) -> Words:
    """Each state on it has more cells filled than the one below."""
    return numpy.empty((len(layout.digits) ** 2 + 1, len(layout.start)), numpy.int64)


def _digits(cells: bytes) -> Digits:
    return numpy.frombuffer(bytearray(cells), numpy.uint8)


class KernelSearch:
    """As `CoverSearch`. A count that lists no grid spreads over the spare threads, with a stack for each."""

    def __init__(self, board: Board, without: Choice | None, lists: bool) -> None:
        layout = self._layout = bit_layout_of(board.ruleset)
        self._cells, self._lists = _digits(board.cells), lists
        stack = _new_stack(layout)
        depth = kernel.start(layout, stack[0], self._cells)
        if without:
            kernel.forbid(layout, stack[0], *without)
        self._stacks = [(stack, depth)] if depth else []

    @property
    def is_over(self) -> bool:
        return not self._stacks

    def advance(self, max_grids: int, max_steps: int) -> Slice:
        layout, page = self._layout, min(max_grids, _PAGE) if self._lists else 0
        grids = numpy.empty((page, len(self._cells)), numpy.uint8)
        limits = page or min(max_grids, _SLICE_WORK), min(max_steps, _SLICE_WORK // len(layout.words))

        def run(part: tuple[Words, int]) -> tuple[int, int, int]:
            return kernel.advance(layout, *part, self._cells if page else self._cells.copy(), grids, *limits)

        if len(self._stacks) == 1:
            ends = [run(self._stacks[0])]
        else:
            with ThreadPoolExecutor(len(self._stacks)) as pool:
                ends = list(pool.map(run, self._stacks))
        depths, counts, steps = zip(*ends, strict=True)
        self._stacks = [
            (stack, depth) for (stack, _), depth in zip(self._stacks, depths, strict=True) if depth
        ]
        if not page and max(steps) == limits[1]:
            self._split()
        return Slice(min(sum(counts), max_grids), sum(steps), grids[: counts[0]].tobytes())

    def _split(self) -> None:
        """A spare thread gets the bottom state of the deepest stack, which holds the most work."""
        while 0 < len(self._stacks) < share_of_threads():
            self._stacks.sort(key=lambda part: part[1])
            stack, depth = self._stacks[-1]
            if depth == 1:
                return
            self._stacks[-1:] = (stack, 1), (numpy.roll(stack, -1, axis=0), depth - 1)


def search_many(ruleset: RuleSet, cells: bytes, limit: int, max_steps: int) -> tuple[Words, Digits]:
    """For the boards that stand one after another in `cells`, what `kernel.search_many` gives."""
    layout, boards = bit_layout_of(ruleset), _digits(cells).reshape(-1, ruleset.geometry.area)
    stack, grids, counts = _new_stack(layout), numpy.zeros_like(boards), numpy.empty(len(boards), numpy.int64)
    for first in range(0, len(boards), 64):  # Ctrl-C is noticed between calls
        some = slice(first, first + 64)
        kernel.search_many(layout, stack, boards[some], grids[some], counts[some], limit, max_steps)
    return counts, grids


def probes(board: Board, draws: Floats) -> tuple[Digits, Floats]:
    """The grids and the logarithms of `kernel.probe`. `draws` has a row for each, and a column a cell."""
    layout, cells = bit_layout_of(board.ruleset), _digits(board.cells)
    stack, grids = _new_stack(layout), numpy.tile(cells, (len(draws), 1))
    logs = numpy.full(len(draws), -numpy.inf)
    if kernel.start(layout, stack[0], cells):
        kernel.probe(layout, stack, grids, draws, logs)
    return grids, logs


def warm_up(ruleset: RuleSet) -> None:
    """Have Numba load or compile every function for such boards, in a moment of our choosing."""
    board = empty_board(ruleset)
    KernelSearch(board, (0, 1), lists=False).advance(1, 0)
    search_many(ruleset, board.cells, 1, 0)
    probes(board, numpy.empty((0, len(board.cells))))
