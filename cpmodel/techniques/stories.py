"""`Story`: the consequences of an assumption that its dead end rests on, and no others.

The log of an assumption has hundreds of removals. Going back from the dead end, each one that is needed asks
for the earlier ones that it needs in turn.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.assuming import Assumption, Cause, DeadEndError, Event, Judge, Removal
from cpmodel.techniques.bit_sets import contains
from cpmodel.techniques.houses import NamedHouse
from cpmodel.techniques.position import DIGIT_BIT
from cpmodel.techniques.ways import Ways


class Link(NamedTuple):
    """One event of a story, with those of its removals that matter. Its `needs` are cut down likewise."""

    event: Event
    removed: list[Choice]


class Story(NamedTuple):
    """How an assumption fails.

    Attributes:
        assumed: The candidate.
        links: Its consequences, in order.
        ending: The rule that then can't be kept, or the digit that has no place in a house. It is None if
            the last link leaves a cell no digit.
    """

    assumed: Choice
    links: list[Link]
    ending: Event | None


def story_of(assumption: Assumption, assumed: Choice, judges: Sequence[Judge]) -> Story | None:
    """Assume a candidate, and return how that fails under these judges, or None if it doesn't."""
    cell, digit = assumed
    masks = assumption.masks.copy()
    log = assumption.log = []
    try:
        assumption.remove(cell, ~DIGIT_BIT[digit], Event(Cause.ASSUMED))
        assumption.propagate()
        # The position itself may hold consequences that no simpler technique draws.
        assumption.consult(judges)
        assumption.propagate()
    except DeadEndError as dead_end:
        return _cut_down(masks, assumed, log, dead_end.event)
    return None


def _cut_down(masks: Sequence[int], assumed: Choice, log: list[Removal], ending: Event | None) -> Story:
    """Return the story that a log tells of some `masks`, with only the removals that the ending needs."""
    lost = [(cell, digit) for _, cell, digits in log for digit in digits_in(digits)]
    if ending is None:
        needed = {choice for choice in lost if choice[0] == log[-1].cell}
    else:
        ending, premises = _premises(masks, ending, [], lost)
        needed = set(premises)

    links = []
    for _, entries in groupby(reversed(log), key=lambda removal: id(removal.event)):
        removals = list(entries)
        removed_count = sum(removal.digits.bit_count() for removal in removals)
        removed = [choice for choice in lost[-removed_count:] if choice in needed]
        del lost[-removed_count:]
        if removed:
            event, premises = _premises(masks, removals[0].event, removed, lost)
            needed.update(premises)
            links.append(Link(event, removed))
    return Story(assumed, links[::-1], ending)


def _premises(
    masks: Sequence[int], event: Event, removed: Sequence[Choice], lost: Sequence[Choice]
) -> tuple[Event, list[Choice]]:
    """Return an event without its idle needs, and the `lost` candidates that it needs for some removals."""
    if event.judge is not None and isinstance(event.judge.method, Ways):
        return _premises_of_table(masks, event, event.judge.method, removed, lost)
    if event.judge is not None:
        return event, [choice for choice in lost if contains(event.judge.cell_set, choice[0])]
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
    masks: Sequence[int], event: Event, table: Ways, removed: Sequence[Choice], lost: Sequence[Choice]
) -> tuple[Event, list[Choice]]:
    """Pick early losses and needs of houses, which together exclude each way that defies the event."""
    defying = table.within(masks)
    if event.cause is Cause.REQUIRED:
        defying &= ~table.with_digit_among(event.places, event.digit)
    elif removed:
        using_removed = 0
        for cell, digit in removed:
            using_removed |= table.with_digit[cell][digit]
        defying &= using_removed

    losses = [(cell, digit) for cell, digit in lost if cell in table.with_digit]
    excluded_sets = [table.with_digit[cell][digit] for cell, digit in losses]
    excluded_sets += [~table.with_digit_among(places, digit) for _, digit, places in event.needs]
    picked = small_cover(defying, excluded_sets)

    premises = [losses[index] for index in picked if index < len(losses)]
    needs = [event.needs[index - len(losses)] for index in picked if index >= len(losses)]
    for house, digit, places in needs:
        premises += _lost_in_house(house, digit, places, lost)
    return event._replace(needs=needs), premises


def small_cover(target: int, sets: Sequence[int]) -> list[int]:
    """Return the indices of sets that cover the target and can't be fewer. Earlier sets are preferred."""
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
