"""A board's text into cells, and its cells into numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from math import isqrt
from operator import eq

from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.layout import Layout
from cpmodel.reading.alphabets import BLANKS, Alphabet, Digits, quoted
from cpmodel.reading.options import LONGEST_ROW, ReadOptions

# What programs write where a board is missing. `solve` writes the first three.
MISSING = frozenset(r"-1 unknown error nan null none na n/a <na> #n/a \n missing todo tbd".split())  # noqa: SIM905
ROUNDED_NUMBER = re.compile(r"[0-9][.,]?[0-9]*[eE]\+[1-9][0-9]{1,2}")

_PLAIN = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")  # box drawing
    | dict.fromkeys("│┃║╎╏┆┇┊┋", "|")
    | dict.fromkeys("‐‒–—−", "-")
    | dict.fromkeys("·•", ".")
    | dict.fromkeys("“”‘’", '"')
    | dict.fromkeys("\ufeff\u200b\u200e\u200f", "")  # invisible; joined files keep their byte-order marks
)
_SEPARATORS = re.compile(r"""[][(){}"'\s,;|/]+""")
_BORDERS = re.compile(r"^[-+=| ]*[+=][-+=| ]*$", re.MULTILINE)
_IN_A_LINK = re.compile(r"(?<=[=/#])[0-9._]{36,}(?=$|[&/#])")
_NO_CELL = 255


def plain(text: str) -> str:
    """With wide and typographic characters as their ASCII kin."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Without case, quotes and spaces."""
    return plain(name).strip("\"' \t#").casefold()


def cells_in(text: str) -> Sequence[str]:
    """The cells of a board that fills one field or string. They are a str if they are run together."""
    if text.isascii() and text.replace(".", "0").isalnum():
        return text
    if "://" in text and len(boards := _IN_A_LINK.findall(text)) == 1:
        return str(boards[0])
    words = list(filter(None, _SEPARATORS.split(_BORDERS.sub("", plain(text).strip().removeprefix("=")))))
    if any(len(word) > 2 and word not in BLANKS and not word.endswith(".0") for word in words):
        return "".join(words)
    return words


def looks_like_board(cells: Sequence[str], options: ReadOptions) -> bool:
    """Is this meant as a whole board, though it may be damaged?"""
    count = len(cells)
    alphabet = options.alphabet
    if count <= LONGEST_ROW:
        size = options.size or options.size_of_area.get(count, 0)
        return size in (4, 5) and count >= 3 * size and set(cells) <= alphabet.known(size).keys()
    unknown = set(cells).difference(alphabet.known(9 if count < 100 else 25))
    strays = sum(map(cells.count, unknown))
    if count in options.size_of_area and sum(map(cells.count, BLANKS & set(cells))) > count / 3:
        return True  # in letters that we were not told of
    is_ornament = len("".join(cells).strip("-=~_*")) < 12
    return not is_ornament and (strays <= count / 10 or (len(unknown) <= 2 and strays < count))


def looks_like_map(cells: Sequence[str]) -> bool:
    """Regions, cages and masks have a mark for each cell, but repeat them as no board does."""
    if not (size := SIZE_OF_AREA.get(len(cells))):
        return False
    marks = set(cells) - BLANKS
    if len(marks) <= 2 and sum(map(cells.count, marks)) > (2 * size if len(marks) == 2 else 2):
        return True
    repeated = (mark for step in (1, size) for mark in compress(cells, map(eq, cells, cells[step:])))
    return sum(map(marks.__contains__, repeated)) > len(cells) / 3


def looks_like_regions(cells: Sequence[str]) -> bool:
    """Such a map has as many marks as a row has cells, about equally often. Rows of one digit are a board."""
    size = isqrt(len(cells))
    if len(set(cells)) != size or not size <= sum(map(eq, cells, cells[1:])) < size * (size - 1):
        return False
    return looks_like_map(cells) and max(Counter(cells).values()) <= size + 1


@lru_cache(maxsize=16)
def _translation(symbols: str | None, size: int) -> bytes:
    known = Digits(symbols).known(size)
    return bytes(known.get(chr(byte), _NO_CELL) for byte in range(256))


def numbers_of(cells: Sequence[str], size: int, alphabet: Alphabet) -> Sequence[int]:
    """Each cell's number, or a ValueError that says what is wrong with one."""
    if isinstance(cells, str) and cells.isascii() and alphabet.has_groups:
        quick = cells.encode().translate(_translation(alphabet.symbols, size))
        if _NO_CELL not in quick:
            return quick
    known = alphabet.known(size)
    return [known[cell] if cell in known else alphabet.value(cell, size) for cell in cells]


def _refuse_hexadecimal(cells: Sequence[str], values: Sequence[int], alphabet: Alphabet) -> None:
    """There is a 0 and no 16, and either another blank is in use or 0 could be a digit without a clash."""
    if len(values) != 256 or alphabet.symbols or not alphabet.has_groups:
        return
    if "0" not in cells or 16 in values or any(len(cell) > 1 for cell in cells):
        return
    blanks = (sum(not values[cell] for cell in house.cells) for house in Layout.usual(16).houses())
    if len(BLANKS.intersection(cells)) > 1 or max(blanks) <= 1:
        raise ValueError(
            "0 may be a blank or a hexadecimal digit here; "
            "give `symbols='0123456789ABCDEF'` for a digit, or `symbols='123456789ABCDEFG'` for a blank"
        )


def read_cells(cells: Sequence[str], size: int | None, options: ReadOptions) -> Sequence[int]:
    """The numbers of a whole board, of `size` or of its own, or a ValueError."""
    size = size or SIZE_OF_AREA.get(len(cells))
    if size and len(cells) == size * size:
        if options.alphabet.has_groups and looks_like_regions(cells):
            raise ValueError("this looks like a map of regions; give it as `rules=['regions AAABBB...']`")
        values = numbers_of(cells, size, options.alphabet)
        _refuse_hexadecimal(cells, values, options.alphabet)
        return values
    text = "".join(cells)
    if not text or text.lower() in MISSING:
        raise ValueError(f"{quoted(text)} stands where a board should" if text else "the board is missing")
    advice = "a spreadsheet took the board for a number, so import that column as text"
    if ROUNDED_NUMBER.fullmatch(text):
        raise ValueError(f"{quoted(text)} is no board; {advice}")
    if len(cells) < 12:
        raise ValueError(f"{quoted(text)} is no board")
    if not size:
        raise ValueError(
            f"it has {len(cells)} cells; a board has {', '.join(map(str, options.size_of_area))}"
        )
    cause = f"it has {len(cells)} cells, but a {size}x{size} board has {size * size}"
    if text.isdigit() and text[0] != "0" and 0 < size * size - len(text) < size:
        cause += f"; if leading zeros are lost, {advice}"
    raise ValueError(cause)
