"""`Draft`: a puzzle while it is being translated."""

from collections.abc import Iterable

from cpmodel.game.geometry import SYMBOLS, geometry_of
from cpmodel.game.layout import checked_size


class Draft:
    """`unread` names what was only drawn or said. A cell is its name, such as r1c2."""

    def __init__(self, size: int) -> None:
        self.geometry = geometry_of(checked_size(size))
        self.clues = [0] * self.geometry.area
        self.rules: list[str] = []
        self.unread: list[str] = []
        self._numbers = {self.geometry.cell_name(cell): cell for cell in self.geometry.cells}

    def add(self, *words: object) -> None:
        self.rules.append(" ".join(map(str, words)))

    def allow(self, cell: str, digits: Iterable[object]) -> None:
        """One digit is a clue, and several are a rule."""
        texts = list(map(str, digits))
        if cell not in self._numbers:
            raise ValueError(f"{cell[:20]} is off the {self.geometry} board")
        if not texts or not set(texts) <= set(map(str, self.geometry.digits)):
            raise ValueError(f"{cell} must be given digits from 1 to {self.geometry.size}")
        if len(texts) == 1 and not self.clues[self._numbers[cell]]:
            self.clues[self._numbers[cell]] = int(texts[0])
        else:
            self.add("digits", "".join(SYMBOLS[int(text) - 1] for text in texts), cell)


def lacking(name: str) -> ValueError:
    return ValueError(f"it has {name[:60]}, a rule that cpmodel lacks")
