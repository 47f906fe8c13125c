"""Translate the JSON of f-puzzles into our clues and rules."""

import json
import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.layout import Layout
from cpmodel.interop.fpuzzles.left_out import (
    PARTS_READ,
    PLAYERS_MARKS,
    players_marks,
    unread_metadata,
    unread_parts_of_item,
)
from cpmodel.interop.fpuzzles.lz_string import decompress
from cpmodel.interop.fpuzzles.names import OUR_KEY, PENCIL_MARKS, SWITCHES
from cpmodel.interop.fpuzzles.read_items import add_item, items_under
from cpmodel.interop.fpuzzles.read_neighbours import add_extremes, add_negative_constraints
from cpmodel.interop.translation import Translation, UnsupportedRuleError, credits_in

_DRAWINGS_AND_PROSE = ("line", "text", "circle", "rectangle", "cage", "ruleset")
_KEYS_READ_APART = ("size", "grid", "title", "author", "Title", "Author", "nonconsecutive")
_EDITORS_SETTINGS = ("highlightConflicts", "disabledlogic", "truecandidatesoptions")
_KEYS_FOR_PLAY = ("fogofwar", "foglight", "successMessage")

_CELL_KEYS_READ_APART = ("value", "given", "region", "centerPencilMarks", *PLAYERS_MARKS)
_CELL_COLOURS = ("c", "cArray", "highlight")

_MOST_NAMES_SHOWN = 12
_LONGEST_NAME_SHOWN = 40


class KeyFilter(NamedTuple):
    """The caller's word on which keys to pass over. Any other unknown key is refused, as it may be a rule.

    Attributes:
        ignored: The keys that the user wants left out, in lower case.
        is_remark: Whether a key and its value are something like an id or a grade.
        is_answer: Whether a key names something like a solution.
    """

    ignored: Container[str]
    is_remark: Callable[[str, object], bool]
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


def read_fpuzzles(puzzle: dict[str, Any], key_filter: KeyFilter, note: Callable[[str], None]) -> Translation:
    """Translate the parsed JSON of a `puzzle`, without the keys that the `key_filter` passes over.

    `note` is called with each message for the user, such as on a player's pencil marks.

    Raises:
        UnsupportedRuleError: If none of our rules can state one of the puzzle's.
        ValueError: If the puzzle is damaged.
    """
    with _reporting_bad_layout("size"):
        translation = Translation(puzzle["size"])
    reader = _Reader(translation, puzzle, key_filter, note)
    with _reporting_bad_layout("grid"):
        reader.add_grid(puzzle["grid"])
    with _reporting_bad_layout("metadata"):
        translation.credits = credits_in(reader.fields.get("metadata", {})) | credits_in(puzzle)
    for key in reader.fields:
        with _reporting_bad_layout(key):
            reader.add_field(key)

    # These rules depend on other marks, so they come last.
    add_extremes(translation, reader.extremes)
    with _reporting_bad_layout("negative"):
        add_negative_constraints(translation, reader.fields)
    if reader.left_out:
        note(f"these are not read, so the puzzle is taken without them: {_shown(reader.left_out)}")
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


def _shown(names: Iterable[str]) -> str:
    """Return some names as a list for a message, which stays short whatever the puzzle holds."""
    distinct_names = list(dict.fromkeys(name[:_LONGEST_NAME_SHOWN] for name in names))
    shown = ", ".join(distinct_names[:_MOST_NAMES_SHOWN])
    more = len(distinct_names) - _MOST_NAMES_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown


