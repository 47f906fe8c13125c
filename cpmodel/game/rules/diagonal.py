"""`diagonal`: a long diagonal holds each digit once."""

from collections.abc import Iterable, Sequence

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.marks import Line, Mark
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words


class Diagonal(Rule):
    usage = "diagonal [down|up]"
    house_name = "the diagonal"

    def read(self, words: Words) -> None:
        rows, which = self.geometry.rows, words.option("down", "up")
        both = {
            "down": tuple(row[number] for number, row in enumerate(rows)),
            "up": tuple(row[-1 - number] for number, row in enumerate(rows)),
        }
        self.diagonals = [both[which]] if which else list(both.values())

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(are_different(cells, digits) for cells in self.diagonals)

    def primitives(self) -> Iterable[Primitive]:
        return map(self.differ, self.diagonals)

    def caption(self) -> str:
        return "A blue diagonal holds each digit once."

    def marks(self) -> Iterable[Mark]:
        size = self.geometry.size
        for cells in self.diagonals:
            yield Line([(size, 0), (0, size)] if cells[0] else [(0, 0), (size, size)], "#3d8fd9", 0.04)
