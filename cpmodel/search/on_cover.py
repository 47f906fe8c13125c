"""The classic search in Python, on `Cover`. It has nothing to load."""

from cpmodel.propagation.cover import cover_of
from cpmodel.search.slices import Query, Search, Slice

_SLICE_STEPS = 200


class CoverSearch(Search):
    """A step fills the singles of the top state. Unless that ends it, the step then splits it in two: one
    with a choice, which is tried first, and one without.
    """

    def __init__(self, query: Query) -> None:
        board = query.board
        self._cells = bytearray(board.cells)
        self._lists_grids = bool(query.keys)
        cover = self._cover = cover_of(board.ruleset)
        state = cover.place_clues(board, query.without)
        self._stack = [state] if state else []

    @property
    def is_over(self) -> bool:
        return not self._stack

    def advance(self, max_grids: int, max_steps: int) -> Slice:
        cover, stack, cells = self._cover, self._stack, self._cells
        grids: list[bytes] = []
        max_steps = min(max_steps, _SLICE_STEPS)
        steps = 0
        while stack and len(grids) < max_grids and steps < max_steps:
            steps += 1
            state = cover.settle(stack.pop(), cells)
            if not state:
                continue
            if choice := cover.branching_choice(state):
                stack += cover.forbid(state, *choice), cover.place(state, *choice)
                cells[choice[0]] = choice[1]
            else:
                grids.append(bytes(cells))
        return Slice(len(grids), steps, b"".join(grids) if self._lists_grids else b"")