class _Reader:
    """The reading of one puzzle into a translation.

    Attributes:
        fields: The puzzle's fields that are in use.
        extremes: The maxima and minima so far, each as a cell's name and its mark.
        left_out: The names of what has been passed over so far, apart from drawings and prose.
    """

    def __init__(
        self,
        translation: Translation,
        puzzle: dict[str, Any],
        key_filter: KeyFilter,
        note: Callable[[str], None],
    ) -> None:
        self.fields = key_filter.fields_in_use(puzzle)
        self.extremes: list[tuple[str, object]] = []
        self.left_out: list[str] = []
        self._translation = translation
        self._key_filter = key_filter
        self._note = note
        self._is_our_link = OUR_KEY in puzzle and OUR_KEY not in key_filter.ignored

    def add_grid(self, rows: list[list[dict[str, Any]]]) -> None:
        """Add the clues, the regions, and the marks in single cells, from the grid's `rows`."""
        geometry = self._translation.geometry
        if [len(row) for row in rows] != [geometry.size] * geometry.size:
            raise ValueError(f"its grid is not {geometry}")
        cells = [cell for row in rows for cell in row]
        for name, cell in zip(self._translation.cell_names, cells, strict=True):
            self._add_cell(name, cell)
        _add_layout(self._translation, cells)

    def _add_cell(self, name: str, cell: dict[str, Any]) -> None:
        """Add a cell's clue and its marks. A value that is not `given` is only a player's entry."""
        translation = self._translation
        if cell.get("given") and cell.get("value") is not None:
            translation.allow_digits(name, [cell["value"]])
        fields = self._key_filter.fields_in_use(cell)
        self.left_out += players_marks(fields)
        for key, value in fields.items():
            if key == PENCIL_MARKS:
                translation.allow_digits(name, value)
            elif key == "parity" and (parity := value.strip().lower()) in ("odd", "even"):
                add_item(translation, parity, {"cell": name})
            elif key == "extreme":
                self.extremes.append((name, value))
            elif key in _CELL_COLOURS:
                translation.unread.append(f"the cells' colours ({key})")
            elif key not in _CELL_KEYS_READ_APART:
                if not self._key_filter.is_remark(key, value):
                    raise UnsupportedRuleError(key)
                self.left_out.append(key)

    def add_field(self, key: str) -> None:
        """Add the rules that stand under this `key` of the puzzle, or record that it is passed over."""
        translation = self._translation
        _, is_remark, is_answer = self._key_filter
        value = self.fields[key]
        match key:
            case _ if key in _KEYS_READ_APART or key in _EDITORS_SETTINGS or key == "solution":
                pass
            case _ if key in _DRAWINGS_AND_PROSE:
                # In a link of ours, every rule is under some key, and these only repeat the rules.
                if not self._is_our_link and not _are_drawings_of_keys(value, self.fields):
                    translation.unread.append(key)
            case "metadata":
                self.left_out += unread_metadata(value)
                if value.get("rules") and not self._is_our_link:
                    translation.unread.append("metadata.rules")
            case "negative":
                self.left_out += [kind for kind in items_under(key, self.fields) if kind == "foglight"]
            case "disjointgroups":
                self._add_disjoint_groups()
            case _ if key in SWITCHES:
                translation.add_rule(SWITCHES[key])
            case _ if key == OUR_KEY:
                translation.rules += [line.strip() for line in items_under(key, self.fields)]
            case _ if key in PARTS_READ:
                for item in items_under(key, self.fields):
                    self._add_item(key, item)
            case _ if key in _KEYS_FOR_PLAY or is_remark(key, value) or is_answer(key):
                self.left_out.append(key)
            case _:
                raise UnsupportedRuleError(key)

    def _add_item(self, key: str, item: Any) -> None:
        if key in ("maximum", "minimum"):
            self.extremes.append((self._translation.checked_name(item["cell"]), key))
        elif key == "entropicline" and self._is_our_link:
            # A stored link of ours may have this key at any size, and means our own classes by it.
            for cells in item["lines"]:
                self._translation.add_line("entropic", cells, reach=2)
        else:
            add_item(self._translation, key, item)
        self.left_out += unread_parts_of_item(key, item)

    def _add_disjoint_groups(self) -> None:
        """Add the disjoint groups, which f-puzzles takes from its default boxes whatever the regions are."""
        translation = self._translation
        boxes = translation.default_boxes.regions
        if self._is_our_link:  # A stored link of ours may have this key under any layout, and means our rule.
            translation.add_rule("disjoint")
        elif Layout.of_region_names(translation.geometry, translation.region_of_cell).regions != boxes:
            translation.add_houses(zip(*boxes, strict=True))
            self._note(
                "its disjoint groups are read as f-puzzles has them, from the usual boxes, though SudokuPad "
                "takes them from the regions; for that, give `ignore=['disjointgroups']` and "
                "`rules=['disjoint']`"
            )
        elif boxes != translation.geometry.rows:
            # At a prime size the boxes are the rows. Their groups are then the columns, and need no rule.
            translation.add_rule("disjoint")


def _are_drawings_of_keys(drawings: Any, fields: dict[str, Any]) -> bool:
    """Return whether all the drawings only show rules that also stand under their own keys.

    A newer rule has a drawing beside its key, for the pages that don't know it. Such a drawing names its
    rule, as "Region Sum Line" names the key "regionsumline". German and Dutch whispers share one key.
    """
    if not isinstance(drawings, list):
        return False
    rule_names = (str(drawing.get("fromConstraint")) for drawing in drawings)
    return all(re.sub("german|dutch|[^a-z]", "", name.lower()) in fields for name in rule_names)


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
