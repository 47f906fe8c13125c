"""The shapes that a family's rules can have, and how random figures of each are found in a grid.

A *figure* is the list of cells of one rule. It covers some *spots* of the picture, and two figures may not
cover the same spot. Spots are half a cell apart, so there is one on each cell, each side and each corner:

    r1c1  .  r1c2        A line covers its cells, and the side or corner through which it takes each step.
     .    .    .         So two lines can neither overlap nor cross. A dot covers only its side, so it may
    r2c1  .  r2c2        stand beside a line, but not on it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice, pairwise
from random import Random
from typing import NamedTuple

from cpmodel.game.board import Board
from cpmodel.game.geometry import Geometry
from cpmodel.game.shapes import neighbours_by_cell

Cells = tuple[int, ...]
Spot = tuple[int, int]  # This is twice the row and twice the column.
# These take the digits of some cells, and the board's size. The first returns the words of a rule that those
# digits keep, without its cells, or else None.
Wording = Callable[[list[int], int], str | None]
DigitTest = Callable[[list[int], int], bool]

_MAX_PATHS_FROM_A_CELL = 300
_STARTS_COMPARED = 8
# A line is worth 1 for each of its cells, less these amounts. Setters favour lines that are easy to follow.
_COST_OF_DIAGONAL_STEP = 0.45
_COST_OF_BEND = 0.25
_CAGE_SIZES = (2, 2, 3, 3, 3, 4)  # Each is drawn as often as it stands here.


class Sheet:
    """A grid on which figures are drawn, with the spots that they have covered so far."""

    def __init__(self, grid: Board, random: Random) -> None:
        self.grid = grid
        self.geometry = grid.geometry
        self.random = random
        self.covered: set[Spot] = set()

    def digits(self, cells: Sequence[int]) -> list[int]:
        return [self.grid.cells[cell] for cell in cells]

    def is_free(self, *cells: int) -> bool:
        """Return whether nothing covers the spot on one cell, or the spot between two."""
        return spot_of(self.geometry, cells[0], cells[-1]) not in self.covered

    def shuffled_cells(self) -> list[int]:
        return self.random.sample(self.geometry.cells, self.geometry.area)


def spot_of(geometry: Geometry, first: int, second: int) -> Spot:
    """Return the spot midway between two cells, which may be the same."""
    first_row, first_column = geometry.position(first)
    second_row, second_column = geometry.position(second)
    return first_row + second_row, first_column + second_column


class Line(NamedTuple):
    """A path of king's moves that never turns by more than a right angle.

    Attributes:
        shortest: The fewest cells.
        longest: The most cells.
        may_begin: Whether a line may begin with these digits. It only serves to cut the search short.
    """

    shortest: int
    longest: int
    may_begin: DigitTest

    def figures(self, sheet: Sheet, wording: Wording) -> Iterator[Cells]:
        """Yield lines until no more fit. Each is the best of those that start from a few random cells."""
        starts = sheet.shuffled_cells()
        while starts:
            best_line_from: dict[int, Cells] = {}
            while starts and len(best_line_from) < _STARTS_COMPARED:
                start = starts.pop()
                if lines := self._lines_from(start, sheet, wording):
                    best_line_from[start] = max(lines, key=lambda line: _worth(line, sheet))
            if best_line_from:
                # The cells whose lines weren't chosen get another chance, after all the others.
                starts[:0] = best_line_from
                yield max(best_line_from.values(), key=lambda line: _worth(line, sheet))

    @staticmethod
    def spots(cells: Cells, geometry: Geometry) -> set[Spot]:
        """Return the spots on a line's cells, and those between each cell and the next."""
        on_cells = {spot_of(geometry, cell, cell) for cell in cells}
        return on_cells | {spot_of(geometry, *step) for step in pairwise(cells)}

    def _lines_from(self, start: int, sheet: Sheet, wording: Wording) -> list[Cells]:
        if not sheet.is_free(start):
            return []
        # A line through a whole house, with each digit in it, might say nothing at all.
        longest = min(self.longest, sheet.geometry.size - 1)
        paths = islice(self._paths((start,), longest, sheet), _MAX_PATHS_FROM_A_CELL)
        return [
            path
            for path in paths
            if len(path) >= self.shortest and wording(sheet.digits(path), sheet.geometry.size)
        ]

    def _paths(self, path: Cells, longest: int, sheet: Sheet) -> Iterator[Cells]:
        """Yield the path, and in random order every way to go on from it over free spots."""
        yield path
        if len(path) == longest:
            return
        geometry = sheet.geometry
        last = path[-1]
        own_spots = self.spots(path, geometry)
        next_cells = sorted(neighbours_by_cell(geometry, at_corners=True)[last].difference(path))
        for cell in sheet.random.sample(next_cells, len(next_cells)):
            longer = (*path, cell)
            is_clear = sheet.is_free(cell) and sheet.is_free(last, cell)
            if (
                is_clear
                and self.may_begin(sheet.digits(longer), geometry.size)
                and spot_of(geometry, last, cell) not in own_spots
                and not _ends_in_sharp_turn(longer, geometry)
            ):
                yield from self._paths(longer, longest, sheet)


