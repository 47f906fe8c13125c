"""Find the blanks of a framed board that leaves them empty.

    | 1   | 3   |        | 1 . | 3 . |
    |     | 1   |   ->   | . . | 1 . |

One such row doesn't show how many cells it has. So the whole frame is read first, and a dot is written into
each empty cell. The rows then go the way of any others.
"""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from cpmodel.reading.alphabets import BLANKS
from cpmodel.reading.cells import LARGEST_SIZE, normalized
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.text import TextBuffer

_BORDER = re.compile(r"[-=+|*~ ]*+")
_ROW = re.compile(r"(?=.*\|)[0-9A-Za-z| ]{1,200}")
_COMMENT = re.compile(r"\s#.*")
_BAR = re.compile(r"\|")
_MOST_LINES = 4 * LARGEST_SIZE
_SMALLEST_SIZE = 4
_MOST_BOXES_IN_A_ROW = 6
_SHARE_OF_FULL_ROWS = 2 / 3  # A frame with more full rows than this doesn't leave its blanks empty.
_BORDERS_AFTER_FRAME = 2  # One border may part two bands, but a second in succession is the next frame's.
_WIDEST_CELL = 5  # This counts the spaces around it.


class _Spacing(NamedTuple):
    """A way to space the cells between two bars. All three lengths are in characters."""

    step: int  # This is the distance from one cell to the next.
    left_margin: int
    right_margin: int


_SPACINGS = [
    _Spacing(step=1, left_margin=0, right_margin=0),
    _Spacing(step=1, left_margin=1, right_margin=1),
    *map(_Spacing._make, product([2, 3, 4], [0, 1, 2], [0, 1])),
]


def may_leave_blanks_empty(line: str, options: ReadOptions) -> bool:
    """Tell whether a `line` is a row with bars, and only digits of the `options`' alphabet and spaces."""
    if line.isascii() and "|" not in line:
        return False  # This quick test settles nearly every line.
    row = _tidied(line)
    if not _ROW.fullmatch(row):
        return False
    spellings = options.alphabet.spellings(options.size or LARGEST_SIZE)
    words = row.replace("|", " ").split()
    return all(spellings.get(word) or all(map(spellings.get, word)) for word in words)


def read_frame(first_line: str, text: TextBuffer, options: ReadOptions) -> tuple[list[str], str]:
    """Read on to the end of the frame whose `first_line` was just read from `text`, under these `options`.

    Returns:
        The frame's lines, with dots in any empty cells, and what is wrong with it, or "".
    """
    lines = [first_line]
    rows = {0: _tidied(first_line)}  # This has each row by its place among the lines.
    borders_below_row = 0
    while len(lines) < _MOST_LINES and borders_below_row < _BORDERS_AFTER_FRAME:
        may_end_here = text.would_wait or not lines[-1].strip() or len(rows) == options.size
        if may_end_here and _are_whole_board(list(rows.values()), options):
            break
        line = text.read_line()
        if line is None:
            break
        if may_leave_blanks_empty(line, options):
            rows[len(lines)] = _tidied(line)
            borders_below_row = 0
        elif _BORDER.fullmatch(_tidied(line)) and not writes_blanks(line):
            borders_below_row += bool(line.strip())
        else:
            text.put_back([line])
            if writes_blanks(line):
                return lines, ""  # This board has a mark for its blanks, so its spaces are only spaces.
            break
        lines.append(line)

    readings = _readings(list(rows.values()), options)
    if not readings and _are_mostly_full(list(rows.values())):
        return lines, ""  # Whatever is wrong with such a grid gets the usual message.
    if len(readings) != 1:
        fault = "if its spaces are blanks, its rows make no board that lines up; write 0 in each blank cell"
        return lines, fault
    [filled_rows] = readings
    for place, filled_row in zip(rows, filled_rows, strict=True):
        lines[place] = filled_row + "\n"
    return lines, ""


def _are_whole_board(rows: list[str], options: ReadOptions) -> bool:
    """Tell whether the rows so far make a whole board."""
    return len(rows) in options.sizes and bool(_readings(rows, options))


def _tidied(line: str) -> str:
    """Return a line in ASCII, without its comment and the delimiters that a spreadsheet puts at its end."""
    return _COMMENT.sub("", normalized(line)).rstrip(" ,;\t\n")


def writes_blanks(line: str) -> bool:
    """Tell whether a `line` is a framed row in which a mark stands for a blank. A border's dashes touch."""
    if line.isascii() and "|" not in line:
        return False
    row = _tidied(line)
    marks = set(row) if re.search(r"\w|\.", row) else set(row.replace("|", " ").split())
    return "|" in row and not BLANKS.isdisjoint(marks)


