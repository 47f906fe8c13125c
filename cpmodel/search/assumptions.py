"""Find out whether assuming one digit leads to a dead end by propagation alone, and if so, how.

This serves the techniques that solve as a person does, which need a reason that they can put into words.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cpmodel.game.board import Choice, empty_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import RuleSet
from cpmodel.search.general.kernel import FIXED_POINT, propagate
from cpmodel.search.general.python_search import GeneralSearch
from cpmodel.search.general.state import ALL_CELLS
from cpmodel.search.kernels import Kernel
from cpmodel.search.loading import LOADER
from cpmodel.search.query import Query


class DeadEnd(NamedTuple):
    """How an assumption fails: the choices that it `forced` in turn, and the `cells` that can't be filled."""

    forced: list[Choice]
    cells: Sequence[int]


class Assumptions:
    """A position under any rules, in which one assumption after another can be tested.

    Most assumptions lead to no dead end, so each is first tested by the fastest form of the general kernel
    that is at hand. One that fails is propagated again in Python, where we can watch the cells being fixed.
    """

    def __init__(self, ruleset: RuleSet, masks: Sequence[int], deadline: Deadline) -> None:
        """Start from each cell's digits in `masks`. The deadline limits the wait for the compiler."""
        self._ruleset = ruleset
        self._masks = masks

        never_branches = Query(empty_board(ruleset), 1, priorities=[0] * len(masks))
        compiled_form = LOADER.compiled_form(Kernel.GENERAL, ruleset, deadline)
        self._python_search = GeneralSearch(never_branches)
        fastest_search = compiled_form(never_branches) if compiled_form else self._python_search
        assert isinstance(fastest_search, GeneralSearch)
        self._fastest_search = fastest_search

        # The position is propagated once, so that each test only has to follow up its own cell.
        self._propagated_masks = list(masks)
        if self._reaches_fixed_point(masks, ALL_CELLS):
            self._propagated_masks = [int(mask) for mask in fastest_search.state.masks]

    def dead_end(self, cell: int, digit: int) -> DeadEnd | None:
        """Return how it fails to put the digit in the cell, or None if propagation finds nothing wrong."""
        masks = self._propagated_masks.copy()
        masks[cell] &= 1 << (digit - 1)
        if self._reaches_fixed_point(masks, cell):
            return None
        return self._trace(cell, digit)

    def _reaches_fixed_point(self, masks: Sequence[int], changed_cell: int) -> bool:
        """Propagate the masks, and return whether that ends without a dead end."""
        search = self._fastest_search
        search.restart(masks, changed_cell)
        # A search that never branches takes a single step, and counts a fixed point as a grid.
        step = search.advance(max_grids=1, max_work=1)
        if search is self._python_search:
            LOADER.charge(Kernel.GENERAL, self._ruleset, step.work)
        return step.grid_count == 1

    def _trace(self, cell: int, digit: int) -> DeadEnd | None:
        """Propagate an assumption from the masks as they were given, so that no forced choice is left out."""
        assumed_masks = list(self._masks)
        assumed_masks[cell] = 1 << (digit - 1)
        masks = _RecordingMasks(assumed_masks)
        network = self._python_search.network
        state = self._python_search.state._replace(masks=masks)
        all_digits = (1 << network.size) - 1

        outcome = propagate(network, state, ALL_CELLS, all_digits)
        if outcome == FIXED_POINT:
            return None
        if 0 in masks:
            return DeadEnd(masks.forced, [masks.index(0)])
        failed = network.constraints[outcome]  # With no cell empty, only a constraint can have failed.
        return DeadEnd(masks.forced, sorted(network.cells[failed.first_cell : failed.end_cell]))


class _RecordingMasks(list[int]):
    """A list of masks that records in `forced` each cell that is left with one digit, as that happens."""

    def __init__(self, masks: Sequence[int]) -> None:
        super().__init__(masks)
        self.forced: list[Choice] = []

    def __setitem__(self, cell: Any, mask: Any) -> None:
        super().__setitem__(cell, mask)
        if mask.bit_count() == 1:
            self.forced.append((cell, mask.bit_length()))
