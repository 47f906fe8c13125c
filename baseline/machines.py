"""State machines, for the conditions that read the digits of some cells in turn.

A machine may be nondeterministic in one way: it may have several starting states. That lets a rule guess
something at the start, such as the digit at the end of a line, and reject the guess once it proves wrong.

To test a full grid, a machine is simply run. To reason about many grids at once, it is unrolled into a
decision diagram, which has a layer of arcs for each cell. The paths through all the layers are exactly the
sequences of digits that the machine accepts. For "three digits add up to 4", with the running total as the
state, the arcs are these:

    first cell    second cell    third cell
    0 --1--> 1    1 --1--> 2     2 --2--> end
    0 --2--> 2    1 --2--> 3     3 --1--> end
                  2 --1--> 3
"""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any

MAX_MOVES = 2_000_000  # Unrolling a machine tries a move for each digit, from each state at each cell.

# An arc's source node, its digit and its target node. Nodes are numbered apart in each layer.
Arc = tuple[int, int, int]
# For each state that can be reached before some cell, the digits that may follow and the state after each.
_Moves = dict[Any, list[tuple[int, Any]]]

_END_STATE = "the end"  # All final states after the last cell are merged into this one.
_END_NODE = 0


class Machine:
    """A state machine that reads the digits of some cells, and accepts or rejects them.

    Args:
        size: The highest digit.
        cells: The cells that it reads, in order.
        starts: The states in which it may start. A state is any hashable value but None.
        step: A function from a state, a cell's position in `cells` and that cell's digit to the next state.
            It returns None to reject the digit.
        is_final: A function that says whether the machine accepts if it is in a state after the last cell.
        direct_test: A function that says whether the machine accepts a list of digits, if there is a quicker
            way than to run it.
    """

    def __init__(
        self,
        size: int,
        cells: list[int],
        starts: Iterable[Any],
        step: Callable[[Any, int, int], Any],
        is_final: Callable[[Any], bool],
        direct_test: Callable[[list[int]], bool] | None = None,
    ) -> None:
        self.cells = cells
        self._digits = range(1, size + 1)
        self._starts = set(starts)
        self._step = step
        self._is_final = is_final
        self._direct_test = direct_test
        # These two are filled on first use, and are shared with the copies that `on_cells` makes.
        self._layers: list[list[Arc]] = []
        self._accepted_pairs: dict[tuple[int, int], bool] = {}

    def on_cells(self, cells: list[int]) -> "Machine":
        """Return the same machine for as many other cells. It is unrolled only once for all of them."""
        twin = copy(self)
        twin.cells = cells
        return twin

    def accepts_pair(self, first: int, second: int) -> bool:
        """Return whether a machine on two cells accepts these digits."""
        if (first, second) not in self._accepted_pairs:
            self._accepted_pairs[first, second] = self.accepts([first, second])
        return self._accepted_pairs[first, second]

    def accepts(self, digits: Iterable[int]) -> bool:
        """Return whether these digits, one for each of the cells, lead from some start to a final state."""
        if self._direct_test:
            return self._direct_test(list(digits))
        states = self._starts
        for position, digit in enumerate(digits):
            states = {self._step(state, position, digit) for state in states} - {None}
        return any(self._is_final(state) for state in states)

    def heaviest_path(self, weights: Mapping[int, Mapping[int, int]]) -> int | None:
        """Return the greatest sum of `weights[cell][digit]` over the sequences that the machine accepts.

        A cell may use only the digits that have a weight. If that leaves no sequence, return None.
        """
        heaviest_from_target = {_END_NODE: 0}
        for cell, arcs in zip(reversed(self.cells), reversed(self.layers), strict=True):
            heaviest_from_source: dict[int, int] = {}
            for source, digit, target in arcs:
                if target in heaviest_from_target and digit in weights[cell]:
                    weight = weights[cell][digit] + heaviest_from_target[target]
                    if source not in heaviest_from_source or weight > heaviest_from_source[source]:
                        heaviest_from_source[source] = weight
            heaviest_from_target = heaviest_from_source
        # Every source of the first layer stands for a starting state.
        return max(heaviest_from_target.values(), default=None)

    @property
    def layers(self) -> list[list[Arc]]:
        """The decision diagram, as the arcs of each cell."""
        self.unroll()
        return self._layers

    def unroll(self, check_time: Callable[[], object] = lambda: None) -> None:
        """Make `layers` if that is still to do. `check_time` is called often, and may raise to stop it."""
        if not self._layers:
            self._layers[:] = self._diagram(self._reachable_moves(check_time))

    def _diagram(self, moves_by_cell: list[_Moves]) -> list[list[Arc]]:
        """Return the arcs of each cell.

        It is built from the last cell back. States with the same outgoing arcs accept the same digits from
        there on, so they share a node. A state with no outgoing arc can't reach the end, so it gets no node.
        """
        layers = []
        target_of_state = {_END_STATE: _END_NODE}
        for moves_by_state in reversed(moves_by_cell):
            source_of_state = {}
            source_of_outgoing: dict[tuple[tuple[int, int], ...], int] = {}
            for state, moves in moves_by_state.items():
                outgoing = tuple(
                    (digit, target_of_state[next_state])
                    for digit, next_state in moves
                    if next_state in target_of_state
                )
                if not outgoing:
                    continue
                if outgoing not in source_of_outgoing:
                    source_of_outgoing[outgoing] = len(source_of_outgoing)
                source_of_state[state] = source_of_outgoing[outgoing]
            arcs = [
                (source, digit, target)
                for outgoing, source in source_of_outgoing.items()
                for digit, target in outgoing
            ]
            layers.append(arcs)
            target_of_state = source_of_state
        layers.reverse()
        return layers

    def _reachable_moves(self, check_time: Callable[[], object]) -> list[_Moves]:
        """Return for each cell the moves from every state that the cells before it can lead to."""
        moves_by_cell = []
        states = self._starts
        moves_tried = 0
        for position in range(len(self.cells)):
            moves_tried += len(states) * len(self._digits)
            if moves_tried > MAX_MOVES:
                raise ValueError(f"a rule needs more than the limit of {MAX_MOVES:,} moves")
            moves_by_state = {}
            for state in states:
                check_time()
                moves_by_state[state] = self._moves_from(state, position)
            moves_by_cell.append(moves_by_state)
            states = {next_state for moves in moves_by_state.values() for _, next_state in moves}
        return moves_by_cell

    def _moves_from(self, state: Any, position: int) -> list[tuple[int, Any]]:
        """Return each digit that the machine takes in this state, with the state that it leads to."""
        is_last_cell = position == len(self.cells) - 1
        moves = []
        for digit in self._digits:
            next_state = self._step(state, position, digit)
            if next_state is None:
                continue
            if not is_last_cell:
                moves.append((digit, next_state))
            elif self._is_final(next_state):
                moves.append((digit, _END_STATE))
        return moves
