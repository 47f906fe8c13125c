"""`anti-knight` and `anti-king`: cells that are one move apart differ."""

from collections.abc import Iterable, Sequence

from cpmodel.game.primitives import Primitive
from cpmodel.game.rules.rule import Rule


class AntiKnight(Rule):
    usage = "anti-knight"
    moves: tuple[tuple[int, int], ...] = ((1, -2), (1, 2), (2, -1), (2, 1))

    def is_kept(self, digits: Sequence[int]) -> bool:
        return all(digits[first] != digits[second] for first, second in self.geometry.pairs_apart(self.moves))

    def primitives(self) -> Iterable[Primitive]:
        return map(self.differ, self.geometry.pairs_apart(self.moves))

    def caption(self) -> str:
        return f"Cells a {self.usage.removeprefix('anti-')}'s move apart differ."


class AntiKing(AntiKnight):
    usage = "anti-king"
    moves = ((1, -1), (1, 1))  # its other moves stay in a row or a column
