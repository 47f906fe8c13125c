"""`Words`: the text of one rule after its name, which the rule's family takes piece by piece."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from cpmodel.game.geometry import SYMBOLS, Geometry

_CELL = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})")
_RUN = re.compile(r"r\d+c\d+(?:-r\d+c\d+)+")
_DASH_OF_RUN = re.compile(r"(?<=\d) ?[-–] ?(?=r\d)")  # People may type spaces around it, or an en dash.
_WORD = re.compile(r"[^\s,]+")

_LONGEST_WORD_SHOWN = 20


def cell_named(word: str, geometry: Geometry) -> int:
    """Return the cell that a word such as "r1c2" names, or raise ValueError with the cause."""
    match = _CELL.fullmatch(word)
    if match is None:
        raise ValueError(f"{word[:_LONGEST_WORD_SHOWN]!r} is not a cell, such as r1c2")
    row, column = map(int, match.groups())
    if not (1 <= row <= geometry.size and 1 <= column <= geometry.size):
        raise ValueError(f"{word} is off the {geometry} board")
    return geometry.rows[row - 1][column - 1]


class Words:
    """The words of a rule after its name, in lower case. Spaces or commas stand between them.

    Each `take_` method reads from the front, or raises ValueError with the cause. It also records what it
    has read in the standard spelling, from which the rule's own text is put together.

    Attributes:
        argument_words: The standard spelling of what was read before the cells, such as ["15"].
        cell_words: The standard spelling of the cells, such as ["r1c1-r1c3", "r2c3"].
    """

    def __init__(self, text: str, geometry: Geometry) -> None:
        self.argument_words: list[str] = []
        self.cell_words: list[str] = []
        self._text = text
        self._geometry = geometry
        self._unread: list[str] = _WORD.findall(_DASH_OF_RUN.sub("-", text))

    def take_number(self, least: int) -> int:
        """Read a whole number, which must be `least` or more."""
        number = int(self._take_word("[0-9]{1,6}", "a whole number"))
        if number < least:
            raise ValueError(f"its number must be {least} or more")
        self.argument_words.append(str(number))
        return number

    def take_digits(self, *, keep_repeats: bool) -> list[int]:
        """Read digits that are run together, such as "2468", and return them from the lowest up."""
        symbols = SYMBOLS[: self._geometry.size]
        word = self._take_word(f"[{symbols.lower()}]+", f"digits from 1 to {symbols[-1]}, run together,")
        given_symbols = sorted(word.upper() if keep_repeats else set(word.upper()))
        self.argument_words.append("".join(given_symbols))
        return [symbols.index(symbol) + 1 for symbol in given_symbols]

    def take_option(self, options: tuple[str, ...]) -> str | None:
        """Read the next word if it is one of the options, and otherwise return None."""
        if not self._unread or self._unread[0] not in options:
            return None
        option = self._unread.pop(0)
        self.argument_words.append(option)
        return option

    def take_whole_text(self) -> str:
        """Read all of the text, with its commas and dashes as they were typed, and with single spaces."""
        self._unread = []
        self.argument_words = self._text.split()
        return " ".join(self.argument_words)

    def take_cells(self, least: int, most: int | None) -> tuple[int, ...]:
        """Read all the remaining words as cells, of which there must be from `least` to `most`."""
        cells: dict[int, None] = {}  # This is a set that keeps its order.
        for word in self._unread:
            corners = self._corners_of(word)
            for cell in self._cells_along(corners):
                if cell in cells:
                    raise ValueError(f"it names {self._geometry.cell_name(cell)} twice")
                cells[cell] = None
            self.cell_words.append(self._spelling_of(corners))
        self._unread = []
        if most is None and len(cells) < least:
            raise ValueError(f"it needs {least} or more cells, not {len(cells)}")
        if most is not None and not least <= len(cells) <= most:
            needed = least if least == most else f"{least} to {most}"
            raise ValueError(f"it needs {needed} cells, not {len(cells)}")
        return tuple(cells)

    def check_all_read(self) -> None:
        """Raise ValueError if the family has left a word unread."""
        if self._unread:
            raise ValueError(f"{self._unread[0][:_LONGEST_WORD_SHOWN]!r} does not belong in it")

    def _take_word(self, pattern: str, description: str) -> str:
        if not self._unread or not re.fullmatch(pattern, self._unread[0]):
            raise ValueError(f"{description} must come first")
        return self._unread.pop(0)

    def _corners_of(self, word: str) -> list[int]:
        """Return the cells that a word names: one cell, or the ends and bends of a run.

        The run "r1c1-r1c3-r3c3" goes along the first row, and then down the third column.
        """
        names = word.split("-") if _RUN.fullmatch(word) else [word]
        cells = [cell_named(name, self._geometry) for name in names]
        return [cell for cell, _ in groupby(cells)]  # The run "r1c1-r1c1" is one cell.

    def _cells_along(self, corners: list[int]) -> Iterator[int]:
        """Yield every cell on the way from each corner to the next."""
        yield corners[0]
        for start, end in pairwise(corners):
            leg = self._geometry.run(start, end)
            if leg is None:
                spelling = self._spelling_of([start, end])
                raise ValueError(f"{spelling} does not run along a row, a column or a diagonal")
            yield from leg[1:]

    def _spelling_of(self, corners: Sequence[int]) -> str:
        return "-".join(map(self._geometry.cell_name, corners))
