"""Write a board as the JSON of f-puzzles, in a link to play it or to edit it.

A rule stands under its key, if f-puzzles has one that means exactly the same. Any other rule is only drawn
and put in words, and its text goes under our own key, so that we can read it again.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.rules.rule import Rule
from cpmodel.interop.fpuzzles.captions import rules_in_words
from cpmodel.interop.fpuzzles.drawings import Drawing, drawings_of
from cpmodel.interop.fpuzzles.looks import drawings_beside_key
from cpmodel.interop.fpuzzles.lz_string import compress
from cpmodel.interop.fpuzzles.names import OUR_KEY, PENCIL_MARKS
from cpmodel.interop.fpuzzles.write_items import Entry, has_default_boxes, native_entries

LINK_PREFIXES = {
    "sudokupad": "https://sudokupad.app/fpuzzles",
    "fpuzzles": "https://www.f-puzzles.com/?load=",
}

_LARGEST_SIZE_IN_FPUZZLES = 16
_LARGEST_DIGIT_IN_SUDOKUPAD = 9

_LOST_WEIGHTS_SENTENCE = "If this is a Target puzzle, its weights are lost here: this page keeps no score."
_LOST_WEIGHTS_NOTE = (
    "the weights are lost, as a link has no score; if this is a Target puzzle, players can't tell which "
    "completion is the best"
)


class Link(NamedTuple):
    """A link to a puzzle.

    Attributes:
        url: The link itself.
        unenforced_rules: The rules that have no key, and that no program will therefore enforce.
        notes: Sentences for the user on what else the link loses.
    """

    url: str
    unenforced_rules: list[Rule]
    notes: tuple[str, ...]


def write_link(board: Board, site: str, solution: Board | None) -> Link:
    """Return a link to a `board`, with its `solution` if any. The `site` is a key of `LINK_PREFIXES`.

    Raises:
        InputError: If the site has no board of this size.
    """
    if site == "fpuzzles" and board.size > _LARGEST_SIZE_IN_FPUZZLES:
        raise InputError(
            f"f-puzzles takes sizes up to {_LARGEST_SIZE_IN_FPUZZLES}, and this board is {board.geometry}"
        )

    entries = []
    drawings = []
    key_of_rule = {}
    unenforced_rules = []
    for rule in board.ruleset.rules:
        if rule_entries := native_entries(rule, board):
            key_of_rule[rule] = rule_entries[0].key
            entries += rule_entries
            drawings += drawings_beside_key(rule, key_of_rule[rule])
        else:
            unenforced_rules.append(rule)
            drawings += drawings_of(rule, rule.marks())

    fields: dict[str, Any] = {"size": board.size, **board.credits, "grid": _grid(board)}
    _add_entries(fields, entries)
    _add_drawings(fields, drawings)
    fields["ruleset"] = rules_in_words(board, key_of_rule)
    fields[OUR_KEY] = [rule.text for rule in unenforced_rules]
    if solution:
        fields["solution"] = list(solution.cells)
    else:
        fields["ruleset"] += "\n" + _LOST_WEIGHTS_SENTENCE

    packed = compress(json.dumps(fields, separators=(",", ":")))
    # SudokuPad takes the puzzle from a path, which it percent-decodes. f-puzzles unpacks its query as it is.
    url = LINK_PREFIXES[site] + (quote(packed, safe="") if site == "sudokupad" else packed)
    return Link(url, unenforced_rules, tuple(_notes(fields, site)))


def _grid(board: Board) -> list[list[dict[str, object]]]:
    """Return the rows of cells, with their clues, and their regions unless those are the default boxes."""
    cells: list[dict[str, object]] = [{"value": clue, "given": True} if clue else {} for clue in board.cells]
    layout = board.ruleset.layout
    if not has_default_boxes(layout):
        for cell, region in zip(cells, layout.region_numbers(), strict=True):
            cell["region"] = region if layout.regions else None
    return [[cells[index] for index in row] for row in board.geometry.rows]


def _add_entries(fields: dict[str, Any], entries: Iterable[Entry]) -> None:
    for key, item in entries:
        if item is True:
            fields[key] = True
        elif key == PENCIL_MARKS and isinstance(item, dict):
            cell = fields["grid"][item["row"]][item["column"]]
            # The solver for f-puzzles enforces the first key, and the pages show the second.
            cell[PENCIL_MARKS] = cell["centerPencilMarks"] = item["digits"]
        else:
            fields.setdefault(key, []).append(item)


def _add_drawings(fields: dict[str, Any], drawings: Iterable[Drawing]) -> None:
    """Add the drawings without repeats, since a cell would turn darker if it got the same tint twice."""
    distinct_drawings = {json.dumps(drawing): drawing for drawing in drawings}.values()
    # The widest come first, so that they don't hide the narrow ones.
    for key, item in sorted(distinct_drawings, key=lambda drawing: -drawing.item.get("width", 0)):
        fields.setdefault(key, []).append(item)


def _notes(fields: dict[str, Any], site: str) -> Iterator[str]:
    if "solution" not in fields:  # Only the score could single out an answer.
        yield _LOST_WEIGHTS_NOTE
    if site == "sudokupad" and fields["size"] > _LARGEST_DIGIT_IN_SUDOKUPAD:
        yield "SudokuPad's solution has one character for each cell, so it can't check the digits above 9"
    if site == "fpuzzles" and "lockout" in fields:
        yield "f-puzzles needs a user script of its own for lockout lines, and SudokuSolver passes over them"
