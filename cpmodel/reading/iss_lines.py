"""Turn lines of Interactive Sudoku Solver's (ISS's) strings into records.

Such a string is a row of items, each of which starts with a dot: `.Shape~4x4.Thermo~R1C1~R1C2.~R3C1_2`. The
item with no name gives a clue. Nothing marks where a puzzle ends, so several lines have two readings: one
puzzle that is broken up, or a puzzle on each line. This module takes a reading only if the lines rule out the
other, and otherwise refuses them.
"""

import re
from collections import Counter
from typing import NamedTuple

from cpmodel.game.ruleset import MAX_RULES
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Record
from cpmodel.reading.text import TextBuffer

# A board may start with a dot too, but it has no ~ and no letter after P, and keeps to one case.
_START_OF_ITEM = re.compile(
    r"""
    \s*+\.++(?:
        ~                              # a clue, such as .~R3C1_2
      | [A-Z][A-Za-z]*(?:~|[q-w])      # a name with arguments or with a letter after P, such as .AntiKnight
      | [A-Z][a-z]{3}                  # any other name in mixed case
    )
    """,
    re.VERBOSE,
)
# ISS ignores all white space, so a line may also break off in the middle of an item.
_REST_OF_ITEM = re.compile(r"\s*+[\w.%=-]*+~[\w.%=~-]*+\s*+")
_NAME_AND_ARGUMENTS = re.compile(r"\.(\w*)([^.]*)")
_CELL = re.compile(r"(?<=~)r[1-9a-g]c[1-9a-g](?=[~_]|$)")
_SMALL_SHAPE = re.compile(r"\.Shape~(?P<size>[1-8])x")

_CLUE_ITEM = ""  # This is the name of the item that gives a clue.

_MOST_LINES = 2 * MAX_RULES
_FEWEST_CELLS = 17  # A whole puzzle names at least as many cells as a classic one needs clues.
# Lines whose mentions repeat more than this allows may be drafts of one puzzle.
_LEAST_DISTINCT_SHARE = 4 / 5


class _Mention(NamedTuple):
    """An item's name with one of its cells, in lower case. The cell is "" for an item that names none."""

    item: str
    cell: str


_SHAPE = _Mention("Shape", "")


class _Line(NamedTuple):
    """A line that starts with an item, together with any lines below that finish its last item."""

    number: int
    text: str
    mentions: set[_Mention]

    def may_be_whole_puzzle(self) -> bool:
        """Return whether the line has a shape of its own, or names enough cells to stand alone."""
        return _SHAPE in self.mentions or len(self.mentions) >= _FEWEST_CELLS

    def has_several_items(self) -> bool:
        """Return whether a second item starts within the line."""
        return "." in self.text.strip(".")


def iss_records(first_line: str, text: TextBuffer, options: ReadOptions) -> list[Record]:
    """Return the puzzles that start at `first_line`, a setter's puzzle that was just read from `text`.

    Only ISS's strings can go on below. A setter's puzzle of any other kind is one record. Notes go to the
    file's `options`.
    """
    number = text.line_number
    if not _START_OF_ITEM.match(first_line):
        return [Record(number, {"board": first_line})]
    lines = _read_lines_of_items(first_line, text)
    one_puzzle = Record(number, {"board": "".join(line.text for line in lines)})
    if len(lines) == 1:
        return [one_puzzle]

    line_counts = Counter(mention for line in lines for mention in line.mentions)
    repeated = {mention for mention, count in line_counts.items() if count > 1}
    if _cannot_be_one_puzzle(lines, repeated):
        if all(_stands_alone(line, repeated) for line in lines):
            return [Record(line.number, {"board": line.text}) for line in lines]
        return [Record(number, fault="these lines hold several puzzles; put an empty line between them")]

    if _may_be_a_puzzle_each(lines, line_counts):
        fault = (
            f"these {len(lines)} lines may be one puzzle or a puzzle each; "
            "join them into one line, or put an empty line between the puzzles"
        )
        return [Record(number, fault=fault)]
    if any(line.has_several_items() for line in lines):
        options.note(f"{len(lines)} lines are read as one puzzle; an empty line would part them", number)
    return [one_puzzle]


