"""Boards as a Python caller passes them: `Board` objects, or the text of each."""

import io
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from cpmodel.game.board import Board, board_of, with_rules
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.ruleset import Rules, rule_lines, ruleset_of
from cpmodel.reading.alphabets import BoardAlphabet
from cpmodel.reading.boards import Names, read_boards
from cpmodel.reading.cells import looks_like_board, read_cells, split_cells
from cpmodel.reading.options import ReadOptions

T = TypeVar("T")

_PLAIN_OPTIONS = ReadOptions(BoardAlphabet())
_LONGEST_AMBIGUOUS_LINE = 16  # Sixteen cells may be a 4×4 board, or one row of a 16×16 board.
_LONGEST_PATH = 255


def as_board(board: object, rules: Rules = ()) -> Board:
    """Return the argument as a `Board` with these further rules, or raise an error that says what to pass."""
    lines = rule_lines(rules)
    if isinstance(board, Board):
        return with_rules(board, lines)
    if not isinstance(board, str):
        raise InputError(f"expected a Board or its text, not {_described_with_advice(board)}")
    if len(board) in _PLAIN_OPTIONS.size_of_area and len(board) > _LONGEST_AMBIGUOUS_LINE:
        # This looks like the `line` format, which a whole column of a table may have. So skip the reader.
        with suppress(ValueError):
            cells = bytes(read_cells(board, None, _PLAIN_OPTIONS))
            return board_of(ruleset_of(SIZE_OF_AREA[len(cells)], lines), cells)
    if len(board) <= _LONGEST_PATH and os.path.isfile(board):
        raise InputError(f"{board!r} is a file, not a board; use read_boards(path)")
    return Board.parse(board, rules=lines)


def as_boards(boards: Iterable[Board | str], rules: Rules = ()) -> Iterator[Board]:
    """Check the collection at once, and convert its boards lazily. An error names the board by its number."""
    lines = rule_lines(rules)
    numbered = enumerate(require_several(boards), 1)
    return (_as_numbered_board(number, board, lines) for number, board in numbered)


def is_board_text(source: object) -> bool:
    """Say whether an argument that may also be a path is the text of a board."""
    return (
        isinstance(source, str)
        and not os.path.exists(source)
        and looks_like_board(split_cells(source), _PLAIN_OPTIONS)
    )


def require_several(boards: Iterable[T]) -> Iterable[T]:
    """Return the argument, unless iterating over it would give something other than boards."""
    if isinstance(boards, str | Board):
        raise InputError("expected several boards; put one in a list, or use read_boards(path) for a file")
    if hasattr(boards, "columns"):
        raise InputError("expected boards, not a whole table; pass one column, such as table['puzzle']")
    if isinstance(boards, Mapping):
        raise InputError("expected boards, not a dict; pass its values()")
    if isinstance(boards, bytes | os.PathLike) or not isinstance(boards, Iterable):
        raise InputError(f"expected boards, not {_described_with_advice(boards)}")
    return boards


def parse_board(text: str, *, size: int | None, symbols: str | None, rules: Rules, ignore: Names) -> Board:
    """Read the one board in a text. `Board.parse` explains the arguments."""
    if not isinstance(text, str):
        raise InputError(f"expected the text of a board, not {_described_with_advice(text)}")
    boards = read_boards(io.StringIO(text), size=size, symbols=symbols, rules=rules, ignore=ignore)
    board, *others = islice(boards, 2)
    if others:
        raise InputError("there is more than one board in it; use read_boards")
    return board


def _as_numbered_board(number: int, board: object, rules: Rules) -> Board:
    try:
        return as_board(board, rules)
    except InputError as error:
        raise InputError(error.cause, f"board {number}") from None


def _described_with_advice(value: object) -> str:
    """Say what was passed in place of a board, and what the caller probably has to do."""
    is_pandas_missing_value = type(value).__name__ == "NAType"
    if value is None or is_pandas_missing_value or (isinstance(value, float) and math.isnan(value)):
        return f"{value}; leave out the missing ones, as dropna() does"
    if isinstance(value, int | float):
        return "a number; read that column as text, with dtype=str"
    if isinstance(value, Mapping):
        return "a dict; pass the value that holds the board"
    if isinstance(value, bytes):
        return "bytes; decode() them"
    if isinstance(value, os.PathLike):
        return "a path; use read_boards(path)"
    return f"{type(value).__name__}; use Board(rows)"
