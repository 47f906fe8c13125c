"""`Group`: what a `for` goes through, such as `row(1)`, and the groups that the language has names for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cpmodel.game.language.operations import Kind
from cpmodel.game.language.terms import Term, cell_term
from cpmodel.game.layout import Layout

WHOLE_BOARD_GROUPS = ("cells", "rows", "columns", "boxes", "neighbours", "neighbors", "squares")
HOUSES_CALLED = {"row": "rows", "column": "columns", "box": "boxes"}


class Member(NamedTuple):
    """A member of a group. If a generator's `if` depends on digits, it counts only while `guard` is true."""

    value: Term | Group
    guard: Term | None = None


class Group(NamedTuple):
    """Some numbers or smaller groups, in order.

    Attributes:
        members: The members.
        is_lazy: Whether Python works out each member only on reaching it, as in a generator.
    """

    members: list[Member]
    is_lazy: bool = False

    @property
    def has_guards(self) -> bool:
        """Whether it depends on the digits which members count."""
        return any(member.guard for member in self.members)


class BoardGroups:
    """The groups of cells on a board with some layout.

    Attributes:
        cell_terms: The term for each cell.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._geometry = layout.geometry
        self.cell_terms = [cell_term(cell, self._geometry.size) for cell in self._geometry.cells]

    def whole_board(self, name: str) -> Group:
        """Return the group with this name, which is one of `WHOLE_BOARD_GROUPS`."""
        if name == "cells":
            return self._group_of(self._geometry.cells)
        return Group([Member(self._group_of(cells)) for cells in self._lists_of_cells(name)])

    def house(self, name: str, number: Term) -> Group:
        """Return a group such as `row(1)`, given "row" and the term for 1."""
        houses = self._lists_of_cells(HOUSES_CALLED[name])
        if not number.is_constant:
            raise ValueError(f"{name} takes a number that depends on no cell, as in {name}(1)")
        if not 1 <= number.least <= len(houses):
            raise ValueError(f"{name}({number.least}) is off the {self._geometry} board")
        return self._group_of(houses[number.least - 1])

    def run(self, first: Term, last: Term) -> Group:
        """Return the straight run from the first cell to the last."""
        if first.kind is not Kind.CELL or last.kind is not Kind.CELL:
            raise ValueError("run takes two cells, as in run(r1c1, r1c4)")
        cells = self._geometry.run(first.cell, last.cell)
        if cells is None:
            ends = ", ".join(map(self._geometry.cell_name, (first.cell, last.cell)))
            raise ValueError(f"run({ends}) does not run along a row, a column or a diagonal")
        return self._group_of(cells)

    def _lists_of_cells(self, name: str) -> Sequence[Sequence[int]]:
        size = self._geometry.size
        match name:
            case "rows":
                return self._geometry.rows
            case "columns":
                return self._geometry.columns
            case "boxes" if not self._layout.regions:
                raise ValueError("the board has no boxes")
            case "boxes":
                return self._layout.regions
            case "squares":
                corners = self._geometry.pairs_apart([(1, 1)])
                return [(first, first + 1, first + size, last) for first, last in corners]
        return sorted(self._geometry.adjacent_pairs())

    def _group_of(self, cells: Sequence[int]) -> Group:
        return Group([Member(self.cell_terms[cell]) for cell in cells])
