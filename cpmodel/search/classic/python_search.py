"""The search on the classic kernel in plain Python, which has nothing to load.

Its states are those of `Cover`. The docstring of `cpmodel.search.classic` says why it doesn't share its
source with the compiled form.
"""

from cpmodel.propagation.cover import DEAD_END, cover_of
from cpmodel.search.kernels import Search, Slice
from cpmodel.search.query import Query

_STEPS_PER_SLICE = 200


class PythonClassicSearch(Search):
    """A search on the classic kernel in Python. It takes the same steps as the compiled form."""

    def __init__(self, query: Query) -> None:
        self._cover = cover_of(query.board.ruleset)
        self._lists_grids = query.keys is not None
        # All states write their digits here. One that fills the board has overwritten those of dead ends.
        self._cells = bytearray(query.board.cells)
        state = self._cover.place_clues(query.board, query.without)
        self._stack = [] if state == DEAD_END else [state]

    @property
    def is_over(self) -> bool:
        return not self._stack

    def advance(self, max_grids: int, max_work: int) -> Slice:
        """Run one slice. This loop is the twin of the compiled kernel's `advance`."""
        cover, stack = self._cover, self._stack
        max_steps = min(max_work, _STEPS_PER_SLICE)
        grids: list[bytes] = []
        steps = 0
        while stack and len(grids) < max_grids and steps < max_steps:
            steps += 1
            state = cover.propagate(stack.pop(), self._cells)
            if state == DEAD_END:
                continue
            if cover.is_full(state):
                grids.append(bytes(self._cells))
                continue
            cell, digit = cover.branching_choice(state)
            stack.append(cover.forbid(state, cell, digit))
            stack.append(cover.place(state, cell, digit))
            self._cells[cell] = digit
        return Slice(len(grids), steps, b"".join(grids) if self._lists_grids else b"")
