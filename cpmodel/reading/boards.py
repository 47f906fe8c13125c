"""`Reader` and `read_boards`: the boards of a file, whatever its form."""

import io
from collections.abc import Callable, Iterator
from itertools import islice

from cpmodel.game.board import Board
from cpmodel.game.errors import InputError
from cpmodel.game.geometry import SIZE_OF_AREA
from cpmodel.game.layout import checked_size
from cpmodel.game.ruleset import Rules, layout_sizes, rule_lines, ruleset_of
from cpmodel.reading.alphabets import Digits
from cpmodel.reading.arguments import require_text
from cpmodel.reading.blocks import Block, Template, lone_board
from cpmodel.reading.options import ReadOptions
from cpmodel.reading.records import Columns, Record
from cpmodel.reading.text import Source, Text, open_text


class Reader:
    """The reading options, checked once for any number of files."""

    def __init__(
        self,
        size: int | None = None,
        symbols: str | None = None,
        column: str | None = None,
        rules: Rules = (),
    ) -> None:
        self._alphabet = Digits(symbols)
        if symbols and size not in (None, len(symbols)):
            raise InputError(f"`size=` is {size}, but `symbols=` has {len(symbols)} digits")
        if column is not None and not (isinstance(column, str) and column):
            raise InputError(f"`column=` takes a column's name, not {column!r}")
        self.rules = rule_lines(rules)
        layouts = layout_sizes(self.rules)
        size = len(symbols) if symbols else next(filter(None, layouts), None) if size is None else size
        size = None if size is None else checked_size(size)
        self._options = ReadOptions(self._alphabet, size, column, has_layout=bool(layouts))

    def blocks(
        self, text: Text, on_columns: Callable[[Columns], object] | None = None
    ) -> Iterator[Block | InputError | None]:
        """Blocks of boards, and an error for each damaged board. None says that more may be slow to come.

        `on_columns` hears of a board's row in a table just before. A fault of the file as a whole is raised.
        """
        # The commonest input is one clean board, and then the other readers need not even be loaded.
        text.read_more()
        if first := not self._options.column and lone_board(text, self._alphabet, self._options.size or 9):
            yield self._block(Record(1, first), text)
            if text.may_wait:
                yield None
            if not text.read_more():
                return
        before = 0
        for found in islice(self._records(text), bool(first), None):
            if isinstance(found, Record):
                if found.columns and on_columns:
                    on_columns(found.columns)
                yield self._block(found, text)
            else:
                yield found
            length = (text.consumed - before) // (found.board_count if isinstance(found, Block) else 1)
            if text.may_wait and text.unread < max(
                32, min(length, 500)
            ):  # the next board has not all arrived
                yield None
            before = text.consumed

    def _block(self, record: Record, text: Text) -> Block | InputError:
        if record.fault:
            return InputError(record.fault, text.name, record.line)
        try:
            ruleset = ruleset_of(SIZE_OF_AREA[len(record.values)], record.rules + self.rules)
        except InputError as error:
            return error if error.file else InputError(error.cause, text.name, record.line)
        return Block(ruleset, bytes(record.values), record.line)

    def _records(self, text: Text) -> Iterator[Record | Block]:
        from cpmodel.reading.table_layout import find_table
        from cpmodel.reading.xml_files import is_xml, xml_records

        if is_xml(text):
            return xml_records(text, self._options)
        table = find_table(text, self._options)
        return table.records(text) if table else self._drawn(text)

    def _drawn(self, text: Text) -> Iterator[Record | Block]:
        from cpmodel.reading.drawn.gather import Gatherer

        gatherer, template = Gatherer(text, self._options), None
        while record := gatherer.next_board():
            example = "".join(gatherer.source.recent)
            gatherer.source.recent.clear()
            yield record
            if record.fault or gatherer.boards < 2 or gatherer.lines.held or gatherer.source.is_in_brackets:
                continue
            if not isinstance(sound := self._block(record._replace(rules=()), text), Block):
                continue
            if (latest := Template(sound.ruleset, self._alphabet, example)).is_plain:
                template = latest
            if template and (block := template.take(text)):
                gatherer.boards += block.board_count
                yield block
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
    column: str | None = None,
    rules: Rules = (),
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Board]:
    """Read the boards of a file, in any of the forms that people save them in.

    Args:
        source: A path, an open file, or "-" for standard input.
        size: The cells in a row. By default, as the file shows.
        symbols: The file's digits in order, such as "0123456789ABCDEF".
        column: The name of the table's column, or of the JSON key, that holds the boards.
        rules: Lines such as "diagonal", which are added to every board's own.
        on_error: Called with the error of each damaged board, which is then left out.

    Returns:
        The boards, lazily.

    Raises:
        InputError: If the file can't be read or holds no board, or a board is damaged and there is no
            `on_error`.
    """
    for entry in Reader(size, symbols, column, rules).entries(source):
        if isinstance(entry, Board):
            yield entry
        elif on_error:
            on_error(entry)
        else:
            raise entry


def parse_board(text: str, *, size: int | None, symbols: str | None, rules: Rules) -> Board:
    stream = io.StringIO(require_text(text))
    board, *others = islice(read_boards(stream, size=size, symbols=symbols, rules=rules), 2)
    if others:
        raise InputError("there is more than one board in it; use read_boards")
    return board
