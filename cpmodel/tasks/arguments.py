"""Boards as a Python caller passes them: `Board` objects, or the text of each."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from cpmodel.game.board import Board, board_of, with_rules
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.ruleset import Rules, rule_lines, ruleset_of
from cpmodel.reading.alphabets import Digits
from cpmodel.reading.boards import Names, read_boards
from cpmodel.reading.cells import cells_in, looks_like_board, read_cells
from cpmodel.reading.options import ReadOptions

T = TypeVar("T")

_OPTIONS = ReadOptions(Digits())


def as_board(board: object, rules: Rules = ()) -> Board:
    lines = rule_lines(rules)
    if isinstance(board, Board):
        return with_rules(board, lines)
    if not isinstance(board, str):
        raise InputError(f"expected a Board or its text, not {_with_advice(board)}")
    if len(board) in _OPTIONS.size_of_area and len(board) > 16:  # a line, without the cost of opening a file
        with suppress(ValueError):
            cells = bytes(read_cells(board, None, _OPTIONS))
            return board_of(ruleset_of(SIZE_OF_AREA[len(cells)], lines), cells)
    if len(board) < 256 and os.path.isfile(board):
        raise InputError(f"{board!r} is a file, not a board; use read_boards(path)")
    return Board.parse(board, rules=lines)


def is_board_text(source: object) -> bool:
    """Where a string may also be a path."""
    return (
        isinstance(source, str)
        and not os.path.exists(source)
        and looks_like_board(cells_in(source), _OPTIONS)
    )


def as_boards(boards: Iterable[Board | str], rules: Rules = ()) -> Iterator[Board]:
    lines = rule_lines(rules)
    return (_numbered(number, board, lines) for number, board in enumerate(require_several(boards), 1))


def require_several(boards: Iterable[T]) -> Iterable[T]:
    """What would be taken apart wrongly is refused at once."""
    if isinstance(boards, str | Board):
        raise InputError("expected several boards; put one in a list, or use read_boards(path) for a file")
    if hasattr(boards, "columns"):
        raise InputError("expected boards, not a whole table; pass one column, such as table['puzzle']")
    if isinstance(boards, Mapping):
        raise InputError("expected boards, not a dict; pass its values()")
    if isinstance(boards, bytes | os.PathLike) or not isinstance(boards, Iterable):
        raise InputError(f"expected boards, not {_with_advice(boards)}")
    return boards


def _numbered(number: int, board: object, rules: Rules) -> Board:
    try:
        return as_board(board, rules)
    except InputError as error:
        raise InputError(error.cause, f"board {number}") from None


def _with_advice(value: object) -> str:
    if value is None or type(value).__name__ == "NAType" or (isinstance(value, float) and value != value):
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


def parse_board(text: str, *, size: int | None, symbols: str | None, rules: Rules, ignore: Names) -> Board:
    if not isinstance(text, str):
        raise InputError(f"expected the text of a board, not {_with_advice(text)}")
    stream = io.StringIO(text)
    board, *others = islice(read_boards(stream, size=size, symbols=symbols, rules=rules, ignore=ignore), 2)
    if others:
        raise InputError("there is more than one board in it; use read_boards")
    return board
