"""The techniques that reason from a rule together with the houses around it, or two rules together.

Both go through the ways to fill the rules' cells. A way fails if it repeats a digit among peers, takes every
candidate of another cell, or leaves a digit no place in a house. A candidate goes if no other way allows it.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in
from cpmodel.propagation.implied import CagedArea
from cpmodel.techniques import reasons
from cpmodel.techniques.bit_sets import members, members_descending
from cpmodel.techniques.conditions import Condition, conditions_of_areas, conditions_of_rules
from cpmodel.techniques.houses import NamedHouse
from cpmodel.techniques.position import Deduction, Position
from cpmodel.techniques.scene import Scene
from cpmodel.techniques.tables import Table, TableCache
from cpmodel.techniques.under_rules import MOST_CELLS_LEFT_OVER, in_order_of_digits, label_of

# A person reasons about sets of digits, and not about each order of them, so these can be high.
_MOST_WAYS_OF_ONE_RULE = 2000
_MOST_WAYS_OF_TWO_RULES = 2000  # This limits the product of the two rules' own numbers of ways.
_MOST_EMPTY_CELLS = 9  # Nobody keeps more cells than these in mind at once.
_MOST_WAYS_LISTED = 6  # With more ways than a reason can list, a step changes only one cell.


class Demand(NamedTuple):
    """What the board asks of the ways: to leave one of some candidates open.

    Attributes:
        choices: The candidates of a cell, or the places of a digit in a house.
        house: That house, or None for a cell.
        failing: The set of the ways that rule them all out.
    """

    choices: list[Choice]
    house: NamedHouse | None
    failing: int


class _Visit(NamedTuple):
    """The ways that were left when a table last gave no deduction, and the digits' places at that time."""

    ways: int
    places: list[int]


class _LastVisits(dict[Table, _Visit]):
    """The last visit to each table of a position."""

    def __init__(self, position: Position) -> None:
        super().__init__()


def rules_among_houses(position: Position) -> Iterator[Deduction]:
    """Find the candidates that one rule rules out, together with the houses of its cells.

    A quad of 4 and 4 on r3c3, r3c4, r4c3 and r4c4 has its 4s on a diagonal. Either way rows 3 and 4 get a 4,
    so their other cells don't.
    """
    if position.ruleset.primitives.are_digits_interchangeable:
        return
    scene = Scene.of(position)
    for table, _ in _small_tables(position, scene.masks):
        yield from _deductions(position, scene, table)


def two_rules(position: Position) -> Iterator[Deduction]:
    """Find the candidates that two rules rule out together, if they share a cell or part of a house.

    In one row, a cage of 5 is 1+4 or 2+3, and a cage of 6 is 1+5 or 2+4. Of those, only 2+3 and 1+5 have no
    digit in common, so neither cage has a 4.
    """
    if position.ruleset.primitives.are_digits_interchangeable:
        return
    scene = Scene.of(position)
    tables = list(_small_tables(position, scene.masks))
    for table in tables_of_pairs(position, scene.masks, tables, _MOST_WAYS_OF_TWO_RULES, _MOST_EMPTY_CELLS):
        yield from _deductions(position, scene, table)


def tables_of_pairs(
    position: Position,
    masks: Sequence[int],
    tables: Sequence[tuple[Table, int]],
    most_ways: int,
    most_cells: int,
) -> Iterator[Table]:
    """Yield a joint table for each two tables that share an empty cell or part of a house.

    Args:
        position: The position.
        masks: Its sets of digits.
        tables: The tables of single conditions, each with its number of ways.
        most_ways: The limit on the product of two such numbers.
        most_cells: The most empty cells that a joint table may have.
    """
    table_cache = position.cached(TableCache)
    houses_of = {table: _houses_shared(position, table) for table, _ in tables}
    for (first, first_count), (second, second_count) in combinations(tables, 2):
        are_close = (
            first.cell_set & second.cell_set & position.empty_cells or houses_of[first] & houses_of[second]
        )
        if not are_close or first_count * second_count > most_ways:
            continue
        if ((first.cell_set | second.cell_set) & position.empty_cells).bit_count() <= most_cells:
            table = table_cache.table_of(first.group + second.group, masks, most_ways)
            if table is not None:
                yield table


def _houses_shared(position: Position, table: Table) -> int:
    """Return the set of the indices of the houses that hold two or more of a rule's empty cells.

    It is empty for a part of a rule on the whole board, as a person wouldn't try all the pairs of those.
    """
    [condition] = table.group
    if not isinstance(condition.source, CagedArea) and not condition.source.cells:
        return 0
    empty_cells = table.cell_set & position.empty_cells
    houses = position.houses.all
    return sum(
        1 << index for index, house in enumerate(houses) if (house.cells & empty_cells).bit_count() > 1
    )


