"""Take many boards at once, where they are laid out exactly like one that the line reader has just read."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from cpmodel.game.board import Board, boards_of, with_credits
from cpmodel.game.ruleset import RuleSet
from cpmodel.reading.alphabets import Alphabet, Digits
from cpmodel.reading.text import Text

_PLAIN_SKELETON = re.compile(rb"(?:0[,;\t]?|[ \n])*\n")
_SEPARATORS = b" \n,;\t"


class Block(NamedTuple):
    """Consecutive boards. The first starts on `line`, and each of the others `step` lines further on."""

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


@cache
def _tables(symbols: str | None, size: int) -> tuple[bytes, bytes]:
    """Two translations: cells into "0" and all else but separators into "?"; and cells into values."""
    # On 16×16, 0 may be hexadecimal; and a line of any other blank may be a frame's border.
    blanks = "." if size == 16 else ".0"
    to_skeleton = bytearray(byte if byte in _SEPARATORS else ord("?") for byte in range(256))
    to_values = bytearray(256)
    for spelling, value in Digits(symbols).known(size).items():
        if len(spelling) == 1 and spelling.isascii() and (value or spelling in blanks):
            to_skeleton[ord(spelling)] = ord("0")
            to_values[ord(spelling)] = value
    return bytes(to_skeleton), bytes(to_values)


class Template:
    """A board's text, from the end of the board before it, with its cells masked out."""

    def __init__(self, ruleset: RuleSet, alphabet: Alphabet, example: str) -> None:
        self._ruleset = ruleset
        self._to_skeleton, self._to_values = _tables(alphabet.symbols, ruleset.geometry.size)
        self._skeleton = example.encode("ascii", "replace").translate(self._to_skeleton)

    @property
    def is_plain(self) -> bool:
        """One character a cell, and nothing else but separators."""
        has_every_cell = self._skeleton.count(b"0") == self._ruleset.geometry.area
        return has_every_cell and bool(_PLAIN_SKELETON.fullmatch(self._skeleton))

    def take(self, text: Text) -> Block | None:
        """The boards in this layout that come next, as far as they have arrived."""
        length, lines = len(self._skeleton), self._skeleton.count(b"\n")
        first_line = text.line + 1 + self._skeleton.partition(b"0")[0].count(b"\n")
        taken = []
        count = 1
        # The stride doubles, so that an attempt that fails costs no more than those that succeeded.
        while count := min(count, text.unread // length):
            piece = text.buffer[text.position : text.position + count * length].encode("ascii", "replace")
            if piece.translate(self._to_skeleton) != self._skeleton * count:
                break
            taken.append(piece.translate(self._to_values, _SEPARATORS))
            text.position += count * length
            text.line += count * lines
            count *= 2
        return Block(self._ruleset, b"".join(taken), first_line, lines) if taken else None


def lone_board(text: Text, alphabet: Digits, size: int) -> bytes | None:
    """The cells, if what has arrived is exactly one board in the `grid` or `line` format."""
    to_skeleton, to_values = _tables(alphabet.symbols, size)
    formats = (b" ".join([b"0"] * size) + b"\n") * size, b"0" * size * size + b"\n"
    piece = text.buffer.encode("ascii", "replace")
    if piece.translate(to_skeleton) in formats:
        return piece.translate(to_values, _SEPARATORS)
    return None
