"""Rules that make groups of cells whose digits differ."""

from collections.abc import Iterable, Sequence
from math import isqrt

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Line, Mark, Outline, Tint
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words


class _Groups(Rule):
    groups: Sequence[tuple[int, ...]]

    def holds(self, digits: Sequence[int]) -> bool:
        return all(are_different(digits[cell] for cell in group) for group in self.groups)

    def primitives(self) -> Iterable[Primitive]:
        return map(self.differ, self.groups)


class Diagonal(_Groups):
    usage = "diagonal [down|up]"
    house_name = "the diagonal"

    def read(self, words: Words) -> None:
        which = words.option("down", "up")
        rows = self.geometry.rows
        both = {
            "down": tuple(row[number] for number, row in enumerate(rows)),
            "up": tuple(row[-1 - number] for number, row in enumerate(rows)),
        }
        self.groups = [both[which]] if which else list(both.values())

    def caption(self) -> str:
        return "A blue diagonal holds each digit once."

    def marks(self) -> Iterable[Mark]:
        for cells in self.groups:
            top_x = 0 if cells[0] == 0 else self.size
            yield Line([(top_x, 0), (self.size - top_x, self.size)], "#3d8fd9", 0.04)


class Windoku(_Groups):
    usage = "windoku"
    house_name = "the windoku window"

    def read(self, words: Words) -> None:
        """A window is a square, one cell in from the rim and from the others."""
        side = isqrt(self.size)
        if side * side != self.size:
            raise ValueError(f"its windows are square, so the size must be 4, 9, 16 or 25, not {self.size}")
        starts = range(1, self.size - side, side + 1)
        self.groups = [
            tuple(cell for row in self.geometry.rows[top : top + side] for cell in row[left : left + side])
            for top in starts
            for left in starts
        ]

    def caption(self) -> str:
        return "A blue window holds each digit once."

    def marks(self) -> Iterable[Mark]:
        return map(Tint, self.groups)


class Disjoint(_Groups):
    usage = "disjoint"
    house_name = "the disjoint group"

    def read(self, words: Words) -> None:
        if not self.layout.regions:
            raise ValueError("it needs boxes or regions")
        self.groups = list(zip(*self.layout.regions, strict=True))

    def caption(self) -> str:
        return "Cells at the same place in their boxes differ."


class AntiKnight(_Groups):
    usage = "anti-knight"

    def read(self, words: Words) -> None:
        self.groups = self.geometry.pairs_apart([(1, -2), (1, 2), (2, -1), (2, 1)])

    def caption(self) -> str:
        return "Cells a knight's move apart differ."


class AntiKing(_Groups):
    usage = "anti-king"

    def read(self, words: Words) -> None:
        """A king's other moves stay in a row or a column."""
        self.groups = self.geometry.pairs_apart([(1, -1), (1, 1)])

    def caption(self) -> str:
        return "Cells a king's move apart differ."


class Different(Rule):
    usage = "different CELLS"
    least_cells = 1

    def holds(self, digits: Sequence[int]) -> bool:
        return are_different(digits)

    def primitives(self) -> Iterable[Primitive]:
        yield self.differ(self.cells)

    def caption(self) -> str:
        return "The digits in a cage with no number differ."

    def marks(self) -> Iterable[Mark]:
        yield Outline(self.cells)
