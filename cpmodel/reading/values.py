"""Turn the rows of one board into numbers, or say exactly what is wrong with them."""

from collections.abc import Sequence

from cpmodel.game.layout import Layout
from cpmodel.reading.alphabets import BLANKS, Alphabet
from cpmodel.reading.rows import Kind, Line


class ParseError(Exception):
    """A fault in one board, after which reading can go on."""

    def __init__(self, cause: str, line: int) -> None:
        self.cause = cause
        self.line = line


def values_of(rows: list[Line], size: int, alphabet: Alphabet, *, whole: bool = True) -> list[int]:
    """A single row is a board on one line, unless the board is known not to be `whole`."""
    width = size * size if whole and len(rows) == 1 else size
    known = alphabet.known(size)
    values: list[int] = []
    spellings: list[str] = []
    for row in rows:
        fields = _fields(row, width, size)
        try:
            values += [known[field] if field in known else alphabet.value(field, size) for field in fields]
        except ValueError as error:
            raise ParseError(f"{error}{_other_size(row, width, size)}", row.number) from None
        spellings += fields
    if len(rows) > 1:
        _check_rows_are_alike(rows, width, has_empty_cells="" in spellings)
    if (
        whole
        and size == 16
        and alphabet.has_groups
        and known["0"] == 0
        and _may_be_hexadecimal(spellings, values)
    ):
        cause = (
            "0 may be a blank or a hexadecimal digit here; "
            "give `symbols='0123456789ABCDEF'` for a digit, or `symbols='123456789ABCDEFG'` for a blank"
        )
        if "10" in known:  # which it is not once symbols are given
            raise ParseError(cause, rows[0].number)
    return values


def _other_size(row: Line, width: int, size: int) -> str:
    if (size, width) == (4, 16):
        return " (if this is a row of a 16x16 board, give `size=16`)"
    return " (if the empty last field is a cell, give `size=9`)" if (size, len(row.fields)) == (8, 9) else ""


def _fields(row: Line, width: int, size: int) -> Sequence[str]:
    fields = row.fields
    if len(fields) == width + 1 and not fields[-1]:
        fields = fields[:-1]
    if fields and len(fields) != width:
        what = "row" if width == size else "line"
        raise ParseError(
            f"it has {len(fields)} cells, but a {what} of a {size}x{size} board has {width}", row.number
        )
    if row.fault:
        raise ParseError(row.fault, row.number)
    return fields


def _check_rows_are_alike(rows: list[Line], width: int, has_empty_cells: bool) -> None:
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


def _may_be_hexadecimal(spellings: list[str], values: list[int]) -> bool:
    """There is a 0 and no 16, and either another blank is in use or 0 could be a digit without a clash."""
    if "0" not in spellings or 16 in values or any(len(spelling) > 1 for spelling in spellings):
        return False
    if len(BLANKS.intersection(spellings)) > 1:
        return True
    return all(sum(not values[cell] for cell in house.cells) <= 1 for house in Layout.usual(16).houses())
