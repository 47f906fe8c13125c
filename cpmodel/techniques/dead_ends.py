"""Contradictions under rules: find the candidates whose consequences fail."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import Linear, Primitive
from cpmodel.techniques import reasons
from cpmodel.techniques.assuming import Assumption, Cause, DeadEndError, Event, Judge, Judges
from cpmodel.techniques.bit_sets import set_of
from cpmodel.techniques.conditions import Condition, conditions_of_areas, conditions_of_rules
from cpmodel.techniques.position import DIGIT_BIT, Deduction, Position
from cpmodel.techniques.scene import Scene
from cpmodel.techniques.stories import Story, story_of
from cpmodel.techniques.sweeps import DiagramSweep, SumSweep
from cpmodel.techniques.together import tables_of_pairs
from cpmodel.techniques.ways import Ways, WaysBook

_MOST_WAYS = 50_000  # A rule with more is judged by a sweep, which knows less of the peers.
_MOST_CELLS_LEFT_OVER = 6  # A longer sum of innies and outies costs more than it finds.
_MOST_WAYS_OF_PAIRS = 20_000  # This limits the product of two rules' own numbers of ways.
_MOST_CELLS_OF_PAIRS = 10  # Two rules with more empty cells are not judged together.
_STORIES_TO_COMPARE = 4  # The shortest of this many contradictions is told.

_ASSUMED = Event(Cause.ASSUMED)


class _Prober:
    """Tests candidates of one position, and keeps what followed from each, to go on from there next time.

    Attributes:
        judges_pairs: Whether two rules that are close are judged together too, which is slower.
        pairs_have_failed: Whether even that has once refuted no candidate.
    """

    def __init__(self, position: Position) -> None:
        self.judges_pairs = False
        self.pairs_have_failed = False
        self._position = position
        self._judge_of: dict[Condition, Judge] = {}
        self._judge_of_pair: dict[Ways, Judge] = {}
        self._judges = Judges([], len(position.candidates))
        self._masks: list[int] = []
        self._places: list[int] = []
        self._open_ends: dict[Choice, Assumption] = {}
        self._refuted: set[Choice] = set()
        self._start = Assumption(position, [], [], self._judges)

    def catch_up(self) -> None:
        """Take in the position as it is now, and draw the consequences that need no assumption."""
        position = self._position
        self._masks = position.masks()
        self._places = [0] + [
            set_of(cell for cell, mask in enumerate(self._masks) if mask & DIGIT_BIT[digit])
            for digit in position.digits
        ]
        judges = list(self._current_judges())
        if self.judges_pairs:
            judges += self._judges_of_pairs(judges)
        if judges != self._judges.all:
            self._judges = Judges(judges, len(self._masks))
        self._start = Assumption(position, self._masks, self._places, self._judges)
        self._start.consult(judges)
        self._start.propagate()

    def _current_judges(self) -> Iterator[Judge]:
        """Yield a judge for each condition that has an empty cell, or for each part of a large one."""
        position = self._position
        book = position.kept(WaysBook)
        areas = conditions_of_areas(position.ruleset, _MOST_CELLS_LEFT_OVER)
        for whole in [*conditions_of_rules(position.ruleset), *areas]:
            if not any(position.candidates[cell] for cell in whole.cells):
                continue
            is_listed = book.ways_of((whole,), self._masks, _MOST_WAYS) is not None
            for condition in [whole] if is_listed else book.parts_of(whole):
                table = book.ways_of((condition,), self._masks, _MOST_WAYS)
                judge = self._judge_of.get(condition)
                if judge is None or (table is not None and table is not judge.method):
                    method = table or self._sweep(condition.primitives[0])
                    if method is None:
                        continue
                    judge = self._judge_of[condition] = Judge(condition, method, position.houses)
                yield judge

    def _judges_of_pairs(self, judges: Sequence[Judge]) -> list[Judge]:
        """Return a judge for each two rules that are close, if they have few ways together."""
        position = self._position
        tables = [judge.method for judge in judges if isinstance(judge.method, Ways)]
        counted = [(table, table.within(self._masks).bit_count()) for table in tables]
        pair_judges = []
        for table in tables_of_pairs(
            position, self._masks, counted, _MOST_WAYS_OF_PAIRS, _MOST_CELLS_OF_PAIRS
        ):
            if table not in self._judge_of_pair:
                first, second = table.group
                both = Condition.of(first.source, [*first.primitives, *second.primitives])
                self._judge_of_pair[table] = Judge(both, table, position.houses)
            pair_judges.append(self._judge_of_pair[table])
        return pair_judges

    def _sweep(self, primitive: Primitive) -> SumSweep | DiagramSweep | None:
        """Return the sweep for a primitive, or None if it is too large even for that."""
        ruleset = self._position.ruleset
        if isinstance(primitive, Linear) and SumSweep.suits(primitive, ruleset.geometry.size):
            return SumSweep(primitive, ruleset.primitives)
        diagram = self._position.supports.diagram_of(primitive, self._masks)
        return None if diagram is None else DiagramSweep(diagram)

    def refuted_candidates(self) -> Iterator[Choice]:
        """Yield each candidate that leads to a dead end, from the cells with the fewest candidates up."""
        position = self._position
        # What follows from an assumption that stands can't fail either.
        standing = [DIGIT_BIT[digit] for digit in position.solution.cells]
        for cell in position.empty_cells_by_candidates():
            for digit in digits_in(position.candidates[cell]):
                if standing[cell] & DIGIT_BIT[digit]:
                    continue
                position.checkpoint()
                open_end = self._follow((cell, digit))
                if open_end is None:
                    yield cell, digit
                    continue
                for other, mask in enumerate(open_end.masks):
                    if mask.bit_count() == 1:
                        standing[other] |= mask

    def _follow(self, choice: Choice) -> Assumption | None:
        """Return all that follows from a candidate, or None if that is a dead end."""
        if choice in self._refuted:
            return None
        cell, digit = choice
        start = self._start
        assumption = self._open_ends.pop(choice, None)
        try:
            if assumption is None:
                assumption = Assumption(self._position, start.masks, start.places, self._judges)
                assumption.remove(cell, ~DIGIT_BIT[digit], _ASSUMED)
            else:
                assumption.use_judges(self._judges)
                for other, mask in enumerate(start.masks):
                    if assumption.masks[other] & ~mask:
                        assumption.remove(other, ~mask, _ASSUMED)
            assumption.propagate()
        except DeadEndError:
            self._refuted.add(choice)
            return None
        self._open_ends[choice] = assumption
        return assumption

    def story(self, choice: Choice) -> Story | None:
        """Follow a refuted candidate again from the position itself, and return how it fails."""
        assumption = Assumption(self._position, self._masks, self._places, self._judges)
        return story_of(assumption, choice, self._judges.all)


def contradictions_under_rules(position: Position) -> Iterator[Deduction]:
    """Find each candidate that is refuted by the rules, together with singles, pointing and pairs.

    Say that r5c5 must equal r1c1, and must be one away from r1c9, which is 3 or 8. If r1c1 is 1, then r5c5 is
    1, and no digit is left for r1c9. So r1c1 is not 1.
    """
    if not position.ruleset.rules:
        return
    prober = position.kept(_Prober)
    while True:
        has_found = False
        for deduction in _deductions(position, prober):
            has_found = True
            yield deduction
        if has_found or prober.pairs_have_failed:
            return
        if prober.judges_pairs:
            # The puzzle needs trial and error now, so the slow pairs could no longer lower its rating.
            prober.judges_pairs = False
            prober.pairs_have_failed = True
            return
        prober.judges_pairs = True


def _deductions(position: Position, prober: _Prober) -> Iterator[Deduction]:
    """Yield a deduction for each candidate that the prober refutes, the shortest of each few first."""
    prober.catch_up()
    scene = Scene.of(position)
    refuted = prober.refuted_candidates()
    while batch := list(islice(refuted, _STORIES_TO_COMPARE)):
        stories = [story for choice in batch if (story := prober.story(choice))]
        for story in sorted(stories, key=lambda story: len(story.links)):
            explain = partial(reasons.dead_end, scene, story)
            yield Deduction(f"{story.assumed} fails", remove=(story.assumed,), explain=explain)
