"""The strings of Interactive Sudoku Solver: `.Name~argument~cells` over and over."""

import re
from collections.abc import Container

from cpmodel.game.ruleset import MAX_RULES
from cpmodel.reading.setters.draft import Draft, lacking

_CELL = re.compile("R([1-9a-p])C([1-9a-p])", re.IGNORECASE)
_SAME_ARGUMENTS = {
    "AllDifferent": "different",
    "AntiConsecutive": "non-consecutive",
    "AntiKing": "anti-king",
    "AntiKnight": "anti-knight",
    "Arrow": "arrow",
    "DisjointSets": "disjoint",
    "Palindrome": "palindrome",
    "Sum": "sum",
    "Thermo": "thermo",
    "Windoku": "windoku",
}
_OF_NEIGHBOURS = {"WhiteDot": "white-dot", "BlackDot": "black-dot", "X": "sum 10", "V": "sum 5"}


def _named(word: str) -> str:
    """Rb is row 11."""
    return _CELL.sub(lambda cell: f"r{int(cell[1], 36)}c{int(cell[2], 36)}", word)


def read_iss(source: str, ignored: Container[str]) -> Draft:
    items = [item.split("~") for item in "".join(source.split()).split(".", 2 * MAX_RULES) if item]
    items = [item for item in items if item[0].casefold() not in ignored]
    shapes = {"~".join(words) for name, *words in items if name == "Shape"} or {"9x9"}
    if len(shapes) > 1 or not (square := re.fullmatch(r"([0-9]{1,2})x\1", min(shapes))):
        raise ValueError(
            f"it has Shape~{max(shapes)[:30]}, but our boards are one square, of the digits from 1"
        )
    draft = Draft(int(square[1]))
    has_boxes, jigsaws = ["NoBoxes"] not in items, [item[-1] for item in items if item[0] == "Jigsaw"]
    for name, *words in items:
        if name == "Jigsaw" and words:
            if len(words[-1]) != draft.geometry.area:
                raise ValueError(f"its Jigsaw has {len(words[-1])} cells, not {draft.geometry.area}")
            draft.add_regions(words[-1], beside_boxes=has_boxes or len(jigsaws) > 1)
        elif name == "DisjointSets" and not has_boxes:  # always by the usual boxes
            draft.add_houses(zip(*draft.boxes.regions, strict=True))
        elif name not in ("Shape", "NoBoxes"):
            _add_item(draft, name, list(map(_named, words)))
    if has_boxes:
        draft.add_usual_boxes()
    elif len(jigsaws) != 1:
        draft.add("boxes none")
    return draft


def _add_item(draft: Draft, name: str, words: list[str]) -> None:
    first = words[0] if words else ""
    if name in ("", "Given") and words:
        for cell, *digits in (word.split("_") for word in words):
            draft.allow(cell, digits)
    elif name == "Diagonal" and words in (["1"], ["-1"]):
        draft.add("diagonal", "up" if first == "1" else "down")
    elif name == "LittleKiller" and len(words) == 2:
        total, start = sorted(words)
        draft.add("sum", total, *_little_killer(draft, start))
    elif name == "Cage":
        draft.add_cage(first, words[1:])
    elif name == "Whisper":
        draft.add_whisper(first if first.isdigit() else 5, words[first.isdigit() :])
    elif name == "Renban":
        draft.add("renban", *dict.fromkeys(words))
    elif name in _OF_NEIGHBOURS:
        if not (pairs := draft.neighbours_among(words)):
            raise ValueError(f"no two cells of its {name} share a side")
        for pair in pairs:
            draft.add(_OF_NEIGHBOURS[name], *pair)
    elif name in _SAME_ARGUMENTS and "_" not in first:  # which would start a sum's coefficients
        draft.add(_SAME_ARGUMENTS[name], *words)
    else:
        raise lacking(
            name, f"{name}~{first}" if name in (*_SAME_ARGUMENTS, "Diagonal", "LittleKiller") else name
        )


def _little_killer(draft: Draft, start: str) -> list[str]:
    """Each side of the rim has its own direction."""
    row, column = (index + 1 for index in draft.geometry.position(draft.number_of(start)))
    size = draft.geometry.size
    sides = {(1, 1): column == 1, (1, -1): row == 1, (-1, -1): column == size, (-1, 1): row == size}
    if not any(sides.values()):
        raise ValueError(f"its LittleKiller starts at {start}, which is not on the rim")
    return draft.ray(row, column, *max(sides, key=sides.__getitem__))
