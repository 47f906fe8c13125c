"""The strings that spell out a 9×9 puzzle cell by cell, in reading order.

| format | for each cell | example of its start |
|---|---|---|
| A killer in arrows | A cage's sum, or an arrow toward the cell that has it | `3<F<<M4GF` |
| A killer in numbers | 256 × the cage's sum + the cage's number | `3x3:k:768:768:3841:` |
| A jigsaw | Its clue, and after all 81 clues its region | `4.....8.5` |
| Pencil marks | Nine places, one for each digit | `1.........2.4.....` |
| A saved game of OpenSudoku | Three or four fields | `version: 1`, and then a line of fields |
"""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from cpmodel.interop.translation import Translation

_SIZE = 9
_AREA = _SIZE * _SIZE
_SHORTEST_KILLER = 70  # A killer that has lost a few of its arrows is still known, and its fault is named.

_SUM_SYMBOLS = digits + ascii_uppercase + ascii_lowercase[:10]  # for the sums from 0 to 45
# Each arrow's step is so many rows down, and so many columns to the right.
_ARROW_STEPS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}

# A board of letters could pass for a killer, were it not for the demand of nine straight arrows.
_HAS_NINE_ARROWS = r"(?=(?:[^<>^v]*+[<>^v]){9})"
_KILLER_IN_ARROWS = _HAS_NINE_ARROWS + r"[0-9A-Za-j<>^v`',.]{70,90}"


def reader_of(text: str, looks_like_regions: Callable[[str], bool]) -> Callable[[str], Translation] | None:
    """Return the function that reads this `text`, or None if it is in none of these formats.

    A jigsaw has the same length as a puzzle followed by its solution. To tell them apart,
    `looks_like_regions` is asked about the second half.
    """
    if len(text) < _SHORTEST_KILLER and ":" not in text:
        return None
    if re.fullmatch(_KILLER_IN_ARROWS, text):
        return _read_killer_in_arrows
    if re.fullmatch(r"3x3:(?:d?:)?k:[0-9:]+", text):
        return _read_killer_in_numbers
    if re.fullmatch(r"[0-9.]{81}\w{81}", text) and looks_like_regions(text[_AREA:]):
        return _read_jigsaw
    if re.fullmatch(r"[0-9.]{729}", text):
        return _read_pencil_marks
    if re.match(r"version: \d\s+\d\|", text):
        return _read_saved_game
    return None


def _check_one_for_each_cell(items: Sequence[object], noun: str) -> None:
    if len(items) != _AREA:
        raise ValueError(f"it has {len(items)} {noun}, but a 9x9 board has 81 cells")


def _read_killer_in_arrows(text: str) -> Translation:
    """Read a killer in which each cage has a head with its sum, and its other cells have arrows."""
    _check_one_for_each_cell(text, "characters")
    translation = Translation(_SIZE)
    cage_of_head: dict[int, list[str]] = {}
    for cell, name in enumerate(translation.cell_names):
        head = _follow_arrows(text, cell, name)
        cage_of_head.setdefault(head, []).append(name)
    for head, cells in cage_of_head.items():
        translation.add_cage(_SUM_SYMBOLS.index(text[head]), cells)
    return translation


def _follow_arrows(text: str, start: int, start_name: str) -> int:
    """Return the head of a cell's cage, which is the first cell on the way that has no arrow."""
    row, column = divmod(start, _SIZE)
    for _ in range(_AREA):  # A longer way must have come back to some cell.
        cell = row * _SIZE + column
        if text[cell] not in _ARROW_STEPS:
            return cell
        down, right = _ARROW_STEPS[text[cell]]
        row += down
        column += right
        if not (0 <= row < _SIZE and 0 <= column < _SIZE):
            raise ValueError(f"the killer's arrows lead from {start_name} off the board")
    raise ValueError(f"the killer's arrows lead from {start_name} round in a circle")


def _read_killer_in_numbers(text: str) -> Translation:
    """Read a killer in which the cells of a cage share a code: 256 × its sum + its number."""
    _, _, body = text.partition("k")
    codes = [int(number) for number in re.findall(r"\d{1,9}", body)]
    _check_one_for_each_cell(codes, "numbers")
    translation = Translation(_SIZE)
    if ":d:" in text:
        translation.add_rule("diagonal")
    cage_of_code: dict[int, list[str]] = {}
    for name, code in zip(translation.cell_names, codes, strict=True):
        cage_of_code.setdefault(code, []).append(name)
    for code, cells in cage_of_code.items():
        total = code // 256
        if total:  # Cells with no sum are in no cage.
            translation.add_cage(total, cells)
    return translation


def _read_jigsaw(text: str) -> Translation:
    clues, regions = text[:_AREA], text[_AREA:]
    translation = Translation(_SIZE)
    translation.clues = [0 if clue == "." else int(clue) for clue in clues]
    translation.add_rule("regions", regions)
    return translation


def _read_pencil_marks(text: str) -> Translation:
    """Read nine places for each cell, of which the nth holds the digit n if that is a candidate."""
    translation = Translation(_SIZE)
    for cell, name in enumerate(translation.cell_names):
        places = text[_SIZE * cell : _SIZE * (cell + 1)]
        candidates = []
        for digit, character in enumerate(places, 1):
            if character == str(digit):
                candidates.append(digit)
            elif character not in ".0":
                raise ValueError(
                    f"it has 729 characters, as pencil marks do, but those of {name} are out of place"
                )
        if len(candidates) < _SIZE:
            translation.allow_digits(name, candidates)
    return translation


def _read_saved_game(text: str) -> Translation:
    """Read the clues of a saved game, which are the cells that the player can't edit.

    OpenSudoku writes `value|notes|editable|` for each cell. Its later versions have two fields of notes.
    """
    fields = re.findall(r"[^|\s]+", text[len("version: 1") :])
    if len(fields) not in (3 * _AREA, 4 * _AREA):
        raise ValueError(f"the saved game has {len(fields)} fields, not three for each of 81 cells")
    fields_per_cell = len(fields) // _AREA
    translation = Translation(_SIZE)
    for cell, name in enumerate(translation.cell_names):
        value, *_notes, editable = fields[fields_per_cell * cell : fields_per_cell * (cell + 1)]
        if editable not in ("0", "1"):
            raise ValueError(f"the saved game is damaged at {name}")
        if editable == "0" and value != "0":
            translation.allow_digits(name, [value])
    return translation
