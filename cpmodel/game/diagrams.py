"""`Diagram`: the general primitive. Any condition on a list of cells can be put as one.

It is a layered graph, with a layer of arcs for each cell. The cells' digits must spell a path from its top
to its bottom. This one says that three digits of a 4×4 board rise:

              ●
           1 / \\ 2          the first cell
            ●   ●
         2 / \\3/ 3          the second
          ●   ●
       3,4 \\ / 4            the third
            ●
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from cpmodel.game.digit_sets import digits_in

State = TypeVar("State", bound=Hashable)

MAX_STEPS = 1_000_000  # of a machine that is unrolled: its states in all the layers, times the digits


class Arc(NamedTuple):
    """Nodes count from 0 in each layer, so the top and the bottom are 0. `digits` is a mask."""

    source: int
    digits: int
    target: int


Layers = tuple[tuple[Arc, ...], ...]


class Diagram(NamedTuple):
    """No digits spell two paths. With no path at all, every layer is empty."""

    cells: tuple[int, ...]
    layers: Layers

    def within(self, masks: Sequence[int]) -> "Diagram":
        """With only the paths whose digits are in each cell's mask."""
        layers = []
        reached = {0}
        for cell, arcs in zip(self.cells, self.layers, strict=True):
            layers.append(
                [Arc(a, own, b) for a, all_, b in arcs if a in reached and (own := all_ & masks[cell])]
            )
            reached = {arc.target for arc in layers[-1]}
        for index in reversed(range(len(layers))):
            layers[index] = [arc for arc in layers[index] if arc.target in reached]
            reached = {arc.source for arc in layers[index]}
        return Diagram(self.cells, tuple(map(tuple, layers)))

    def pairs(self) -> set[tuple[int, int]]:
        """The digits that the cells may hold together, if they are two."""
        first, second = self.layers
        ends = {arc.source: digits_in(arc.digits) for arc in second}
        return {(a, b) for arc in first for a in digits_in(arc.digits) for b in ends[arc.target]}

    def heaviest(self, weights: Sequence[Sequence[int]]) -> int | None:
        """The greatest sum of `weights[layer][digit - 1]` along a path. None if there is no path."""
        best = {0: 0}
        for own, arcs in zip(weights, self.layers, strict=True):
            above, best = best, {}
            for source, digits, target in arcs:
                weight = above[source] + max(own[digit - 1] for digit in digits_in(digits))
                best[target] = max(weight, best.get(target, weight))
        return best.get(0)


def unroll(
    cells: Sequence[int],
    size: int,
    starts: Iterable[State],
    step: Callable[[State, int, int], State | None],
    accepts: Callable[[State], object],
) -> Diagram:
    """The smallest diagram of a state machine. It raises ValueError past `MAX_STEPS`.

    `step` takes a state, a cell's place in the list and its digit, and gives the next state, or None to
    refuse. Several `starts` are guesses, of which any digits may bear out one at most.
    """
    states: Iterable[State] = dict.fromkeys(starts)
    moves: list[dict[State, dict[State, int]]] = []  # for each layer and state, the digits to each next one
    steps = 0
    for place in range(len(cells)):
        moves.append({state: {} for state in states})
        if (steps := steps + size * len(moves[-1])) > MAX_STEPS:
            raise ValueError(f"it is too large: its diagram passes the limit of {MAX_STEPS:,} arcs")
        for state, exits in moves[-1].items():
            for digit in range(1, size + 1):
                if (after := step(state, place, digit)) is not None:
                    exits[after] = exits.get(after, 0) | 1 << digit - 1
        states = {after: None for exits in moves[-1].values() for after in exits}

    # From the bottom up, a state with no way on is dropped, and those with the same ways on are one node.
    node_of = {state: 0 for state in states if accepts(state)}
    layers: list[tuple[Arc, ...]] = []
    for layer in reversed(moves):
        ways = {state: _ways_on([exits], node_of) for state, exits in layer.items()}
        if layer is moves[0]:
            ways = dict.fromkeys(layer, _ways_on(layer.values(), node_of))
        nodes = {own: node for node, own in enumerate(dict.fromkeys(filter(None, ways.values())))}
        layers.append(tuple(Arc(node, digits, below) for own, node in nodes.items() for below, digits in own))
        node_of = {state: nodes[own] for state, own in ways.items() if own}
    return Diagram(tuple(cells), tuple(reversed(layers)))


def _ways_on(all_exits: Iterable[dict[State, int]], node_of: dict[State, int]) -> tuple[tuple[int, int], ...]:
    """Each node below that these exits reach, with the digits that lead there."""
    ways: dict[int, int] = {}
    for exits in all_exits:
        for after, digits in exits.items():
            if (node := node_of.get(after)) is not None:
                ways[node] = ways.get(node, 0) | digits
    return tuple(sorted(ways.items()))
