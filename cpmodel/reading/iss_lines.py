"""Turn lines of Interactive Sudoku Solver's (ISS's) strings into records.

Such a string is a row of items, each of which starts with a dot: `.Shape~4x4.Thermo~R1C1~R1C2.~R3C1_2`. The
item with no name gives a clue. Nothing marks where a puzzle ends, so several lines may be one puzzle that is
broken up, or a puzzle each. This module tells which.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from cpmodel.game.ruleset import MAX_RULES
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.text import TextBuffer

# A board may start with a dot too, but it has no ~ and no letter after P, and keeps to one case.
_START_OF_ITEM = re.compile(
    r"""
    \s*\.(?:
        ~                              # a clue, such as .~R3C1_2
      | [A-Z][A-Za-z]*(?:~|[q-w])      # a name with arguments or with a letter after P, such as .AntiKnight
      | [A-Z][a-z]{3}                  # any other name in mixed case
    )
    """,
    re.VERBOSE,
)
_NAME_AND_ARGUMENTS = re.compile(r"\.(\w*)([^.]*)")
_CELL = re.compile(r"R\wC\w")
_CLUE_ITEM = ""  # This is the name of the item that gives a clue.

_MOST_LINES = 2 * MAX_RULES
_FEWEST_CELLS = 17  # A whole puzzle names at least as many cells as a classic one needs clues.
_LEAST_DISTINCT_SHARE = 4 / 5  # At least this share of one puzzle's mentions are different from each other.


class _Mention(NamedTuple):
    """An item's name with one of its cells. The cell is "" for an item that names none."""

    item: str
    cell: str


def iss_records(first_line: str, text: TextBuffer, options: ReadOptions) -> list[Record]:
    """Return the puzzles that start at `first_line`, a setter's puzzle that was just read from `text`.

    Only ISS's strings can go on below. A setter's puzzle of any other kind is one record.
    """
    number = text.line_number
    lines = [first_line, *_read_following_items(first_line, text)]
    if len(lines) == 1:
        return [Record(number, {"board": first_line})]

    if not _are_several_puzzles(lines):
        if any(map(_has_several_items, lines)):
            options.note(f"{len(lines)} lines are read as one puzzle; an empty line would part them", number)
        return [Record(number, {"board": "".join(lines)})]

    shape_count = "".join(lines).count(".Shape")
    if shape_count > 1 and not all(map(_may_be_whole_puzzle, lines)):
        return [Record(number, fault="these lines hold several puzzles; put an empty line between them")]
    return [Record(line_number, {"board": line}) for line_number, line in enumerate(lines, number)]


def _read_following_items(first_line: str, text: TextBuffer) -> list[str]:
    """Read the lines of items that follow the first. An empty line always ends them."""
    if not _START_OF_ITEM.match(first_line):
        return []
    lines: list[str] = []
    while len(lines) < _MOST_LINES:
        if text.would_wait and first_line.count(".") > 1:
            break  # Someone has pasted what may be a whole puzzle, and shouldn't be kept waiting.
        line = text.read_line()
        if line is None:
            break
        if not _START_OF_ITEM.match(line) and line.strip() != ".":
            text.put_back([line])
            break
        lines.append(line)
    return lines


def _are_several_puzzles(lines: list[str]) -> bool:
    """Tell whether each line is a puzzle, rather than a part of one."""
    mentions_by_line = [mentions for mentions in map(_mentions_in, lines) if mentions]
    line_counts = Counter(mention for mentions in mentions_by_line for mention in set(mentions))
    repeated = {mention for mention, count in line_counts.items() if count > 1}

    # One puzzle has one shape, and one clue for a cell.
    if _Mention("Shape", "") in repeated or any(mention.item == _CLUE_ITEM for mention in repeated):
        return True
    if not any(map(_has_several_items, lines)):
        return False
    # The lines of one puzzle seldom put the same kind of item on the same cell.
    if len(line_counts) / line_counts.total() < _LEAST_DISTINCT_SHARE:
        return True
    # Long lines are a puzzle each, unless one breaks off amid items of one kind, and the next goes on.
    are_all_long = min(map(len, mentions_by_line)) >= _FEWEST_CELLS
    runs_on = any(above[-1].item == below[0].item for above, below in pairwise(mentions_by_line))
    return are_all_long and not runs_on


def _mentions_in(line: str) -> list[_Mention]:
    mentions = []
    for item, arguments in _NAME_AND_ARGUMENTS.findall(line.strip().rstrip(".")):
        cells = _CELL.findall(arguments) or [""]
        mentions += [_Mention(item, cell) for cell in cells]
    return mentions


def _has_several_items(line: str) -> bool:
    return "." in line.strip(" .\n")


def _may_be_whole_puzzle(line: str) -> bool:
    return ".Shape" in line or len(_mentions_in(line)) >= _FEWEST_CELLS
