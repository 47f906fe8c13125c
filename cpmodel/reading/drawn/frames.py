"""Find the blanks of a framed board that leaves them empty.

    | 1   | 3   |        | 1 . | 3 . |
    |     | 1   |   ->   | . . | 1 . |

One such row doesn't show how many cells it has. So the whole frame is read first, and a dot is written into
each empty cell. The rows then go the way of any others.
"""

import re
from collections import Counter
from itertools import product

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
_FULL_SHARE = 2 / 3
_WIDEST_CELL = 5  # This counts the spaces around it.

# The ways to space a box's cells: the distance from one to the next, and the margins on the left and right.
_SPACINGS = [(1, 0, 0), (1, 1, 1), *product([2, 3, 4], [0, 1, 2], [0, 1])]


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
    while len(lines) < _MOST_LINES and borders_below_row < 2:
        may_end_here = text.would_wait or not lines[-1].strip() or len(rows) == options.size
        if may_end_here and _make_whole_board(list(rows.values()), options):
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
                return lines, ""
            break
        lines.append(line)

    readings = _readings(list(rows.values()), options)
    if not readings and _are_mostly_full(list(rows.values())):
        return lines, ""  # Whatever is wrong with such a grid gets the usual message.
    if len(readings) != 1:
        return (
            lines,
            "if its spaces are blanks, its rows make no board that lines up; write 0 in each blank cell",
        )
    [filled_rows] = readings
    for place, filled_row in zip(rows, filled_rows, strict=True):
        lines[place] = filled_row + "\n"
    return lines, ""


def _make_whole_board(rows: list[str], options: ReadOptions) -> bool:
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
            filled_rows = _filled_rows(boxes_of_rows, has_edges, *spacing)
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
    """Tell whether nearly all rows have the same number of cells in every box."""
    widths: Counter[int] = Counter()
    filled_rows = [row for row in rows if row.strip("| ")]  # The others may only be there for space.
    for row in filled_rows:
        boxes = [box.split() for box in row.strip().strip("|").split("|")]
        is_run_together = all(len(words) == 1 for words in boxes)
        counts = [len(words[0] if is_run_together else words) for words in boxes]
        if len(set(counts)) == 1 and sum(counts) >= _SMALLEST_SIZE:
            widths[sum(counts)] += 1
    return any(count > _FULL_SHARE * len(filled_rows) for count in widths.values())


def _filled_rows(
    boxes_of_rows: list[list[str]], has_edges: bool, step: int, left: int, right: int
) -> tuple[str, ...] | None:
    """Return the rows with dots for blanks, or None if their boxes are not spaced in this way."""
    box_count = len(boxes_of_rows[0])
    if box_count < 2 or len(boxes_of_rows) % box_count != 0:
        return None
    columns = range(left, left + step * (len(boxes_of_rows) // box_count), step)
    if len(columns) < 2:
        return None
    width = columns[-1] + 1 + right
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
