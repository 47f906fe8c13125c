"""The JSON of f-puzzles, which SudokuPad takes too."""

import re
from collections.abc import Container
from typing import Any

from cpmodel.game.geometry import SYMBOLS
from cpmodel.reading.names import Role, role_of
from cpmodel.reading.setters.draft import Draft, lacking

_SWITCHES = {
    "diagonal+": "diagonal up",
    "diagonal-": "diagonal down",
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "disjointgroups": "disjoint",
    "nonconsecutive": "non-consecutive",
}
_LINES = {"thermometer": "thermo", "palindrome": "palindrome"}
_DOTS = {"difference": ("white-dot", "1"), "ratio": ("black-dot", "2")}  # and the value that ours has
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_UNREAD = ("line", "text", "circle", "rectangle", "cage", "ruleset")  # drawings, and prose
_NO_RULES = (
    "size", "grid", "metadata", "fogofwar", "foglight", "highlightConflicts", "disabledlogic",
    "truecandidatesoptions", "successMessage",
)  # fmt: skip
_OF_A_CELL = ("value", "given", "region", "c", "cArray", "highlight")


def read_fpuzzles(fields: dict[str, Any], ignored: Container[str]) -> Draft:
    key = "grid"
    try:
        draft = _read_grid(fields["grid"], fields["size"], ignored)
        fields = {key: value for key, value in fields.items() if value and key.casefold() not in ignored}
        for key, value in fields.items():
            if key in _UNREAD or (key == "metadata" and value.get("rules")):
                draft.unread.append(key)
            elif key in _SWITCHES:
                draft.add(_SWITCHES[key])
            elif key not in _NO_RULES and role_of(key) not in (Role.REMARK, Role.ANSWER):
                for item in value if isinstance(value, list) else [value]:
                    _add_item(draft, key, item)
        key = "grid"
        _add_extremes(draft, fields, ignored)
    except (TypeError, LookupError, AttributeError):
        raise ValueError(f"its {key[:30]!r} is not laid out as f-puzzles writes it") from None
    if "nonconsecutive" in fields and any(map(fields.get, _DOTS)):
        raise lacking("nonconsecutive", "nonconsecutive beside dots, which exempt their cells")
    return draft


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
    boxes = draft.boxes.region_numbers()
    regions = [cell.get("region", box) for cell, box in zip(cells, boxes, strict=True)]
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
        for other in draft.names:
            if draft.are_neighbours(cell, other) and (other, mark) not in marked:
                draft.add("thermo", *((other, cell) if mark == "max" else (cell, other)))


def _add_item(draft: Draft, key: str, item: Any) -> None:
    value = str(item.get("value") or "") if isinstance(item, dict) else ""
    if key in (*_LINES, "whispers", "renban"):
        for line in item["lines"]:
            if key == "whispers":
                draft.add_whisper(value or (draft.geometry.size + 1) // 2, line)
            else:
                draft.add(_LINES.get(key, key), *(dict.fromkeys(line) if key == "renban" else line))
    elif key in ("killercage", "extraregion"):
        draft.add_cage(value, item["cells"])
    elif key in ("littlekillersum", "xv") and value in ("", "0"):
        draft.unread.append(f"{key} with no value")
    elif key == "littlekillersum" and not item.get("cells"):
        row, column = map(int, re.findall(r"\d{1,2}", item["cell"]))
        draft.add("sum", value, *draft.ray(row, column, *_DIRECTIONS[item["direction"].upper()]))
    elif key in ("littlekillersum", "xv"):
        draft.add("sum", {"X": 10, "V": 5}.get(value.upper(), value), *item["cells"])
    elif key == "arrow":
        for line in item.get("lines", ()):
            if len(item["cells"]) != 1:
                raise lacking(key, "an arrow with a circle of several cells")
            draft.add("arrow", *item["cells"], *line[1:])
    elif key in _DOTS:
        name, usual = _DOTS[key]
        if value not in ("", usual):
            raise lacking(key, f"a {key} dot with the value {value}")
        draft.add(name, *item["cells"])
    elif key in ("odd", "even"):
        draft.allow(item["cell"], draft.geometry.digits[key == "even" :: 2])
    elif key not in ("maximum", "minimum") and (key, item) != ("negative", "foglight"):
        raise lacking(key)
