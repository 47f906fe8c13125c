"""`Machine`: a condition that reads the digits of some cells in turn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

MAX_MOVES = 2_000_000  # that one machine may try: its states at all its cells, times the digits

Step = Callable[[Any, int, int], Any]  # from a state, a cell's place and its digit to a state, or None
Arc = tuple[int, int, int]  # a node, a digit, and a node of the next layer


class Machine:
    """It passes the digits that lead from one of its `starts` to a state that it `accepts`."""

    def __init__(
        self, size: int, cells: list[int], starts: Iterable[Any], step: Step, accepts: Callable[[Any], object]
    ) -> None:
        self.cells = cells
        self._digits = range(1, size + 1)
        self._starts = set(starts)
        self._step = step
        self._accepts = accepts

    def passes(self, digits: Iterable[int]) -> bool:
        states = self._starts
        for place, digit in enumerate(digits):
            states = {self._step(state, place, digit) for state in states} - {None}
        return any(map(self._accepts, states))

    @cached_property
    def layers(self) -> list[list[Arc]]:
        """For each cell, the moves that can end well. States with the same future share a node."""
        tables: list[dict[Any, list[tuple[int, Any]]]] = []
        states = self._starts
        for place in range(len(self.cells)):
            if (len(states) + sum(map(len, tables))) * len(self._digits) > MAX_MOVES:
                raise ValueError(f"a rule needs more than the limit of {MAX_MOVES:,} moves")
            tables.append({state: list(self._moves(state, place)) for state in states})
            states = {after for moves in tables[-1].values() for _, after in moves}
        layers = []
        nodes = dict.fromkeys(states, 0)
        for table in reversed(tables):
            futures = {
                state: tuple((digit, nodes[after]) for digit, after in moves if after in nodes)
                for state, moves in table.items()
            }
            numbers = {future: number for number, future in enumerate(set(futures.values()) - {()})}
            nodes = {state: numbers[future] for state, future in futures.items() if future}
            layers.append([(node, *move) for future, node in numbers.items() for move in future])
        return layers[::-1]

    def _moves(self, state: Any, place: int) -> Iterable[tuple[int, Any]]:
        for digit in self._digits:
            if (after := self._step(state, place, digit)) is None:
                continue
            if place + 1 < len(self.cells):
                yield digit, after
            elif self._accepts(after):
                yield digit, "the end"

    def heaviest(self, weights: Mapping[int, Mapping[int, int]]) -> int | None:
        """The most that `weights[cell][digit]` sum to, where only digits with a weight may be used."""
        best = {0: 0}
        for cell, arcs in reversed(list(zip(self.cells, self.layers, strict=True))):
            below, best = best, {}
            for node, digit, after in arcs:
                if after in below and digit in weights[cell]:
                    weight = weights[cell][digit] + below[after]
                    best[node] = max(weight, best.get(node, weight))
        return max(best.values(), default=None)

    def supported(self, candidates: Sequence[int]) -> list[int]:
        """For each of its cells, the bits of the candidates that some passing digits have."""
        reached = {arc[0] for arc in self.layers[0]}
        open_arcs = []
        for cell, arcs in zip(self.cells, self.layers, strict=True):
            open_arcs.append(
                [arc for arc in arcs if arc[0] in reached and candidates[cell] >> arc[1] - 1 & 1]
            )
            reached = {arc[2] for arc in open_arcs[-1]}
        found = []
        for arcs in reversed(open_arcs):
            used = [arc for arc in arcs if arc[2] in reached]
            found.append(sum({1 << arc[1] - 1 for arc in used}))
            reached = {arc[0] for arc in used}
        return found[::-1]
