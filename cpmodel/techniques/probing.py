"""Contradictions under rules, by *probing*: assume a candidate, propagate, and remove it if that fails.

This is what the literature calls singleton consistency, or failed-literal probing.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import Linear, Primitive
from cpmodel.techniques import reasons
from cpmodel.techniques.assuming import Assumption, Cause, DeadEndError, Event, Propagator, Propagators
from cpmodel.techniques.bit_sets import set_of
from cpmodel.techniques.conditions import Condition, conditions_of_areas, conditions_of_rules
from cpmodel.techniques.filters import DiagramFilter, SumFilter
from cpmodel.techniques.position import DIGIT_BIT, Deduction, Position
from cpmodel.techniques.refutations import Refutation, refutation_of
from cpmodel.techniques.scene import Scene
from cpmodel.techniques.tables import Table, TableCache
from cpmodel.techniques.together import tables_of_pairs

_MOST_WAYS = 50_000  # A rule with more gets a filter in place of a table, which knows less of the peers.
_MOST_CELLS_LEFT_OVER = 6  # A longer sum of innies and outies costs more than it finds.
_MOST_WAYS_OF_PAIRS = 20_000  # This limits the product of two rules' own numbers of ways.
_MOST_CELLS_OF_PAIRS = 10  # Two rules with more empty cells get no joint table.
_REFUTATIONS_TO_COMPARE = 4  # The shortest of this many contradictions is told.

_ASSUMED = Event(Cause.ASSUMED)


class _Prober:
    """Tests candidates of one position, and keeps what followed from each, to go on from there next time.

    Attributes:
        uses_pairs: Whether two rules that are close get a joint propagator too, which is slower.
        pairs_have_failed: Whether even that has once refuted no candidate.
    """

    def __init__(self, position: Position) -> None:
        self.uses_pairs = False
        self.pairs_have_failed = False
        self._position = position
        self._propagator_of: dict[Condition, Propagator] = {}
        self._propagator_of_pair: dict[Table, Propagator] = {}
        self._propagators = Propagators([], len(position.candidates))
        self._masks: list[int] = []
        self._places: list[int] = []
        # For each candidate that has not failed, what followed from it when it was last probed.
        self._fixed_points: dict[Choice, Assumption] = {}
        self._refuted: set[Choice] = set()
        # This is the position after propagation with nothing assumed. `catch_up` fills it in.
        self._start = Assumption(position, [], [], self._propagators)

    def catch_up(self) -> None:
        """Take in the position as it is now, and draw the consequences that need no assumption."""
        position = self._position
        self._masks = position.masks()
        self._places = [0] + [
            set_of(cell for cell, mask in enumerate(self._masks) if mask & DIGIT_BIT[digit])
            for digit in position.digits
        ]
        propagators = list(self._current_propagators())
        if self.uses_pairs:
            propagators += self._propagators_of_pairs(propagators)
        if propagators != self._propagators.all:
            self._propagators = Propagators(propagators, len(self._masks))
        self._start = Assumption(position, self._masks, self._places, self._propagators)
        self._start.enqueue(propagators)
        self._start.propagate()

    def _current_propagators(self) -> Iterator[Propagator]:
        """Yield a propagator for each condition that has an empty cell, or for each part of a large one."""
        position = self._position
        table_cache = position.cached(TableCache)
        areas = conditions_of_areas(position.ruleset, _MOST_CELLS_LEFT_OVER)
        for whole in [*conditions_of_rules(position.ruleset), *areas]:
            if not any(position.candidates[cell] for cell in whole.cells):
                continue
            is_listed = table_cache.table_of((whole,), self._masks, _MOST_WAYS) is not None
            for condition in [whole] if is_listed else table_cache.parts_of(whole):
                table = table_cache.table_of((condition,), self._masks, _MOST_WAYS)
                propagator = self._propagator_of.get(condition)
                # A filter gives way to a table once the ways have become few enough to list.
                if propagator is None or (table is not None and table is not propagator.method):
                    method = table or self._filter_for(condition.primitives[0])
                    if method is None:
                        continue
                    propagator = self._propagator_of[condition] = Propagator(
                        condition, method, position.houses
                    )
                yield propagator

    def _propagators_of_pairs(self, propagators: Sequence[Propagator]) -> list[Propagator]:
        """Return a propagator for each two rules that are close, if they have few ways together."""
        position = self._position
        tables = [propagator.method for propagator in propagators if isinstance(propagator.method, Table)]
        counted = [(table, table.within(self._masks).bit_count()) for table in tables]
        of_pairs = []
        for table in tables_of_pairs(
            position, self._masks, counted, _MOST_WAYS_OF_PAIRS, _MOST_CELLS_OF_PAIRS
        ):
            if table not in self._propagator_of_pair:
                first, second = table.group
                both = Condition.of(first.source, [*first.primitives, *second.primitives])
                self._propagator_of_pair[table] = Propagator(both, table, position.houses)
            of_pairs.append(self._propagator_of_pair[table])
        return of_pairs

    def _filter_for(self, primitive: Primitive) -> SumFilter | DiagramFilter | None:
        """Return the filter for a primitive, or None if it is too large even for that."""
        ruleset = self._position.ruleset
        if isinstance(primitive, Linear) and SumFilter.suits(primitive, ruleset.geometry.size):
            return SumFilter(primitive, ruleset.primitives)
        diagram = self._position.supports.diagram_of(primitive, self._masks)
        return None if diagram is None else DiagramFilter(diagram)

    def refuted_candidates(self) -> Iterator[Choice]:
        """Yield each candidate that leads to a dead end, from the cells with the fewest candidates up."""
        position = self._position
        # For each cell, the digits that can't fail: the solution's, and any that follows from an assumption
        # that didn't fail.
        safe_digits = [DIGIT_BIT[digit] for digit in position.solution.cells]
        for cell in position.empty_cells_by_candidates():
            for digit in digits_in(position.candidates[cell]):
                if safe_digits[cell] & DIGIT_BIT[digit]:
                    continue
                position.checkpoint()
                fixed_point = self._probe((cell, digit))
                if fixed_point is None:
                    yield cell, digit
                    continue
                for other, mask in enumerate(fixed_point.masks):
                    if mask.bit_count() == 1:
                        safe_digits[other] |= mask

    def _probe(self, choice: Choice) -> Assumption | None:
        """Return all that follows from a candidate, or None if that is a dead end."""
        if choice in self._refuted:
            return None
        cell, digit = choice
        start = self._start
        assumption = self._fixed_points.pop(choice, None)
        try:
            if assumption is None:
                assumption = Assumption(self._position, start.masks, start.places, self._propagators)
                assumption.remove(cell, ~DIGIT_BIT[digit], _ASSUMED)
            else:
                # Go on from the last probe, by removing what the position has lost since.
                assumption.use_propagators(self._propagators)
                for other, mask in enumerate(start.masks):
                    if assumption.masks[other] & ~mask:
                        assumption.remove(other, ~mask, _ASSUMED)
            assumption.propagate()
        except DeadEndError:
            self._refuted.add(choice)
            return None
        self._fixed_points[choice] = assumption
        return assumption

    def refutation(self, choice: Choice) -> Refutation | None:
        """Follow a refuted candidate again from the position itself, and return how it fails."""
        assumption = Assumption(self._position, self._masks, self._places, self._propagators)
        return refutation_of(assumption, choice, self._propagators.all)


def contradictions_under_rules(position: Position) -> Iterator[Deduction]:
    """Find each candidate that is refuted by the rules, together with singles, pointing and pairs.

    Say that r5c5 must equal r1c1, and must be one away from r1c9, which is 3 or 8. If r1c1 is 1, then r5c5 is
    1, and no digit is left for r1c9. So r1c1 is not 1.
    """
    if not position.ruleset.rules:
        return
    prober = position.cached(_Prober)
    # Single rules go first. Once they refute nothing, pairs of rules join them, until those fail too.
    while True:
        has_found = False
        for deduction in _deductions(position, prober):
            has_found = True
            yield deduction
        if has_found or prober.pairs_have_failed:
            return
        if prober.uses_pairs:
            # The puzzle needs trial and error now, so the slow pairs could no longer lower its rating.
            prober.uses_pairs = False
            prober.pairs_have_failed = True
            return
        prober.uses_pairs = True


def _deductions(position: Position, prober: _Prober) -> Iterator[Deduction]:
    """Yield a deduction for each candidate that the prober refutes, the shortest of each batch first."""
    prober.catch_up()
    scene = Scene.of(position)
    refuted = prober.refuted_candidates()
    while batch := list(islice(refuted, _REFUTATIONS_TO_COMPARE)):
        refutations = [refutation for choice in batch if (refutation := prober.refutation(choice))]
        for refutation in sorted(refutations, key=lambda refutation: len(refutation.inferences)):
            explain = partial(reasons.dead_end, scene, refutation)
            yield Deduction(f"{refutation.assumed} fails", remove=(refutation.assumed,), explain=explain)
