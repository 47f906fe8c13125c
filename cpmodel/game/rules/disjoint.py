"""`disjoint`: the cells at the same place in each box hold each digit once."""

from collections.abc import Iterable, Sequence

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.rule import Rule, are_different
from cpmodel.game.rules.words import Words


class Disjoint(Rule):
    usage = "disjoint"
    house_name = "the disjoint group"

    def read(self, words: Words) -> None:
        if not self.layout.regions:
            raise ValueError("it needs boxes or regions")
        self.groups = list(zip(*self.layout.regions, strict=True))

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(are_different(cells, digits) for cells in self.groups)

    def primitives(self) -> Iterable[Primitive]:
        return map(self.differ, self.groups)

    def caption(self) -> str:
        return "Cells at the same place in their boxes differ."
