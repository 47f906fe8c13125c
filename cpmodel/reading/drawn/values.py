"""Turn a drawn board's rows into numbers, or say exactly which row is wrong, and how."""

import re
from collections.abc import Sequence
from itertools import chain

from cpmodel.game.layout import USUAL_BOXES
from cpmodel.reading.cells import looks_like_regions, numbers_of, read_cells
from cpmodel.reading.drawn.classifier import Kind, Line
from cpmodel.reading.options import ReadOptions

_BAR = re.compile("[|!]")
# A bar with something on both sides of it, unlike those of the outer frame.
_INNER_BAR = re.compile(r"\S\s*[|!]\s*\S")


class BoardError(ValueError):
    """A fault in one drawn board, on the line with this number. Reading can go on after it."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def values_of(rows: list[Line], size: int, options: ReadOptions) -> Sequence[int]:
    """Return the numbers of a board, or raise a BoardError.

    Args:
        rows: All the board's rows, or a single line with the whole board.
        size: The board's size. For a single line it may be 0, which means that it is unknown.
        options: The file's options.
    """
    first = rows[0]
    is_one_line = len(rows) == 1
    width = size * size if is_one_line else size
    cells = _joined_cells(rows, width)
    # A map of regions gets its own refusal from `read_cells`, which says more than a bad letter in a row.
    if not is_one_line and not looks_like_regions(cells):
        check_rows(rows, size, options)
    try:
        # Where the number of cells is wrong too, `read_cells` gives the clearer message.
        if first.fault and (first.kind is Kind.BOARD or len(cells) == width):
            raise ValueError(first.fault)
        values = read_cells(cells, size, options)
    except ValueError as error:
        hint = " (if this is a row of a 16x16 board, give `size=16`)" if len(cells) == width == 16 else ""
        raise BoardError(f"{error}{hint}", first.number) from None

    _check_separators_are_alike(rows)
    if isinstance(cells, list) and "" in cells:
        _check_spare_commas_are_alike(rows)
    if size in USUAL_BOXES and not options.has_layout:
        _check_frame(rows, size)
    return values


def check_rows(rows: list[Line], size: int, options: ReadOptions) -> None:
    """Raise a BoardError for the first row that is faulty by itself."""
    for row in rows:
        cells = _cells_of_row(row, size)
        try:
            if len(cells) != size:
                raise ValueError(f"it has {len(cells)} cells, but a row of a {size}x{size} board has {size}")
            if row.fault:
                raise ValueError(row.fault)
            numbers_of(cells, size, options.alphabet)
        except ValueError as error:
            cause = str(error)
            if size == 8 and len(row.fields) == 9:
                cause += " (if the empty last field is a cell, give `size=9`)"
            raise BoardError(cause, row.number) from None


def _cells_of_row(row: Line, width: int) -> Sequence[str]:
    """Return a row's fields, without the empty one after a spare comma."""
    has_spare_comma = len(row.fields) == width + 1 and not row.fields[-1]
    return row.fields[:-1] if has_spare_comma else row.fields


def _joined_cells(rows: list[Line], width: int) -> Sequence[str]:
    """Return the cells of all rows: one string if they were all run together, and otherwise a list."""
    cells_by_row = [_cells_of_row(row, width) for row in rows]
    if all(row.is_compact for row in rows):
        return "".join(map(str, cells_by_row))
    return list(chain.from_iterable(cells_by_row))


def _check_separators_are_alike(rows: list[Line]) -> None:
    """Refuse a board that has its cells run together in some rows only. Such a row may be a number."""
    sure_rows = [row for row in rows if row.kind is not Kind.BLANKS_ONLY]
    for row in sure_rows[1:]:
        if row.is_compact != sure_rows[0].is_compact:
            cause = f"its cells are not separated like those on line {sure_rows[0].number}"
            raise BoardError(cause, row.number)


def _check_spare_commas_are_alike(rows: list[Line]) -> None:
    """Refuse a spare comma on some rows only. Where blanks are empty, it may be a cell too many or few."""
    first = rows[0]
    last_ends_in_comma = not rows[-1].fields[-1]
    compared_rows = rows if last_ends_in_comma else rows[:-1]  # As in code, the last row may go without it.
    for row in compared_rows:
        if len(row.fields) != len(first.fields):
            cause = f"it has {len(row.fields)} fields, but line {first.number} has {len(first.fields)}"
            raise BoardError(cause, row.number)


def _check_frame(rows: list[Line], size: int) -> None:
    """Refuse a frame whose bars stand neither between all cells nor between the usual boxes.

    It shows other boxes or a jigsaw's regions, and the board would be solved under the wrong rules.
    """
    widths: set[int] = set()
    for row in rows:
        if _INNER_BAR.search(row.text) and all(row.fields) and "," not in row.text:
            widths.update(_widths_between_bars(row))
    widest = max(widths, default=1)
    _box_height, box_width = USUAL_BOXES[size]
    if widest > 1 and any(width % box_width != 0 for width in widths):
        rule = f"boxes {size // widest}x{widest}" if len(widths) == 1 else "regions AAABBB..."
        cause = f"its frame shows other boxes than the usual; give `rules=['{rule}']`"
        raise BoardError(cause, rows[0].number)


def _widths_between_bars(row: Line) -> list[int]:
    """Count the cells in each part of a row: "| 1 . | 3 . |" gives [2, 2]."""
    parts = [part.split() for part in _BAR.split(row.text.strip().strip("|!"))]
    if row.is_compact:
        return [len("".join(words)) for words in parts]
    return [len(words) for words in parts]
