"""Split a board's text into cells, judge what the cells are meant as, and turn them into numbers.

Cells are a sequence of strings. Where they were run together, as in "1.3...1.", that sequence is the string
itself, which saves splitting it. Otherwise it is a list, such as ["12", ".", "3"].
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from math import isqrt
from operator import eq

from cpmodel.game.geometry import ALL_SIZES, SIZE_OF_AREA, SYMBOLS
from cpmodel.game.layout import Layout
from cpmodel.reading.alphabets import BLANKS, BoardAlphabet, quoted
from cpmodel.reading.options import LONGEST_ROW, ReadOptions

LARGEST_SIZE = max(ALL_SIZES)
FEWEST_CELLS = 12  # Less than three rows of the smallest board is not even a damaged board.
FEWEST_CELLS_WITH_LETTERS = 100  # Letters are digits only from 10×10 on.

# What programs write where a board is missing, in lower case. `solve` writes the first three.
MISSING = frozenset(r"-1 unknown error nan null none na n/a <na> #n/a \n missing todo tbd".split())  # noqa: SIM905
# What is left of a board that a spreadsheet took for a number, such as 7.00680E+79.
ROUNDED_NUMBER = re.compile(r"[0-9][.,]?[0-9]*[eE]\+[1-9][0-9]{1,2}")

# What may stand between cells: brackets, quotes, white space, commas, semicolons, bars and slashes.
_SEPARATORS = re.compile(r"""[][(){}"'\s,;|/]+""")
# A line of a frame, such as +---+---+. It needs a + or an =, since dashes alone may be a row of blanks.
_BORDER_LINE = re.compile(r"^[-+=| ]*[+=][-+=| ]*$", re.MULTILINE)
# A board of 6×6 or more that is one whole part of a link, as in https://example.org/?bd=0390400...&x=1.
_BOARD_IN_LINK = re.compile(r"(?<=[=/#])[0-9._]{36,}(?=$|[&/#])")

_BOX_DRAWING = map(chr, range(0x2500, 0x2580))
_TO_ASCII = str.maketrans(
    dict.fromkeys(_BOX_DRAWING, "+")
    | dict.fromkeys("│┃║╎╏┆┇┊┋", "|")
    | dict.fromkeys("‐‒–—−", "-")
    | dict.fromkeys("·•", ".")
    | dict.fromkeys("“”‘’", '"')
    # These are invisible. The first is a byte-order mark, which stays inside files that were joined.
    | dict.fromkeys("\ufeff\u200b\u200e\u200f", "")
)
_NOT_A_CELL = 255  # In a table for `bytes.translate`, this is the value of a byte that spells no cell.
_SPREADSHEET_ADVICE = "a spreadsheet took the board for a number, so import that column as text"


def normalized(text: str) -> str:
    """Replace full-width, typographic and box-drawing characters with the ASCII that they stand for."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_TO_ASCII)


@lru_cache(maxsize=4096)
def folded_name(name: str) -> str:
    """Return a field's name as it is compared: in lower case, with no quotes, spaces or # around it."""
    return normalized(name).strip("\"' \t#").casefold()


def split_cells(text: str) -> Sequence[str]:
    """Split a board that fills one field or string into its cells."""
    is_run_together = text.isascii() and text.replace(".", "0").isalnum()
    if is_run_together:
        return text
    if "://" in text:
        linked_boards: list[str] = _BOARD_IN_LINK.findall(text)
        if len(linked_boards) == 1:
            return linked_boards[0]
    text = normalized(text).strip().removeprefix("=")  # ="0390..." keeps a spreadsheet from making a number.
    words = list(filter(None, _SEPARATORS.split(_BORDER_LINE.sub("", text))))
    # One cell is two characters at most, unless it is a blank such as "null" or a float such as "5.0".
    has_groups = any(len(word) > 2 and word not in BLANKS and not word.endswith(".0") for word in words)
    return "".join(words) if has_groups else words


def count_of(marks: Iterable[str], cells: Sequence[str]) -> int:
    """Count the cells that hold one of these marks."""
    return sum(map(cells.count, marks))


def looks_like_board(cells: Sequence[str], options: ReadOptions) -> bool:
    """Tell whether these cells are meant as a whole board, though it may be damaged."""
    count = len(cells)
    if count <= LONGEST_ROW:
        return _looks_like_small_board(cells, options)
    marks = set(cells)
    if count in options.size_of_area and count_of(BLANKS & marks, cells) > count / 3:
        return True  # Its length and its blanks show a board, even in letters that we were not told of.
    is_ornament = len("".join(cells).strip("-=~_*")) < FEWEST_CELLS  # An example is "======== 12 ========".
    if is_ornament:
        return False
    size = 9 if count < FEWEST_CELLS_WITH_LETTERS else LARGEST_SIZE
    unknown_marks = marks.difference(options.alphabet.spellings(size))
    strays = count_of(unknown_marks, cells)
    has_few_typos = strays <= count / 10
    has_unusual_blank = len(unknown_marks) <= 2 and strays < count  # An example is "%%9%%%%4%...".
    return has_few_typos or has_unusual_blank


def _looks_like_small_board(cells: Sequence[str], options: ReadOptions) -> bool:
    """Tell a 4×4 or 5×5 board from a row of a large one, or an id, by demanding that every cell is sound."""
    size = options.size or options.size_of_area.get(len(cells), 0)
    if size not in (4, 5):
        return False
    has_three_rows = len(cells) >= 3 * size
    return has_three_rows and set(cells) <= options.alphabet.spellings(size).keys()


