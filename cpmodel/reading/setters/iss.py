"""The strings of Interactive Sudoku Solver: `.Name~argument~cells` over and over."""

import re

from cpmodel.game.layout import CLASSIC_SIZES, boxes_rule
from cpmodel.game.ruleset import MAX_RULES
from cpmodel.reading.setters.draft import Draft, lacking
from cpmodel.reading.text import Text

_CELL = re.compile("R([1-9a-p])C([1-9a-p])", re.IGNORECASE)
_ONE_ITEM = re.compile(r"\s*\.(?:[A-Z][^.]*|~[^.~]*)")
_SAME_ARGUMENTS = {
    "AllDifferent": "different",
    "AntiConsecutive": "non-consecutive",
    "AntiKing": "anti-king",
    "AntiKnight": "anti-knight",
    "Arrow": "arrow",
    "BlackDot": "black-dot",
    "Cage": "cage",
    "DisjointSets": "disjoint",
    "Palindrome": "palindrome",
    "Renban": "renban",
    "Sum": "sum",
    "Thermo": "thermo",
    "V": "sum 5",
    "Whisper": "whisper",
    "WhiteDot": "white-dot",
    "Windoku": "windoku",
    "X": "sum 10",
}


def rest_of_puzzle(first: str, text: Text) -> str:
    """A line with one item goes on in the lines below it. Any other is a whole puzzle."""
    lines: list[str] = []
    while _ONE_ITEM.fullmatch(first) and (line := text.read_line()) is not None:
        if not re.match(r"\s*\.[A-Z~]", line):
            text.put_back([line])
            break
        lines.append(line)
        if len(lines) > 2 * MAX_RULES:
            raise ValueError(f"it has more rules than the limit of {MAX_RULES:,}")
    if any(line.count(".") > 1 for line in lines):
        raise ValueError("it may be one puzzle or several; put each on one line, and an empty line between")
    return "".join(lines)


def _named(word: str) -> str:
    """Rb is row 11."""
    return _CELL.sub(lambda cell: f"r{int(cell[1], 36)}c{int(cell[2], 36)}", word)


def read_iss(source: str) -> Draft:
    items = [item.split("~") for item in "".join(source.split()).split(".", 2 * MAX_RULES)[1:]]
    shapes = {"~".join(words) for name, *words in items if name == "Shape"} or {"9x9"}
    if len(shapes) > 1 or not (square := re.fullmatch(r"([0-9]{1,2})x\1", min(shapes))):
        raise lacking(f"Shape~{max(shapes)}")
    draft = Draft(int(square[1]))
    has_boxes = ["NoBoxes"] not in items
    for name, *words in items:
        if name == "Jigsaw" and words:
            _add_jigsaw(draft, words[-1], has_boxes)
        elif name not in ("Shape", "NoBoxes"):
            _add_item(draft, name, list(map(_named, words)))
    if not has_boxes and not any(name == "Jigsaw" for name, *_ in items):
        draft.add("boxes none")
    elif has_boxes and draft.geometry.size not in CLASSIC_SIZES:
        draft.add(boxes_rule(draft.geometry.size))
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
        draft.add("sum", total, *_little_killer(start, draft.geometry.size))
    elif name == "Cage" and first == "0":
        draft.add("different", *words[1:])
    elif name == "Whisper" and not first.isdigit():
        draft.add("whisper 5", *words)
    elif name in _SAME_ARGUMENTS and "_" not in first:  # which would start a sum's coefficients
        draft.add(_SAME_ARGUMENTS[name], *words)
    elif not name:
        raise ValueError("it is cut off after a dot")
    else:
        raise lacking(f"{name}~{first}" if name in (*_SAME_ARGUMENTS, "Diagonal", "LittleKiller") else name)


def _add_jigsaw(draft: Draft, names: str, has_boxes: bool) -> None:
    if not has_boxes:
        draft.add("regions", names)
        return
    if len(names) != draft.geometry.area:
        raise ValueError(f"its Jigsaw has {len(names)} cells, not {draft.geometry.area}")
    for region in dict.fromkeys(names):  # they hold beside the boxes
        draft.add("different", *(draft.geometry.cell_name(c) for c, own in enumerate(names) if own == region))


def _little_killer(start: str, size: int) -> list[str]:
    """Each side of the rim has its own direction."""
    match = re.fullmatch("r([0-9]+)c([0-9]+)", start)
    row, column = (int(match[1]), int(match[2])) if match else (0, 0)
    sides = {(1, 1): column == 1, (1, -1): row == 1, (-1, -1): column == size, (-1, 1): row == size}
    if not any(sides.values()):
        raise ValueError(f"its LittleKiller starts at {start[:20]}, which is not on the rim")
    down, right = max(sides, key=sides.__getitem__)
    places = [(row + step * down, column + step * right) for step in range(size)]
    return [f"r{r}c{c}" for r, c in places if 1 <= r <= size and 1 <= c <= size]
