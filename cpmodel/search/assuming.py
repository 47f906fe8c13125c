"""`Assumptions`: what follows from one choice, by the general kernel's narrowing and with no branching."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cpmodel.game.board import Choice, empty_board
from cpmodel.game.ruleset import RuleSet
from cpmodel.search.general_kernel import settle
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
    def __init__(self, ruleset: RuleSet, masks: Sequence[int]) -> None:
        search = GeneralSearch(Query(empty_board(ruleset), 1))
        self._net, self._walk, self._masks = search.net, search.walk, masks
        self._all_digits, self._settled = (1 << ruleset.geometry.size) - 1, list(masks)
        settle(self._net, self._walk._replace(masks=self._settled), -1, self._all_digits)

    def dead_end(self, cell: int, digit: int) -> DeadEnd | None:
        """Most lead to none, which is soon seen from the settled masks."""
        quick = self._settled.copy()
        quick[cell] &= 1 << digit - 1
        if settle(self._net, self._walk._replace(masks=quick), cell, self._all_digits) < 0:
            return None
        masks = _Noting([*self._masks[:cell], 1 << digit - 1, *self._masks[cell + 1 :]])
        if (failed := settle(self._net, self._walk._replace(masks=masks), -1, self._all_digits)) < 0:
            return None
        if 0 in masks:
            return DeadEnd(masks.forced, [masks.index(0)])
        _, first, end, *_ = self._net.constraints[failed]
        return DeadEnd(masks.forced, sorted(self._net.cells[first:end]))
