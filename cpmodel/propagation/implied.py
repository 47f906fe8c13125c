"""Constraints that follow from the sums and the houses. They remove no grid, but shorten the search."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cpmodel.game.digit_sets import sets_with_sum
from cpmodel.game.primitives import AllDifferent, Linear, Primitives
from cpmodel.game.ruleset import CACHED_RULESETS

_MOST_CELLS = 5  # a longer implied sum costs more than it prunes
_MOST_SETS = 64  # for one group; at 9×9 there are 12 at most


class Implied(NamedTuple):
    sums: list[Linear]
    groups: list[AllDifferent]  # each with its `digit_sets`


@lru_cache(CACHED_RULESETS)
def implied_by(primitives: Primitives) -> Implied:
    sums = implied_sums(primitives, _MOST_CELLS)
    groups = [group for group in primitives.all_different if group.digit_sets]
    for cells, total in _plain_sums([*primitives.linear, *sums]):
        if all(b in primitives.peers[a] for a, b in combinations(cells, 2)):
            sets = sets_with_sum(total, len(cells), primitives.geometry.size, _MOST_SETS)
            if sets is not None:
                groups.append(AllDifferent(cells, sets))
    return Implied(sums, groups)


def _plain_sums(sums: list[Linear]) -> list[tuple[tuple[int, ...], int]]:
    """The cells and the total of each that has one, and no coefficient but 1."""
    return [(own.cells, own.total) for own in sums if own.total is not None and set(own.coefficients) == {1}]


def implied_sums(primitives: Primitives, most_cells: int) -> list[Linear]:
    return list(dict.fromkeys(_rests_of_areas(primitives, most_cells)))


def _rests_of_areas(primitives: Primitives, most_cells: int) -> Iterator[Linear]:
    """An area of whole houses has a known sum. Take off the cages that lie mostly inside it.

    What is left are its other cells, less the cells by which those cages stick out: the "innies and outies".
    """
    geometry = primitives.geometry
    cages = [(set(cells), total) for cells, total in _plain_sums(primitives.linear)]
    areas = [set(house.cells) for house in primitives.houses] if cages else []
    for lines in (geometry.rows, geometry.columns) if cages else ():
        runs = (lines[start:end] for start, end in combinations(range(geometry.size + 1), 2))
        areas += [set().union(*run) for run in runs if len(run) > 1]
    for area in areas:
        total, covered = len(area) // geometry.size * sum(geometry.digits), set[int]()
        for cage, own in cages:
            if 2 * len(cage & area) > len(cage) and covered.isdisjoint(cage):
                total, covered = total - own, covered | cage
        if covered and len(rest := tuple(sorted(area ^ covered))) <= most_cells and rest:
            sign = -1 if area <= covered else 1
            yield Linear.equation({cell: sign if cell in area else -sign for cell in rest}, sign * total)
