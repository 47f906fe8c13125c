"""Write a board as the JSON of f-puzzles, in a link to play it or to edit it.

A rule stands under its key, if f-puzzles has one that means exactly the same. Any other rule is only drawn
and put in words, and its text goes under our own key, so that we can read it again.
"""

import json
from typing import Any, NamedTuple
from urllib.parse import quote

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.layout import Layout, squarest_box
from cpmodel.game.rules.rule import Rule
from cpmodel.interop.fpuzzles.drawings import drawings_of
from cpmodel.interop.fpuzzles.lz_string import compress
from cpmodel.interop.fpuzzles.names import LINES, OUR_KEY
from cpmodel.interop.fpuzzles.write_items import Entry, native_entries
from cpmodel.writing.svg import rule_captions

LINK_PREFIXES = {
    "sudokupad": "https://sudokupad.app/fpuzzles",
    "fpuzzles": "https://www.f-puzzles.com/?load=",
}

# The pages draw their older rules themselves. The newer ones need a drawing beside their key.
_OLDER_LINES = {"thermometer", "palindrome", "betweenline"}
_KEYS_THAT_NEED_DRAWINGS = (set(LINES) - _OLDER_LINES) | {"xsum", "skyscraper", "rowindexer", "columnindexer"}

_LARGEST_SIZE_IN_FPUZZLES = 16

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
    unenforced_rules = []
    for rule in board.ruleset.rules:
        rule_entries = native_entries(rule, board.ruleset.rules)
        if rule_entries:
            entries += rule_entries
            entries += _drawings_beside_key(rule, rule_entries[0].key)
        else:
            unenforced_rules.append(rule)
            entries += [Entry(key, item) for key, item in drawings_of(rule)]

    fields: dict[str, Any] = {"size": board.size, **board.credits, "grid": _grid(board)}
    for key, item in entries:
        if item is True:
            fields[key] = True
        else:
            fields.setdefault(key, []).append(item)
    fields["ruleset"] = _rules_in_words(board, unenforced_rules)
    fields[OUR_KEY] = [rule.text for rule in unenforced_rules]
    if solution:
        fields["solution"] = list(solution.cells)

    packed = compress(json.dumps(fields, separators=(",", ":")))
    # SudokuPad takes the puzzle from a path, which it percent-decodes. f-puzzles unpacks its query as it is.
    url = LINK_PREFIXES[site] + (quote(packed, safe="") if site == "sudokupad" else packed)
    # Without a unique solution, only the score can single out an answer.
    notes = () if solution else (_LOST_WEIGHTS_NOTE,)
    return Link(url, unenforced_rules, notes)


def _drawings_beside_key(rule: Rule, rule_key: str) -> list[Entry]:
    """Return the drawings that a rule needs beside its key, each of which names that key."""
    if rule_key not in _KEYS_THAT_NEED_DRAWINGS:
        return []
    return [Entry(key, {**item, "fromConstraint": rule_key}) for key, item in drawings_of(rule)]


def _grid(board: Board) -> list[list[dict[str, object]]]:
    """Return the rows of cells, with their clues, and their regions unless those are the default boxes."""
    cells: list[dict[str, object]] = [{"value": clue, "given": True} if clue else {} for clue in board.cells]
    layout = board.ruleset.layout
    default_boxes = Layout.of_boxes(board.geometry, *squarest_box(board.size))
    if layout.regions != default_boxes.regions:
        for cell, region in zip(cells, layout.region_numbers(), strict=True):
            cell["region"] = region if layout.regions else None
    return [[cells[index] for index in row] for row in board.geometry.rows]


def _rules_in_words(board: Board, unenforced_rules: list[Rule]) -> str:
    """Return the text that the page shows to the player."""
    layout = board.ruleset.layout
    if not layout.regions:
        houses = "row and column"
    elif layout.box:
        houses = "row, column and box"
    else:
        houses = "row, column and region"
    sentences = [f"Each {houses} holds the digits 1 to {board.size} once.", *rule_captions(board)]
    if unenforced_rules:
        rule_texts = "; ".join(rule.text for rule in unenforced_rules)
        sentences.append(f"No checker enforces these: {rule_texts}.")
    return "\n".join(sentences)
