"""The JSON of f-puzzles, which SudokuPad takes too."""

import re
from collections.abc import Container
from itertools import dropwhile
from typing import Any

from cpmodel.game.geometry import SYMBOLS
from cpmodel.interop.names import FPUZZLES_LINES, FPUZZLES_OUTSIDE, FPUZZLES_SWITCHES, OWN_KEY
from cpmodel.interop.translation import Draft, lacking
from cpmodel.reading.names import Role, credits_in, role_of

_DOTS = {"difference": ("white-dot", "1"), "ratio": ("black-dot", "2")}  # and the value that ours has
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_UNREAD = ("line", "text", "circle", "rectangle", "cage", "ruleset")  # drawings, and prose
_NO_RULES = (
    "size", "grid", "metadata", "fogofwar", "foglight", "highlightConflicts", "disabledlogic",
    "truecandidatesoptions", "successMessage",
)  # fmt: skip
_READ_LAST = ("maximum", "minimum", "negative", "nonconsecutive")  # as they depend on other marks
_OF_A_CELL = ("value", "given", "region", "c", "cArray", "highlight")


def read_fpuzzles(fields: dict[str, Any], ignored: Container[str]) -> Draft:
    key = "grid"
    try:
        draft = _read_grid(fields["grid"], fields["size"], ignored)
        draft.credits = credits_in(fields.get("metadata") or {}) | credits_in(fields)
        is_ours = OWN_KEY in fields and OWN_KEY not in ignored
        fields = {key: value for key, value in fields.items() if value and key.casefold() not in ignored}
        for key, value in fields.items():
            if key in _UNREAD or (key == "metadata" and value.get("rules")):
                if not (is_ours or _only_shows_rules(value, fields)):
                    draft.unread.append(key)
            elif key == OWN_KEY:
                draft.rules += [line.strip() for line in value]
            elif key in FPUZZLES_SWITCHES:
                draft.add(FPUZZLES_SWITCHES[key])
            elif key not in _NO_RULES + _READ_LAST and role_of(key) not in (Role.REMARK, Role.ANSWER):
                for item in value if isinstance(value, list) else [value]:
                    _add_item(draft, key, item)
        key = "grid"
        _add_extremes(draft, fields, ignored)
        key = "negative"
        _add_negatives(draft, fields)
    except (TypeError, LookupError, AttributeError):
        raise ValueError(f"its {key[:30]!r} is not laid out as f-puzzles writes it") from None
    return draft


def _only_shows_rules(drawings: Any, fields: dict[str, Any]) -> bool:
    """A newer rule has a drawing beside its key, for the pages that don't know it."""
    return isinstance(drawings, list) and all(
        re.sub("[^a-z]", "", str(own.get("fromConstraint")).lower()) in fields for own in drawings
    )


def _read_grid(rows: list[list[dict[str, Any]]], size: int, ignored: Container[str]) -> Draft:
    draft = Draft(size)
    if list(map(len, rows)) != [size] * size:
        raise ValueError(f"its grid is not {draft.geometry}")
    cells = [cell for row in rows for cell in row]
    for name, cell in zip(draft.names, cells, strict=True):
        if cell.get("given") and cell.get("value") is not None:
            draft.allow(name, [cell["value"]])
        for key in (key for key, value in cell.items() if value and key.casefold() not in ignored):
            if key == "givenPencilMarks":
                draft.allow(name, cell[key])
            elif key == "parity" and (parity := cell[key].strip().lower()) in ("odd", "even"):
                _add_item(draft, parity, {"cell": name})
            elif key not in (*_OF_A_CELL, "extreme") and role_of(key) is not Role.REMARK:
                raise lacking(key)
    boxes = draft.regions
    regions = draft.regions = [cell.get("region", box) for cell, box in zip(cells, boxes, strict=True)]
    if regions == boxes:
        draft.add_usual_boxes()
    elif None in regions:
        draft.add_regions(regions)
    else:
        draft.add("regions", "".join(SYMBOLS[region] for region in regions))
    return draft


def _add_extremes(draft: Draft, fields: dict[str, Any], ignored: Container[str]) -> None:
    """A maximum or a minimum stands against its neighbours that lack the same mark."""
    cells = zip(draft.names, (cell for row in fields["grid"] for cell in row), strict=True)
    marks = [
        (name, cell["extreme"]) for name, cell in cells if cell.get("extreme") and "extreme" not in ignored
    ]
    marks += [(item["cell"].lower(), key) for key in ("maximum", "minimum") for item in fields.get(key, ())]
    if unknown := [mark for _, mark in marks if mark not in ("max", "maximum", "min", "minimum")]:
        raise lacking("extreme", f"the extreme {unknown[0]!r}")
    marked = dict.fromkeys((cell, mark[:3]) for cell, mark in marks)
    for cell, mark in marked:
        others = [own for own in draft.names if draft.are_neighbours(cell, own) and (own, mark) not in marked]
        if others:
            draft.add("greater" if mark == "max" else "less", cell, *others)


