"""Read the boards of a file."""

import io
from collections.abc import Callable, Iterator
from itertools import islice

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.ruleset import classic_rules
from cpmodel.reading.alphabets import Digits
from cpmodel.reading.blocks import Block, Template, lone_board
from cpmodel.reading.text import Source, Text, open_text


class Reader:
    """The reading options, checked once for any number of files."""

    def __init__(self, size: int | None = None, symbols: str | None = None) -> None:
        self._alphabet = Digits(symbols)
        if symbols and size not in (None, len(symbols)):
            raise InputError(f"`size=` is {size}, but `symbols=` has {len(symbols)} digits")
        self._size = len(symbols) if symbols else None if size is None else classic_rules(size).geometry.size

    def blocks(self, text: Text) -> Iterator[Block | InputError | None]:
        """Blocks of boards, and an error for each damaged board. None says that more may be slow to come.

        A fault of the file as a whole is raised.
        """
        # The commonest input is one clean board, and then the line reader need not even be loaded.
        text.read_more()
        if first := lone_board(text, self._alphabet, self._size or 9):
            yield first
            if text.may_wait:
                yield None
            if not text.read_more():
                return
        yield from islice(self._blocks_by_line(text), bool(first), None)

    def _blocks_by_line(self, text: Text) -> Iterator[Block | InputError | None]:
        from cpmodel.reading.gather import Gatherer
        from cpmodel.reading.tidy import TidyLines

        lines = TidyLines(text)
        gatherer = Gatherer(lines, self._alphabet, self._size, text.name)
        template = None
        while found := gatherer.next_board():
            example = "".join(lines.recent)
            lines.recent.clear()
            if isinstance(found, InputError):
                yield found
            else:
                ruleset = classic_rules(found.size)
                yield Block(ruleset, bytes(found.values), found.line)
                if gatherer.lines.holds_nothing:
                    if (latest := Template(ruleset, self._alphabet, example)).is_plain:
                        template = latest
                    if template and (block := template.take(text)):
                        gatherer.boards += block.board_count
                        yield block
            if text.may_wait and text.unread < max(len(example), 2 * (self._size or 4) ** 2):
                yield None
        gatherer.finish()

    def entries(self, source: Source) -> Iterator[Board | InputError]:
        with open_text(source) as text:
            for block in self.blocks(text):
                if isinstance(block, Block):
                    yield from block.boards()
                elif block:
                    yield block


def read_boards(
    source: Source,
    *,
    size: int | None = None,
    symbols: str | None = None,
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Board]:
    """Read the boards of a file, in any of the forms that people save them in.

    Args:
        source: A path, an open file, or "-" for standard input.
        size: The cells in a row. By default, as the file shows.
        symbols: The file's digits in order, such as "0123456789ABCDEF".
        on_error: Called with the error of each damaged board, which is then left out.

    Returns:
        The boards, lazily.

    Raises:
        InputError: If the file can't be read or holds no board, or a board is damaged and there is no
            `on_error`.
    """
    for entry in Reader(size, symbols).entries(source):
        if isinstance(entry, Board):
            yield entry
        elif on_error:
            on_error(entry)
        else:
            raise entry


def parse_board(text: str, *, size: int | None, symbols: str | None) -> Board:
    board, *others = islice(read_boards(io.StringIO(text), size=size, symbols=symbols), 2)
    if others:
        raise InputError("there is more than one board in it; use read_boards")
    return board
