"""What the user has said about a file, which every step of reading needs to know."""

import logging
from dataclasses import dataclass, field

from cpmodel.game.errors import InputError
from cpmodel.game.geometry import ALL_SIZES
from cpmodel.game.layout import CLASSIC_SIZES
from cpmodel.reading.alphabets import BoardAlphabet

# The most cells that a row can have, even a damaged one. A line with more is meant as a whole board.
LONGEST_ROW = max(ALL_SIZES) + 2


@dataclass
class ReadOptions:
    """The options for reading one file.

    Attributes:
        alphabet: What a cell may hold.
        size: The size of the boards, or None if the file is to show it.
        column: The name of the field that holds the boards, or None if the file is to show it.
        rules: The rules that the user adds to every board.
        has_layout: Whether those rules give boxes or regions, so that a board may have any size.
        ignored: The folded names of the fields to pass over.
        wants_grids: Whether the caller wants full grids, so that a puzzle is not preferred to its solution.
        file: The file's name, for messages.
        sizes: The sizes that a board in the file may have.
        size_of_area: The same sizes, by their number of cells.
    """

    alphabet: BoardAlphabet
    size: int | None = None
    column: str | None = None
    rules: tuple[str, ...] = ()
    has_layout: bool = False
    ignored: frozenset[str] = frozenset()
    wants_grids: bool = False
    file: str | None = None
    _spent_notes: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        if self.has_layout:
            self.sizes = tuple(ALL_SIZES)
        elif self.size:
            self.sizes = tuple(sorted({*CLASSIC_SIZES, self.size}))
        else:
            self.sizes = CLASSIC_SIZES
        self.size_of_area = {size * size: size for size in self.sizes}

    def note(self, message: str, line: int, *, once: bool = False) -> None:
        """Warn that something on this line is passed over. With `once`, do so only once in the file."""
        if message not in self._spent_notes:
            # An InputError puts the file and the line before the message, as in every error.
            logging.getLogger("cpmodel").warning("%s", InputError(message, self.file, line))
        if once:
            self._spent_notes.add(message)
