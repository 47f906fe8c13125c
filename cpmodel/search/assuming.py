"""`Assumptions`: what follows from one choice, by the general kernel's narrowing and with no branching."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cpmodel.game.board import Choice, empty_board
from cpmodel.game.deadline import Deadline
from cpmodel.game.ruleset import RuleSet
from cpmodel.search.general_kernel import DEPTH, settle
from cpmodel.search.kernels import Kernel
from cpmodel.search.loading import LOADER
from cpmodel.search.on_general import GeneralSearch
from cpmodel.search.slices import Query


class DeadEnd(NamedTuple):
    """The choices that were `forced`, in turn, and the `cells` that then can't be filled."""

    forced: list[Choice]
    cells: Sequence[int]


class _Noting(list[int]):
    """Masks that note the order in which cells are left with one digit."""

    def __init__(self, masks: Sequence[int]) -> None:
        super().__init__(masks)
        self.forced: list[Choice] = []

    def __setitem__(self, cell: Any, mask: Any) -> None:
        super().__setitem__(cell, mask)
        if mask.bit_count() == 1:
            self.forced.append((cell, mask.bit_length()))


class Assumptions:
    """Most lead to no dead end, as the kernel soon sees. One that does is followed again in Python."""

    def __init__(self, ruleset: RuleSet, masks: Sequence[int], deadline: Deadline) -> None:
        never_branches = Query(empty_board(ruleset), 1, urgency=[0] * len(masks))
        compiled = LOADER.compiled(Kernel.GENERAL, ruleset, deadline)
        self._in_python = GeneralSearch(never_branches)
        self._quick = compiled(never_branches) if compiled else self._in_python
        self._ruleset = ruleset
        self._masks = masks
        self._all_digits = (1 << ruleset.geometry.size) - 1
        self._settled = self._settle(masks, -1) or list(masks)

    def dead_end(self, cell: int, digit: int) -> DeadEnd | None:
        settled = self._settled
        if self._settle([*settled[:cell], settled[cell] & 1 << digit - 1, *settled[cell + 1 :]], cell):
            return None
        net, walk = self._in_python.net, self._in_python.walk
        masks = _Noting([*self._masks[:cell], 1 << digit - 1, *self._masks[cell + 1 :]])
        if (failed := settle(net, walk._replace(masks=masks), -1, self._all_digits)) < 0:
            return None
        if 0 in masks:
            return DeadEnd(masks.forced, [masks.index(0)])
        _, first, end, *_ = net.constraints[failed]
        return DeadEnd(masks.forced, sorted(net.cells[first:end]))

    def _settle(self, masks: Sequence[int], changed: int) -> list[int] | None:
        """None at a dead end."""
        search = self._quick
        assert isinstance(search, GeneralSearch)
        search.walk.stack[0][:] = [*masks, changed, self._all_digits]
        search.walk.counters[DEPTH] = 1
        found, ticks, _ = search.advance(1, 1)
        if search is self._in_python:
            LOADER.charge(Kernel.GENERAL, self._ruleset, ticks)
        return list(map(int, search.walk.masks)) if found else None