def _readings(rows: list[str], options: ReadOptions) -> set[tuple[str, ...]]:
    """Return each way to put dots into the rows' empty cells. Rows that need none stay as they are."""
    if len(rows) < _SMALLEST_SIZE or _has_bar_between_all_cells(rows):
        return {tuple(rows)}
    readings = set()
    bars_of_rows = {tuple(bar.start() for bar in _BAR.finditer(row)) for row in rows}
    if len(bars_of_rows) == 1 and len(rows) in options.sizes:
        boxes_of_rows = [row.split("|") for row in rows]
        has_edges = not any(boxes[0].strip() or boxes[-1].strip() for boxes in boxes_of_rows)
        if has_edges:
            boxes_of_rows = [boxes[1:-1] for boxes in boxes_of_rows]
        spellings = options.alphabet.spellings(len(rows))
        for spacing in _SPACINGS:
            filled_rows = _filled_rows(boxes_of_rows, has_edges, spacing)
            if filled_rows and set(" ".join(filled_rows).split()) <= {"|", *spellings}:
                has_blank = any("." in row for row in filled_rows)
                readings.add(filled_rows if has_blank else tuple(rows))
    return readings


def _has_bar_between_all_cells(rows: list[str]) -> bool:
    """Tell whether the rows are like "| 1 |   | 3 |   |", whose empty cells show without any help."""
    boxes_of_rows = [row.strip().removeprefix("|").removesuffix("|").split("|") for row in rows]
    box_count = max(map(len, boxes_of_rows))
    boxes = [box for boxes in boxes_of_rows for box in boxes]
    are_single_cells = all(len(box.split()) <= 1 and len(box.strip()) <= 2 for box in boxes)
    is_narrow = max(map(len, boxes)) <= _WIDEST_CELL
    return box_count > _MOST_BOXES_IN_A_ROW or (
        box_count >= _SMALLEST_SIZE and are_single_cells and is_narrow
    )


def _are_mostly_full(rows: list[str]) -> bool:
    """Tell whether most rows are full, that is, have equally many digits in each box, and are of one size."""
    full_rows_of_size: Counter[int] = Counter()
    written_rows = [row for row in rows if row.strip("| ")]  # The others may only be there for space.
    for row in written_rows:
        boxes = [box.split() for box in row.strip().strip("|").split("|")]
        is_run_together = all(len(words) == 1 for words in boxes)
        counts = [len(words[0] if is_run_together else words) for words in boxes]
        if len(set(counts)) == 1 and sum(counts) >= _SMALLEST_SIZE:
            full_rows_of_size[sum(counts)] += 1
    return any(count > _SHARE_OF_FULL_ROWS * len(written_rows) for count in full_rows_of_size.values())


def _filled_rows(
    boxes_of_rows: list[list[str]], has_edges: bool, spacing: _Spacing
) -> tuple[str, ...] | None:
    """Return the rows with dots for blanks, or None if their boxes are not spaced in this way.

    Each row comes as the texts between its bars. If the frame `has_edges`, it had a bar at each end too.
    """
    box_count = len(boxes_of_rows[0])
    if box_count < 2 or len(boxes_of_rows) % box_count != 0:
        return None
    cells_in_box = len(boxes_of_rows) // box_count  # A row has as many cells as the board has rows.
    if cells_in_box < 2:
        return None
    step, left_margin, right_margin = spacing
    columns = range(left_margin, left_margin + step * cells_in_box, step)  # The cells end at these places.
    width = columns[-1] + 1 + right_margin
    rows = []
    for boxes in boxes_of_rows:
        if not has_edges:  # The first box may be indented, and the last may have lost its spaces.
            boxes = [boxes[0].lstrip().rjust(width), *boxes[1:-1], boxes[-1].ljust(width)]
        cells = [_cells_in(box, columns) if len(box) == width else None for box in boxes]
        if None in cells:
            return None
        rows.append(" | ".join(filter(None, cells)))
    if not has_edges and _has_blanks_only_at_ends(rows):
        return None  # These cells may as well have been lost.
    return tuple(rows)


def _has_blanks_only_at_ends(filled_rows: list[str]) -> bool:
    """Tell whether there are blanks, and none of them has a digit after it in its row."""
    has_inner_blank = any("." in row.rstrip(". |") for row in filled_rows)
    return not has_inner_blank and any("." in row for row in filled_rows)


def _cells_in(box: str, columns: range) -> str | None:
    """Return a box's cells with a dot for each blank, or None if one ends elsewhere than in these columns."""
    longest_cell = 2 if columns.step > 2 else 1
    cell_ending_at = {cell.end() - 1: cell[0] for cell in re.finditer(f"[^ ]{{1,{longest_cell}}}", box)}
    if not cell_ending_at.keys() <= set(columns):
        return None
    return " ".join(cell_ending_at.get(column, ".") for column in columns)
