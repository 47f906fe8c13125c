"""The strings that spell a 9×9 puzzle cell by cell: killers, jigsaws, pencil marks and saved games."""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from cpmodel.interop.translation import Draft
from cpmodel.reading.cells import looks_like_regions

_TOTALS = digits + ascii_uppercase + ascii_lowercase[:10]
_ARROWS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}


def reader_of(text: str) -> Callable[[Draft, str], None] | None:
    """The function that fills a draft from this text, if it is such a string."""
    if len(text) < 70 and ":" not in text:
        return None
    if re.fullmatch(r"(?=(?:[^<>^v]*+[<>^v]){9})[0-9A-Za-j<>^v`',.]{70,90}", text):
        return _read_arrows
    if re.fullmatch(r"3x3:(?:d?:)?k:[0-9:]+", text):
        return _read_numbers
    if re.fullmatch(r"[0-9.]{81}\w{81}", text) and looks_like_regions(text[81:]):
        return _read_jigsaw
    if re.fullmatch(r"[0-9.]{729}", text):
        return _read_pencil_marks
    return _read_saved_game if re.match(r"version: \d\s+\d\|", text) else None


def _one_for_each_cell(items: Sequence[object], noun: str) -> None:
    if len(items) != 81:
        raise ValueError(f"it has {len(items)} {noun}, but a 9x9 board has 81 cells")


def _read_arrows(draft: Draft, text: str) -> None:
    """An arrow points on toward its cage's head, which holds the sum."""
    _one_for_each_cell(text, "characters")
    cages: dict[int, list[str]] = {}
    for cell, name in enumerate(draft.names):
        row, column = divmod(cell, 9)
        for _ in range(81):
            down, right = _ARROWS.get(text[9 * row + column], (0, 0))
            row, column = row + down, column + right
            if not (0 <= row < 9 and 0 <= column < 9):
                raise ValueError(f"the killer's arrows lead from {name} off the board")
        if text[9 * row + column] in _ARROWS:
            raise ValueError(f"the killer's arrows lead from {name} round in a circle")
        cages.setdefault(9 * row + column, []).append(name)
    for head, cells in cages.items():
        draft.add_cage(_TOTALS.index(text[head]), cells)


def _read_numbers(draft: Draft, text: str) -> None:
    """Each is 256 × the sum + the cage's number."""
    numbers = re.findall(r"\d{1,9}", text.partition("k")[2])
    _one_for_each_cell(numbers, "numbers")
    if ":d:" in text:
        draft.add("diagonal")
    cages: dict[int, list[str]] = {}
    for name, number in zip(draft.names, map(int, numbers), strict=True):
        cages.setdefault(number, []).append(name)
    for number, cells in cages.items():
        if number >= 256:
            draft.add_cage(number // 256, cells)


def _read_jigsaw(draft: Draft, text: str) -> None:
    draft.clues = list(map(int, text[:81].replace(".", "0")))
    draft.add("regions", text[81:])


def _read_pencil_marks(draft: Draft, text: str) -> None:
    for cell, name in enumerate(draft.names):
        places = text[9 * cell : 9 * cell + 9]
        if any(mark not in (".", "0", str(digit)) for digit, mark in enumerate(places, 1)):
            raise ValueError(
                f"it has 729 characters, as pencil marks do, but those of {name} are out of place"
            )
        if len(marks := [mark for mark in places if mark not in ".0"]) < 9:
            draft.allow(name, marks)


def _read_saved_game(draft: Draft, text: str) -> None:
    """OpenSudoku writes `value|notes|editable|` for each cell, and later versions have more notes."""
    fields = re.findall(r"[^|\s]+", text[len("version: 1") :])
    if len(fields) not in (3 * 81, 4 * 81):
        raise ValueError(f"the saved game has {len(fields)} fields, not three for each of 81 cells")
    step = len(fields) // 81
    for name, value, editable in zip(draft.names, fields[::step], fields[step - 1 :: step], strict=True):
        if editable not in ("0", "1"):
            raise ValueError(f"the saved game is damaged at {name}")
        if editable == "0" and value != "0":
            draft.allow(name, [value])
