"""The numbers of a drawn board's rows, or exactly what is wrong with them."""

import re
from collections.abc import Sequence
from itertools import chain

from cpmodel.game.layout import USUAL_BOXES
from cpmodel.reading.cells import looks_like_regions, numbers_of, read_cells
from cpmodel.reading.drawn.rows import Kind, Line
from cpmodel.reading.options import ReadOptions


class ParseError(ValueError):
    """A fault in one board, after which reading can go on."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def values_of(rows: list[Line], size: int, options: ReadOptions) -> Sequence[int]:
    """A single row is a board on one line, whose size is 0 if it is unknown."""
    width = size if len(rows) > 1 else size * size
    cells = [_cells(row, width) for row in rows]
    joined = "".join(map(str, cells)) if all(row.is_compact for row in rows) else list(chain(*cells))
    if len(rows) > 1 and not looks_like_regions(joined):
        check_rows(rows, size, options)
    try:
        if rows[0].fault and (rows[0].kind is Kind.BOARD or len(joined) == width):
            raise ValueError(rows[0].fault)
        values = read_cells(joined, size, options)
    except ValueError as error:
        hint = " (if this is a row of a 16x16 board, give `size=16`)" if len(joined) == width == 16 else ""
        raise ParseError(f"{error}{hint}", rows[0].number) from None
    _check_rows_are_alike(rows, has_empty_cells="" in list(joined))
    if size in USUAL_BOXES and not options.has_layout:
        _check_frame(rows, size)
    return values


def check_rows(rows: list[Line], size: int, options: ReadOptions) -> None:
    """Raise the first fault that a row has by itself."""
    for row in rows:
        cells = _cells(row, size)
        try:
            if len(cells) != size:
                raise ValueError(f"it has {len(cells)} cells, but a row of a {size}x{size} board has {size}")
            if row.fault:
                raise ValueError(row.fault)
            numbers_of(cells, size, options.alphabet)
        except ValueError as error:
            cause = str(error)
            if (size, len(row.fields)) == (8, 9):
                cause += " (if the empty last field is a cell, give `size=9`)"
            raise ParseError(cause, row.number) from None


def _cells(row: Line, width: int) -> Sequence[str]:
    """Without the empty field after a spare comma."""
    return row.fields[:-1] if len(row.fields) == width + 1 and not row.fields[-1] else row.fields


def _check_frame(rows: list[Line], size: int) -> None:
    """Bars that stand neither between all cells nor between our boxes show other boxes, or regions."""
    widths = set()
    for row in rows:
        if re.search(r"\S\s*[|!]\s*\S", row.text) and all(row.fields) and "," not in row.text:
            for part in re.split("[|!]", row.text.strip().strip("|!")):
                words = part.split()
                widths.add(len("".join(words)) if row.is_compact else len(words))
    if max(widths, default=1) > 1 and any(width % USUAL_BOXES[size][1] for width in widths - {0}):
        width = max(widths)
        rule = f"boxes {size // width}x{width}" if len(widths) == 1 else "regions AAABBB..."
        raise ParseError(
            f"its frame shows other boxes than the usual; give `rules=['{rule}']`", rows[0].number
        )


def _check_rows_are_alike(rows: list[Line], has_empty_cells: bool) -> None:
    """Catch the faults that leave a row with the right number of cells."""
    plain = [row for row in rows if row.kind is not Kind.BLANKS_ONLY]
    for row in plain:
        if row.is_compact != plain[0].is_compact:
            raise ParseError(f"its cells are not separated like those on line {plain[0].number}", row.number)
    if has_empty_cells:  # then a spare comma on some rows only may be a cell too many, or one too few
        compared = rows[:-1] if rows[-1].fields[-1] else rows  # the last row may go without it
        for row in compared:
            if len(row.fields) != len(rows[0].fields):
                cause = (
                    f"it has {len(row.fields)} fields, but line {rows[0].number} has {len(rows[0].fields)}"
                )
                raise ParseError(cause, row.number)
