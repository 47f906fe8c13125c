"""Reasons for a sandwich on a whole house: where its crusts can stand, and what can fill it."""

from collections.abc import Sequence
from itertools import combinations

from cpmodel.game.digit_sets import digits_in, mask_of, sets_with_sum
from cpmodel.game.rules.rule import Rule
from cpmodel.techniques.position import listed, with_article
from cpmodel.techniques.reasons.phrases import MOST_LISTED, Losses, as_sums, in_words, placings
from cpmodel.techniques.reasons.sums import can_match
from cpmodel.techniques.scene import Scene

_MOST_FILLINGS = 200  # With more, a sandwich gets the general words. At 9×9 it has 8 at most.
_MOST_LAYOUTS_LISTED = 4

# For each pair of places in the line where the crusts can stand, the sets of digits that can lie between.
Layouts = dict[tuple[int, int], list[int]]


def sandwich_clauses(scene: Scene, rule: Rule, losses: Losses, subject: str) -> list[str]:
    """Return clauses that say why a sandwich loses some candidates, or none if it needs the general words."""
    crusts = mask_of([1, rule.size])
    digit_sets = sets_with_sum(rule.number, None, rule.size - 1, _MOST_FILLINGS)
    if len(rule.cells) != rule.size or digit_sets is None:
        return []
    fillings = [filling for filling in digit_sets if not filling & crusts]
    layouts = _layouts([scene.masks[cell] for cell in rule.cells], fillings, rule.size)
    both = f"1 and {rule.size}"

    if len(layouts) <= _MOST_LAYOUTS_LISTED:
        choices = [
            f"in {scene.names([rule.cells[first], rule.cells[last]])}{_around(fitting)}"
            for (first, last), fitting in layouts.items()
        ]
        return [f"in {subject}, the candidates let {both} stand only {', or '.join(choices)}"]

    if rule.number == 0:
        clauses = [f"in {subject}, {both} stand side by side"]
    else:
        lengths = sorted({filling.bit_count() for filling in fillings})
        cells = f"{listed(map(in_words, lengths), 'or')} {'cell' if lengths == [1] else 'cells'}"
        choices_of_digits = f": {as_sums(fillings)}" if len(fillings) <= MOST_LISTED else ""
        clauses = [f"{subject} has {cells} between {both}{choices_of_digits}"]
    lost_crusts = {cell: mask & crusts for cell, mask in losses.items() if mask & crusts}
    if lost_crusts:
        lack = "no place for the other of them" if rule.number == 0 else "no room for that on either side"
        clauses.append(f"with {placings(scene, lost_crusts)}, the candidates leave {lack}")
    return clauses + _inner_digit_clauses(scene, rule, layouts, losses, crusts)


def _around(fillings: Sequence[int]) -> str:
    return "" if fillings == [0] else f" around {as_sums(fillings)}"


def _layouts(masks: Sequence[int], fillings: Sequence[int], size: int) -> Layouts:
    """Return the ways to lay out a sandwich in cells with these candidates."""
    crusts = mask_of([1, size])
    middle_digits = mask_of(range(2, size))
    layouts: Layouts = {}
    for first, last in combinations(range(size), 2):
        if not can_match(crusts, [masks[first], masks[last]]):
            continue
        inside = masks[first + 1 : last]
        outside = [*masks[:first], *masks[last + 1 :]]
        for filling in fillings:
            has_right_length = filling.bit_count() == len(inside)
            if (
                has_right_length
                and can_match(filling, inside)
                and can_match(middle_digits & ~filling, outside)
            ):
                layouts.setdefault((first, last), []).append(filling)
    return layouts


def _inner_digit_clauses(
    scene: Scene, rule: Rule, layouts: Layouts, losses: Losses, crusts: int
) -> list[str]:
    """Say why cells lose digits other than the crusts, by where those cells can lie in the sandwich."""
    losses_by_cause: dict[str, Losses] = {}
    for cell, lost in losses.items():
        place = rule.cells.index(cell)
        is_ever_inside = any(first < place < last for first, last in layouts)
        is_ever_outside = any(place < first or last < place for first, last in layouts)
        if not is_ever_inside and not is_ever_outside:
            cause = "would take the place of a crust in every layout"
        elif not is_ever_outside:
            cause = "could only lie between the crusts, and no filling that fits there has that digit"
        elif not is_ever_inside:
            cause = "could only lie outside the crusts, but the filling needs that digit"
        else:
            cause = "would lie in a filling that lacks that digit, or outside one that needs it"
        if digits_in(lost & ~crusts):
            losses_by_cause.setdefault(cause, {})[cell] = lost & ~crusts
    return [f"{with_article(placings(scene, lost))} {cause}" for cause, lost in losses_by_cause.items()]
