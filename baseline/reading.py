"""The `grid` and `line` formats, and JSON Lines of boards with rules. No others."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain

from baseline.families import SYMBOLS
from baseline.rules import MAX_WEIGHT, SIZES, size_of


def parse_line(text: str) -> list[int]:
    """A board in the `line` format."""
    cells = [SYMBOLS.find(symbol) for symbol in text.replace("0", ".")]
    size = size_of(cells)
    for symbol, digit in zip(text, cells, strict=True):
        if not 0 <= digit <= size:
            raise ValueError(f"{symbol!r} is not a cell of a {size}x{size} board")
    return cells


def _parse_row(fields: list[str], size: int, most: int) -> list[int]:
    if size not in SIZES:
        raise ValueError(f"the row has {len(fields)} cells")
    if len(fields) != size:
        raise ValueError(f"the row has {len(fields)} cells, not {size}")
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
                if not cells:
                    size = len(fields)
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


def read_puzzles(lines: Iterator[str]) -> Iterator[tuple[list[int], list[str]]]:
    """Each board with its own rules."""
    first = next(lines, "")
    if not first.startswith("{"):
        yield from ((board, []) for board in read_boards(chain([first], lines)))
        return
    for number, line in enumerate(chain([first], lines), 1):
        try:
            if line.strip():
                record = json.loads(line)
                if not isinstance(record, dict) or not isinstance(record.get("board"), str):
                    raise ValueError("a record needs the key board")
                yield parse_line(record["board"]), rule_list(record.get("rules", []))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"line {number}: {error}") from None


def rule_list(value: object) -> list[str]:
    if not (isinstance(value, list) and all(isinstance(rule, str) for rule in value)):
        raise ValueError("the rules must be a list of texts")
    return value


def read_weights(lines: Iterable[str]) -> list[int]:
    tables = list(_tables(lines, MAX_WEIGHT))
    if len(tables) != 1:
        raise ValueError(f"expected one table of weights, and found {len(tables)}")
    return tables[0]
