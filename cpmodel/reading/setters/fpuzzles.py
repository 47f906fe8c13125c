"""The JSON of f-puzzles, which SudokuPad takes too."""

from typing import Any

from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.layout import CLASSIC_SIZES, Layout, boxes_rule, squarest_box
from cpmodel.reading.setters.draft import Draft, lacking

_SWITCHES = {
    "diagonal+": "diagonal up",
    "diagonal-": "diagonal down",
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "disjointgroups": "disjoint",
    "nonconsecutive": "non-consecutive",
}
_LINES = {"thermometer": "thermo", "renban": "renban", "palindrome": "palindrome"}
_DOTS = {"difference": ("white-dot", "1"), "ratio": ("black-dot", "2")}  # and the value that ours has
_UNREAD = ("line", "text", "circle", "rectangle", "cage", "ruleset")  # drawings, and prose
_NO_RULES = (
    "size", "grid", "title", "author", "solution", "highlightConflicts", "disabledlogic",
    "truecandidatesoptions", "successMessage",
)  # fmt: skip


def read_fpuzzles(fields: dict[str, Any]) -> Draft:
    key = "grid"
    try:
        draft = _read_grid(fields["grid"], fields["size"])
        for key, value in fields.items():
            if not value or key in _NO_RULES:
                continue
            if key in _UNREAD:
                draft.unread.append(key)
            elif key in _SWITCHES:
                draft.add(_SWITCHES[key])
            else:
                for item in value if isinstance(value, list) else [value]:
                    _add_item(draft, key, item)
    except (TypeError, LookupError, AttributeError):
        raise ValueError(f"its {key[:30]!r} is not laid out as f-puzzles writes it") from None
    if fields.get("nonconsecutive") and any(map(fields.get, _DOTS)):
        raise lacking("nonconsecutive beside dots, which exempt their cells")
    return draft


def _read_grid(rows: list[list[dict[str, Any]]], size: int) -> Draft:
    draft = Draft(size)
    geometry = draft.geometry
    if list(map(len, rows)) != [size] * size:
        raise ValueError(f"its grid is not {geometry}")
    boxes = Layout.of_boxes(geometry, *squarest_box(size)).region_numbers()
    cells = [cell for row in rows for cell in row]
    for name, cell in zip(map(geometry.cell_name, geometry.cells), cells, strict=True):
        if cell.get("given") and cell.get("value") is not None:
            draft.allow(name, [cell["value"]])
        if cell.get("givenPencilMarks"):
            draft.allow(name, cell["givenPencilMarks"])
    regions = [cell.get("region", box) for cell, box in zip(cells, boxes, strict=True)]
    if all(region is None for region in regions):
        draft.add("boxes none")
    elif None in regions:
        raise lacking("cells outside every region")
    elif regions != boxes:
        draft.add("regions", "".join(SYMBOLS[region] for region in regions))
    elif size not in CLASSIC_SIZES:
        draft.add(boxes_rule(size))
    return draft


def _add_item(draft: Draft, key: str, item: Any) -> None:
    value = str(item.get("value") or "") if isinstance(item, dict) else ""
    if key in _LINES or key == "whispers":
        name = _LINES.get(key) or f"whisper {value or (draft.geometry.size + 1) // 2}"
        for line in item["lines"]:
            draft.add(name, *line)
    elif key in ("killercage", "extraregion"):
        draft.add(f"cage {value}" if value else "different", *item["cells"])
    elif key == "littlekillersum" and not value:
        draft.unread.append("littlekillersum with no value")
    elif key in ("littlekillersum", "xv"):
        draft.add("sum", {"X": 10, "V": 5}.get(value.upper(), value), *item["cells"])
    elif key == "arrow":
        if len(item["cells"]) != 1:
            raise lacking("an arrow with a circle of several cells")
        for line in item["lines"] or [[]]:
            draft.add("arrow", *item["cells"], *line[1:])
    elif key in _DOTS:
        name, usual = _DOTS[key]
        if value not in ("", usual):
            raise lacking(f"a {key} dot with the value {value}")
        draft.add(name, *item["cells"])
    elif key in ("odd", "even"):
        draft.allow(item["cell"].lower(), draft.geometry.digits[key == "even" :: 2])
    else:
        raise lacking(key)