def _steps(path: Cells, geometry: Geometry) -> list[tuple[int, int]]:
    """Return each step of a path, as the rows that it goes down and the columns that it goes right."""
    positions = map(geometry.position, path)
    return [(end[0] - start[0], end[1] - start[1]) for start, end in pairwise(positions)]


def _ends_in_sharp_turn(path: Cells, geometry: Geometry) -> bool:
    if len(path) < 3:
        return False
    (down, right), (next_down, next_right) = _steps(path[-3:], geometry)
    # The dot product of two steps is negative if they turn by more than a right angle.
    return down * next_down + right * next_right < 0


def _worth(line: Cells, sheet: Sheet) -> float:
    """Return how good a line looks, and is to solve. A random part keeps the lines from being all alike."""
    steps = _steps(line, sheet.geometry)
    diagonal_steps = sum(1 for down, right in steps if down and right)
    bends = sum(1 for step, next_step in pairwise(steps) if step != next_step)
    return len(line) - _COST_OF_DIAGONAL_STEP * diagonal_steps - _COST_OF_BEND * bends + sheet.random.random()


class Domino:
    """Two cells that share a side, with a sign on that side."""

    def figures(self, sheet: Sheet, wording: Wording) -> Iterator[Cells]:
        """Yield every such pair whose side is free, in random order."""
        pairs = sheet.geometry.adjacent_pairs()
        for pair in sheet.random.sample(pairs, len(pairs)):
            if sheet.is_free(*pair) and wording(sheet.digits(pair), sheet.geometry.size):
                yield pair

    @staticmethod
    def spots(cells: Cells, geometry: Geometry) -> set[Spot]:
        return {spot_of(geometry, *cells)}


class Cage:
    """A few cells that hang together by their sides."""

    def figures(self, sheet: Sheet, wording: Wording) -> Iterator[Cells]:
        """Grow a cage from each cell that is still free, in random order."""
        for start in sheet.shuffled_cells():
            if sheet.is_free(start):
                cage = self._grown_from(start, sheet, wording)
                if len(cage) > 1:
                    yield cage

    @staticmethod
    def spots(cells: Cells, geometry: Geometry) -> set[Spot]:
        neighbours = neighbours_by_cell(geometry)
        inner_sides = [(cell, other) for cell, other in combinations(cells, 2) if other in neighbours[cell]]
        on_cells = {spot_of(geometry, cell, cell) for cell in cells}
        return on_cells | {spot_of(geometry, *side) for side in inner_sides}

    def _grown_from(self, start: int, sheet: Sheet, wording: Wording) -> Cells:
        geometry = sheet.geometry
        neighbours = neighbours_by_cell(geometry)
        cage: Cells = (start,)
        for _ in range(sheet.random.choice(_CAGE_SIZES) - 1):
            beside = {cell for member in cage for cell in neighbours[member]}.difference(cage)
            larger_cages = [tuple(sorted([*cage, cell])) for cell in sorted(beside)]
            allowed = [
                larger
                for larger in larger_cages
                if sheet.covered.isdisjoint(self.spots(larger, geometry))
                and wording(sheet.digits(larger), geometry.size)
            ]
            cage = sheet.random.choice(allowed or [cage])
        return cage


class RunFromEdge:
    """A whole row from the left, or a whole column from the top, with its number outside the board."""

    def figures(self, sheet: Sheet, wording: Wording) -> Iterator[Cells]:
        """Yield every row and column that has no number yet, in random order."""
        geometry = sheet.geometry
        for run in sheet.random.sample(geometry.rows + geometry.columns, 2 * geometry.size):
            is_free = sheet.covered.isdisjoint(self.spots(run, geometry))
            if is_free and wording(sheet.digits(run), geometry.size):
                yield run

    @staticmethod
    def spots(cells: Cells, geometry: Geometry) -> set[Spot]:
        """Return the spot of the run's number, which is one cell before its first."""
        row, column = geometry.position(cells[0])
        [(down, right)] = _steps(cells[:2], geometry)
        return {(2 * (row - down), 2 * (column - right))}


# A shape's `figures` are found lazily, so each avoids what was covered up to the moment that it is asked for.
Shape = Line | Domino | Cage | RunFromEdge
