"""`Reader` and `read_boards`: the boards of a file, whatever its form."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.layout import checked_size
from cpmodel.game.ruleset import Rules, layout_sizes, rule_lines, ruleset_of
from cpmodel.reading.alphabets import Digits
from cpmodel.reading.blocks import Block, lone_board
from cpmodel.reading.cells import folded
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Columns
from cpmodel.reading.text import Source, Text, open_text

Names = Iterable[str] | str


def checked_names(ignore: Names) -> frozenset[str]:
    names = [ignore] if isinstance(ignore, str) or not isinstance(ignore, Iterable) else list(ignore)
    if not all(isinstance(name, str) and name for name in names):
        raise InputError(f"`ignore=` takes the names of fields, not {str(ignore)[:40]!r}")
    return frozenset(map(folded, names))


class Reader:
    """The reading options, checked once for any number of files."""

    def __init__(
        self,
        size: int | None = None,
        symbols: str | None = None,
        column: str | None = None,
        rules: Rules = (),
        ignore: Names = (),
        *,
        wants_grids: bool = False,
    ) -> None:
        self._alphabet = Digits(symbols)
        if symbols and size not in (None, len(symbols)):
            raise InputError(f"`size=` is {size}, but `symbols=` has {len(symbols)} digits")
        if column is not None and not (isinstance(column, str) and column):
            raise InputError(f"`column=` takes a column's name, not {column!r}")
        self.rules = rule_lines(rules)
        layouts = layout_sizes(self.rules)
        if symbols:
            size = len(symbols)
        elif size is None:
            size = next(filter(None, layouts), None)
        if size is not None:
            size = checked_size(size)
        self._options = ReadOptions(
            self._alphabet, size, column, self.rules, bool(layouts), checked_names(ignore), wants_grids
        )

    def blocks(
        self, text: Text, on_columns: Callable[[Columns], object] | None = None, *, is_quiet: bool = False
    ) -> Iterator[Block | InputError | None]:
        """Blocks of boards, and an error for each damaged board. None says that more may be slow to come.

        `on_columns` hears of a board's row in a table just before. A fault of the file as a whole is raised.
        """
        # The commonest input is one clean board, and then the other readers need not even be loaded.
        text.read_more()
        first = None if self._options.column else lone_board(text, self._alphabet, self._options.size or 9)
        if first:
            yield self._block(first, (), text, 1)
            if text.may_wait:
                yield None
            if not text.read_more():
                return
        options = replace(self._options, file=text.name, is_quiet=is_quiet)
        already_given = 1 if first else 0
        before = 0
        for found in islice(self._found(text, options, on_columns), already_given, None):
            yield found
            length = (text.consumed - before) // (found.board_count if isinstance(found, Block) else 1)
            before = text.consumed
            if text.may_wait and text.unread < max(32, min(length, 500)):  # the next board is not all there
                yield None

    def _found(
        self, text: Text, options: ReadOptions, on_columns: Callable[[Columns], object] | None
    ) -> Iterator[Block | InputError]:
        from cpmodel.reading.picking import Picker
        from cpmodel.reading.puzzles import puzzles_in
        from cpmodel.reading.sniffing import records_in

        picker = Picker(options)
        for record in records_in(text, options):
            if isinstance(record, Block):
                yield record
                continue
            for clues, rules, fault, columns, credits in puzzles_in(record, picker, options):
                if columns and on_columns:
                    on_columns(columns)
                if fault:
                    yield InputError(fault, text.name, record.line)
                else:
                    yield self._block(clues, rules, text, record.line, credits)

    def _block(
        self,
        clues: Sequence[int],
        rules: tuple[str, ...],
        text: Text,
        line: int,
        credits: Mapping[str, str] | None = None,
    ) -> Block | InputError:
        try:
            return Block(
                ruleset_of(SIZE_OF_AREA[len(clues)], rules + self.rules), bytes(clues), line, credits=credits
            )
        except InputError as error:
            return error if error.file else InputError(error.cause, text.name, line)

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
    column: str | None = None,
    rules: Rules = (),
    ignore: Names = (),
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Board]:
    """Read the boards of a file, in any of the forms that people save them in.

    Args:
        source: A path, an open file, or "-" for standard input.
        size: The cells in a row. By default, as the file shows.
        symbols: The file's digits in order, such as "0123456789ABCDEF".
        column: The name of the table's column, or of the JSON key, that holds the boards.
        rules: Lines such as "diagonal", which are added to every board's own.
        ignore: The names of fields to pass over, though they may show a rule.
        on_error: Called with the error of each damaged board, which is then left out.

    Returns:
        The boards, lazily.

    Raises:
        InputError: If the file can't be read or holds no board, or a board is damaged and there is no
            `on_error`.
    """
    for entry in Reader(size, symbols, column, rules, ignore).entries(source):
        if isinstance(entry, Board):
            yield entry
        elif on_error:
            on_error(entry)
        else:
            raise entry
