"""Translate the primitives of a rule set into the tables of a `Network`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, product, zip_longest
from math import comb
from typing import NamedTuple, assert_never

from cpmodel.game.diagrams import Arc, Diagram, Layers
from cpmodel.game.digit_sets import digits_in, mask_of, sets_with_sum
from cpmodel.game.primitives import AllDifferent, AllowedDigits, House, Linear, Primitive, Primitives
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.implied import implied_sums
from cpmodel.search.bits import WORD_BITS, bit_indexes
from cpmodel.search.general.network import (
    HOUSE,
    MDD,
    PAIRS,
    SUM,
    Constraint,
    DigitSet,
    MddArc,
    Network,
    Pair,
    Part,
    Span,
)

# This stands for a missing limit of a sum. It can be shifted without overflowing a word.
_UNLIMITED = 1 << 61
_MAX_SETS_PER_PART = 130  # At 9×9 this allows a part of any length, since none has more than 126 sets.
_MAX_IMPLIED_CELLS = 6  # A longer implied sum costs more than it prunes.


@lru_cache(CACHED_RULESETS)
def network_of(ruleset: RuleSet) -> Network:
    """Return the network of a rule set, with lists for tables. Searches share it, and must not change it."""
    primitives = ruleset.tightened
    builder = _NetworkBuilder(primitives)
    for primitive in [*primitives.all, *implied_sums(primitives, _MAX_IMPLIED_CELLS)]:
        builder.add(primitive)
    return builder.finish()


class _ConstraintDraft(NamedTuple):
    """A constraint that has no position yet. `Constraint` explains most of the fields.

    `watched_digits` has, for each of the cells, the digits that the constraint reacts to. If it is empty, or
    a cell's entry is 0, the constraint reacts to all digits.
    """

    kind: int
    cells: Sequence[int]
    first_item: int = 0
    end_item: int = 0
    least: int = 0
    most: int = 0
    watched_digits: Sequence[int] = ()


class _PartDraft(NamedTuple):
    """A part of a sum that is not in the tables yet, with the masks of the sets that its cells may hold."""

    cells: Sequence[int]
    digit_sets: tuple[int, ...]
    coefficient: int


class _Supports(NamedTuple):
    """A binary constraint, as the digits that each digit of one cell allows in the other."""

    forward: list[int]  # For each digit index of the first cell, the digits that the second may take.
    backward: list[int]


class _NetworkBuilder:
    """The tables of a network while primitives are being added to them."""

    def __init__(self, primitives: Primitives) -> None:
        self._primitives = primitives
        self._size = primitives.geometry.size
        self._drafts: list[_ConstraintDraft] = []
        self._cells: list[int] = []
        self._parts: list[Part] = []
        self._digit_sets: list[DigitSet] = []
        self._max_parts = self._max_sets = 0
        self._nodes: list[Span] = []
        self._arcs: list[MddArc] = []
        # For each cell, the row of supports for each of its partners.
        self._supports_by_partner: list[dict[int, tuple[int, ...]]] = [{} for _ in primitives.geometry.cells]
        # Parts with the same sets share their rows. The key says whether totals count, and has the sets.
        self._stored_sets: dict[tuple[bool, tuple[int, ...]], tuple[Span, int]] = {}

    def add(self, primitive: Primitive) -> None:
        """Add the constraints that propagate one primitive."""
        match primitive:
            case House(cells=cells):
                self._drafts.append(_ConstraintDraft(HOUSE, cells))
            case AllDifferent(cells, digit_sets):
                # The cells are peers, which is all that most groups need. A group with more cells than there
                # are digits becomes a part with no set, and so fails at once.
                if digit_sets or len(cells) > self._size:
                    self._add_choice_of_sets(cells, digit_sets)
            case Linear():
                self._add_linear(primitive)
            case Diagram((first, second), layers):
                self._add_pair(first, second, _supports_of_diagram(layers, self._size))
            case Diagram():
                self._add_mdd(primitive)
            case AllowedDigits():
                pass  # A search starts from these.
            case _:
                assert_never(primitive)

    def _store_cells(self, cells: Iterable[int]) -> tuple[int, int]:
        """Append a list of cells to the table of cells, and return the two ends of its span."""
        first = len(self._cells)
        self._cells += cells
        return first, len(self._cells)

    # Pairs of cells

    def _add_pair(self, first: int, second: int, supports: _Supports) -> None:
        self._restrict_partner(first, second, supports.forward)
        self._restrict_partner(second, first, supports.backward)

    def _restrict_partner(self, cell: int, partner: int, supports: Sequence[int]) -> None:
        """Intersect the supports with all else that is known of the two cells, which prunes more."""
        known: Sequence[int]
        if partner in self._supports_by_partner[cell]:
            known = self._supports_by_partner[cell][partner]
        elif partner in self._primitives.peers[cell]:
            known = [~(1 << digit_index) for digit_index in range(self._size)]
        else:
            known = supports
        merged = [old & new for old, new in zip(known, supports, strict=True)]
        self._supports_by_partner[cell][partner] = tuple(merged)

    # Sums

    def _add_linear(self, linear: Linear) -> None:
        """Add a linear constraint as a sum. One on two cells is added as a pair too."""
        least = -_UNLIMITED if linear.least is None else linear.least
        most = _UNLIMITED if linear.most is None else linear.most
        if len(linear.cells) == 2:
            first, second = linear.cells
            self._add_pair(first, second, _supports_of_sum(linear.coefficients, least, most, self._size))

        cage_sets = self._sets_if_cage(linear)
        if cage_sets is not None:
            self._add_choice_of_sets(linear.cells, cage_sets)
            return
        parts = [
            _PartDraft(cells, _all_digit_sets(len(cells), self._size), coefficient)
            for cells, coefficient in self._divide(linear, _max_part_length(self._size))
        ]
        self._add_sum(parts, least, most)

    def _sets_if_cage(self, linear: Linear) -> tuple[int, ...] | None:
        """Return the sets with the right total, if the cells all differ and such sets are few enough."""
        if linear.total is None or set(linear.coefficients) != {1}:
            return None
        if len(self._divide(linear, self._size)) > 1:
            return None
        return sets_with_sum(linear.total, len(linear.cells), self._size, _MAX_SETS_PER_PART)

    def _divide(self, linear: Linear, max_length: int) -> list[tuple[list[int], int]]:
        """Divide the cells into groups of peers with one coefficient. Return each with its coefficient."""
        cells_by_coefficient: dict[int, list[int]] = {}
        for cell, coefficient in zip(linear.cells, linear.coefficients, strict=True):
            cells_by_coefficient.setdefault(coefficient, []).append(cell)
        return [
            (clique, coefficient)
            for coefficient, cells in cells_by_coefficient.items()
            for clique in self._primitives.cliques(cells, max_length)
        ]

    def _add_choice_of_sets(self, cells: Sequence[int], digit_sets: tuple[int, ...]) -> None:
        """Require the cells to hold one of the sets. That is a sum whose only part adds nothing."""
        self._add_sum([_PartDraft(cells, digit_sets, coefficient=0)], least=0, most=0)

    def _add_sum(self, parts: Sequence[_PartDraft], least: int, most: int) -> None:
        """Add a sum of these parts. The limits are shifted, since each total is counted from its lowest."""
        first_part = len(self._parts)
        all_cells: list[int] = []
        shift = set_count = 0
        for cells, digit_sets, coefficient in parts:
            has_totals = coefficient != 0
            first_cell, end_cell = self._store_cells(cells)
            sets, lowest_total = self._store_digit_sets(digit_sets, has_totals)
            is_one_digit = has_totals and len(cells) == 1
            self._parts.append(Part(first_cell, end_cell, sets.first, sets.end, coefficient, is_one_digit))
            all_cells += cells
            shift += coefficient * lowest_total
            set_count += len(digit_sets)
        self._max_parts = max(self._max_parts, len(parts))
        self._max_sets = max(self._max_sets, set_count)
        end_part = len(self._parts)
        self._drafts.append(
            _ConstraintDraft(SUM, all_cells, first_part, end_part, least - shift, most - shift)
        )

    def _store_digit_sets(self, digit_sets: tuple[int, ...], has_totals: bool) -> tuple[Span, int]:
        """Put the sets in their table, unless they are there. Return their span and their lowest total."""
        key = has_totals, digit_sets
        if key not in self._stored_sets:
            rows, lowest_total = _digit_set_rows(digit_sets, has_totals)
            first = len(self._digit_sets)
            self._digit_sets += rows
            self._stored_sets[key] = Span(first, len(self._digit_sets)), lowest_total
        return self._stored_sets[key]

    # Decision diagrams

    def _add_mdd(self, diagram: Diagram) -> None:
        """Add a diagram, whose nodes count from 0 in each layer. Here they are numbered straight on."""
        root = len(self._nodes)
        for cell, arcs in zip(diagram.cells, diagram.layers, strict=True):
            self._add_mdd_layer(cell, arcs)
        self._nodes.append(Span(0, 0))  # No arc leaves the sink.
        watched_digits = [_watched_digits(arcs) for arcs in diagram.layers]
        self._drafts.append(
            _ConstraintDraft(MDD, diagram.cells, root, len(self._nodes), watched_digits=watched_digits)
        )

    def _add_mdd_layer(self, cell: int, arcs: Sequence[Arc]) -> None:
        """Add one layer's nodes, and the arcs that lead from them to the layer that will be added next."""
        node_count = 1 + max((arc.source for arc in arcs), default=0)
        arcs_by_source: list[list[Arc]] = [[] for _ in range(node_count)]
        for arc in sorted(arcs):
            arcs_by_source[arc.source].append(arc)

        next_layer = len(self._nodes) + node_count
        for node, outgoing in enumerate(arcs_by_source, start=len(self._nodes)):
            first_arc = len(self._arcs)
            for _, digits, target in outgoing:
                self._arcs.append(MddArc(node, cell, digits, next_layer + target))
            self._nodes.append(Span(first_arc, len(self._arcs)))

    # The finished network

    def finish(self) -> Network:
        """Put the constraints in order, the cheapest first, and return the network."""
        primitives = self._primitives
        pairs, supports = self._add_pair_constraints()
        drafts = sorted(self._drafts, key=lambda draft: (draft.kind, len(draft.cells)))
        return Network(
            size=self._size,
            cells=self._cells,
            peer_spans=[Span(*self._store_cells(sorted(peers))) for peers in primitives.peers],
            peer_words=_split_into_words(primitives.peer_masks, primitives.geometry.area),
            constraints=[self._store_constraint(draft) for draft in drafts],
            watchers=_split_into_words(self._watchers(drafts), len(drafts)),
            pairs=pairs,
            supports=supports,
            parts=self._parts,
            digit_sets=self._digit_sets,
            max_parts=self._max_parts,
            max_sets=self._max_sets,
            nodes=self._nodes,
            arcs=self._arcs,
        )

    def _add_pair_constraints(self) -> tuple[list[Pair], list[tuple[int, ...]]]:
        """Add a constraint for each cell that has partners, and return the tables of pairs and supports."""
        pairs: list[Pair] = []
        support_rows: dict[tuple[int, ...], int] = {}  # Pairs with equal supports share a row.
        for cell, supports_by_partner in enumerate(self._supports_by_partner):
            if not supports_by_partner:
                continue
            first_pair = len(pairs)
            for partner, supports in supports_by_partner.items():
                row = support_rows.setdefault(supports, len(support_rows))
                pairs.append(Pair(partner, row))
            self._drafts.append(_ConstraintDraft(PAIRS, [cell], first_pair, len(pairs)))
        return pairs, list(support_rows)

    def _store_constraint(self, draft: _ConstraintDraft) -> Constraint:
        first_cell, end_cell = self._store_cells(draft.cells)
        return Constraint(
            draft.kind, first_cell, end_cell, draft.first_item, draft.end_item, draft.least, draft.most
        )

    def _watchers(self, drafts: Sequence[_ConstraintDraft]) -> list[int]:
        """Return, for each digit of each cell, a bit for each of the constraints that react to it."""
        size, area = self._size, self._primitives.geometry.area
        of_whole_cell = [0] * area
        of_one_digit = [0] * (area * size)
        for position, draft in enumerate(drafts):
            for cell, digits in zip_longest(draft.cells, draft.watched_digits):
                if digits:
                    for digit_index in bit_indexes(digits):
                        of_one_digit[cell * size + digit_index] |= 1 << position
                else:
                    of_whole_cell[cell] |= 1 << position
        return [watchers | of_whole_cell[row // size] for row, watchers in enumerate(of_one_digit)]


def _watched_digits(arcs: Iterable[Arc]) -> int:
    """Return the digits of a layer's cell that the diagram must watch, to learn when an arc closes.

    An arc closes when the cell loses the last of the arc's digits, so as a rule those are watched. But an arc
    that takes all the layer's digits except one closes only when the cell is left with that one, and a
    watcher hears of that too. So it is enough to watch that digit.
    """
    labels = {arc.digits for arc in arcs}
    layer_digits = 0
    for label in labels:
        layer_digits |= label
    watched = 0
    for label in labels:
        missing = layer_digits ^ label
        watched |= label if missing.bit_count() > 1 else missing
    return watched


def _split_into_words(bit_sets: Iterable[int], length: int) -> list[list[int]]:
    """Return each set of `length` bits as a row of words, with the lowest bits first."""
    whole_word = (1 << WORD_BITS) - 1
    shifts = range(0, length, WORD_BITS)
    return [[(bits >> shift) & whole_word for shift in shifts] for bits in bit_sets]


def _max_part_length(size: int) -> int:
    """Return the most cells that a part may have, so that neither it nor a shorter one has too many sets."""
    for length in range(1, size + 1):
        if comb(size, length) > _MAX_SETS_PER_PART:
            return length - 1
    return size


@lru_cache(64)
def _all_digit_sets(length: int, size: int) -> tuple[int, ...]:
    """Return the mask of every set of `length` digits."""
    return tuple(map(mask_of, combinations(range(1, size + 1), length)))


@lru_cache(256)
def _digit_set_rows(digit_sets: tuple[int, ...], has_totals: bool) -> tuple[list[DigitSet], int]:
    """Return the rows for a part's sets, and the lowest total, from which the rows count theirs."""
    totals = [sum(digits_in(digits)) if has_totals else 0 for digits in digit_sets]
    lowest_total = min(totals, default=0)
    rows = [DigitSet(digits, total - lowest_total) for digits, total in zip(digit_sets, totals, strict=True)]
    return rows, lowest_total


@lru_cache(64)  # A rule such as non-consecutive puts the same diagram on many pairs of cells.
def _supports_of_diagram(layers: Layers, size: int) -> _Supports:
    return _supports_of(Diagram((0, 1), layers).allowed_pairs(), size)


def _supports_of_sum(coefficients: Sequence[int], least: int, most: int, size: int) -> _Supports:
    first_coefficient, second_coefficient = coefficients
    allowed_pairs = [
        (first, second)
        for first, second in product(range(1, size + 1), repeat=2)
        if least <= first_coefficient * first + second_coefficient * second <= most
    ]
    return _supports_of(allowed_pairs, size)


def _supports_of(allowed_pairs: Iterable[tuple[int, int]], size: int) -> _Supports:
    """Return the supports of two cells that may hold just these pairs of digits."""
    forward, backward = [0] * size, [0] * size
    for first, second in allowed_pairs:
        forward[first - 1] |= 1 << (second - 1)
        backward[second - 1] |= 1 << (first - 1)
    return _Supports(forward, backward)
