"""The strings of Interactive Sudoku Solver: `.Name~argument~cells` over and over."""

import re
from collections.abc import Container

from cpmodel.game.ruleset import MAX_RULES
from cpmodel.interop.names import ISS_OUTSIDE, ISS_SAME_ARGUMENTS
from cpmodel.interop.translation import Draft, lacking

_CELL = re.compile("R([1-9a-p])C([1-9a-p])", re.IGNORECASE)
_OF_NEIGHBOURS = {
    "WhiteDot": "white-dot",
    "BlackDot": "black-dot",
    "X": "sum 10",
    "V": "sum 5",
    "GreaterThan": "greater",
}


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
    has_boxes = ["NoBoxes"] not in items
    jigsaws = sum(item[0] == "Jigsaw" for item in items)
    for name, *words in items:
        if name == "Jigsaw" and words:
            if len(words[-1]) != draft.geometry.area:
                raise ValueError(f"its Jigsaw has {len(words[-1])} cells, not {draft.geometry.area}")
            draft.add_regions(words[-1], beside_boxes=has_boxes or jigsaws > 1)
        elif name == "DisjointSets" and not has_boxes:  # always by the usual boxes
            draft.add_houses(zip(*draft.boxes.regions, strict=True))
        elif name not in ("Shape", "NoBoxes"):
            _add_item(draft, name, list(map(_named, words)))
    if has_boxes:
        draft.add_usual_boxes()
    elif jigsaws != 1:
        draft.add("boxes none")
    return draft


def _add_item(draft: Draft, name: str, words: list[str]) -> None:
    match [name, *words]:
        case ["" | "Given", _, *_]:
            for cell, *digits in (word.split("_") for word in words):
                draft.allow(cell, digits)
        case ["Diagonal", "1" | "-1" as slope]:
            draft.add("diagonal", "up" if slope == "1" else "down")
        case ["LittleKiller", _, _]:
            total, start = sorted(words)
            draft.add("sum", total, *_little_killer(draft, start))
        case ["Cage", total, *cells]:
            draft.add_cage(total, cells)
        case ["Whisper", gap, *cells] if gap.isdigit():
            draft.add_line(f"whisper {gap}", cells)
        case ["Whisper", _, *_]:
            draft.add_line("whisper 5", words)
        case ["Modular", period, *cells] if period.isdecimal():
            draft.add_line(f"modular {period}", cells, int(period[:9]) - 1)
        case ["Entropic", *cells]:
            draft.add_line("entropic", cells, 2)
        case ["Renban", *cells]:
            draft.add("renban", *dict.fromkeys(cells))
        case ["PillArrow", "2" | "3" as length, *cells]:
            draft.add_pill_arrow(cells[: int(length)], cells[int(length) :])
        case ["Quad", corner, *digits]:
            row, column = draft.place_of(corner)
            draft.add_quad(digits, [f"r{row + down}c{column + right}" for down in (0, 1) for right in (0, 1)])
        case ["ContainAtLeast", listed, *cells]:
            draft.add_quad(listed.split("_"), cells)
        case ["Indexing", "C" | "R" as kind, *cells]:
            for cell in cells:
                draft.add_indexer(cell, of_row=kind == "R")
        case ["SameValues", sets, *cells] if sets == str(len(cells)):
            draft.add("equal", *cells)
        case ["EqualSum", *cells] if "-" in cells:
            draft.add_same_sums([run.split() for run in " ".join(cells).split("-")])
        case ["Sum", total, *cells] if "_" in total or len(set(cells)) < len(cells):
            _add_weighted_sum(draft, total, cells)
        case ["StrictKropki"]:
            draft.rules += ["negative white-dot", "negative black-dot"]
        case [_, _, *_] if name in ISS_OUTSIDE:
            _add_outside_clues(draft, name, words)
        case _ if name in _OF_NEIGHBOURS:
            if not (pairs := draft.neighbours_among(words)):
                raise ValueError(f"no two cells of its {name} share a side")
            for pair in pairs:
                draft.add(_OF_NEIGHBOURS[name], *pair)
        case _ if name in ISS_SAME_ARGUMENTS and "LOOP" not in words:
            draft.add(ISS_SAME_ARGUMENTS[name], *words)
        case _:
            argument = [word for word in words[:1] + words[-1:] if word.isdigit() or word == "LOOP"]
            raise lacking(name, "~".join([name, *argument]))


def _add_weighted_sum(draft: Draft, argument: str, cells: list[str]) -> None:
    """The argument is the total, and perhaps `_=_` and a coefficient for each cell."""
    total, _, listed = argument.partition("_=_")
    coefficients = listed.split("_") if listed else ["1"] * len(cells)
    if len(coefficients) != len(cells) or not all(re.fullmatch(r"-?\d+", k) for k in [total, *coefficients]):
        raise ValueError(f"its Sum~{argument[:30]} needs a whole number for the total, and one for each cell")
    terms = (
        f"{k} * {draft.names[draft.number_of(cell)]}" for k, cell in zip(coefficients, cells, strict=True)
    )
    draft.add("where", re.sub(r"(?<!\d)1 \* ", "", " + ".join(terms)).replace("+ -", "- "), "==", total)


def _add_outside_clues(draft: Draft, name: str, words: list[str]) -> None:
    """A row or a column, with its clue from the top or the left, and that from the other end."""
    line, *clues = words[::-1] if words[0].isdigit() else words
    if not re.fullmatch("[RC][1-9a-p]", line, re.IGNORECASE) or len(clues) > 2:
        raise ValueError(f"its {name} needs a row or a column, such as C2, and one or two clues")
    for clue, end in zip(clues, (0, draft.geometry.size + 1), strict=False):
        if clue:
            place = (int(line[1], 36), end) if line[0] in "Rr" else (end, int(line[1], 36))
            draft.add_outside_clue(ISS_OUTSIDE[name], clue, *place)


def _little_killer(draft: Draft, start: str) -> list[str]:
    """Each side of the rim has its own direction."""
    row, column = draft.place_of(start)
    size = draft.geometry.size
    sides = {(1, 1): column == 1, (1, -1): row == 1, (-1, -1): column == size, (-1, 1): row == size}
    for direction, is_on_that_side in sides.items():
        if is_on_that_side:
            return draft.ray(row, column, *direction)
    raise ValueError(f"its LittleKiller starts at {start}, which is not on the rim")
