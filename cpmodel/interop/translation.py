"""`Draft`: a puzzle while it is being translated."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from math import dist

from cpmodel.game.geometry import SYMBOLS, geometry_of
from cpmodel.game.layout import CLASSIC_SIZES, Layout, boxes_rule, checked_size, squarest_box
from cpmodel.reading.names import unread


class Draft:
    """`unread` names what was only drawn or said. A cell is its name, such as r1c2."""

    def __init__(self, size: int) -> None:
        self.geometry = geometry_of(checked_size(size))
        self.boxes = Layout.of_boxes(self.geometry, *squarest_box(size))
        self.regions = self.boxes.region_numbers()  # of each cell
        self.names = list(map(self.geometry.cell_name, self.geometry.cells))
        self.clues = [0] * self.geometry.area
        self.rules: list[str] = []
        self.unread: list[str] = []
        self.credits: dict[str, str] = {}

    def add(self, *words: object) -> None:
        self.rules.append(" ".join(map(str, words)))

    def number_of(self, cell: str) -> int:
        if cell.lower() not in self.names:
            raise ValueError(f"{cell[:20]} is off the {self.geometry} board")
        return self.names.index(cell.lower())

    def place_of(self, cell: str) -> tuple[int, int]:
        """Its row and column, counted from 1."""
        row, column = self.geometry.position(self.number_of(cell))
        return row + 1, column + 1

    def allow(self, cell: str, digits: Iterable[object]) -> None:
        """One digit is a clue, and several are a rule."""
        number = self.number_of(cell)
        texts = list(map(str, digits))
        if not texts or not set(texts) <= set(map(str, self.geometry.digits)):
            raise ValueError(f"{cell} must be given digits from 1 to {self.geometry.size}")
        if len(texts) == 1 and not self.clues[number]:
            self.clues[number] = int(texts[0])
        else:
            self.add("digits", "".join(SYMBOLS[int(text) - 1] for text in texts), cell)

    def add_cage(self, total: object, cells: Sequence[str]) -> None:
        """A total of 0, or none, is no sum."""
        if str(total or 0) != "0":
            self.add("cage", total, *cells)
        elif len(cells) > 1:
            self.add("different", *cells)

    def add_line(self, rule: str, cells: Sequence[str], reach: int = 1) -> None:
        """For a rule on cells at most `reach` apart. Ours names no cell twice, so a loop is several lines."""
        stretch: list[str] = []
        for cell in cells:
            if cell in stretch:
                self.add(rule, *stretch)
                stretch = stretch[len(stretch) - reach :]
            stretch.append(cell)
        self.add(rule, *stretch)

    def add_same_sums(self, runs: Sequence[Sequence[str]]) -> None:
        first, *others = (" + ".join(self.names[self.number_of(cell)] for cell in run) for run in runs)
        for other in others:
            self.add("where", first, "==", other)

    def add_pill_arrow(self, pill: Sequence[str], shaft: Sequence[str]) -> None:
        """A pill is read in the board's order, and only its first digit may be above 9."""
        pill = sorted(pill, key=self.number_of)
        self.add("arrow" if len(pill) == 1 else f"pill-arrow {len(pill)}", *pill, *shaft)
        if self.geometry.size > 9 and pill[1:]:
            self.add("digits 123456789", *pill[1:])

    def add_quad(self, digits: Iterable[object], cells: Sequence[str]) -> None:
        texts = list(map(str, digits))
        if not set(texts) <= set(map(str, self.geometry.digits)):
            raise ValueError(f"a quadruple must list digits from 1 to {self.geometry.size}")
        if texts:
            self.add("quad", "".join(SYMBOLS[int(text) - 1] for text in texts), *cells)

    def add_indexer(self, cell: str, *, of_row: bool) -> None:
        """Its digit says in which row, or else column, the number of its own row or column stands."""
        row, column = self.place_of(cell)
        size = self.geometry.size
        if of_row:
            self.add(f"index {row} r1c{column}-r{size}c{column}")
        else:
            self.add(f"index {column} r{row}c1-r{row}c{size}")

    def add_outside_clue(self, rule: str, clue: str, row: int, column: int) -> None:
        """It stands in the row or the column 0, or in the one after the last."""
        steps = {0: 1, self.geometry.size + 1: -1}
        cells = self.ray(row, column, steps.get(row, 0), steps.get(column, 0))
        if (row in steps) == (column in steps) or not cells:
            raise ValueError(f"its {rule} clue does not stand at the end of a row or a column")
        self.add(rule, clue, f"{cells[0]}-{cells[-1]}")

    def add_usual_boxes(self) -> None:
        if self.geometry.size not in CLASSIC_SIZES:
            self.add(boxes_rule(self.geometry.size))

    def add_regions(self, marks: Sequence[Hashable], *, beside_boxes: bool = False) -> None:
        """From each cell's mark. A group is a region only if it has as many cells as a row."""
        groups = Layout.of_names(self.geometry, marks).regions
        regions = [
            cells for cells in groups if len(cells) == self.geometry.size and marks[cells[0]] is not None
        ]
        if len(regions) == self.geometry.size and not beside_boxes:
            self.add("regions", "".join(map(str, marks)))
            return
        if not beside_boxes:
            self.add("boxes none")
        self.add_houses(regions)

    def add_houses(self, groups: Iterable[Iterable[int]]) -> None:
        for cells in groups:
            self.add("different", *(self.names[cell] for cell in cells))

    def are_neighbours(self, first: str, second: str) -> bool:
        return dist(self.place_of(first), self.place_of(second)) == 1

    def neighbours_among(self, cells: Sequence[str]) -> list[tuple[str, str]]:
        """Each two of them that share a side, the earlier first."""
        return [pair for pair in combinations(dict.fromkeys(cells), 2) if self.are_neighbours(*pair)]

    def ray(self, row: int, column: int, down: int, right: int) -> list[str]:
        """The cells in one direction from a place, counted from 1, which may lie just off the board."""
        places = ((row + step * down, column + step * right) for step in range(self.geometry.size + 1))
        return [f"r{r}c{c}" for r, c in places if r in self.geometry.digits and c in self.geometry.digits]


def lacking(name: str, what: str = "") -> ValueError:
    """The refusal of the key or item of this name."""
    return unread(name, f"it has {(what or name)[:60]}, a rule that cpmodel lacks")