def looks_like_map(cells: Sequence[str]) -> bool:
    """Tell whether these are regions, cages or a mask, which repeat their marks as no board does."""
    size = SIZE_OF_AREA.get(len(cells))
    if not size:
        return False
    marks = set(cells) - BLANKS
    # A mask uses one or two marks many times, as in "110010011...".
    if len(marks) == 1 and count_of(marks, cells) > 2:
        return True
    if len(marks) == 2 and count_of(marks, cells) > 2 * size:
        return True
    # In regions and cages, many cells have the same mark as the cell to their right or the one below.
    repeats = [*_repeated_marks(cells, distance=1), *_repeated_marks(cells, distance=size)]
    return sum(mark in marks for mark in repeats) > len(cells) / 3


def _repeated_marks(cells: Sequence[str], distance: int) -> Iterator[str]:
    """Yield the mark of each cell that is the same as the cell `distance` places further on."""
    return compress(cells, map(eq, cells, cells[distance:]))


def looks_like_regions(cells: Sequence[str]) -> bool:
    """Tell whether this is a jigsaw's map, such as "AABBBCCCAAAB...": n marks, each in about n cells."""
    size = isqrt(len(cells))
    if len(set(cells)) != size:
        return False
    repeats = sum(map(eq, cells, cells[1:]))
    # The upper bound is reached where each row is all one digit. That is a board, though a wrong one.
    if not size <= repeats < size * (size - 1):
        return False
    return looks_like_map(cells) and max(Counter(cells).values()) <= size + 1


def read_cells(cells: Sequence[str], size: int | None, options: ReadOptions) -> Sequence[int]:
    """Return the numbers of a whole board, or raise a ValueError that says why these cells are none.

    Args:
        cells: The cells, row by row.
        size: The size that the board must have, or None for whichever its number of cells gives.
        options: The file's options, for its alphabet and its possible sizes.
    """
    size = size or SIZE_OF_AREA.get(len(cells))
    if not size or len(cells) != size * size:
        raise ValueError(_why_no_board(cells, size, options))
    alphabet = options.alphabet
    if looks_like_regions(cells):
        raise ValueError("this looks like a map of regions; give it as `rules=['regions AAABBB...']`")
    numbers = numbers_of(cells, size, alphabet)
    if not alphabet.symbols and _may_count_from_zero(cells, numbers, size):
        raise ValueError(_why_zero_is_unclear(size))
    return numbers


def numbers_of(cells: Sequence[str], size: int, alphabet: BoardAlphabet) -> Sequence[int]:
    """Return each cell's number, or raise a ValueError that says what is wrong with the first bad cell."""
    if isinstance(cells, str) and cells.isascii():
        # Nearly every board in a large file is such a string, which one call can translate.
        numbers = cells.encode().translate(_numbers_of_bytes(alphabet.symbols, size))
        if _NOT_A_CELL not in numbers:
            return numbers
    spellings = alphabet.spellings(size)
    return [spellings[cell] if cell in spellings else alphabet.parse(cell, size) for cell in cells]


@lru_cache(maxsize=16)
def _numbers_of_bytes(symbols: str | None, size: int) -> bytes:
    spellings = BoardAlphabet(symbols).spellings(size)
    return bytes(spellings.get(chr(byte), _NOT_A_CELL) for byte in range(256))


def _may_count_from_zero(cells: Sequence[str], numbers: Sequence[int], size: int) -> bool:
    """Tell whether a board whose 0 was read as a blank may have been written with digits from 0."""
    if size in numbers or "0" not in cells:
        return False
    has_another_blank = cells.count("0") < numbers.count(0)
    if has_another_blank:
        return True
    if size != 16 or any(len(cell) > 1 for cell in cells):
        return False
    # Hexadecimal is common enough to be suspected in a full grid too. As a digit, 0 stands once in a house.
    blanks_by_house = (sum(numbers[cell] == 0 for cell in house.cells) for house in Layout.usual(16).houses())
    return max(blanks_by_house) <= 1


def _why_zero_is_unclear(size: int) -> str:
    from_one = SYMBOLS[:size]
    return (
        f"0 may be a blank or a digit here; give `symbols='0{from_one[:-1]}'` for a digit, "
        f"or `symbols='{from_one}'` for a blank"
    )


def _why_no_board(cells: Sequence[str], size: int | None, options: ReadOptions) -> str:
    """Return the likeliest reason why there are not as many cells as a board has."""
    text = "".join(cells)
    if not text:
        return "the board is missing"
    if text.lower() in MISSING:
        return f"{quoted(text)} stands where a board should"
    if ROUNDED_NUMBER.fullmatch(text):
        return f"{quoted(text)} is no board; {_SPREADSHEET_ADVICE}"
    if len(cells) < FEWEST_CELLS:
        return f"{quoted(text)} is no board"
    if not size:
        areas = ", ".join(map(str, options.size_of_area))
        return f"it has {len(cells)} cells; a board has {areas}"
    cause = f"it has {len(cells)} cells, but a {size}x{size} board has {size * size}"
    lacks_less_than_a_row = 0 < size * size - len(text) < size
    if text.isdigit() and not text.startswith("0") and lacks_less_than_a_row:
        cause += f"; if leading zeros are lost, {_SPREADSHEET_ADVICE}"
    return cause
