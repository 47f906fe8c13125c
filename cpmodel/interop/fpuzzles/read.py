"""Translate the JSON of f-puzzles into our clues and rules."""

import json
import re
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cpmodel.game.geometry import SYMBOLS
from cpmodel.interop.fpuzzles.lz_string import decompress
from cpmodel.interop.fpuzzles.names import OUR_KEY, SWITCHES
from cpmodel.interop.fpuzzles.read_items import add_item
from cpmodel.interop.fpuzzles.read_neighbours import add_extremes, add_negative_constraints
from cpmodel.interop.translation import Translation, UnsupportedRuleError, credits_in

_DRAWINGS_AND_PROSE = ("line", "text", "circle", "rectangle", "cage", "ruleset")
_KEYS_WITHOUT_RULES = (
    "size",
    "grid",
    "metadata",
    "fogofwar",
    "foglight",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
)
_KEYS_READ_LAST = ("maximum", "minimum", "negative", "nonconsecutive")  # They depend on other marks.

# These keys of a cell are no unknown rules: they are read elsewhere, or give only its colours.
_CELL_KEYS_READ_APART = ("value", "given", "region", "extreme")
_CELL_COLOURS = ("c", "cArray", "highlight")


class KeyFilter(NamedTuple):
    """The caller's word on which keys to pass over. Any other unknown key is refused, as it may be a rule.

    Attributes:
        ignored: The keys that the user wants left out, in lower case.
        is_remark: Whether a key names something like an id, a grade or a player's notes.
        is_answer: Whether a key names something like a solution.
    """

    ignored: Container[str]
    is_remark: Callable[[str], bool]
    is_answer: Callable[[str], bool]

    def fields_in_use(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Return those of the `fields` that are neither empty, nor false, nor ignored."""
        return {key: value for key, value in fields.items() if value and key.casefold() not in self.ignored}


def unpack_json(packed: str) -> Any:
    """Return the value that is `packed` in a link, or raise ValueError if the link is damaged."""
    with_plus_signs = packed.strip().replace(" ", "+")  # A browser reads a + as a space.
    symbols = re.sub("[^-A-Za-z0-9+/]", "", with_plus_signs)
    try:
        return json.loads(decompress(symbols))
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("the link is damaged: it holds no JSON") from None


def read_fpuzzles(puzzle: dict[str, Any], key_filter: KeyFilter) -> Translation:
    """Translate the parsed JSON of a `puzzle`, without the keys that the `key_filter` passes over.

    Raises:
        UnsupportedRuleError: If none of our rules can state one of the puzzle's.
        ValueError: If the puzzle is damaged.
    """
    with _reporting_bad_layout("grid"):
        translation = _read_grid(puzzle["grid"], puzzle["size"], key_filter)
        translation.credits = credits_in(puzzle.get("metadata") or {}) | credits_in(puzzle)
        fields = key_filter.fields_in_use(puzzle)

    # In a link of ours, every rule is under some key, and the drawings and the prose only repeat the rules.
    is_our_link = OUR_KEY in puzzle and OUR_KEY not in key_filter.ignored
    for key, value in fields.items():
        with _reporting_bad_layout(key):
            is_for_people = key in _DRAWINGS_AND_PROSE or (key == "metadata" and value.get("rules"))
            if not is_for_people:
                _add_field(translation, key, value, key_filter)
            elif not is_our_link and not _are_drawings_of_keys(value, fields):
                translation.unread.append(key)

    with _reporting_bad_layout("grid"):
        add_extremes(translation, fields, key_filter.ignored)
    with _reporting_bad_layout("negative"):
        add_negative_constraints(translation, fields)
    return translation


@contextmanager
def _reporting_bad_layout(key: str) -> Iterator[None]:
    """Turn the errors that JSON of the wrong shape causes into a ValueError that names the key.

    This spares the readers from checking the type of every value before they use it.
    """
    try:
        yield
    except (TypeError, LookupError, AttributeError):
        raise ValueError(f"its {key[:30]!r} is not laid out as f-puzzles writes it") from None


def _add_field(translation: Translation, key: str, value: Any, key_filter: KeyFilter) -> None:
    """Add the rules that stand under one of the puzzle's keys, if it has any."""
    if key in _KEYS_WITHOUT_RULES or key in _KEYS_READ_LAST:
        return
    if key == OUR_KEY:
        translation.rules += [line.strip() for line in value]
    elif key in SWITCHES:
        translation.add_rule(SWITCHES[key])
    elif not key_filter.is_remark(key) and not key_filter.is_answer(key):
        items = value if isinstance(value, list) else [value]
        for item in items:
            add_item(translation, key, item)


def _are_drawings_of_keys(drawings: Any, fields: dict[str, Any]) -> bool:
    """Return whether all the drawings only show rules that also stand under their own keys.

    A newer rule has a drawing beside its key, for the pages that don't know it. Such a drawing names its
    rule, as "Region Sum Line" names the key "regionsumline".
    """
    if not isinstance(drawings, list):
        return False
    rule_names = (str(drawing.get("fromConstraint")) for drawing in drawings)
    return all(re.sub("[^a-z]", "", name.lower()) in fields for name in rule_names)


def _read_grid(rows: list[list[dict[str, Any]]], size: int, key_filter: KeyFilter) -> Translation:
    """Start a translation with the clues, the regions, and the marks in single cells."""
    translation = Translation(size)
    if [len(row) for row in rows] != [size] * size:
        raise ValueError(f"its grid is not {translation.geometry}")
    cells = [cell for row in rows for cell in row]
    for name, cell in zip(translation.cell_names, cells, strict=True):
        _add_cell(translation, name, cell, key_filter)
    _add_layout(translation, cells)
    return translation


def _add_cell(translation: Translation, name: str, cell: dict[str, Any], key_filter: KeyFilter) -> None:
    """Add a cell's clue and its marks. A value that is not `given` is only a player's entry."""
    if cell.get("given") and cell.get("value") is not None:
        translation.allow_digits(name, [cell["value"]])
    for key, value in key_filter.fields_in_use(cell).items():
        if key == "givenPencilMarks":
            translation.allow_digits(name, value)
        elif key == "parity" and (parity := value.strip().lower()) in ("odd", "even"):
            add_item(translation, parity, {"cell": name})
        elif key not in _CELL_KEYS_READ_APART + _CELL_COLOURS and not key_filter.is_remark(key):
            raise UnsupportedRuleError(key)


def _add_layout(translation: Translation, cells: list[dict[str, Any]]) -> None:
    """Add the boxes or the regions. A cell names its region, or null for none, unless that is its box."""
    boxes = translation.default_boxes.region_numbers()
    regions = [cell.get("region", box) for cell, box in zip(cells, boxes, strict=True)]
    translation.region_of_cell = regions
    if regions == boxes:
        translation.add_default_boxes()
    elif None in regions:
        translation.add_regions(regions)
    else:
        translation.add_rule("regions", "".join(SYMBOLS[region] for region in regions))
