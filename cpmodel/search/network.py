"""`Network`: the primitives of a rule set as tables of whole numbers, which the general kernel reads.

A *span* is two columns of a table: the first row of another table, and the row after the last.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import combinations, zip_longest
from math import comb
from operator import or_
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Arc, Diagram, Layers
from cpmodel.game.digit_sets import digits_in, mask_of, sets_with_sum
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitives
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.implied import implied_sums

WORD = 63  # the bits that are used of each word, whose sign stays clear
UNLIMITED = 1 << 61
MOST_SETS = 130  # of one part, which is all of them at 9×9
_MOST_IMPLIED_CELLS = 6  # a longer implied sum costs more than it prunes

Table = Sequence[Sequence[int]]

HOUSE, PAIRS, SUM, DIAGRAM = range(4)  # the kinds of constraint, the cheapest first


class Network(NamedTuple):
    """A *part* is some cells of a sum that differ and have one coefficient, and so hold a set of digits."""

    peer_spans: Table  # for each cell, its span of `cells`
    peer_words: Table  # the same cells as bits
    watchers: Table  # for each cell and digit, a bit for each constraint to wake if it is lost, or left alone
    constraints: Table  # a kind; a span of `cells`; one of `pairs`, `parts` or `nodes`; a sum's limits
    cells: Sequence[int]
    pairs: Table  # a partner, and the row of `supports` that says what each digit leaves to it
    supports: Table
    parts: Table  # a span of `cells`, a span of `sets`, and the coefficient
    sets: Table  # its digits, and how far its total lies above the lowest of its span
    nodes: Table  # a span of `arcs`
    arcs: Table  # a source, a cell, its digits, a target


class _Row(NamedTuple):
    kind: int
    cells: Sequence[int]
    first: int = 0
    end: int = 0
    least: int = 0
    most: int = 0
    watched: Sequence[int] = ()  # for each cell the digits that matter, if not all


class _Builder:
    def __init__(self, primitives: Primitives) -> None:
        self._primitives, self._size = primitives, primitives.geometry.size
        self._rows: list[_Row] = []
        self._cells: list[int] = []
        self._parts: list[tuple[int, ...]] = []
        self._sets: list[tuple[int, int]] = []
        self._set_spans: dict[tuple[int, ...], tuple[int, int, int]] = {}
        self._nodes: list[tuple[int, int]] = []
        self._arcs: list[tuple[int, int, int, int]] = []
        self._partners: list[dict[int, tuple[int, ...]]] = [{} for _ in primitives.geometry.cells]

        for primitive in [*primitives.all, *implied_sums(primitives, _MOST_IMPLIED_CELLS)]:
            match primitive:
                case House(cells=cells):
                    self._rows.append(_Row(HOUSE, cells))
                case AllDifferent(cells, sets):  # its cells are peers, which is all that most need
                    if sets or len(cells) > self._size:
                        self._add_sum([(cells, sets, 0)], 0, 0)
                case Linear():
                    self._add_linear(primitive)
                case Diagram((first, second), layers):
                    self._add_pair(first, second, _supports(layers, self._size))
                case Diagram():
                    self._add_diagram(primitive)
                case AllowedDigits():
                    pass  # a search starts from these
                case _:
                    assert_never(primitive)

    def _span(self, cells: Iterable[int]) -> tuple[int, int]:
        first = len(self._cells)
        self._cells += cells
        return first, len(self._cells)

    def _add_pair(self, first: int, second: int, both_ways: Table) -> None:
        for cell, partner, supports in zip((first, second), (second, first), both_ways, strict=True):
            is_peer = partner in self._primitives.peers[cell]
            before = self._partners[cell].get(partner) or [~(is_peer << bit) for bit in range(self._size)]
            self._partners[cell][partner] = tuple(a & b for a, b in zip(before, supports, strict=True))

    def _add_linear(self, linear: Linear) -> None:
        least = -UNLIMITED if linear.least is None else linear.least
        most = UNLIMITED if linear.most is None else linear.most
        digits = self._primitives.geometry.digits
        if len(linear.cells) == 2:
            j, k = linear.coefficients
            pairs = {(a, b) for a in digits for b in digits if least <= j * a + k * b <= most}
            self._add_pair(*linear.cells, _both_ways(pairs, self._size))
        cliques = self._cliques(linear, self._size)
        if len(cliques) == 1 and linear.total is not None and linear.coefficients[0] == 1:  # a cage
            sets = sets_with_sum(linear.total, len(linear.cells), self._size, MOST_SETS)
            if sets is not None:
                self._add_sum([(linear.cells, sets, 0)], 0, 0)
                return
        longest = next((n - 1 for n in digits if comb(self._size, n) > MOST_SETS), self._size)
        parts = [(cells, _all_sets(len(cells), self._size), k) for cells, k in self._cliques(linear, longest)]
        self._add_sum(parts, least, most)

    def _cliques(self, linear: Linear, longest: int) -> list[tuple[list[int], int]]:
        """Its cells in groups that differ and have one coefficient."""
        terms = list(zip(linear.cells, linear.coefficients, strict=True))
        return [
            (clique, k)
            for k in dict.fromkeys(linear.coefficients)
            for clique in self._primitives.cliques((cell for cell, own in terms if own == k), longest)
        ]

    def _add_sum(
        self, parts: Sequence[tuple[Sequence[int], tuple[int, ...], int]], least: int, most: int
    ) -> None:
        """From the cells, the sets of digits and the coefficient of each part."""
        first = len(self._parts)
        lowest = 0
        for cells, sets, coefficient in parts:
            if (key := (bool(coefficient), *sets)) not in self._set_spans:
                totals = [sum(digits_in(own)) if coefficient else 0 for own in sets]
                base = min(totals, default=0)
                self._set_spans[key] = len(self._sets), len(self._sets) + len(sets), base
                self._sets += [(own, total - base) for own, total in zip(sets, totals, strict=True)]
            *span, base = self._set_spans[key]
            self._parts.append((*self._span(cells), *span, coefficient))
            lowest += coefficient * base
        cells = [cell for own, _, _ in parts for cell in own]
        self._rows.append(_Row(SUM, cells, first, len(self._parts), least - lowest, most - lowest))

    def _add_diagram(self, diagram: Diagram) -> None:
        """Nodes are numbered on from layer to layer, so the bottom is the last."""
        top = len(self._nodes)
        for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
            first = len(self._nodes)
            below = first + 1 + max((arc.source for arc in arcs), default=0)
            self._nodes += [(0, 0)] * (below - first)
            for source, digits, target in sorted(arcs):
                start, end = self._nodes[first + source]
                self._nodes[first + source] = start if end else len(self._arcs), len(self._arcs) + 1
                self._arcs.append((first + source, cell, digits, below + target))
        self._nodes.append((0, 0))
        self._rows.append(
            _Row(DIAGRAM, diagram.cells, top, len(self._nodes), watched=list(map(_watched, diagram.layers)))
        )

    def network(self) -> Network:
        primitives, size = self._primitives, self._size
        pairs: list[tuple[int, int]] = []
        supports: dict[tuple[int, ...], int] = {}
        for cell, partners in enumerate(self._partners):
            if partners:
                self._rows.append(_Row(PAIRS, [cell], len(pairs), len(pairs) + len(partners)))
                pairs += [(other, supports.setdefault(own, len(supports))) for other, own in partners.items()]
        rows = sorted(self._rows, key=lambda row: (row.kind, len(row.cells)))
        for_any = [0] * primitives.geometry.area  # the watchers of all of a cell's digits
        watchers = [0] * primitives.geometry.area * size
        for number, row in enumerate(rows):
            for cell, digits in zip_longest(row.cells, row.watched):
                if digits:
                    for digit in digits_in(digits):
                        watchers[cell * size + digit - 1] |= 1 << number
                else:
                    for_any[cell] |= 1 << number
        return Network(
            [self._span(sorted(peers)) for peers in primitives.peers],
            _in_words(primitives.peer_masks, primitives.geometry.area),
            _in_words((own | for_any[at // size] for at, own in enumerate(watchers)), len(rows)),
            [(row.kind, *self._span(row.cells), row.first, row.end, row.least, row.most) for row in rows],
            self._cells,
            # An array needs a row to show its width.
            pairs or [(0, 0)],
            list(supports) or [(0,) * size],
            self._parts or [(0,) * 5],
            self._sets or [(0, 0)],
            self._nodes or [(0, 0)],
            self._arcs or [(0,) * 4],
        )


def _watched(arcs: Iterable[Arc]) -> int:
    """The digits whose loss can close an arc. One for all but a digit closes when that is left alone."""
    labels = {arc.digits for arc in arcs}
    possible = reduce(or_, labels, 0)
    return reduce(or_, (own if (possible ^ own).bit_count() > 1 else possible ^ own for own in labels), 0)


def _in_words(masks: Iterable[int], bits: int) -> Table:
    return [[mask >> shift & (1 << WORD) - 1 for shift in range(0, bits, WORD)] for mask in masks]


@lru_cache(64)
def _all_sets(count: int, size: int) -> tuple[int, ...]:
    return tuple(map(mask_of, combinations(range(1, size + 1), count)))


@lru_cache(64)
def _supports(layers: Layers, size: int) -> Table:
    return _both_ways(Diagram((0, 1), layers).pairs(), size)


def _both_ways(pairs: Iterable[tuple[int, int]], size: int) -> Table:
    """What each digit of the first cell leaves to the second, and the other way round."""
    forth, back = [0] * size, [0] * size
    for a, b in pairs:
        forth[a - 1] |= 1 << b - 1
        back[b - 1] |= 1 << a - 1
    return forth, back


@lru_cache(CACHED_RULESETS)
def network_of(ruleset: RuleSet) -> Network:
    return _Builder(ruleset.tightened).network()
