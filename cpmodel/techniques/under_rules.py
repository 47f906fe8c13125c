"""The techniques that read rules. They know only primitives, so they serve every rule."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import AllDifferent, House, Primitive
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.implied import caged_areas
from cpmodel.propagation.support import cells_of
from cpmodel.techniques.position import Deduction, Position, listed

_MOST_LEFT_OVER = 4  # cells of an area, beyond which a person doesn't follow their sum


class Condition(NamedTuple):
    """What a person takes in at once, with the words for it."""

    words: str
    primitives: Sequence[Primitive]


@lru_cache(CACHED_RULESETS)
def _rules(ruleset: RuleSet) -> list[Condition]:
    """A rule for the whole board, such as non-consecutive, is taken a few cells at a time."""
    name = ruleset.geometry.cell_name
    found = []
    for rule in ruleset.rules:
        primitives = [own for own in rule.tightened() if not isinstance(own, House)]
        if rule.cells:
            found.append(Condition(f"the rule '{rule.text}'", primitives))
        else:
            found += (
                Condition(f"the rule '{rule.text}' on {listed(map(name, cells_of(own)))}", [own])
                for own in primitives
                if not isinstance(own, AllDifferent)  # whose cells are peers, which says it all
            )
    return found


@lru_cache(CACHED_RULESETS)
def _areas(ruleset: RuleSet) -> list[Condition]:
    name = ruleset.geometry.cell_name
    found = {}
    for area in caged_areas(ruleset.primitives):
        if (rest := area.rest(_MOST_LEFT_OVER)) and rest not in found:
            signs = ["+" if coefficient > 0 else "-" for coefficient in rest.coefficients]
            terms = " ".join(f"{sign} {name(cell)}" for sign, cell in zip(signs, rest.cells, strict=True))
            words = f"The digits of {area.name} total {area.needed}, and its cages {area.total}"
            found[rest] = Condition(f"{words}. That makes {terms.removeprefix('+ ')} = {rest.total}", [rest])
    return sorted(found.values(), key=lambda own: len(cells_of(own.primitives[0])))


def _narrowing(position: Position, conditions: list[Condition]) -> Iterator[tuple[str, tuple[Choice, ...]]]:
    if not conditions:
        return
    before = position.masks()
    for words, primitives in conditions:
        position.checkpoint()
        masks = before
        has_changed = True
        while has_changed:
            has_changed = False
            for primitive in primitives:
                for cell, digits in position.supports.of(primitive, masks).digits.items():
                    if digits != masks[cell]:
                        masks = [*masks[:cell], digits, *masks[cell + 1 :]]
                        has_changed = True
        if masks is not before:
            lost = (
                (digit, cell) for cell, own in enumerate(before) for digit in digits_in(own ^ masks[cell])
            )
            yield words, tuple((cell, digit) for digit, cell in sorted(lost))


def no_room(position: Position) -> Iterator[Deduction]:
    for words, remove in _narrowing(position, _rules(position.ruleset)):
        yield Deduction(f"Not every digit that is left fits {words}", remove=remove)


def house_less_cages(position: Position) -> Iterator[Deduction]:
    for words, remove in _narrowing(position, _areas(position.ruleset)):
        yield Deduction(words, remove=remove)


def required_digits(position: Position) -> Iterator[Deduction]:
    conditions = _rules(position.ruleset)
    if not conditions:
        return
    masks = position.masks()
    for words, primitives in conditions:
        for primitive in primitives:
            for digit in digits_in(position.supports.of(primitive, masks).required):
                places = [cell for cell in cells_of(primitive) if masks[cell] >> digit - 1 & 1]
                reason = f"By {words}, {digit} must be in {listed(map(position.name, places), 'or')}"
                if remove := position.choices(position.seen_by_all(*places), [digit]):
                    yield Deduction(reason, remove=remove)
