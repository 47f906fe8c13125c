"""`Record`, which every reader gives for each board, and the reading of one board's cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from operator import eq
from typing import NamedTuple

from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.layout import Layout
from cpmodel.reading.alphabets import BLANKS, Alphabet, Digits, quoted
from cpmodel.reading.options import LONGEST_ROW, ReadOptions

Columns = tuple[Sequence[str], Sequence[object]]  # the names and the values of a table's row

# What programs write where a board is missing. `solve` writes the first three.
MISSING = frozenset(
    [
        "-1",
        "unknown",
        "error",
        "nan",
        "null",
        "none",
        "na",
        "n/a",
        "<na>",
        "missing",
        "todo",
        "tbd",
        "#n/a",
        "\\n",
    ]
)
REGIONS_HINT = "this looks like a map of regions; give it as `rules=['regions AAABBB...']`"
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


class Record(NamedTuple):
    """A board's numbers, row by row, and its own `rules`; or else the `fault` that it has."""

    line: int
    values: Sequence[int] = ()
    fault: str = ""
    columns: Columns | None = None
    rules: tuple[str, ...] = ()


def plain(text: str) -> str:
    """With wide and typographic characters as their ASCII kin."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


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
    count, alphabet = len(cells), options.alphabet
    if count <= LONGEST_ROW:
        size = options.size or options.size_of_area.get(count, 0)
        return size in (4, 5) and count >= 3 * size and set(cells) <= alphabet.known(size).keys()
    unknown = set(cells).difference(alphabet.known(9 if count < 100 else 25))
    strays = sum(map(cells.count, unknown))
    if count in options.size_of_area and sum(map(cells.count, BLANKS & set(cells))) > count / 3:
        return True  # in letters that we were not told of
    is_ornament = len("".join(cells).strip("-=~_*")) < 12
    return not is_ornament and (strays <= count / 10 or (len(unknown) <= 2 and strays < count))


def looks_like_regions(cells: Sequence[str]) -> bool:
    """A map of regions has as many marks as a row has cells, about equally often, and in runs."""
    size = isqrt(len(cells))
    if size < 4 or size * size != len(cells) or len(set(cells)) != size:
        return False
    is_in_runs = len(cells) / 3 < sum(map(eq, cells, cells[1:])) < len(cells) - size
    return is_in_runs and max(Counter(cells).values()) <= size + 1


def fault_beside(board: Sequence[str], others: Sequence[Sequence[str]], options: ReadOptions) -> str:
    """What is wrong if these stand beside a board with no name to tell. A solution, even a wrong one, may."""
    for other in others:
        if looks_like_regions(other):
            return f"beside the board, {REGIONS_HINT}"
        if len(other) == len(board) and looks_like_board(other, options):
            is_solution = BLANKS.isdisjoint(other) and not BLANKS.isdisjoint(board)
            pairs = zip(board, other, strict=True)
            if not is_solution and any(a != b and a not in BLANKS and b not in BLANKS for a, b in pairs):
                return "it holds more than one board; put each on a line of its own"
    return ""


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


def refuse_hexadecimal(cells: Sequence[str], values: Sequence[int], alphabet: Alphabet) -> None:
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
        values = numbers_of(cells, size, options.alphabet)
        refuse_hexadecimal(cells, values, options.alphabet)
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
        raise ValueError(options.why_no_area(len(cells)))
    lacks_zeros = text.isdigit() and text[0] != "0" and 0 < size * size - len(text) < size
    cause = f"it has {len(cells)} cells, but a {size}x{size} board has {size * size}"
    raise ValueError(cause + f"; if leading zeros are lost, {advice}" * lacks_zeros)
