"""A search on the general kernel, in plain Python. It has nothing to load."""

from typing import Any

from cpmodel.search import general_kernel
from cpmodel.search.general_kernel import BUDGET, DEPTH, TICKS, Walk
from cpmodel.search.network import HOUSE, MOST_SETS, network_of
from cpmodel.search.slices import Query, Search, Slice

_INTEREST = 2048  # conflicts that a rule shares among its cells at the start, so that those are tried first


class GeneralSearch(Search):
    slice_ticks = 50_000
    page = 64  # grids that one slice may list
    kernel = staticmethod(general_kernel.advance)
    network = staticmethod(network_of)

    def __init__(self, query: Query) -> None:
        board, _, keys, without, costs, urgency = query
        area, zeros = board.geometry.area, self.zeros
        tables = network_of(board.ruleset)  # always in lists, which Python reads faster than arrays
        self.net = self.network(board.ruleset)
        self._lists_grids = bool(keys)
        self.walk = Walk(
            counters=zeros(6),
            stack=zeros(area + 2, area + 2),
            costs=zeros(area if costs else 0, board.size),
            urgency=zeros(area),
            masks=zeros(area),
            conflicts=zeros(area),
            singles=zeros(2 * area, of_indexes=True),
            waiting=zeros(len(tables.watchers[0])),
            kept=zeros(area),
            scratch=zeros(area, 6),
            stamps=zeros(len(tables.nodes)),
            reached=zeros(len(tables.nodes), of_indexes=True),
            used=zeros(max(len(tables.arcs), MOST_SETS * min(area, len(tables.parts))), of_indexes=True),
        )
        pairs = zip(board.cells, board.ruleset.tightened.allowed, strict=True)
        masks = [allowed & 1 << clue - 1 if clue else allowed for clue, allowed in pairs]
        if without:
            cell, digit = without
            masks[cell] &= ~(1 << digit - 1)
        self.walk.stack[0][:] = [*masks, -1, (1 << board.size) - 1]
        self.walk.counters[DEPTH] = 1
        self.walk.urgency[:] = urgency or [1] * area
        if costs:
            self.walk.costs[:] = costs.table
            self.walk.counters[BUDGET] = costs.budget
        conflicts = [0] * area
        for kind, first, end, *_ in tables.constraints:
            if kind != HOUSE:
                for cell in tables.cells[first:end]:
                    conflicts[cell] += _INTEREST // (end - first + 1)
        self.walk.conflicts[:] = conflicts

    @staticmethod
    def zeros(*shape: int, of_indexes: bool = False) -> Any:
        return [0] * shape[0] if len(shape) == 1 else [[0] * shape[1] for _ in range(shape[0])]

    @staticmethod
    def cells_of(grids: Any) -> bytes:
        return b"".join(map(bytes, grids))

    @property
    def is_over(self) -> bool:
        return not self.walk.counters[DEPTH]

    def advance(self, max_grids: int, max_steps: int) -> Slice:
        max_grids = min(max_grids, self.page if self._lists_grids else self.slice_ticks)
        grids = self.zeros(max_grids if self._lists_grids else 0, len(self.walk.masks))
        found = self.kernel(self.net, self.walk, grids, max_grids, min(max_steps, self.slice_ticks))
        return Slice(found, int(self.walk.counters[TICKS]), self.cells_of(grids[:found]))
