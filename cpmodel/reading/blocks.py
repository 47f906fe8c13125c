"""The reader's fast path: take many boards at once, where each is laid out exactly like the one before.

A text's *skeleton* has "0" for each cell, keeps the separators, and has "?" for any other character:

    text       "1.3.\\n..1.\\n2...\\n.3.1\\n"
    skeleton   "0000\\n0000\\n0000\\n0000\\n"

Once the line reader has accepted one board, any text with the same skeleton is a board too. One call of
`bytes.translate` tests that for thousands of boards, and a second one reads their cells.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from cpmodel.game.board import Board, boards_of, with_credits
from cpmodel.game.ruleset import RuleSet
from cpmodel.reading.alphabets import BoardAlphabet
from cpmodel.reading.text import TextBuffer

_CELL = b"0"
_SEPARATORS = b" \n,;\t"
# Cells and white space, where a comma, a semicolon or a tab may only follow a cell, up to the end of a line.
_PLAIN_SKELETON = re.compile(rb"(?:0[,;\t]?|[ \n])*\n")


class Block(NamedTuple):
    """Consecutive boards of a file that share a rule set.

    Attributes:
        ruleset: Their rules.
        cells: The cells of all the boards, one board after another.
        line: The line on which the first board starts.
        step: The number of lines from the start of one board to the start of the next.
        credits: Their title and author, if any.
    """

    ruleset: RuleSet
    cells: bytes
    line: int
    step: int = 0
    credits: Mapping[str, str] | None = None

    @property
    def board_count(self) -> int:
        return len(self.cells) // self.ruleset.geometry.area

    def boards(self) -> list[Board]:
        boards = boards_of(self.ruleset, self.cells)
        return [with_credits(board, self.credits) for board in boards] if self.credits else boards


class Template:
    """The skeleton of one board, which later boards may share.

    The example is the board's text, from the end of the board before it.
    """

    def __init__(self, ruleset: RuleSet, alphabet: BoardAlphabet, example: str) -> None:
        self._ruleset = ruleset
        self._symbols = alphabet.symbols
        self._to_skeleton, self._to_digits = _translations(alphabet.symbols, ruleset.geometry.size)
        self._skeleton = _as_ascii(example).translate(self._to_skeleton)

    @property
    def is_plain(self) -> bool:
        """Whether the example has one character for each cell, and nothing else but separators."""
        has_every_cell = self._skeleton.count(_CELL) == self._ruleset.geometry.area
        return has_every_cell and bool(_PLAIN_SKELETON.fullmatch(self._skeleton))

    def take(self, text: TextBuffer) -> Block | None:
        """Consume the next boards that have this skeleton and have already arrived. There may be none."""
        board_length = len(self._skeleton)
        lines_per_board = self._skeleton.count(b"\n")
        before_first_cell, _, _ = self._skeleton.partition(_CELL)
        first_line = text.line_number + 1 + before_first_cell.count(b"\n")
        taken_cells = []
        # The stride doubles, so that the attempt that fails costs no more than those that succeeded.
        stride = 1
        while True:
            stride = min(stride, text.unread // board_length)
            piece = _as_ascii(text.buffer[text.position : text.position + stride * board_length])
            if not piece or piece.translate(self._to_skeleton) != self._skeleton * stride:
                break
            if _mixes_blanks(piece, self._symbols):
                break
            taken_cells.append(piece.translate(self._to_digits, _SEPARATORS))
            text.position += stride * board_length
            text.line_number += stride * lines_per_board
            stride *= 2
        if not taken_cells:
            return None
        return Block(self._ruleset, b"".join(taken_cells), first_line, lines_per_board)


def lone_board(text: TextBuffer, alphabet: BoardAlphabet, size: int) -> bytes | None:
    """Return the cells, if what has arrived is exactly one board in the `grid` or the `line` format."""
    to_skeleton, to_digits = _translations(alphabet.symbols, size)
    grid_skeleton = (b" ".join([_CELL] * size) + b"\n") * size
    line_skeleton = _CELL * size * size + b"\n"
    arrived = _as_ascii(text.buffer)
    if arrived.translate(to_skeleton) in (grid_skeleton, line_skeleton) and not _mixes_blanks(
        arrived, alphabet.symbols
    ):
        return arrived.translate(to_digits, _SEPARATORS)
    return None


def _mixes_blanks(text: bytes, symbols: str | None) -> bool:
    """Tell whether a text has both 0 and dots. The line reader must then judge whether 0 is a digit."""
    return not symbols and b"0" in text and b"." in text


def _as_ascii(text: str) -> bytes:
    """Encode the text with one byte for each character, so that positions stay the same."""
    return text.encode("ascii", "replace")


@cache
def _translations(symbols: str | None, size: int) -> tuple[bytes, bytes]:
    """Return two tables for `bytes.translate`: from a text to its skeleton, and from cells to digits."""
    # Other blanks are left to the line reader, as a line of them may be a frame's border. So is the 0 of a
    # 16×16 board, which may be hexadecimal.
    safe_blanks = "." if size == 16 else ".0"
    to_skeleton = bytearray(byte if byte in _SEPARATORS else ord("?") for byte in range(256))
    to_digits = bytearray(256)
    for spelling, digit in BoardAlphabet(symbols).spellings(size).items():
        if len(spelling) == 1 and spelling.isascii() and (digit or spelling in safe_blanks):
            to_skeleton[ord(spelling)] = ord(_CELL)
            to_digits[ord(spelling)] = digit
    return bytes(to_skeleton), bytes(to_digits)
