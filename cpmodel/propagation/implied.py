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
    for (cells, *_), total in _plain_sums([*primitives.linear, *sums]):
        if all(b in primitives.peers[a] for a, b in combinations(cells, 2)):
            sets = sets_with_sum(total, len(cells), primitives.geometry.size, _MOST_SETS)
            if sets is not None:
                groups.append(AllDifferent(cells, sets))
    return Implied(sums, groups)


def _plain_sums(sums: list[Linear]) -> Iterator[tuple[Linear, int]]:
    """Each that has a total and no coefficient but 1, with that total."""
    return ((own, own.total) for own in sums if own.total is not None and set(own.coefficients) == {1})


def implied_sums(primitives: Primitives, most_cells: int) -> list[Linear]:
    rests = filter(None, (area.rest(most_cells) for area in caged_areas(primitives)))
    return list(dict.fromkeys(rests))


class CagedArea(NamedTuple):
    """Whole houses, whose digits sum to `needed`; and `cages` that lie mostly in them, and share no cell."""

    name: str
    cells: set[int]
    needed: int
    cages: list[Linear]
    covered: set[int]
    total: int

    @property
    def is_wrong(self) -> bool:
        return self.covered == self.cells and self.total != self.needed

    def rest(self, most_cells: int) -> Linear | None:
        """Its other cells, less those by which the cages stick out: the "innies and outies"."""
        if self.is_wrong:
            return Linear.equation({min(self.cells): 1}, 0)  # which no digit meets
        if not 0 < len(rest := sorted(self.cells ^ self.covered)) <= most_cells:
            return None
        sign = -1 if self.cells <= self.covered else 1
        terms = {cell: sign if cell in self.cells else -sign for cell in rest}
        return Linear.equation(terms, sign * (self.needed - self.total))


def caged_areas(primitives: Primitives) -> Iterator[CagedArea]:
    geometry = primitives.geometry
    plain = list(_plain_sums(primitives.linear))
    if not plain:
        return
    for name, cells in _areas(primitives):
        cages = []
        covered: set[int] = set()
        total = 0
        for cage, cage_total in plain:
            if 2 * len(cells.intersection(cage.cells)) > len(cage.cells) and covered.isdisjoint(cage.cells):
                cages.append(cage)
                covered.update(cage.cells)
                total += cage_total
        if cages:
            needed = len(cells) // geometry.size * sum(geometry.digits)
            yield CagedArea(name, cells, needed, cages, covered, total)


def _areas(primitives: Primitives) -> Iterator[tuple[str, set[int]]]:
    """Each house, and each run of rows or of columns."""
    geometry = primitives.geometry
    yield from ((house.name(geometry), set(house.cells)) for house in primitives.houses)
    for kind, lines in ("rows", geometry.rows), ("columns", geometry.columns):
        for first, last in combinations(range(1, geometry.size + 1), 2):
            cells = set[int]().union(*lines[first - 1 : last])
            yield "the board" if len(cells) == geometry.area else f"{kind} {first} to {last}", cells
