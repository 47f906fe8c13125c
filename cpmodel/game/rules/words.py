"""`Words`: the text of one rule after its name, which the rule's family takes piece by piece."""

import re

from cpmodel.game.geometry import SYMBOLS, Geometry

_CELL = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})")


class Words:
    """`taken` has each word in its standard spelling. A method raises ValueError with the cause."""

    def __init__(self, words: list[str], geometry: Geometry) -> None:
        self.rest = words
        self.taken: list[str] = []
        self._geometry = geometry

    def _next(self, pattern: str, what: str) -> str:
        if not self.rest or not re.fullmatch(pattern, self.rest[0]):
            raise ValueError(f"{what} must come first")
        return self.rest.pop(0)

    def number(self) -> int:
        number = int(self._next("[0-9]{1,6}", "a whole number"))
        self.taken.append(str(number))
        return number

    def digits(self) -> frozenset[int]:
        symbols = SYMBOLS[: self._geometry.size]
        word = self._next(f"[{symbols.lower()}]+", f"digits from 1 to {symbols[-1]}, run together,").upper()
        self.taken.append("".join(sorted(set(word))))
        return frozenset(symbols.index(symbol) + 1 for symbol in word)

    def option(self, *choices: str) -> str | None:
        if not self.rest or self.rest[0] not in choices:
            return None
        self.taken.append(self.rest.pop(0))
        return self.taken[-1]

    def cells(self, least: int = 1, most: int | None = None) -> tuple[int, ...]:
        """All the words that are left."""
        cells: dict[int, None] = {}
        for word in self.rest:
            if not (match := _CELL.fullmatch(word)):
                raise ValueError(f"{word[:20]!r} is not a cell, such as r1c2")
            row, column = int(match[1]), int(match[2])
            if not (row in self._geometry.digits and column in self._geometry.digits):
                raise ValueError(f"{word} is off the {self._geometry} board")
            if (cell := self._geometry.rows[row - 1][column - 1]) in cells:
                raise ValueError(f"it names {word} twice")
            cells[cell] = None
        if not least <= len(cells) <= (most or len(cells)):
            raise ValueError(f"it needs {least} {'cells' if most else 'or more cells'}, not {len(cells)}")
        self.rest = []
        self.taken += map(self._geometry.cell_name, cells)
        return tuple(cells)
