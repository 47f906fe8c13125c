"""The `grid` and `line` formats, and no others."""

from collections.abc import Iterable, Iterator

from baseline.rules import BOXES, MAX_WEIGHT, SYMBOLS, size_of


def parse_line(text: str) -> list[int]:
    """A board in the `line` format."""
    cells = [SYMBOLS.find(symbol) for symbol in text.replace("0", ".")]
    size = size_of(cells)
    for symbol, digit in zip(text, cells, strict=True):
        if not 0 <= digit <= size:
            raise ValueError(f"{symbol!r} is not a cell of a {size}x{size} board")
    return cells


def _parse_row(fields: list[str], size: int, most: int) -> list[int]:
    if size not in BOXES or len(fields) != size:
        raise ValueError(f"the row has {len(fields)} cells" + f", not {size}" * (size in BOXES))
    for field in fields:
        if not (field.isdecimal() and len(field) < 10 and int(field) <= most):
            raise ValueError(f"{field[:20]!r} is not a number from 0 to {most}")
    return [int(field) for field in fields]


def _tables(lines: Iterable[str], most: int | None) -> Iterator[list[int]]:
    cells: list[int] = []
    size = number = 0
    for number, line in enumerate(lines, 1):
        fields = line.split()
        try:
            if len(fields) == 1 and not cells:
                yield parse_line(fields[0])
            elif fields:
                size = size if cells else len(fields)
                cells += _parse_row(fields, size, most or size)
            elif cells:
                break
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        if cells and len(cells) == size * size:
            yield cells
            cells = []
    if cells:
        raise ValueError(f"line {number}: the board is cut off after {len(cells) // size} of {size} rows")


def read_boards(lines: Iterable[str]) -> Iterator[list[int]]:
    """Read boards in the `grid` or `line` format.

    Args:
        lines: The lines of a file.

    Returns:
        The cells of each board, lazily.

    Raises:
        ValueError: If a board is damaged. It names the line.
    """
    return _tables(lines, None)


def read_weights(lines: Iterable[str]) -> list[int]:
    tables = list(_tables(lines, MAX_WEIGHT))
    if len(tables) != 1:
        raise ValueError(f"expected one table of weights, and found {len(tables)}")
    return tables[0]
