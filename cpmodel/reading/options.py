"""`ReadOptions`: what the user has said of a file, for every reader."""

from cpmodel.game.geometry import ALL_SIZES
from cpmodel.game.layout import CLASSIC_SIZES
from cpmodel.reading.alphabets import Alphabet

LONGEST_ROW = max(ALL_SIZES) + 2  # a line with more cells is meant as a whole board


class ReadOptions:
    """`size` and `column` are None where the file is to show them. `sizes` are those that it may show."""

    def __init__(
        self, alphabet: Alphabet, size: int | None = None, column: str | None = None, has_layout: bool = False
    ) -> None:
        self.alphabet = alphabet
        self.size = size
        self.column = column
        self.has_layout = has_layout
        self.sizes = tuple(ALL_SIZES) if has_layout else tuple(sorted({*CLASSIC_SIZES, size or 9}))
        self.size_of_area = {size * size: size for size in self.sizes}

    def why_no_area(self, cells: int) -> str:
        """The message for a board with this many cells."""
        if cells == 729:
            return "it has 729 characters, as pencil marks do, and those are not read"
        return f"it has {cells} cells; a board has {', '.join(map(str, self.size_of_area))}"
