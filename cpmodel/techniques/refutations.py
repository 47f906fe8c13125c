"""`Refutation`: the consequences of an assumption that its dead end rests on, and no others.

The log of an assumption has hundreds of removals. Going back from the dead end, each one that is needed asks
for the earlier ones that it needs in turn. This is how a SAT solver traces a conflict to its causes.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.assuming import Assumption, Cause, DeadEndError, Event, Propagator, Removal
from cpmodel.techniques.bit_sets import contains
from cpmodel.techniques.houses import NamedHouse
from cpmodel.techniques.position import DIGIT_BIT
from cpmodel.techniques.tables import Table


class Inference(NamedTuple):
    """One event of a refutation, with only those of its removals and its `needs` that matter."""

    event: Event
    removed: list[Choice]


class Refutation(NamedTuple):
    """How an assumption fails.

    Attributes:
        assumed: The candidate.
        inferences: Its consequences, in order.
        ending: The rule that then can't be kept, or the digit that has no place in a house. It is None if
            the last inference leaves a cell no digit.
    """

    assumed: Choice
    inferences: list[Inference]
    ending: Event | None


def refutation_of(
    assumption: Assumption, assumed: Choice, propagators: Sequence[Propagator]
) -> Refutation | None:
    """Assume a candidate, and return how that fails under these propagators, or None if it doesn't."""
    cell, digit = assumed
    masks = assumption.masks.copy()
    log = assumption.log = []
    try:
        assumption.remove(cell, ~DIGIT_BIT[digit], Event(Cause.ASSUMED))
        assumption.propagate()
        # The position itself may hold consequences that no simpler technique draws.
        assumption.enqueue(propagators)
        assumption.propagate()
    except DeadEndError as dead_end:
        return _cut_down(masks, assumed, log, dead_end.event)
    return None


def _cut_down(masks: Sequence[int], assumed: Choice, log: list[Removal], ending: Event | None) -> Refutation:
    """Keep those removals of a log that the ending rests on. `masks` are the candidates before it began."""
    # The walk back shortens this list, so that it always holds what was lost before the present event.
    lost = [(cell, digit) for _, cell, digits in log for digit in digits_in(digits)]
    if ending is None:
        needed = {choice for choice in lost if choice[0] == log[-1].cell}
    else:
        ending, premises = _premises(masks, ending, [], lost)
        needed = set(premises)

    inferences = []
    for _, entries in groupby(reversed(log), key=lambda removal: id(removal.event)):
        removals = list(entries)
        removed_count = sum(removal.digits.bit_count() for removal in removals)
        removed = [choice for choice in lost[-removed_count:] if choice in needed]
        del lost[-removed_count:]
        if removed:
            event, premises = _premises(masks, removals[0].event, removed, lost)
            needed.update(premises)
            inferences.append(Inference(event, removed))
    return Refutation(assumed, inferences[::-1], ending)


def _premises(
    masks: Sequence[int], event: Event, removed: Sequence[Choice], lost: Sequence[Choice]
) -> tuple[Event, list[Choice]]:
    """Return the *premises* of an event: the `lost` candidates that it takes to derive the `removed` ones.

    The event is returned with them, less the needs of houses that it can do without.
    """
    if event.propagator is not None and isinstance(event.propagator.method, Table):
        return _premises_of_table(masks, event, event.propagator.method, removed, lost)
    if event.propagator is not None:
        return event, [choice for choice in lost if contains(event.propagator.cell_set, choice[0])]
    if event.cause in (Cause.SINGLE, Cause.PAIR):
        return event, [choice for choice in lost if contains(event.places, choice[0])]
    if event.house is not None:
        return event, _lost_in_house(event.house, event.digit, event.places, lost)
    return event, []


def _lost_in_house(house: NamedHouse, digit: int, places: int, lost: Iterable[Choice]) -> list[Choice]:
    """Return the lost candidates that confine a digit to some places of a house."""
    elsewhere = house.cells & ~places
    return [(cell, digit) for cell, lost_digit in lost if lost_digit == digit and contains(elsewhere, cell)]


def _premises_of_table(
    masks: Sequence[int], event: Event, table: Table, removed: Sequence[Choice], lost: Sequence[Choice]
) -> tuple[Event, list[Choice]]:
    """Return the premises of a table's event, as `_premises` does.

    A way is a *counterexample* if it uses a removed candidate or lacks the required digit, and at a dead end
    every way is. The premises are some earlier losses and needs of houses that exclude all of those.
    """
    counterexamples = table.within(masks)
    if event.cause is Cause.REQUIRED:
        counterexamples &= ~table.with_digit_among(event.places, event.digit)
    elif removed:
        using_removed = 0
        for cell, digit in removed:
            using_removed |= table.with_digit[cell][digit]
        counterexamples &= using_removed

    losses = [(cell, digit) for cell, digit in lost if cell in table.with_digit]
    excluded_sets = [table.with_digit[cell][digit] for cell, digit in losses]
    excluded_sets += [~table.with_digit_among(places, digit) for _, digit, places in event.needs]
    picked = small_cover(counterexamples, excluded_sets)

    premises = [losses[index] for index in picked if index < len(losses)]
    needs = [event.needs[index - len(losses)] for index in picked if index >= len(losses)]
    for house, digit, places in needs:
        premises += _lost_in_house(house, digit, places, lost)
    return event._replace(needs=needs), premises


def small_cover(target: int, sets: Sequence[int]) -> list[int]:
    """Return the indices of some `sets` that cover `target`, of which none can be left out.

    Earlier sets are preferred. A cover with fewer sets may exist.
    """
    # What the sets before each index leave uncovered.
    uncovered_before = [target]
    for bit_set in sets:
        uncovered_before.append(uncovered_before[-1] & ~bit_set)
    picked = []
    covered_by_picked = 0
    for index in reversed(range(len(sets))):
        if uncovered_before[index] & ~covered_by_picked:
            picked.append(index)
            covered_by_picked |= sets[index]
    return picked[::-1]
