"""The techniques that reason from a board's rules. They read only primitives, so they serve every rule."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.geometry import Geometry
from cpmodel.game.primitives import AllDifferent, House, Linear, Primitive
from cpmodel.game.ruleset import CACHED_RULESETS, RuleSet
from cpmodel.propagation.implied import caged_areas
from cpmodel.propagation.support import Supports, cells_of
from cpmodel.techniques.position import DIGIT_BIT, Deduction, Position, listed

if TYPE_CHECKING:
    from cpmodel.game.rules.rule import Rule

# A person doesn't follow the sum of more innies and outies than this.
_MOST_CELLS_LEFT_OVER = 4
# To choose among more digits than this, a person needs pencil marks.
_MOST_DIGITS_AT_A_GLANCE = 2


class _Condition(NamedTuple):
    """Primitives that a person takes in at once, with the words that a step uses for them."""

    words: str
    primitives: Sequence[Primitive]


def last_cells_of_rules(position: Position) -> Iterator[Deduction]:
    """Find each rule with one empty cell, for which it leaves a digit or two, and just one is a candidate.

    If a cage of 10 has a 3 and an empty cell, then that is 7. Across a white dot from a 5 stands a 4 or a 6,
    so a cell there that sees a 4 is 6.
    """
    for rule in position.ruleset.rules:
        empty_cells = [cell for cell in rule.cells if position.candidates[cell]]
        if len(empty_cells) != 1:
            continue
        [cell] = empty_cells
        grid = list(position.solution.cells)  # The rule reads only filled cells of it, and this one.
        fitting = []
        for digit in position.digits:
            grid[cell] = digit
            if rule.is_kept(grid):
                fitting.append(digit)
        possible = [digit for digit in fitting if position.candidates[cell] & DIGIT_BIT[digit]]
        if len(possible) == 1 and len(fitting) <= _MOST_DIGITS_AT_A_GLANCE:
            reason = f"The last cell of {_words_for(rule)} must be {listed(fitting, 'or')}"
            yield Deduction(reason, place=((cell, possible[0]),))


def no_room(position: Position) -> Iterator[Deduction]:
    """Find each rule that, taken alone, leaves no room for some candidates of its cells.

    If r1c1 and r1c2 are a cage of 10, and r1c1 is 4 at most, then r1c2 is 6 at least.
    """
    for condition, remove in _unsupported_candidates(position, _conditions_of_rules(position.ruleset)):
        yield Deduction(f"Not every digit that is left fits {condition.words}", remove=remove)


def house_less_cages(position: Position) -> Iterator[Deduction]:
    """Find the candidates that don't fit the sum that cages leave over in some houses: the "rule of 45".

    A row totals 45. If cages that total 40 cover all of row 1 but r1c9, then r1c9 can only be 5.
    """
    for condition, remove in _unsupported_candidates(position, _conditions_of_areas(position.ruleset)):
        yield Deduction(condition.words, remove=remove)


def required_digits(position: Position) -> Iterator[Deduction]:
    """Find each digit that a rule needs among its cells, and remove it from cells that see all its places.

    A cage of 8 in r1c1, r1c2 and r1c3 is 1+2+5 or 1+3+4. It holds a 1 either way, so the rest of row 1 and of
    box 1 does not.
    """
    conditions = _conditions_of_rules(position.ruleset)
    if not conditions:
        return
    masks = position.masks()
    for condition in conditions:
        for primitive in condition.primitives:
            for digit in digits_in(position.supports.of(primitive, masks).required):
                places = [cell for cell in cells_of(primitive) if masks[cell] & DIGIT_BIT[digit]]
                remove = position.candidates_among(position.seen_by_all(places), [digit])
                if remove:
                    reason = f"By {condition.words}, {digit} must be in {position.names(places, 'or')}"
                    yield Deduction(reason, remove=remove)


def _unsupported_candidates(
    position: Position, conditions: list[_Condition]
) -> Iterator[tuple[_Condition, tuple[Choice, ...]]]:
    """Yield each condition that removes candidates by itself, with those candidates, digit by digit."""
    if not conditions:
        return
    masks = position.masks()
    for condition in conditions:
        position.checkpoint()
        removed = _propagate(condition.primitives, masks, position.supports)
        if removed:
            yield condition, tuple(sorted(removed, key=_digit_then_cell))
            masks = position.masks()  # Undo `_propagate`'s changes, so that each condition is judged alone.


def _digit_then_cell(choice: Choice) -> tuple[int, int]:
    cell, digit = choice
    return digit, cell


def _propagate(primitives: Sequence[Primitive], masks: list[int], supports: Supports) -> list[Choice]:
    """Remove from `masks` the digits that have no support, up to a fixed point, and return them."""
    removed: list[Choice] = []
    has_changed = True
    while has_changed:
        has_changed = False
        for primitive in primitives:
            for cell, supported in supports.of(primitive, masks).digits.items():
                if supported != masks[cell]:
                    removed += [(cell, digit) for digit in digits_in(masks[cell] & ~supported)]
                    masks[cell] = supported
                    has_changed = True
    return removed


@lru_cache(CACHED_RULESETS)
def _conditions_of_rules(ruleset: RuleSet) -> list[_Condition]:
    """Return a condition for each rule.

    A rule for the whole board, such as non-consecutive, is too much to take in at once. It gives a condition
    for each of its primitives instead.
    """
    conditions = []
    for rule in ruleset.rules:
        primitives = [primitive for primitive in rule.tightened() if not isinstance(primitive, House)]
        words = _words_for(rule)
        if rule.cells:
            conditions.append(_Condition(words, primitives))
            continue
        for primitive in primitives:
            # The cells of an all-different are peers, and the position has acted on that already.
            if isinstance(primitive, AllDifferent):
                continue
            cells = cells_of(primitive)
            if len(cells) > ruleset.geometry.size:  # So long a list would tell a person nothing.
                conditions.append(_Condition(words, [primitive]))
            else:
                cell_names = listed(map(ruleset.geometry.cell_name, cells))
                conditions.append(_Condition(f"{words} on {cell_names}", [primitive]))
    return conditions


def _words_for(rule: "Rule") -> str:
    """Return the words by which a step names a rule: the user's sentence if it has one, or else its text."""
    from cpmodel.game.rules.where import Where  # A classic board loads no family of rules.

    sentence = rule.sentence.removesuffix(".") if isinstance(rule, Where) else ""
    return f"the rule '{sentence or rule.text}'"


