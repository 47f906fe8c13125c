"""Read boards from text.

The baseline knows three formats and no others. In the `line` format a board is one word, with a symbol for
each cell. In the `grid` format it is a line of numbers for each row. In JSON Lines it is a record with the
key "board", in the `line` format, and perhaps "rules".
"""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from baseline.board import SIZES, SYMBOLS, size_of

_MAX_FIELD_LENGTH = 9  # A longer field is refused before `int` has to convert it.


class Puzzle(NamedTuple):
    """A board's cells, with the lines of its own rules."""

    board: list[int]
    rules: list[str]


def read_boards(lines: Iterable[str]) -> Iterator[list[int]]:
    """Read boards in the `grid` or `line` format.

    Args:
        lines: The lines of a file.

    Returns:
        The cells of each board, lazily.

    Raises:
        ValueError: If a board is damaged. It names the line.
    """
    cells: list[int] = []  # These are the rows so far of the board that is being read.
    size = 0
    line_number = 0
    for line_number, line in enumerate(lines, 1):
        fields = line.split()
        if not fields:
            if cells:
                break  # An empty line may stand between boards, but within one it cuts the board off.
            continue
        try:
            if cells:
                cells += _parse_row(fields, size)
            elif len(fields) == 1:
                cells = parse_line(fields[0])
                size = size_of(cells)
            else:
                size = len(fields)
                cells = _parse_row(fields, size)
        except ValueError as error:
            raise ValueError(f"line {line_number}: {error}") from None
        if len(cells) == size * size:
            yield cells
            cells = []
    if cells:
        row_count = len(cells) // size
        raise ValueError(f"line {line_number}: the board is cut off after {row_count} of {size} rows")


def read_puzzles(lines: Iterator[str]) -> Iterator[Puzzle]:
    """Yield each board in these lines with its rules, in any of the formats. The first line tells which."""
    first_line = next(lines, "")
    all_lines = chain([first_line], lines)
    if first_line.startswith("{"):
        yield from _read_records(all_lines)
    else:
        for board in read_boards(all_lines):
            yield Puzzle(board, rules=[])


def parse_line(text: str) -> list[int]:
    """Return the cells of a board in the `line` format, in which a blank is "." or "0"."""
    cells = [SYMBOLS.find(symbol) for symbol in text.replace("0", ".")]  # An unknown symbol gives -1.
    size = size_of(cells)
    for symbol, digit in zip(text, cells, strict=True):
        if not 0 <= digit <= size:
            raise ValueError(f"{symbol!r} is not a cell of a {size}x{size} board")
    return cells


def as_rule_list(value: object) -> list[str]:
    """Return a value from JSON as lines of rules, or raise a ValueError if it is anything else."""
    if not (isinstance(value, list) and all(isinstance(rule, str) for rule in value)):
        raise ValueError("the rules must be a list of texts")
    return value


def _read_records(lines: Iterable[str]) -> Iterator[Puzzle]:
    """Yield the puzzle on each line of JSON Lines that is not empty."""
    for line_number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            puzzle = _parse_record(line)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"line {line_number}: {error}") from None
        yield puzzle


def _parse_record(line: str) -> Puzzle:
    record = json.loads(line)
    if not isinstance(record, dict) or not isinstance(record.get("board"), str):
        raise ValueError("a record needs the key board")
    return Puzzle(parse_line(record["board"]), as_rule_list(record.get("rules", [])))


def _parse_row(fields: list[str], size: int) -> list[int]:
    """Return the numbers in one row of a board of this size."""
    if size not in SIZES:
        raise ValueError(f"the row has {len(fields)} cells")
    if len(fields) != size:
        raise ValueError(f"the row has {len(fields)} cells, not {size}")
    for field in fields:
        if not (field.isdecimal() and len(field) <= _MAX_FIELD_LENGTH and int(field) <= size):
            raise ValueError(f"{field[:20]!r} is not a number from 0 to {size}")
    return [int(field) for field in fields]
