"""The numbers of a drawn board's rows, or exactly what is wrong with them."""

import re
from collections.abc import Sequence

from cpmodel.game.layout import USUAL_BOXES
from cpmodel.reading.cells import (
    REGIONS_HINT,
    looks_like_regions,
    numbers_of,
    read_cells,
    refuse_hexadecimal,
)
from cpmodel.reading.drawn.rows import Kind, Line
from cpmodel.reading.options import ReadOptions


class ParseError(Exception):
    """A fault in one board, after which reading can go on."""

    def __init__(self, cause: str, line: int) -> None:
        self.cause = cause
        self.line = line


def values_of(rows: list[Line], size: int, options: ReadOptions, *, whole: bool = True) -> Sequence[int]:
    """A single row is a board on one line, unless it is known not to be `whole`. Size 0 is unknown."""
    width = size * size if whole and len(rows) == 1 else size
    cells = [
        row.fields[:-1] if len(row.fields) == width + 1 and not row.fields[-1] else row.fields for row in rows
    ]
    values: list[int] = []
    for row, own in zip(rows, cells, strict=True):
        try:
            if row.fault and (row.kind is Kind.BOARD or len(own) == width):
                raise ValueError(row.fault)
            if whole and len(rows) == 1:
                return read_cells(own, size, options)
            if len(own) != size:
                raise ValueError(f"it has {len(own)} cells, but a row of a {size}x{size} board has {size}")
            values += numbers_of(own, size, options.alphabet)
        except ValueError as error:
            cause = (
                REGIONS_HINT if looks_like_regions(flat(cells)) else f"{error}{_other_size(row, width, size)}"
            )
            raise ParseError(cause, row.number) from None
    _check_rows_are_alike(rows, has_empty_cells="" in flat(cells))
    try:
        refuse_hexadecimal(flat(cells), values, options.alphabet)
    except ValueError as error:
        raise ParseError(str(error), rows[0].number) from None
    if size in USUAL_BOXES and not options.has_layout:
        _check_frame(rows, size)
    return values


def flat(rows: Sequence[Sequence[str]]) -> list[str]:
    return [cell for row in rows for cell in row]


def _other_size(row: Line, width: int, size: int) -> str:
    if (size, width, len(row.fields)) == (4, 16, 16):
        return " (if this is a row of a 16x16 board, give `size=16`)"
    return " (if the empty last field is a cell, give `size=9`)" if (size, len(row.fields)) == (8, 9) else ""


def _check_frame(rows: list[Line], size: int) -> None:
    """Bars that stand neither between all cells nor between our boxes show other boxes, or regions."""
    widths = {
        len(part.split() if not row.is_compact else "".join(part.split()))
        for row in rows
        if re.search(r"\S\s*[|!]\s*\S", row.text) and all(row.fields) and "," not in row.text
        for part in re.split("[|!]", row.text.strip().strip("|!"))
    }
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
        for row in rows if not rows[-1].fields[-1] else rows[:-1]:
            if len(row.fields) != len(rows[0].fields):
                cause = (
                    f"it has {len(row.fields)} fields, but line {rows[0].number} has {len(rows[0].fields)}"
                )
                raise ParseError(cause, row.number)
