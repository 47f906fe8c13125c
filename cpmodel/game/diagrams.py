"""`Diagram`, a multi-valued decision diagram (MDD), which can state any condition on a list of cells.

A diagram is a layered graph, with a layer of arcs for each cell and a set of digits on each arc. The
condition holds if the cells' digits spell a path from the top to the bottom. This diagram says that three
digits of a 4×4 board rise:

              ●
           1 / \\ 2          the first cell
            ●   ●
         2 / \\3/ 3          the second
          ●   ●
       3,4 \\ / 4            the third
            ●

Rules seldom list arcs. They describe a state machine that reads the digits one by one, and `unroll` turns
it into a diagram. The one above comes from a machine whose state is the last digit that it has read.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from cpmodel.game.digit_sets import digits_in, mask_of

State = TypeVar("State", bound=Hashable)

MAX_STEPS = 1_000_000  # `unroll` tries at most this many arcs: the states of all layers, times the digits.

# Nodes are numbered from 0 in each layer, and the top and the bottom are each alone in theirs.
_TOP = 0
_BOTTOM = 0


class Arc(NamedTuple):
    """An arc from a node to one in the layer below.

    Attributes:
        source: The number of the upper node. Each layer numbers its nodes from 0.
        digits: The mask of the digits that may take this arc.
        target: The number of the lower node.
    """

    source: int
    digits: int
    target: int


Layers = tuple[tuple[Arc, ...], ...]


class Diagram(NamedTuple):
    """The condition that the digits of some cells spell a path through a layered graph.

    No list of digits spells two paths, and every arc lies on a path. Only the top may have two arcs that
    share a digit, which happens if the machine has several starts. So if the condition can never hold, every
    layer is empty.

    Attributes:
        cells: The cells, in the order in which their digits are read. None may come twice.
        layers: The arcs for each of those cells.
    """

    cells: tuple[int, ...]
    layers: Layers

    def restricted_to(self, masks: Sequence[int]) -> "Diagram":
        """Return the diagram with only those paths that give each cell a digit of `masks[cell]`."""
        # On the way down, keep the arcs that have a digit left and can be reached from the top.
        layers = []
        reached = {_TOP}
        for cell, arcs in zip(self.cells, self.layers, strict=True):
            mask = masks[cell]
            kept = [
                Arc(source, digits & mask, target)
                for source, digits, target in arcs
                if source in reached and digits & mask
            ]
            layers.append(kept)
            reached = {arc.target for arc in kept}

        # On the way up, keep those of them that lead on to the bottom.
        leading_on = reached
        for place in reversed(range(len(layers))):
            layers[place] = [arc for arc in layers[place] if arc.target in leading_on]
            leading_on = {arc.source for arc in layers[place]}
        return Diagram(self.cells, tuple(map(tuple, layers)))

    def allowed_pairs(self) -> set[tuple[int, int]]:
        """Return the pairs of digits that a diagram on two cells allows, with the first cell's first."""
        upper_arcs, lower_arcs = self.layers
        # Every lower arc ends at the bottom, so a node between the layers has just one.
        digits_below = {arc.source: digits_in(arc.digits) for arc in lower_arcs}
        pairs = set()
        for _, digits_above, node in upper_arcs:
            for first in digits_in(digits_above):
                for second in digits_below[node]:
                    pairs.add((first, second))
        return pairs

    def heaviest_path_weight(self, weights: Sequence[Sequence[int]]) -> int | None:
        """Return the greatest sum of `weights[layer][digit - 1]` along a path, or None if there is none."""
        best_above = {_TOP: 0}  # This maps each node of a layer to the weight of the heaviest path to it.
        for digit_weights, arcs in zip(weights, self.layers, strict=True):
            best_below: dict[int, int] = {}
            for source, digits, target in arcs:
                weight = best_above[source] + max(digit_weights[digit - 1] for digit in digits_in(digits))
                best_below[target] = max(weight, best_below.get(target, weight))
            best_above = best_below
        return best_above.get(_BOTTOM)


# A state's exits map each next state to the mask of the digits that lead there.
_Exits = dict[State, int]
# A node's signature lists its arcs, as (target, digits) in order. Nodes with equal ones are equivalent.
_Signature = tuple[tuple[int, int], ...]


