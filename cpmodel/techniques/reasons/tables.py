"""The words for the steps that go through the ways to fill one rule or two."""

from collections.abc import Sequence
from itertools import combinations

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.propagation.implied import CagedArea
from cpmodel.techniques.bit_sets import contains, members
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.houses import named_houses
from cpmodel.techniques.position import listed
from cpmodel.techniques.reasons.general import ways_in_words
from cpmodel.techniques.reasons.names import name_of, rules_between
from cpmodel.techniques.reasons.phrases import MOST_LISTED, as_sums, losses_of, placings, sentences
from cpmodel.techniques.refutations import small_cover
from cpmodel.techniques.scene import Scene, one_of
from cpmodel.techniques.tables import Table
from cpmodel.techniques.together import Demand

_MOST_WAYS_TO_SORT = 500  # Among more ways, the sets of digits are not looked for.
_MOST_WAYS_WITHOUT_SETS = 4  # So few ways are clearer than their sets of digits.


def together(scene: Scene, table: Table, demands: Sequence[Demand], removed: Sequence[Choice]) -> str:
    """Say why the ways of a table that meet the board's demands rule out the `removed` candidates."""
    ways = table.within(scene.masks)
    counterexamples = 0  # These ways allow some removed candidate, so each must fail a demand.
    for cell, digit in removed:
        counterexamples |= ways & ~table.ruling_out(cell, digit)
    used_demands = [
        demands[index] for index in small_cover(counterexamples, [demand.failing for demand in demands])
    ]
    for demand in used_demands:
        ways &= ~demand.failing

    first, *others = table.group
    has_two_sources = any(other.source is not first.source for other in others)
    if has_two_sources or isinstance(first.source, CagedArea):
        subject = listed(name_of(scene, condition) for condition in table.group)
    else:  # Two parts of one rule are named as one.
        subject = name_of(scene, Condition(first.source, first.primitives, tuple(table.cells)))

    clauses = []
    if used_demands:
        clauses.append(f"{subject} must {_demands_in_words(scene, table, used_demands)}")
        lead = "then"
    elif has_two_sources:
        lead = f"taking {subject} together,"
    else:
        lead = f"by {subject},"

    open_cells = [cell for cell in table.cells if not scene.is_known(cell)] or table.cells
    first_cell, _ = removed[0]
    is_inside = contains(table.cell_set, first_cell)
    choices = _choices(scene, table, ways, open_cells, removed)
    if choices:
        clauses.append(f"{lead} {choices}")
    if not is_inside:
        where = _places_in_sight(scene, table, ways, removed)
        clauses.append(
            f"that puts {where}" if choices else f"{lead} any filling that the houses allow puts {where}"
        )
    elif not choices:
        failure = _failure(scene, table, removed, counterexamples)
        clauses.append(f"{'but' if used_demands else lead} {failure}")
    return sentences(clauses)


def _demands_in_words(scene: Scene, table: Table, demands: Sequence[Demand]) -> str:
    """Return words such as "hold the 3 of row 1, and leave a digit for r1c5 (1 or 2)"."""
    digits_held_for: dict[str, list[int]] = {}
    to_leave = []
    for choices, house, _ in demands:
        cell, digit = choices[0]
        places = [place for place, _ in choices]
        if house is None:
            to_leave.append(f"leave a digit for {scene.name(cell)} ({one_of(scene.masks[cell])})")
        elif set(places) <= set(table.cells):
            digits_held_for.setdefault(house.name, []).append(digit)
        else:
            to_leave.append(f"leave a place for {digit} in {house.name} ({scene.names(places, 'or')})")
    to_hold = [f"hold the {listed(digits)} of {house}" for house, digits in digits_held_for.items()]
    return ", and ".join(to_hold + to_leave)