def _read_lines_of_items(first_line: str, text: TextBuffer) -> list[_Line]:
    """Return the first line and those that go on below it. An empty line always ends them."""
    first_number = text.line_number
    pieces_at = {first_number: [first_line]}  # This has the pieces of each line of items, by its number.
    pieces = pieces_at[first_number]
    for _ in range(_MOST_LINES):
        if text.would_wait and first_line.count(".") > 1:
            break  # Someone has pasted what may be a whole puzzle, and shouldn't be kept waiting.
        line = text.read_line()
        if line is None:
            break
        if _START_OF_ITEM.match(line):
            pieces = pieces_at[text.line_number] = [line]
        elif line.strip() == "." or _REST_OF_ITEM.fullmatch(line):
            pieces.append(line)
        else:
            text.put_back([line])
            break
    texts = {number: "".join(map(str.strip, pieces)) for number, pieces in pieces_at.items()}
    return [_Line(number, items, _mentions_in(items)) for number, items in texts.items()]


def _mentions_in(items: str) -> set[_Mention]:
    mentions: set[_Mention] = set()
    for item, arguments in _NAME_AND_ARGUMENTS.findall("".join(items.split())):
        if item or arguments:  # A spare dot is no item.
            cells = _CELL.findall(arguments.lower()) or [""]
            mentions.update(_Mention(item, cell) for cell in cells)
    return mentions


def _cannot_be_one_puzzle(lines: list[_Line], repeated: set[_Mention]) -> bool:
    """Tell whether the lines have two shapes, two clues for a cell, two killers, or a cell off the shape."""
    repeat_counts = Counter(mention.item for mention in repeated)
    if _SHAPE in repeated or repeat_counts[_CLUE_ITEM] > 0 or repeat_counts["Cage"] >= _FEWEST_CELLS:
        return True
    size = _small_size(lines)
    return size is not None and any(_is_for_larger_board(line, size) for line in lines)


def _small_size(lines: list[_Line]) -> int | None:
    """Return the size of the first `Shape` that is smaller than 9×9, if there is one."""
    shape = _SMALL_SHAPE.search("".join(line.text for line in lines))
    return int(shape["size"]) if shape else None


def _is_for_larger_board(line: _Line, size: int) -> bool:
    """Tell whether a line may be a whole 9×9 puzzle, and names a row or a column beyond this size."""
    if _SHAPE in line.mentions or not line.may_be_whole_puzzle():
        return False
    # A cell is spelt as "r1cb", so every second character is a row or a column, with a for 10.
    rows_and_columns = [character for mention in line.mentions for character in mention.cell[1::2]]
    return any(int(character, base=36) > size for character in rows_and_columns)


def _stands_alone(line: _Line, repeated: set[_Mention]) -> bool:
    """Tell whether a line, among those of several puzzles, is a whole puzzle and not a piece of one."""
    if line.may_be_whole_puzzle():
        return True
    # A short line counts if it is one of those whose clues show that there are several puzzles.
    return _SHAPE not in repeated and any(mention.item == _CLUE_ITEM for mention in line.mentions & repeated)


def _may_be_a_puzzle_each(lines: list[_Line], line_counts: Counter[_Mention]) -> bool:
    """Tell whether lines that make one puzzle could as well be a puzzle each."""
    if _small_size(lines) is not None:
        return False  # Alone, the other lines would be 9×9 puzzles that keep to one corner of the board.
    if all(line.may_be_whole_puzzle() for line in lines):
        return True
    overlap_much = len(line_counts) < _LEAST_DISTINCT_SHARE * line_counts.total()
    return overlap_much and any(line.has_several_items() for line in lines)
