"""`Words`: the text of one rule after its name, which the rule's family takes piece by piece."""

import re

from cpmodel.game.geometry import SYMBOLS, Geometry

_CELL = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})")
_RUN = re.compile(r"r\d+c\d+-r\d+c\d+")


def cell_named(word: str, geometry: Geometry) -> int:
    """It raises ValueError with the cause."""
    if not (match := _CELL.fullmatch(word)):
        raise ValueError(f"{word[:20]!r} is not a cell, such as r1c2")
    row, column = int(match[1]), int(match[2])
    if not (row in geometry.digits and column in geometry.digits):
        raise ValueError(f"{word} is off the {geometry} board")
    return geometry.rows[row - 1][column - 1]


class Words:
    """`taken` has each word in its standard spelling. A method raises ValueError with the cause."""

    def __init__(self, text: str, geometry: Geometry) -> None:
        self._text = text
        self.rest: list[str] = re.findall(r"[^\s,]+", re.sub(r"(?<=\d) ?[-–] ?(?=r\d)", "-", text))
        self.taken: list[str] = []
        self.first_cell: int | None = None  # its place in `taken`
        self._geometry = geometry

    def _next(self, pattern: str, what: str) -> str:
        if not self.rest or not re.fullmatch(pattern, self.rest[0]):
            raise ValueError(f"{what} must come first")
        return self.rest.pop(0)

    def number(self, least: int = 0) -> int:
        if (number := int(self._next("[0-9]{1,6}", "a whole number"))) < least:
            raise ValueError(f"its number must be {least} or more")
        self.taken.append(str(number))
        return number

    def digits(self, *, may_repeat: bool = False) -> list[int]:
        symbols = SYMBOLS[: self._geometry.size]
        word = self._next(f"[{symbols.lower()}]+", f"digits from 1 to {symbols[-1]}, run together,").upper()
        self.taken.append("".join(sorted(word if may_repeat else set(word))))
        return [symbols.index(symbol) + 1 for symbol in self.taken[-1]]

    def whole_text(self) -> str:
        """All of it, with its commas."""
        self.rest = []
        self.taken = self._text.split()
        return " ".join(self.taken)

    def option(self, *choices: str) -> str | None:
        if not self.rest or self.rest[0] not in choices:
            return None
        self.taken.append(self.rest.pop(0))
        return self.taken[-1]

    def cells(self, least: int = 1, most: int | None = None) -> tuple[int, ...]:
        """All the words that are left. Each is a cell, or a straight run such as r1c1-r1c9."""
        geometry = self._geometry
        cells: dict[int, None] = {}  # an ordered set
        self.first_cell = len(self.taken)
        for word in self.rest:
            names = word.split("-") if _RUN.fullmatch(word) else [word]
            ends = [cell_named(name, geometry) for name in names]
            if not (run := geometry.run(ends[0], ends[-1])):
                raise ValueError(f"{word} does not run along a row, a column or a diagonal")
            for cell in run:
                if cell in cells:
                    raise ValueError(f"it names {geometry.cell_name(cell)} twice")
                cells[cell] = None
            self.taken.append("-".join(map(geometry.cell_name, dict.fromkeys(ends))))
        if not least <= len(cells) <= (most or len(cells)):
            raise ValueError(f"it needs {least} {'cells' if most else 'or more cells'}, not {len(cells)}")
        self.rest = []
        return tuple(cells)
