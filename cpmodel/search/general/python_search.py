"""The search on the general kernel in plain Python, which has nothing to load."""

from collections.abc import Sequence
from typing import Any

from cpmodel.game.ruleset import RuleSet
from cpmodel.search.general import kernel
from cpmodel.search.general.network import HOUSE, Network
from cpmodel.search.general.network_builder import network_of
from cpmodel.search.general.state import ALL_CELLS, Counters, PartSummary, SearchState
from cpmodel.search.kernels import Search, Slice
from cpmodel.search.query import Query

# At the start, each constraint but the houses shares about this much weight among its cells. So the search
# begins at the cells under rules, and above all at those under short ones.
_INITIAL_WEIGHT = 2048


class GeneralSearch(Search):
    """A search on the general kernel. It owns a `SearchState`, and runs the kernel on it slice by slice.

    The compiled form is a subclass. It replaces the two limits, and the static methods at the end.
    """

    work_per_slice = 50_000
    listed_grids_per_slice = 64

    def __init__(self, query: Query) -> None:
        self.network = self._network_of(query.board.ruleset)
        self.state = self._new_state(query)
        self._lists_grids = query.keys is not None
        self._start(_initial_masks(query))

    def _new_state(self, query: Query) -> SearchState:
        """Return a state with an empty stack, and with room for all that the kernel will write."""
        # This network has lists, which Python reads faster than arrays.
        network = network_of(query.board.ruleset)
        size, area = query.board.size, query.board.geometry.area
        # Each subproblem on the stack has a cell fixed that is open in the one below it.
        max_depth = area + 2
        state = SearchState(
            counters=self._new_records(Counters, 1)[0],
            stacked_masks=self._new_table(max_depth, area),
            changed_cells=self._new_numbers(max_depth),
            lost_digits=self._new_numbers(max_depth),
            masks=self._new_numbers(area),
            new_singles=self._new_indexes(2 * area),  # A cell enters with one digit, and again with none.
            queue=self._new_numbers(len(network.watchers[0])),
            conflict_weights=self._new_numbers(area),
            priorities=self._new_numbers(area),
            costs=self._new_table(area if query.costs else 0, size),
            cost_budget=query.costs.budget if query.costs else 0,
            per_cell=self._new_numbers(area),
            part_summaries=self._new_records(PartSummary, network.max_parts),
            fitting_sets=self._new_indexes(network.max_sets),
            node_stamps=self._new_numbers(len(network.nodes)),
            reached_nodes=self._new_indexes(len(network.nodes)),
            open_arcs=self._new_indexes(len(network.arcs)),
        )
        state.conflict_weights[:] = _initial_weights(network, area)
        state.priorities[:] = query.priorities or [1] * area
        if query.costs:
            state.costs[:] = query.costs.table
        return state

    def _start(self, masks: Sequence[int]) -> None:
        """Put the first subproblem on the stack, with these digits for each cell."""
        state = self.state
        state.stacked_masks[0][:] = masks
        state.changed_cells[0] = ALL_CELLS
        state.lost_digits[0] = (1 << self.network.size) - 1  # Any digit may have been lost.
        state.counters.depth = 1

    @property
    def is_over(self) -> bool:
        return not self.state.counters.depth

    def advance(self, max_grids: int, max_work: int) -> Slice:
        # A grid takes more than a unit of work, so the second limit only keeps the number within a word.
        max_grids = min(max_grids, self.listed_grids_per_slice if self._lists_grids else self.work_per_slice)
        max_work = min(max_work, self.work_per_slice)
        grids = self._new_table(max_grids if self._lists_grids else 0, len(self.state.masks))
        grid_count = self._run_kernel(self.network, self.state, grids, max_grids, max_work)
        return Slice(grid_count, int(self.state.counters.work), self._to_bytes(grids[:grid_count]))

    # All that differs between lists and arrays. Whatever is new is filled with zeros.

    _run_kernel = staticmethod(kernel.advance)

    @staticmethod
    def _network_of(ruleset: RuleSet) -> Network:
        return network_of(ruleset)

    @staticmethod
    def _new_numbers(length: int) -> Any:
        return [0] * length

    @staticmethod
    def _new_indexes(length: int) -> Any:
        return [0] * length

    @staticmethod
    def _new_table(rows: int, columns: int) -> Any:
        return [[0] * columns for _ in range(rows)]

    @staticmethod
    def _new_records(record_class: type, length: int) -> Any:
        return [record_class() for _ in range(length)]

    @staticmethod
    def _to_bytes(grids: Any) -> bytes:
        return b"".join(map(bytes, grids))


def _initial_masks(query: Query) -> list[int]:
    """Return the digits that the clues, the rules' allowed digits and `query.without` leave to each cell."""
    board = query.board
    masks = [
        allowed & (1 << (clue - 1)) if clue else allowed
        for clue, allowed in zip(board.cells, board.ruleset.tightened.allowed, strict=True)
    ]
    if query.without:
        cell, digit = query.without
        masks[cell] &= ~(1 << (digit - 1))
    return masks


def _initial_weights(network: Network, area: int) -> list[int]:
    """Return each cell's dom/wdeg weight before the first dead end."""
    weights = [0] * area
    for constraint in network.constraints:
        if constraint.kind != HOUSE:
            cells = network.cells[constraint.first_cell : constraint.end_cell]
            share = _INITIAL_WEIGHT // (len(cells) + 1)
            for cell in cells:
                weights[cell] += share
    return weights
