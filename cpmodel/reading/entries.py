"""What someone has filled in on a board: a board of their digits, or a list such as "r1c1=5 r2c3=7"."""

import re
from collections.abc import Iterator

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SYMBOLS
from cpmodel.game.rules.words import cell_named
from cpmodel.reading.boards import Reader
from cpmodel.reading.text import MAX_LINE_LENGTH, Source, open_text

Entries = Board | str

_A_LIST = re.compile(r"\s*(?:r\d+c\d+ *=|$)", re.IGNORECASE)


def read_entries(source: Source, board: Board, symbols: str | None) -> Iterator[Entries]:
    """Each board of a file, which has the layout of this one; or else its one list."""
    with open_text(source) as text:
        while text.unread <= MAX_LINE_LENGTH and text.read_more():
            pass
        if _A_LIST.match(text.buffer):
            if text.unread > MAX_LINE_LENGTH:
                raise InputError(f"a list of entries has {MAX_LINE_LENGTH:,} characters at most", text.name)
            yield text.buffer
            return
        for block in Reader(board.size, symbols, rules=board.ruleset.layout.text).blocks(text):
            if isinstance(block, InputError):
                raise block
            if block:
                yield from block.boards()


def entered_digits(entries: Entries, board: Board) -> dict[int, int]:
    """By cell."""
    if isinstance(entries, str) and _A_LIST.match(entries):
        return _listed(entries, board)
    if isinstance(entries, str):
        entries = Board.parse(entries, size=board.size, rules=board.ruleset.layout.text)
    if not isinstance(entries, Board):
        raise InputError(f"the entries are a Board or text, not {type(entries).__name__}")
    if entries.size != board.size:
        raise InputError(f"the entries are {entries.geometry}, but the board is {board.geometry}")
    return {cell: digit for cell, digit in enumerate(entries.cells) if digit}


def _listed(text: str, board: Board) -> dict[int, int]:
    found: dict[int, int] = {}
    spellings = {own: d for d in board.geometry.digits for own in (str(d), SYMBOLS[d - 1].lower())}
    for word in re.findall(r"[^\s,;]+", " ".join(text.lower().split()).replace(" =", "=").replace("= ", "=")):
        name, _, digit = word.partition("=")
        try:
            cell = cell_named(name, board.geometry)
        except ValueError as error:
            raise InputError(f"in the entries, {error}") from None
        if digit not in spellings:
            raise InputError(f"in the entries, {name} needs a digit from 1 to {board.size}, as in {name}=1")
        if found.setdefault(cell, spellings[digit]) != spellings[digit]:
            raise InputError(f"the entries give {name} two digits")
    return found
