"""`ReadOptions`: what the user has said of a file."""

import logging
from dataclasses import dataclass, field

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES
from cpmodel.game.layout import CLASSIC_SIZES
from cpmodel.reading.alphabets import Alphabet

LONGEST_ROW = max(ALL_SIZES) + 2  # a line with more cells is meant as a whole board


@dataclass
class ReadOptions:
    """`size` and `column` are None where the file is to show them. `sizes` are those that it may show."""

    alphabet: Alphabet
    size: int | None = None
    column: str | None = None
    rules: tuple[str, ...] = ()
    has_layout: bool = False
    ignored: frozenset[str] = frozenset()  # folded names
    wants_grids: bool = False  # so a puzzle is not preferred to the solution beside it
    file: str | None = None
    is_quiet: bool = False
    noted: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        self.sizes = tuple(ALL_SIZES if self.has_layout else sorted({*CLASSIC_SIZES, self.size or 9}))
        self.size_of_area = {size * size: size for size in self.sizes}

    def note(self, message: str, line: int, *, once: bool = False) -> None:
        """Tell of something that is passed over."""
        if message not in self.noted and not self.is_quiet:
            logging.getLogger("cpmodel").warning("%s", InputError(message, self.file, line))
        if once:
            self.noted.add(message)