@lru_cache(CACHED_RULESETS)
def _conditions_of_areas(ruleset: RuleSet) -> list[_Condition]:
    """Return a condition for each short sum that cages leave over in an area, the shortest first."""
    words_for: dict[Linear, str] = {}
    for area in caged_areas(ruleset.primitives):
        equation = area.innies_and_outies(_MOST_CELLS_LEFT_OVER)
        if equation is not None and equation not in words_for:
            words_for[equation] = (
                f"The digits of {area.name} total {area.house_total}, and its cages {area.cage_total}. "
                f"That makes {_equation_in_words(equation, ruleset.geometry)}"
            )
    shortest_first = sorted(words_for, key=lambda equation: len(equation.cells))
    return [_Condition(words_for[equation], [equation]) for equation in shortest_first]


def _equation_in_words(equation: Linear, geometry: Geometry) -> str:
    """Return text such as "r1c1 + r1c2 - r2c5 = 7". Each coefficient is 1 or -1."""
    terms = []
    for coefficient, cell in zip(equation.coefficients, equation.cells, strict=True):
        sign = "+" if coefficient > 0 else "-"
        terms.append(f"{sign} {geometry.cell_name(cell)}")
    left_side = " ".join(terms).removeprefix("+ ")
    return f"{left_side} = {equation.total}"