def accept_any(state: Hashable) -> bool:
    """Accept every final state. This suits a machine that refuses a wrong digit as soon as it reads it."""
    return True


def unroll(
    cells: Sequence[int],
    size: int,
    starts: Iterable[State],
    step: Callable[[State, int, int], State | None],
    accepts: Callable[[State], object],
) -> Diagram:
    """Return a diagram whose paths are the lists of digits that a state machine accepts.

    With one start, it is the smallest in which a node's arcs share no digit. With several, arcs from the top
    may share a digit, and a smaller diagram may exist.

    `step` is called for every state and digit, so a state should be cheap to make, such as a plain tuple.

    Args:
        cells: The cells, in the order in which the machine reads them.
        size: The board's size, which is its highest digit.
        starts: The states before the first cell. A machine with several of them guesses something about the
            digits to come. No list of digits may be accepted from more than one.
        step: `step(state, place, digit)` returns the next state, or None to refuse the digit. `place` is
            the cell's index in `cells`.
        accepts: Says whether a state after the last cell meets the condition.

    Raises:
        ValueError: If it would have to try more than `MAX_STEPS` arcs.
    """
    transitions, final_states = _explore(len(cells), size, starts, step)
    accepted = [state for state in final_states if accepts(state)]
    return Diagram(tuple(cells), _reduce(transitions, accepted))


def _explore(
    length: int, size: int, starts: Iterable[State], step: Callable[[State, int, int], State | None]
) -> tuple[list[dict[State, _Exits[State]]], list[State]]:
    """Run the machine on all digits. Return the exits of each layer's states, and the final states."""
    digits_and_bits = [(digit, mask_of([digit])) for digit in range(1, size + 1)]
    transitions = []
    states = list(dict.fromkeys(starts))
    steps = 0
    for place in range(length):
        steps += size * len(states)
        if steps > MAX_STEPS:
            raise ValueError(f"it is too large: its diagram passes the limit of {MAX_STEPS:,} arcs")
        exits_of: dict[State, _Exits[State]] = {}
        reached: _Exits[State] = {}  # Only the keys matter. A set would not keep their order.
        for state in states:
            exits: _Exits[State] = {}
            for digit, bit in digits_and_bits:
                next_state = step(state, place, digit)
                if next_state is not None:
                    exits[next_state] = exits.get(next_state, 0) | bit
            exits_of[state] = exits
            reached.update(exits)
        transitions.append(exits_of)
        states = list(reached)
    return transitions, states


def _reduce(transitions: list[dict[State, _Exits[State]]], accepted: list[State]) -> Layers:
    """Turn states into nodes from the bottom up, dropping dead ends and merging equivalent states."""
    layers = []
    node_below = dict.fromkeys(accepted, _BOTTOM)
    for place in reversed(range(len(transitions))):
        exits_of = transitions[place]
        if place == 0:
            # The top is a single node, which has the exits of all the starts.
            signatures = dict.fromkeys(exits_of, _signature(exits_of.values(), node_below))
        else:
            signatures = {state: _signature([exits], node_below) for state, exits in exits_of.items()}

        node_with: dict[_Signature, int] = {}
        node_of: dict[State, int] = {}
        for state, signature in signatures.items():
            if signature:  # A state with no arcs is a dead end.
                node_of[state] = node_with.setdefault(signature, len(node_with))

        arcs = [
            Arc(node, digits, target) for signature, node in node_with.items() for target, digits in signature
        ]
        layers.append(tuple(arcs))
        node_below = node_of
    return tuple(reversed(layers))


def _signature(exits_of_states: Iterable[_Exits[State]], node_below: dict[State, int]) -> _Signature:
    """Return the arcs of a node that stands for states with these exits, leaving out those to dead ends."""
    digits_to: dict[int, int] = {}
    for exits in exits_of_states:
        for next_state, digits in exits.items():
            target = node_below.get(next_state)
            if target is not None:
                digits_to[target] = digits_to.get(target, 0) | digits
    return tuple(sorted(digits_to.items()))