def _small_tables(position: Position, masks: Sequence[int]) -> Iterator[tuple[Table, int]]:
    """Yield the table of each open condition that has few ways, with their number.

    A rule with too many is taken part by part.
    """
    table_cache = position.cached(TableCache)

    def small_table(condition: Condition) -> list[tuple[Table, int]]:
        if not 0 < sum(1 for cell in condition.cells if position.candidates[cell]) <= _MOST_EMPTY_CELLS:
            return []
        table = table_cache.table_of((condition,), masks, _MOST_WAYS_OF_ONE_RULE)
        count = table.within(masks).bit_count() if table else 0
        return [(table, count)] if table and count <= _MOST_WAYS_OF_ONE_RULE else []

    areas = conditions_of_areas(position.ruleset, MOST_CELLS_LEFT_OVER)
    for condition in [*conditions_of_rules(position.ruleset), *areas]:
        whole = small_table(condition)
        yield from whole
        if not whole and len(condition.primitives) > 1:
            for part in table_cache.parts_of(condition):
                yield from small_table(part)


def _deductions(position: Position, scene: Scene, table: Table) -> Iterator[Deduction]:
    """Yield what the ways of one table rule out, first in its own cells and then in those that see them."""
    visits = position.cached(_LastVisits)
    last_visit = visits.get(table)
    ways = table.within(scene.masks) & (last_visit.ways if last_visit else table.every_way)
    # The ways that failed a demand at the last visit are gone already, so only changed demands are tested.
    for demand in _demands(position, table, ways, last_visit.places if last_visit else None):
        ways &= ~demand.failing

    has_deduction = False
    if last_visit is None or ways != last_visit.ways:
        for removed in _ruled_out(position, table, ways):
            has_deduction = True
            demands = list(_demands(position, table, table.within(scene.masks), None))
            explain = partial(reasons.together, scene, table, demands, removed)
            label = f"{[label_of(condition) for condition in table.group]} {removed[0]}"
            yield Deduction(label, remove=in_order_of_digits(removed), explain=explain)
    if not has_deduction:
        visits[table] = _Visit(ways, position.places.copy())


def _demands(
    position: Position, table: Table, ways: int, earlier_places: list[int] | None
) -> Iterator[Demand]:
    """Yield each demand that some of the ways fail: first those of houses, and then those of cells.

    Given `earlier_places`, a copy of `position.places`, skip the demands that haven't changed since.
    """
    empty_cells = table.cell_set & position.empty_cells
    houses = [house for house in position.houses.all if house.cells & empty_cells]
    # No way rules out a place that neither is in the rule nor sees it.
    out_of_reach = ~(table.cell_set | table.neighbours)
    changed_cells = 0
    for digit in position.digits:
        places = position.places[digit]
        changed_places = places if earlier_places is None else places ^ earlier_places[digit]
        changed_cells |= changed_places
        if not changed_places:
            continue
        for house in houses:
            places_in_house = places & house.cells
            if places_in_house and changed_places & house.cells and not places_in_house & out_of_reach:
                choices = [(cell, digit) for cell in members(places_in_house)]
                if failing := _ruling_out_all(table, ways, choices):
                    yield Demand(choices, house, failing)

    for cell in members_descending(changed_cells & table.neighbours & position.empty_cells):
        # Each peer in the rule takes one candidate at most.
        if position.candidates[cell].bit_count() <= (position.peers[cell] & empty_cells).bit_count():
            choices = [(cell, digit) for digit in digits_in(position.candidates[cell])]
            if failing := _ruling_out_all(table, ways, choices):
                yield Demand(choices, None, failing)


def _ruling_out_all(table: Table, ways: int, choices: Sequence[Choice]) -> int:
    """Return those of the ways that rule out every one of some candidates."""
    for cell, digit in choices:
        ways &= table.ruling_out(cell, digit)
        if not ways:
            break
    return ways


def _ruled_out(position: Position, table: Table, ways: int) -> Iterator[list[Choice]]:
    """Yield the candidates that all these ways rule out, in a list for each step.

    Those of the table's own cells come first, and then those of its neighbours, digit by digit.
    """
    by_cell = [
        [(cell, digit) for digit in digits_in(unused)]
        for cell in table.cells
        if (unused := table.unused_digits(ways, cell, position.candidates[cell]))
    ]
    if by_cell and ways.bit_count() <= _MOST_WAYS_LISTED:
        yield [choice for choices in by_cell for choice in choices]
    else:
        yield from by_cell

    for digit in position.digits:
        if ways & ~table.with_digit_anywhere[digit]:
            continue
        neighbours = members(position.places[digit] & table.neighbours)
        removed = [(cell, digit) for cell in neighbours if not ways & ~table.ruling_out(cell, digit)]
        if removed:
            yield removed
