"""Constraints that follow from the sums and the houses. They remove no grid, but shorten the search.

There are two kinds, and both are known to players of killer Sudoku. Here a *cage* is any sum of cells that
has a fixed total and no coefficient but 1.

- The digits of a house have a known total, so the cages in it leave a sum on its other cells. If cages that
  total 38 cover seven cells of a row, the other two total 45 - 38 = 7.
- A cage whose cells all differ can hold only certain sets of digits. Two cells that total 7 hold {1, 6},
  {2, 5} or {3, 4}.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cpmodel.game.digit_sets import sets_with_sum
from cpmodel.game.primitives import AllDifferent, Linear, Primitives
from cpmodel.game.ruleset import CACHED_RULESETS

# In the model, a longer implied sum costs more than it prunes.
_MOST_CELLS_IN_SUM = 5
# A cage with more sets of digits than this gets no list of them. At 9×9 there are 12 at most.
_MOST_DIGIT_SETS = 64


class Implied(NamedTuple):
    """The implied constraints of a rule set.

    Attributes:
        sums: The short sums that cages leave over in houses.
        groups: All-differents, each with the `digit_sets` that it can hold.
    """

    sums: list[Linear]
    groups: list[AllDifferent]


class CagedArea(NamedTuple):
    """One house or several, with cages that lie mostly inside and share no cell.

    Attributes:
        name: The words for the area, such as "rows 1 to 3".
        cells: The cells of the area.
        house_total: The total of the area's digits in any grid.
        cages: The cages.
        covered: The cells of the cages, some of which may be outside the area.
        cage_total: The total of the cages.
    """

    name: str
    cells: set[int]
    house_total: int
    cages: list[Linear]
    covered: set[int]
    cage_total: int

    @property
    def is_contradictory(self) -> bool:
        """Whether the cages cover exactly the area, but have another total. Then there is no grid."""
        return self.covered == self.cells and self.cage_total != self.house_total

    def innies_and_outies(self, most_cells: int) -> Linear | None:
        """Return the equation that the cages leave over, if it has from one to `most_cells` cells.

        The *innies* are the area's cells that no cage covers, and the *outies* are the cages' cells outside
        the area. The sum of the innies less that of the outies is `house_total - cage_total`.
        """
        if self.is_contradictory:
            return Linear.equation({min(self.cells): 1}, 0)  # No digit meets this, as no grid can.
        left_over = self.cells.symmetric_difference(self.covered)
        if not 0 < len(left_over) <= most_cells:
            return None
        has_innies = not self.cells.issubset(self.covered)
        if not has_innies:  # The equation reads better with the outies added than subtracted.
            return Linear.equation(dict.fromkeys(sorted(left_over), 1), self.cage_total - self.house_total)
        coefficient_of = {cell: 1 if cell in self.cells else -1 for cell in sorted(left_over)}
        return Linear.equation(coefficient_of, self.house_total - self.cage_total)


@lru_cache(CACHED_RULESETS)
def implied_constraints(primitives: Primitives) -> Implied:
    """Return the implied constraints that are worth adding to CP-SAT's model."""
    sums = implied_sums(primitives, _MOST_CELLS_IN_SUM)
    groups = [group for group in primitives.all_different if group.digit_sets]
    for cage, total in _cages_among([*primitives.linear, *sums]):
        all_differ = all(second in primitives.peers[first] for first, second in combinations(cage.cells, 2))
        if all_differ:
            digit_sets = sets_with_sum(total, len(cage.cells), primitives.geometry.size, _MOST_DIGIT_SETS)
            if digit_sets is not None:
                groups.append(AllDifferent(cage.cells, digit_sets))
    return Implied(sums, groups)


def implied_sums(primitives: Primitives, most_cells: int) -> list[Linear]:
    """Return the distinct equations, on at most `most_cells` cells, that cages leave over in areas."""
    equations = [area.innies_and_outies(most_cells) for area in caged_areas(primitives)]
    return [equation for equation in dict.fromkeys(equations) if equation is not None]


def caged_areas(primitives: Primitives) -> Iterator[CagedArea]:
    """Yield each house, and each run of rows or of columns, that has most of some cage's cells.

    Where such cages overlap, the earlier one is taken.
    """
    geometry = primitives.geometry
    all_cages = _cages_among(primitives.linear)
    if not all_cages:
        return
    for name, cells in _areas(primitives):
        cages = []
        covered: set[int] = set()
        total = 0
        for cage, cage_total in all_cages:
            is_mostly_inside = 2 * len(cells.intersection(cage.cells)) > len(cage.cells)
            if is_mostly_inside and covered.isdisjoint(cage.cells):
                cages.append(cage)
                covered.update(cage.cells)
                total += cage_total
        if cages:
            house_count = len(cells) // geometry.size
            needed = house_count * sum(geometry.digits)
            yield CagedArea(name, cells, needed, cages, covered, total)


def _cages_among(sums: Iterable[Linear]) -> list[tuple[Linear, int]]:
    """Return the sums that have a fixed total and no coefficient but 1, each with that total."""
    return [
        (linear, linear.total)
        for linear in sums
        if linear.total is not None and set(linear.coefficients) == {1}
    ]


def _areas(primitives: Primitives) -> Iterator[tuple[str, set[int]]]:
    """Yield the name and the cells of each house, and of each run of two or more rows or columns."""
    geometry = primitives.geometry
    for house in primitives.houses:
        yield house.name(geometry), set(house.cells)
    for kind, lines in ("rows", geometry.rows), ("columns", geometry.columns):
        for first, last in combinations(range(1, geometry.size + 1), 2):
            cells = set[int]().union(*lines[first - 1 : last])
            name = "the board" if len(cells) == geometry.area else f"{kind} {first} to {last}"
            yield name, cells
