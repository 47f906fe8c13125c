"""`Draft`: a puzzle while it is being translated."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations

from cpmodel.game.geometry import SYMBOLS, geometry_of
from cpmodel.game.layout import CLASSIC_SIZES, Layout, boxes_rule, checked_size, squarest_box
from cpmodel.reading.names import unread


class Draft:
    """`unread` names what was only drawn or said. A cell is its name, such as r1c2."""

    def __init__(self, size: int) -> None:
        self.geometry = geometry_of(checked_size(size))
        self.boxes = Layout.of_boxes(self.geometry, *squarest_box(size))
        self.names = list(map(self.geometry.cell_name, self.geometry.cells))
        self.clues = [0] * self.geometry.area
        self.rules: list[str] = []
        self.unread: list[str] = []

    def add(self, *words: object) -> None:
        self.rules.append(" ".join(map(str, words)))

    def number_of(self, cell: str) -> int:
        if cell.lower() not in self.names:
            raise ValueError(f"{cell[:20]} is off the {self.geometry} board")
        return self.names.index(cell.lower())

    def allow(self, cell: str, digits: Iterable[object]) -> None:
        """One digit is a clue, and several are a rule."""
        number, texts = self.number_of(cell), list(map(str, digits))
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

    def add_whisper(self, difference: object, cells: Sequence[str]) -> None:
        """Ours names no cell twice, so a line that meets itself is several."""
        stretch: list[str] = []
        for cell in cells:
            if cell in stretch:
                self.add("whisper", difference, *stretch)
                stretch = stretch[-1:]
            stretch.append(cell)
        self.add("whisper", difference, *stretch)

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
        (row, column), (other_row, other_column) = (
            self.geometry.position(self.number_of(cell)) for cell in (first, second)
        )
        return abs(row - other_row) + abs(column - other_column) == 1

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