def _add_negatives(draft: Draft, fields: dict[str, Any]) -> None:
    """Any dot exempts its cells. Our `negative` knows only dots of the usual values."""
    kinds = [kind for kind in fields.get("negative", ()) if kind != "foglight"]
    dots = [(key, item) for key in _DOTS for item in fields.get(key, ())]
    unusual = {key for key, item in dots if _value_of(item) not in ("", _DOTS[key][1])}
    marked = [set(map(str.lower, item["cells"])) for _, item in dots]
    if "nonconsecutive" in fields:
        kinds.append("nonconsecutive")
    for kind in kinds:
        if kind == "xv" or (kind == "ratio" and not unusual):
            draft.add("negative", "xv" if kind == "xv" else "black-dot")
        elif kind == "nonconsecutive" and not unusual:
            draft.add("negative white-dot" if dots else "non-consecutive")
        elif kind == "nonconsecutive" or (kind == "ratio" and "ratio" not in unusual):
            for a, b in draft.neighbours_among(draft.names):
                if {a, b} in marked:
                    continue
                if kind == "ratio":
                    draft.add(f"where {a} != 2 * {b} and {b} != 2 * {a}")
                else:
                    draft.add(f"where abs({a} - {b}) != 1")
        elif kind == "ratio":
            raise lacking("negative", "a negative ratio beside other ratios than 2")
        else:
            raise lacking("negative", f"a negative {kind}")


def _value_of(item: Any) -> str:
    value = item.get("value") if isinstance(item, dict) else None
    return "" if value is None else str(value).strip()


def _add_item(draft: Draft, key: str, item: Any) -> None:
    value = _value_of(item)
    if key in FPUZZLES_LINES:
        for line in item["lines"]:
            _add_line(draft, FPUZZLES_LINES[key], value, line)
    elif key in FPUZZLES_OUTSIDE:
        if value:
            draft.add_outside_clue(FPUZZLES_OUTSIDE[key], value, *_place(item["cell"]))
    elif key in ("killercage", "extraregion"):
        draft.add_cage(value, item["cells"])
    elif key in ("littlekillersum", "xv") and value in ("", "0"):
        draft.unread.append(f"{key} with no value")
    elif key == "littlekillersum" and not item.get("cells"):
        draft.add("sum", value, *draft.ray(*_place(item["cell"]), *_DIRECTIONS[item["direction"].upper()]))
    elif key in ("littlekillersum", "xv"):
        draft.add("sum", {"X": 10, "V": 5}.get(value.upper(), value), *item["cells"])
    elif key == "arrow":
        for line in item.get("lines", ()):
            if shaft := list(dropwhile(item["cells"].__contains__, line[1:])):
                draft.add_pill_arrow(item["cells"], shaft)
    elif key in _DOTS:
        _add_dot(draft, key, value, item["cells"])
    elif key in ("odd", "even"):
        draft.allow(item["cell"], range(1 if key == "odd" else 2, draft.geometry.size + 1, 2))
    elif key == "quadruple":
        draft.add_quad(item.get("values", ()), item["cells"])
    elif key == "clone":
        if len(item["cells"]) != len(item["cloneCells"]):
            raise ValueError("a clone has not as many cells as its original")
        draft.rules += [
            f"equal {a} {b}" for a, b in zip(item["cells"], item["cloneCells"], strict=True) if a != b
        ]
    elif key in ("columnindexer", "rowindexer"):
        for cell in item["cells"]:
            draft.add_indexer(cell, of_row=key == "rowindexer")
    else:
        raise lacking(key)


def _place(cell: str) -> tuple[int, int]:
    """It may be off the board."""
    found: Any = re.fullmatch(r"R(\d{1,2})C(\d{1,2})", cell.upper())
    return int(found[1]), int(found[2])


def _add_dot(draft: Draft, key: str, value: str, cells: list[str]) -> None:
    name, usual = _DOTS[key]
    if value in ("", usual):
        draft.add(name, *cells)
    elif not value.isdecimal() or len(cells) != 2:
        raise ValueError(f"a {key} dot needs two cells and a whole number")
    else:
        a, b = (draft.names[draft.number_of(cell)] for cell in cells)
        k = int(value[:9])
        if key == "ratio":
            draft.add(f"where {a} == {k} * {b} or {b} == {k} * {a}")
        else:
            draft.add(f"where abs({a} - {b}) == {k}")


def _add_line(draft: Draft, rule: str, value: str, cells: list[str]) -> None:
    """It may close on itself."""
    size = draft.geometry.size
    is_closed = len(cells) > 2 and cells[0] == cells[-1]
    if rule == "whisper":
        draft.add_line(f"whisper {value or (size + 1) // 2}", cells)
    elif rule in ("entropic", "modular"):
        draft.add_line("modular 3" if rule == "modular" else rule, cells, 2)
    elif rule in ("renban", "nabner"):
        draft.add(rule, *dict.fromkeys(cells))
    elif rule == "lockout":
        draft.add(rule, value or size // 2, *cells)
    elif rule == "double-arrow" and is_closed:
        draft.add_same_sums([[cells[0], cells[0]], cells[1:-1]])
    elif rule == "region-sum" and is_closed:  # so start it where it enters a region
        regions = [draft.regions[draft.number_of(cell)] for cell in cells]
        start = next((place for place, region in enumerate(regions) if region != regions[0]), 0)
        draft.add(rule, *cells[start:-1], *cells[:start])
    else:
        draft.add(rule, *cells)
