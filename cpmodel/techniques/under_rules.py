"""The techniques that reason from one rule at a time.

They find their deductions in the primitives, so they serve every rule. The sentences come from `reasons`,
which is loaded and run only if a step is put into words.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.game.primitives import Primitive
from cpmodel.propagation.implied import CagedArea
from cpmodel.propagation.support import Supports, cells_of
from cpmodel.techniques import reasons
from cpmodel.techniques.conditions import Condition, conditions_of_areas, conditions_of_rules
from cpmodel.techniques.position import DIGIT_BIT, Deduction, Position
from cpmodel.techniques.scene import Scene

# A person doesn't follow the sum of more innies and outies than this.
MOST_CELLS_LEFT_OVER = 4
# To choose among more digits than this, a person needs pencil marks.
_MOST_DIGITS_AT_A_GLANCE = 2
# One sentence tells all that a rule of these families removes. Any other takes a step for each primitive.
_FAMILIES_TOLD_AT_ONCE = ("thermo", "slow-thermo", "digits")
# A reason has up to a clause for each cell that loses digits, so a step changes no more cells than this.
_MOST_CELLS_IN_A_STEP = 5
# In these families one clause covers many cells.
_FAMILIES_WITH_SHORT_REASONS = ("cage", "renban", "sandwich", "between")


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
            explain = partial(reasons.last_cell, Scene.of(position), rule, cell, fitting)
            yield Deduction(rule.text, place=((cell, possible[0]),), explain=explain)


def no_room(position: Position) -> Iterator[Deduction]:
    """Find each rule that, taken alone, leaves no room for some candidates of its cells.

    If r1c1 and r1c2 are a cage of 10, and r1c1 is 4 at most, then r1c2 is 6 at least.
    """
    return _unsupported_candidates(position, conditions_of_rules(position.ruleset))


def house_less_cages(position: Position) -> Iterator[Deduction]:
    """Find the candidates that don't fit the sum that cages leave over in some houses: the "rule of 45".

    A row totals 45. If cages that total 40 cover all of row 1 but r1c9, then r1c9 can only be 5.
    """
    return _unsupported_candidates(position, conditions_of_areas(position.ruleset, MOST_CELLS_LEFT_OVER))


def required_digits(position: Position) -> Iterator[Deduction]:
    """Find each digit that a rule needs among its cells, and remove it from cells that see all its places.

    A cage of 8 in r1c1, r1c2 and r1c3 is 1+2+5 or 1+3+4. It holds a 1 either way, so the rest of row 1 and of
    box 1 does not.
    """
    conditions = conditions_of_rules(position.ruleset)
    if not conditions:
        return
    scene = Scene.of(position)
    masks = scene.masks
    for condition in conditions:
        for primitive in condition.primitives:
            for digit in digits_in(position.supports.of(primitive, masks).required):
                places = [cell for cell in cells_of(primitive) if masks[cell] & DIGIT_BIT[digit]]
                remove = position.candidates_among(position.seen_by_all(places), [digit])
                if remove:
                    explain = partial(reasons.required_digit, scene, condition, primitive, digit)
                    yield Deduction(f"{label_of(condition)} needs {digit}", remove=remove, explain=explain)


def label_of(condition: Condition) -> str:
    """Return a short text that tells a condition from the others, for the `reason` of a deduction."""
    source = condition.source
    return source.name if isinstance(source, CagedArea) else f"{source.text} {condition.cells}"


def in_order_of_digits(choices: Sequence[Choice]) -> tuple[Choice, ...]:
    """Return some candidates as a deduction lists them: digit by digit, and then cell by cell."""
    return tuple(sorted(choices, key=lambda choice: choice[::-1]))


def _unsupported_candidates(position: Position, conditions: list[Condition]) -> Iterator[Deduction]:
    """Yield what each of the conditions removes by itself."""
    if not conditions:
        return
    position.checkpoint()
    scene = Scene.of(position)
    for condition in conditions:
        for primitive in condition.primitives:
            removed = _without_support(primitive, scene.masks, position.supports)
            if not removed:
                continue
            is_told_at_once = condition.source.name in _FAMILIES_TOLD_AT_ONCE
            if is_told_at_once:
                removed = _propagate(condition.primitives, list(scene.masks), position.supports)
            elif condition.source.name not in _FAMILIES_WITH_SHORT_REASONS:
                first_cells = list(dict(removed))[:_MOST_CELLS_IN_A_STEP]
                removed = [(cell, digit) for cell, digit in removed if cell in first_cells]
            explain = partial(reasons.no_room, scene, condition, primitive, removed)
            label = label_of(condition) + ("" if is_told_at_once else str(cells_of(primitive)))
            yield Deduction(label, remove=in_order_of_digits(removed), explain=explain)
            if is_told_at_once:
                break


def _without_support(primitive: Primitive, masks: Sequence[int], supports: Supports) -> list[Choice]:
    """Return the candidates with which a primitive can't be met."""
    return [
        (cell, digit)
        for cell, supported in supports.of(primitive, masks).digits.items()
        if supported != masks[cell]
        for digit in digits_in(masks[cell] & ~supported)
    ]


def _propagate(primitives: Sequence[Primitive], masks: list[int], supports: Supports) -> list[Choice]:
    """Remove from `masks` the digits that have no support, up to a fixed point, and return them."""
    removed: list[Choice] = []
    has_changed = True
    while has_changed:
        has_changed = False
        for primitive in primitives:
            for cell, digit in _without_support(primitive, masks, supports):
                removed.append((cell, digit))
                masks[cell] &= ~DIGIT_BIT[digit]
                has_changed = True
    return removed
