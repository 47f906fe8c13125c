"""Name the parts of f-puzzles' JSON that reading passes over, so that none is dropped in silence."""

from collections.abc import Iterator
from typing import Any

from cpmodel.interop.fpuzzles.names import LINES, OUTSIDE_CLUES, PENCIL_MARKS

# For each key with items, these are the parts of an item that are read.
PARTS_READ = {
    **dict.fromkeys(LINES, ("lines",)),
    **dict.fromkeys(["whispers", "lockout"], ("lines", "value")),
    **dict.fromkeys(OUTSIDE_CLUES, ("cell", "value")),
    **dict.fromkeys(["killercage", "extraregion", "xv", "difference", "ratio"], ("cells", "value")),
    **dict.fromkeys(["odd", "even", "maximum", "minimum"], ("cell",)),
    **dict.fromkeys(["rowindexer", "columnindexer"], ("cells",)),
    "littlekillersum": ("cell", "cells", "direction", "value"),
    "arrow": ("cells", "lines"),
    "quadruple": ("cells", "values"),
    "clone": ("cells", "cloneCells"),
}
# The solution is found anew, and the rules in words get the note on prose.
_METADATA_KNOWN = ("title", "author", "solution", "rules")
# A cell may have these lists of digits beside its marks in the centre.
PLAYERS_MARKS = ("cornerPencilMarks", "candidates", "pencilMarks", "notes")
_NOTHING: tuple[object, ...] = (None, "", [], {})


def unread_parts_of_item(key: str, item: dict[str, Any]) -> list[str]:
    """Return the names, such as "killercage.unique", of the unread parts of an `item` under this `key`."""
    parts = [part for part, value in item.items() if value not in _NOTHING]
    return [f"{key}.{part}" for part in parts if part not in PARTS_READ[key]]


def unread_metadata(metadata: dict[str, Any]) -> list[str]:
    """Return the names of the unread parts of the `metadata`, where SudokuPad keeps some rules too."""
    parts = [part for part, value in metadata.items() if value]
    return [f"metadata.{part}" for part in parts if part.lower() not in _METADATA_KNOWN]


def players_marks(cell: dict[str, Any]) -> Iterator[str]:
    """Yield the names of what a player has written in a `cell`, which has only its keys in use."""
    if "value" in cell and "given" not in cell:
        yield "a value that is not given"
    # A setter's pencil marks are shown as those in the centre.
    if cell.get("centerPencilMarks") not in (None, cell.get(PENCIL_MARKS)):
        yield "centerPencilMarks"
    yield from (key for key in PLAYERS_MARKS if key in cell)
