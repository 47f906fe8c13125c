"""Read what a player has filled in on a board: a board of their digits, or a list such as "r1c1=5 r2c3=7"."""

import re
from collections.abc import Iterator

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.rules.words import cell_named
from cpmodel.reading.boards import Reader
from cpmodel.reading.nested import cells_if_any
from cpmodel.reading.records import Columns
from cpmodel.reading.text import MAX_LINE_LENGTH, Source, open_text

Entries = Board | str

# A list starts with an entry such as "r1c1=", or is empty.
_START_OF_LIST = re.compile(r"\s*(?:r\d+c\d+ *=|$)", re.IGNORECASE)
_EQUALS_WITH_SPACES = re.compile(r" ?= ?")
_ENTRY = re.compile(r"[^\s,;]+")


def is_list_of_entries(text: str) -> bool:
    """Say whether a text starts as a list such as "r1c1=5 r2c3=7" does, or is empty."""
    return _START_OF_LIST.match(text) is not None


def read_entries(source: Source, board: Board, symbols: str | None, column: str | None) -> Iterator[Entries]:
    """Yield each board in a file of entries or, if the file is a list, its whole text.

    Args:
        source: A path, an open file, or "-" for standard input.
        board: The board that is being played, whose size and layout the file's boards have.
        symbols: The file's digits in order, or None for the usual ones.
        column: The column of a table that holds the entries. It is needed if several hold boards.
    """
    with open_text(source) as text:
        while text.unread <= MAX_LINE_LENGTH and text.read_more():
            pass  # A list is needed whole, so the buffer is filled up to the limit.
        if is_list_of_entries(text.buffer):
            if text.unread > MAX_LINE_LENGTH:
                raise InputError(f"a list of entries has {MAX_LINE_LENGTH:,} characters at most", text.name)
            if column is not None:
                raise InputError("it is a list of entries, so it has no `entries_column=`", text.name)
            yield text.buffer
            return
        reader = Reader(board.size, symbols, column, rules=board.ruleset.layout.text)
        for entry in reader.read(text):
            if entry is None:
                continue
            if column is None and entry.columns:
                _refuse_several_boards(entry.columns, board, text.name)
            if isinstance(entry.content, InputError):
                raise entry.content
            yield from entry.content.boards()


def _refuse_several_boards(columns: Columns, board: Board, file: str | None) -> None:
    """Refuse a row with several boards of this size, of which the reader would take the puzzle."""
    names = [
        repr(name)
        for name, value in zip(*columns, strict=True)
        if isinstance(value, str | list) and len(cells_if_any(value)) == board.geometry.area
    ]
    if len(names) > 1:
        cause = f"both {names[0]} and {names[1]} hold boards, so choose a column with `entries_column=NAME`"
        raise InputError(cause, file)


def entered_digits(entries: Entries, board: Board) -> dict[int, int]:
    """Return the digit in each filled cell of `board`. The `entries` are a Board, its text, or a list."""
    if isinstance(entries, str):
        if is_list_of_entries(entries):
            return _listed_digits(entries, board)
        entries = Board.parse(entries, size=board.size, rules=board.ruleset.layout.text)
    if not isinstance(entries, Board):
        raise InputError(f"the entries are a Board or text, not {type(entries).__name__}")
    if entries.size != board.size:
        raise InputError(f"the entries are {entries.geometry}, but the board is {board.geometry}")
    return {cell: digit for cell, digit in enumerate(entries.cells) if digit}


def _listed_digits(text: str, board: Board) -> dict[int, int]:
    """Parse a list such as "r1c1=5, R2C3 = 7". A digit above 9 is a number or a letter."""
    as_numbers = {str(digit): digit for digit in board.geometry.digits}
    as_symbols = {SYMBOLS[digit - 1].lower(): digit for digit in board.geometry.digits}
    spellings = as_numbers | as_symbols

    single_spaced = " ".join(text.lower().split())
    digits: dict[int, int] = {}
    for entry in _ENTRY.findall(_EQUALS_WITH_SPACES.sub("=", single_spaced)):
        name, _, spelling = entry.partition("=")
        try:
            cell = cell_named(name, board.geometry)
        except ValueError as error:
            raise InputError(f"in the entries, {error}") from None
        if spelling not in spellings:
            raise InputError(f"in the entries, {name} needs a digit from 1 to {board.size}, as in {name}=1")
        digit = spellings[spelling]
        if cell in digits and digits[cell] != digit:
            raise InputError(f"the entries give {name} two digits")
        digits[cell] = digit
    return digits
