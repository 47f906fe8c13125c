"""The search in Python, on `Cover`. It takes any rules, and has nothing to load."""

from typing import NamedTuple

from cpmodel.game.board import Board, Choice
from cpmodel.propagation.cover import cover_of

_SLICE_STEPS = 200
_STEPS_FOR_A_BROKEN_SUM = 100  # sums are tested on full grids only, so where they matter, give up soon


class Slice(NamedTuple):
    """What a short run of a search found. `cells` has the grids one after another, if they are listed."""

    found: int
    steps: int
    cells: bytes


class CoverSearch:
    """The completions of a board that don't have the choice `without`.

    A step fills the singles of the top state. Unless that ends it, the step then splits it in two: one with
    a choice, which is tried first, and one without.
    """

    def __init__(self, board: Board, without: Choice | None, lists: bool) -> None:
        self._ruleset, self._cells, self._lists = board.ruleset, bytearray(board.cells), lists
        cover = self._cover = cover_of(board.ruleset)
        state = cover.place_clues(board, without)
        self._stack = [state] if state else []

    @property
    def is_over(self) -> bool:
        return not self._stack

    def advance(self, max_grids: int, max_steps: int) -> Slice:
        cover, stack, cells, ruleset = self._cover, self._stack, self._cells, self._ruleset
        grids: list[bytes] = []
        steps, max_steps = 0, min(max_steps, _SLICE_STEPS)
        while stack and len(grids) < max_grids and steps < max_steps:
            state, steps = cover.settle(stack.pop(), cells), steps + 1
            if not state:
                continue
            if choice := cover.branching_choice(state):
                stack += cover.forbid(state, *choice), cover.place(state, *choice)
                cells[choice[0]] = choice[1]
            elif not (ruleset.primitives.linear or ruleset.primitives.diagrams) or ruleset.is_valid(cells):
                grids.append(bytes(cells))
            else:
                steps += _STEPS_FOR_A_BROKEN_SUM
        return Slice(len(grids), steps, b"".join(grids) if self._lists else b"")