def _choices(scene: Scene, table: Table, ways: int, cells: Sequence[int], removed: Sequence[Choice]) -> str:
    """List the ways or, if that shows enough, their sets of digits. Return "" if there are too many."""
    readings = table.readings(ways, cells, MOST_LISTED)
    if readings is not None and len(readings) <= _MOST_WAYS_WITHOUT_SETS:
        return ways_in_words(scene, cells, readings)

    groups = [[cell for cell in condition.cells if cell in cells] for condition in table.group]
    all_readings = table.readings(ways, cells, _MOST_WAYS_TO_SORT)
    if all_readings is not None and all(group and scene.all_differ(group) for group in groups):
        digit_sets = {
            tuple(mask_of(reading[cells.index(cell)] for cell in group) for group in groups)
            for reading in all_readings
        }
        if len(digit_sets) <= MOST_LISTED and all(
            _is_ruled_out(scene, groups, sets, choice) for sets in digit_sets for choice in removed
        ):
            holders = ", with ".join(scene.names(group) for group in groups)
            options = [" with ".join(as_sums([digit_set]) for digit_set in sets) for sets in digit_sets]
            return f"{holders}{',' if len(groups) > 1 else ''} can only hold {listed(sorted(options), 'or')}"
    return ways_in_words(scene, cells, readings) if readings else ""


def _is_ruled_out(
    scene: Scene, groups: Sequence[list[int]], digit_sets: Sequence[int], choice: Choice
) -> bool:
    """Say whether a candidate is plainly wrong once each group of cells holds its set of digits."""
    cell, digit = choice
    for group, digit_set in zip(groups, digit_sets, strict=True):
        has_digit = digit in digits_in(digit_set)
        if cell in group and not has_digit:
            return True
        places = [place for place in group if digit in digits_in(scene.masks[place])]
        if cell not in group and has_digit and all(scene.sees(cell, place) for place in places):
            return True
    return False


def _places_in_sight(scene: Scene, table: Table, ways: int, removed: Sequence[Choice]) -> str:
    """Say where a rule holds the digit that cells outside it lose, as in "4 in r3c3 or r3c4, and in …".

    Each of those cells sees one list of places. A list that includes another says less, and is left out.
    """
    _, digit = removed[0]
    place_lists = [
        [place for place in table.cells if scene.sees(cell, place) and ways & table.with_digit[place][digit]]
        for cell, _ in removed
    ]
    smallest = [
        places for places in place_lists if not any(set(others) < set(places) for others in place_lists)
    ]
    return f"{digit} " + ", and ".join(
        dict.fromkeys(f"in {scene.names(places, 'or')}" for places in smallest)
    )


def _failure(scene: Scene, table: Table, removed: Sequence[Choice], counterexamples: int) -> str:
    """Say what goes wrong with the lost candidates of one cell, when there are too many ways to list."""
    choices = placings(scene, losses_of(removed))
    if counterexamples:
        others = [cell for cell in table.cells if not scene.is_known(cell)]
        readings = table.readings(counterexamples, others, MOST_LISTED)
        if readings:
            return f"{choices} means that {ways_in_words(scene, others, readings)}, which would not do so"
        return f"with {choices}, no filling of the other cells does so"
    return f"{choices} would force a digit to repeat {_where_peers_are(scene, table)}"


def _where_peers_are(scene: Scene, table: Table) -> str:
    """Name the houses, or else the rules, that make some of a table's cells peers."""
    houses = sorted(
        named_houses(scene.ruleset).all, key=lambda house: -(house.cells & table.cell_set).bit_count()
    )
    pairs = {pair for pair in combinations(sorted(table.cells), 2) if scene.sees(*pair)}
    names = []
    for house in houses:
        covered = set(combinations(members(house.cells & table.cell_set), 2))
        if covered & pairs:
            names.append(house.name)
            pairs -= covered
    names += rules_between(scene.ruleset, [((first, 1), (second, 1)) for first, second in sorted(pairs)])
    return f"in {listed(names, 'or')}" if names else "among cells that see each other"
