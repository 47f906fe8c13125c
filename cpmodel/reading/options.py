"""`ReadOptions`: what the user has said of a file, for every reader."""

from math import isqrt

from cpmodel.game.geometry import ALL_SIZES
from cpmodel.game.layout import CLASSIC_SIZES
from cpmodel.reading.alphabets import Alphabet

LONGEST_ROW = max(ALL_SIZES) + 2  # a line with more cells is meant as a whole board


class ReadOptions:
    """`size` and `column` are None where the file is to show them. `sizes` are those that it may show."""

    def __init__(self, alphabet: Alphabet, size: int | None = None, column: str | None = None) -> None:
        self.alphabet = alphabet
        self.size = size
        self.column = column
        self.sizes = CLASSIC_SIZES
        self.size_of_area = {size * size: size for size in self.sizes}

    def why_no_size(self, size: int) -> str:
        """The message for a square board that is not of `sizes`."""
        height = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
        boxes = f"{height}x{size // height}" if height > 1 else "none"
        return f"a {size}x{size} board has no usual boxes; give them, as in `rules=['boxes {boxes}']`"

    def why_no_area(self, cells: int) -> str:
        """The message for a board with this many cells."""
        if cells == 729:
            return "it has 729 characters, as pencil marks do, and those are not read"
        if isqrt(cells) ** 2 == cells and isqrt(cells) in ALL_SIZES:
            return self.why_no_size(isqrt(cells))
        return f"it has {cells} cells; a board has {', '.join(map(str, self.size_of_area))}"
